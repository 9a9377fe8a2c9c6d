#include "sim/load/json.h"

#include "sim/model/error.h"

#include <stdint.h>

cJSON *json_parse(const char *path, GBytes *content, GError **error)
{
    size_t size;
    const char *text = g_bytes_get_data(content, &size);
    const char *end = text;
    g_autoptr(cJSON) root = cJSON_ParseWithLengthOpts(text, size, &end, false);
    while (root != NULL && end < text + size && g_ascii_isspace(*end))
        end++;
    if (root != NULL && end == text + size)
        return g_steal_pointer(&root);
    uint32_t line = 1;
    for (; text < end; text++)
        line += *text == '\n';
    bad_input(error, "%s:%u: not valid JSON", path, line);
    return NULL;
}
