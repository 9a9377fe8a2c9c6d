#include "sim/load/launch/node.h"

#include "sim/model/error.h"
#include "sim/model/names.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

JsonNode node_root(const JsonDocument *document)
{
    return (JsonNode){.json = document->root, .document = document};
}

JsonNode node_member(const JsonNode *object, const char *key)
{
    const cJSON *json = cJSON_GetObjectItemCaseSensitive(object->json, key);
    return (JsonNode){.json = json, .document = object->document, .parent = object, .key = key};
}

JsonNode node_first(const JsonNode *parent)
{
    const cJSON *json = parent->json ? parent->json->child : NULL;
    return (JsonNode){json, parent->document, parent, json ? json->string : NULL, 0};
}

JsonNode node_next(const JsonNode *sibling)
{
    const cJSON *json = sibling->json->next;
    return (JsonNode){json, sibling->document, sibling->parent, json ? json->string : NULL,
                      sibling->index + 1};
}

static void append_keys(GString *place, const JsonNode *node)
{
    if (!node->parent)
        return;
    append_keys(place, node->parent);
    bool is_first = !node->parent->parent;
    if (node->document->path && node->key)
        g_string_append_printf(place, "%s%s", is_first ? ": " : ".", node->key);
    else if (node->document->path)
        g_string_append_printf(place, "[%u]", node->index);
    else if (is_first)
        g_string_append_printf(place, "--%s", strcmp(node->key, "args") == 0 ? "arg" : node->key);
    else if (node->key)
        g_string_append_printf(place, ": %s", node->key);
    else if (g_strcmp0(node->parent->key, "args") == 0)
        g_string_append_printf(place, " number %u", node->index + 1);
}

bool node_blame(const JsonNode *node, GError **error)
{
    const JsonDocument *document = node->document;
    const JsonNode *present = node;
    while (!present->json && present->parent)
        present = present->parent;
    g_autoptr(GString) place = g_string_new(document->path);
    if (document->path && present->parent)
        g_string_append_printf(place, ":%u",
                               json_line_of(document->content, document->root, present->json));
    append_keys(place, node);
    if (place->len > 0)
        g_prefix_error(error, "%s: ", place->str);
    return false;
}

bool node_fail(const JsonNode *node, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(WAVESIM_ERROR, ERROR_BAD_INPUT, format, arguments));
    va_end(arguments);
    return node_blame(node, error);
}

static bool refuse_kind(const JsonNode *node, const char *wanted, GError **error)
{
    const cJSON *json = node->json;
    if (cJSON_IsString(json))
        return node_fail(node, error, "must be %s, not '%s'", wanted, json->valuestring);
    if (cJSON_IsNumber(json))
        return node_fail(node, error, "must be %s, not %.15g", wanted, json->valuedouble);
    return node_fail(node, error, "must be %s, not %s", wanted,
                     cJSON_IsArray(json)    ? "a list"
                     : cJSON_IsObject(json) ? "an object"
                     : cJSON_IsBool(json)   ? "true or false"
                                            : "null");
}

static bool refuse_word(const JsonNode *node, const char *complaint, const char *word,
                        const char *const *choices, GError **error)
{
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "%s '%s'", complaint, word);
    if (!append_suggestion(message, word, choices)) {
        g_autofree char *all = g_strjoinv(", ", (char **)choices);
        g_string_append_printf(message, "; the choices are %s", all);
    }
    return node_fail(node, error, "%s", message->str);
}

bool node_check_table(const JsonNode *node, GError **error)
{
    if (node->json && !cJSON_IsObject(node->json))
        return refuse_kind(node, "an object in braces", error);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_NODE(member, node)
    {
        if (!g_hash_table_add(seen, (void *)member.key))
            return node_fail(&member, error, "is given twice");
    }
    return true;
}

bool node_check_keys(const JsonNode *node, const char *const *keys, GError **error)
{
    if (!node_check_table(node, error))
        return false;
    FOR_EACH_NODE(member, node)
    {
        if (!g_strv_contains(keys, member.key) && strcmp(member.key, "comment") != 0)
            return refuse_word(&member, "there is no key", member.key, keys, error);
    }
    return true;
}

