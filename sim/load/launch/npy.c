#include "sim/load/launch/npy.h"

#include "sim/load/bytes.h"
#include "sim/model/error.h"

#include <inttypes.h>

#define MAGIC "\x93NUMPY"

enum { VERSION_AT = 6, LENGTH_AT = 8, HEADER_ALIGNMENT = 64, MAX_HEADER_BYTES = 10000 };

static const char *const codes[ELEMENT_TYPE_COUNT] = {
    [ELEMENT_U8] = "u1",  [ELEMENT_I8] = "i1",  [ELEMENT_U16] = "u2", [ELEMENT_I16] = "i2",
    [ELEMENT_U32] = "u4", [ELEMENT_I32] = "i4", [ELEMENT_U64] = "u8", [ELEMENT_I64] = "i8",
    [ELEMENT_F16] = "f2", [ELEMENT_F32] = "f4", [ELEMENT_F64] = "f8",
};

void npy_clear(NpyArray *array)
{
    g_free(array->shape);
    g_bytes_unref(array->data);
}

bool npy_is_named(const char *path)
{
    const char *suffix = strrchr(path, '.');
    return suffix && g_ascii_strcasecmp(suffix, ".npy") == 0;
}

bool npy_has_magic(GBytes *content)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(content, &size);
    return bytes_start_with(bytes, size, MAGIC);
}

// The header is a Python dictionary. Gives what the pattern's group matches after the key.
static char *header_value(const char *header, const char *key, const char *pattern)
{
    g_autofree char *whole = g_strdup_printf("['\"]%s['\"]\\s*:\\s*%s", key, pattern);
    g_autoptr(GRegex) regex = g_regex_new(whole, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, header, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static bool read_type(const char *path, const char *descr, NpyArray *array, GError **error)
{
    const char *code = descr + strspn(descr, "<>|=");
    array->is_opaque = g_strv_contains((const char *const[]){"V1", "f1", "V2", NULL}, code);
    if (array->is_opaque || strcmp(code, "b1") == 0)
        code = code[1] == '1' ? "u1" : "u2";
    for (ElementType type = 0; type < ELEMENT_TYPE_COUNT; type++) {
        if (g_strcmp0(codes[type], code) != 0)
            continue;
        array->type = type;
        return descr[0] != '>' || element_size(type) == 1 ||
               bad_input(error, "%s: is big-endian: save it as a.astype('<%s')", path, code);
    }
    return bad_input(error, "%s: holds '%s', not integers or floats of at most 64 bits", path,
                     descr);
}

// Saturates. Also counts the dimensions that are longer than one.
static uint64_t count_elements(const char *shape, uint32_t *long_dimensions)
{
    uint64_t count = 1;
    for (char *at = strpbrk(shape, "0123456789"); at; at = strpbrk(at, "0123456789")) {
        uint64_t length = g_ascii_strtoull(at, &at, 10);
        *long_dimensions += length > 1;
        if (!g_uint64_checked_mul(&count, count, length))
            return UINT64_MAX;
    }
    return count;
}

static bool read_header(const char *path, const char *header, NpyArray *array, GError **error)
{
    g_autofree char *descr = header_value(header, "descr", "['\"]([^'\"]+)");
    g_autofree char *order = header_value(header, "fortran_order", "(True|False)");
    array->shape = header_value(header, "shape", "(\\([0-9, ]*\\))");
    if (!descr || !order || !array->shape)
        return bad_input(error, "%s: its header is damaged, or describes records, not numbers",
                         path);
    if (!read_type(path, descr, array, error))
        return false;
    uint32_t long_dimensions = 0;
    uint64_t count = count_elements(array->shape, &long_dimensions);
    if (strcmp(order, "True") == 0 && long_dimensions > 1)
        return bad_input(error,
                         "%s: is in Fortran order: save numpy.ascontiguousarray(a) for rows, or "
                         "a.ravel('F') for columns",
                         path);
    size_t size = g_bytes_get_size(array->data);
    return (size % element_size(array->type) == 0 && size / element_size(array->type) == count) ||
           bad_input(error, "%s: is truncated or damaged: %zu bytes do not fill its shape %s of %s",
                     path, size, array->shape, element_name(array->type));
}

bool npy_parse(const char *path, GBytes *content, NpyArray *array, GError **error)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(content, &size);
    if (!npy_has_magic(content))
        return bad_input(error, "%s: is not a NumPy file; raw bytes need another suffix than .npy",
                         path);
    size_t length_bytes = size > VERSION_AT && bytes[VERSION_AT] > 1 ? 4 : 2;
    size_t start = LENGTH_AT + length_bytes;
    uint64_t length = size >= start ? read_unsigned(bytes + LENGTH_AT, length_bytes) : 0;
    if (!range_fits(start, length, size) || length > MAX_HEADER_BYTES)
        return bad_input(error, "%s: its header is truncated or damaged", path);
    g_autofree char *header = g_strndup((const char *)bytes + start, length);
    array->data = g_bytes_new_from_bytes(content, start + length, size - start - length);
    return read_header(path, header, array, error);
}

bool npy_has_type(ElementType type)
{
    return codes[type] != NULL;
}

bool npy_serves_as(const NpyArray *array, ElementType type)
{
    if (element_size(array->type) != element_size(type))
        return false;
    bool holds_bits = !element_is_float(array->type);
    return array->type == type || array->is_opaque ||
           (holds_bits && (!element_is_float(type) || !codes[type]));
}

GString *npy_header(ElementType type, const char *shape)
{
    uint32_t size = element_size(type);
    GString *header = g_string_new_len(MAGIC "\1\0\0\0", LENGTH_AT + 2);
    g_string_append_printf(header, "{'descr': '%c%c%u', 'fortran_order': False, 'shape': %s, }",
                           size == 1 ? '|' : '<', codes[type] ? codes[type][0] : 'u', size, shape);
    while ((header->len + 1) % HEADER_ALIGNMENT != 0)
        g_string_append_c(header, ' ');
    g_string_append_c(header, '\n');
    write_unsigned((uint8_t *)header->str + LENGTH_AT, 2, header->len - LENGTH_AT - 2);
    return header;
}
