#include "sim/load/launch/data_file.h"

#include "sim/load/bytes.h"
#include "sim/load/load.h"

#include <string.h>

enum { SAMPLE_BYTES = 1 << 16 };

// What holds arrays, but is not their bytes. NULL for anything else.
static const char *container_name(GBytes *content)
{
    static const struct {
        size_t offset;
        const char *magic, *name;
    } forms[] = {
        {0, "PK\x03\x04", "a zip archive, as .npz and .pt files are"},
        {0, "\x1f\x8b\x08", "a gzip archive"},
        {0, "\x28\xb5\x2f\xfd", "a zstd archive"},
        {0, "\xfd\x37zXZ", "an xz archive"},
        {4, "1AY&SY", "a bzip2 archive"},
        {0, "\x04\x22\x4d\x18", "an lz4 archive"},
        {0, "7z\xbc\xaf\x27\x1c", "a 7z archive"},
        {0, "!<arch>\n", "an ar archive"},
        {257, "ustar", "a tar archive"},
        {0, "\x89HDF\r\n", "an HDF5 file"},
        {0, "GGUF\x03", "a GGUF file"},
        {0, "PAR1\x15", "a Parquet file"},
        {0, "\x80\x02\x8a\x0a", "an old PyTorch file"},
        {0, "MATLAB ", "a MATLAB file"},
        {0, "\x80\x04\x95", "a Python pickle"},
        {0, "\x80\x05\x95", "a Python pickle"},
    };
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(content, &size);
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        if (size > forms[i].offset &&
            bytes_start_with(bytes + forms[i].offset, size - forms[i].offset, forms[i].magic))
            return forms[i].name;
    bool has_json_header = size > 10 && read_unsigned(bytes, 8) <= size - 8 &&
                           bytes_start_with(bytes + 8, size - 8, "{\"");
    return has_json_header ? "a safetensors file" : NULL;
}

bool data_file_read(const JsonNode *node, FileUses *uses, NpyArray *array, GError **error)
{
    g_autofree char *path = NULL;
    if (!node_path(node, &path, error))
        return false;
    file_uses_read(uses, path);
    g_autoptr(GBytes) content = load_bytes(path, error);
    if (!content)
        return node_blame(node, error);
    if (npy_is_named(path) || npy_has_magic(content))
        return npy_parse(path, content, array, error) || node_blame(node, error);
    const char *container = container_name(content);
    if (container)
        return node_fail(node, error, "%s is %s, not raw data: save the array as .npy", path,
                         container);
    *array = (NpyArray){.type = ELEMENT_U8, .data = g_steal_pointer(&content)};
    return true;
}

// The text, without a byte-order mark, if the bytes could be UTF-8, UTF-16 or a Western code page.
static char *as_text(GBytes *raw, size_t *size)
{
    const char *bytes = g_bytes_get_data(raw, size);
    const uint8_t *start = (const uint8_t *)bytes;
    bool is_wide =
        bytes_start_with(start, *size, "\xff\xfe") || bytes_start_with(start, *size, "\xfe\xff");
    size_t skipped = bytes_start_with(start, *size, "\xef\xbb\xbf") ? 3 : 0;
    // Its start tells enough, and the file may have gigabytes.
    size_t length = MIN(*size - skipped, SAMPLE_BYTES);
    char *text = is_wide ? g_convert(bytes, (gssize)length, "UTF-8", "UTF-16", NULL, size, NULL)
                         : g_memdup2(bytes + skipped, *size = length);
    size_t foreign = 0;
    for (size_t i = 0; text != NULL && i < *size; i++)
        foreign += (uint8_t)text[i] >> 7;
    bool is_mostly_ascii = foreign <= *size / 16;
    if (!is_mostly_ascii && (is_wide || !g_utf8_validate_len(bytes, g_bytes_get_size(raw), NULL)))
        g_clear_pointer(&text, g_free);
    return text;
}

// A few binary numbers may be printable by chance, so text must also have lines or be numerals.
bool data_file_check_text(const JsonNode *node, GBytes *raw, ElementType type, GError **error)
{
    size_t size = 0;
    g_autofree char *text = g_bytes_get_size(raw) > 0 ? as_text(raw, &size) : NULL;
    if (text == NULL || size == 0)
        return true;
    bool is_numerals = true;
    bool has_digit = false;
    bool has_separator = false;
    for (size_t i = 0; i < size; i++) {
        if (text[i] == 0 || (g_ascii_iscntrl(text[i]) && !strchr("\t\r\n", text[i])))
            return true;
        bool is_separator = strchr(" ,;\t\r\n", text[i]) != NULL;
        has_digit |= g_ascii_isdigit(text[i]);
        has_separator |= is_separator;
        is_numerals &= is_separator || strchr("0123456789+-.eE[]", text[i]) != NULL;
    }
    bool is_list = is_numerals && has_digit && has_separator;
    bool has_lines = memchr(text, '\n', size) != NULL && (text[size - 1] == '\n' || size >= 32);
    bool is_prose = element_size(type) > 1 && (has_lines || (has_separator && size >= 32));
    return !(is_list || is_prose) ||
           node_fail(node, error, "is text, not raw %s: save the array as .npy",
                     element_name(type));
}