bool node_check_list(const JsonNode *node, GError **error)
{
    return !node->json || cJSON_IsArray(node->json) ||
           refuse_kind(node, "a list in brackets", error);
}

bool node_text(const JsonNode *node, const char **text, GError **error)
{
    if (!node->json)
        return true;
    if (!cJSON_IsString(node->json))
        return refuse_kind(node, "text in quotes", error);
    *text = node->json->valuestring;
    return true;
}

bool node_truth(const JsonNode *node, bool *truth, GError **error)
{
    if (!node->json)
        return true;
    if (!cJSON_IsBool(node->json))
        return refuse_kind(node, "true or false", error);
    *truth = cJSON_IsTrue(node->json);
    return true;
}

bool node_path(const JsonNode *node, char **path, GError **error)
{
    const char *text = NULL;
    if (!node_text(node, &text, error))
        return false;
    if (!text)
        return true;
    if (!*text)
        return node_fail(node, error, "must name a file");
    const char *folder = g_path_is_absolute(text) ? NULL : node->document->folder;
    // Here "-" is a file, not standard input.
    if (!folder && strcmp(text, "-") == 0)
        folder = ".";
    *path = folder ? g_build_filename(folder, text, NULL) : g_strdup(text);
    return true;
}

bool node_choice(const JsonNode *node, const char *const *choices, uint32_t *index, GError **error)
{
    const char *word = NULL;
    if (!node_text(node, &word, error))
        return false;
    for (uint32_t i = 0; word && choices[i]; i++) {
        if (g_ascii_strcasecmp(word, choices[i]) == 0) {
            *index = i;
            return true;
        }
    }
    return !word || refuse_word(node, "cannot be", word, choices, error);
}

bool node_number(const JsonNode *node, long double *number, GError **error)
{
    if (!node->json)
        return true;
    if (cJSON_IsNumber(node->json)) {
        *number = node->json->valuedouble;
        return isfinite(*number) || node_fail(node, error, "is too large for any type");
    }
    const char *text = cJSON_GetStringValue(node->json);
    char *end = NULL;
    if (text)
        *number = strtold(text, &end);
    return (text && end != text && end[strspn(end, " ")] == '\0') ||
           refuse_kind(node, "a number", error);
}

static bool read_integer(const JsonNode *node, long double least, long double most,
                         long double *number, GError **error)
{
    if (!node_number(node, number, error))
        return false;
    if (*number != truncl(*number))
        return refuse_kind(node, "a whole number", error);
    if (*number < least || *number > most) {
        g_autofree char *range = g_strdup_printf("from %.0Lf to %.0Lf", least, most);
        return refuse_kind(node, range, error);
    }
    return !cJSON_IsNumber(node->json) || fabsl(*number) < 0x1p53L ||
           node_fail(node, error, "is past 2^53, where JSON loses digits: write it in quotes");
}

bool node_count(const JsonNode *node, uint64_t least, uint64_t most, uint64_t *count,
                GError **error)
{
    long double number = 0;
    if (!node->json)
        return true;
    if (!read_integer(node, least, most, &number, error))
        return false;
    *count = (uint64_t)number;
    return true;
}

static bool read_float(const JsonNode *node, ElementType type, uint64_t *bits, GError **error)
{
    long double number = 0;
    if (!node_number(node, &number, error))
        return false;
    *bits = element_from_float(type, (double)number);
    return fpclassify(number) == fpclassify(element_value(type, *bits)) ||
           (isfinite(number) && isfinite(element_value(type, *bits))) ||
           node_fail(node, error, "%Lg is too large for %s", number, element_name(type));
}

bool node_element(const JsonNode *node, ElementType type, uint64_t *bits, GError **error)
{
    if (!node->json)
        return true;
    if (element_is_float(type))
        return read_float(node, type, bits, error);
    long double span = ldexpl(1, 8 * (int)element_size(type));
    long double least = element_is_signed(type) ? -span / 2 : 0;
    // Hexadecimal gives the bits, of a signed type too.
    const char *text = cJSON_GetStringValue(node->json);
    bool is_bits = text && g_ascii_strncasecmp(text, "0x", 2) == 0;
    long double number = 0;
    if (!read_integer(node, least, (is_bits ? 0 : least) + span - 1, &number, error))
        return false;
    *bits = (uint64_t)(__int128)number;
    return true;
}
