// JSON text, with errors that give the line and the cause.
#pragma once

#include <cjson/cJSON.h>
#include <glib.h>
#include <stdint.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

// The path only names the content in messages.
cJSON *json_parse(const char *path, GBytes *content, GError **error);

// The line of the content on which a part of its parsed root starts.
uint32_t json_line_of(GBytes *content, const cJSON *root, const cJSON *part);
