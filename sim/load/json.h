// JSON files as users save them.
#pragma once

#include <cJSON.h>
#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

// NULL, with an error that names the line, unless the content is one JSON value.
cJSON *json_parse(const char *path, GBytes *content, GError **error);
