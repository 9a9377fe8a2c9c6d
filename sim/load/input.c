#include "sim/load/input.h"

#include "sim/load/bundle.h"
#include "sim/load/bytes.h"
#include "sim/load/limits.h"
#include "sim/model/error.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SNIFFED_BYTES = 1 << 16 };

static GBytes *read_stream(int descriptor, const char *path, GError **error)
{
    g_autofree uint8_t *bytes = NULL;
    size_t size = 0;
    for (size_t capacity = 0;;) {
        if (size == capacity) {
            capacity = MAX(2 * capacity, SNIFFED_BYTES);
            uint8_t *grown = capacity <= MAX_STREAM_BYTES ? g_try_realloc(bytes, capacity) : NULL;
            if (!grown) {
                bad_input(error, "%s: is too long to read as a stream; give a regular file", path);
                return NULL;
            }
            bytes = grown;
        }
        ssize_t count = read(descriptor, bytes + size, capacity - size);
        if (count == 0)
            return g_bytes_new_take(g_steal_pointer(&bytes), size);
        if (count < 0) {
            bad_input(error, "%s: cannot read: %s", path, g_strerror(errno));
            return NULL;
        }
        size += (size_t)count;
    }
}

GBytes *load_bytes(const char *path, GError **error)
{
    if (strcmp(path, "-") == 0)
        return read_stream(STDIN_FILENO, path, error);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        bad_input(error, "%s: cannot read: %s", path, g_strerror(errno));
        return NULL;
    }
    struct stat status;
    GBytes *content = NULL;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0) {
        g_autoptr(GMappedFile) mapping = g_mapped_file_new_from_fd(descriptor, FALSE, error);
        g_prefix_error(error, "%s: ", path);
        content = mapping ? g_mapped_file_get_bytes(mapping) : NULL;
    } else {
        content = read_stream(descriptor, path, error);
    }
    close(descriptor);
    return content;
}

const char *input_text(GBytes *content, size_t *size)
{
    const uint8_t *bytes = g_bytes_get_data(content, size);
    size_t skipped = bytes_start_with(bytes, *size, "\xef\xbb\xbf") ? 3 : 0;
    *size -= skipped;
    return bytes ? (const char *)bytes + skipped : "";
}

const char *input_foreign_reason(GBytes *content)
{
    static const char bitcode[] = "holds LLVM bitcode, as -fgpu-rdc and -flto make, not machine "
                                  "code: link or compile it first";
    static const char packed[] = "is compressed: unpack it first";
    static const struct {
        const char *magic, *reason;
    } forms[] = {
        {"BC\xc0\xde", bitcode},
        {"\x03\x02\x23\x07", "holds SPIR-V, not machine code: compile it first"},
        {"\x1f\x8b\x08", packed},
        {"\x28\xb5\x2f\xfd", packed},
        {"\xfd\x37zXZ", packed},
        {"PK\x03\x04", packed},
        {"!<thin>\n", "is a thin archive, which holds no code: give its members"},
        {"\x93NUMPY", "is a NumPy array, not code"},
    };
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(content, &size);
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        if (bytes_start_with(bytes, size, forms[i].magic))
            return forms[i].reason;
    }
    bool is_utf16 = size >= 4 && ((bytes_start_with(bytes, size, "\xff\xfe") && bytes[3] == 0) ||
                                  (bytes_start_with(bytes, size, "\xfe\xff") && bytes[2] == 0));
    return is_utf16 ? "is UTF-16 or UTF-32 text: save it as UTF-8" : NULL;
}

// Comments may be in any 8-bit encoding, but the last byte of nearly every instruction is either
// a control character or not ASCII, and so are many of the others.
static bool looks_like_text(const char *text, size_t size)
{
    size_t odd = 0;
    bool in_comment = false;
    for (size_t i = 0; i < size; i++) {
        // A stray zero must not make text pass for machine code, which has many.
        if (text[i] == '\0') {
            odd += 8;
            continue;
        }
        in_comment = text[i] != '\n' && (in_comment || strchr(";/#", text[i]));
        odd += !g_ascii_isprint(text[i]) && !g_ascii_isspace(text[i]) &&
               !(in_comment && text[i] & 0x80);
    }
    return odd * 8 < size || (g_utf8_validate_len(text, size, NULL) && memchr(text, '\n', size));
}

InputKind input_kind(GBytes *content)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(content, &size);
    if (bytes_start_with(bytes, size, "\177ELF"))
        return INPUT_ELF;
    if (bytes_start_with(bytes, size, "!<arch>\n"))
        return INPUT_ARCHIVE;
    if (bundle_starts_at(bytes, size))
        return INPUT_BUNDLE;
    if (input_foreign_reason(content))
        return INPUT_FOREIGN;
    const char *text = input_text(content, &size);
    size_t first = 0;
    while (first < size && g_ascii_isspace(text[first]))
        first++;
    if (first == size)
        return INPUT_EMPTY;
    if (!looks_like_text(text, MIN(size, SNIFFED_BYTES)))
        return INPUT_RAW;
    return text[first] == '{' || text[first] == '[' ? INPUT_JSON : INPUT_TEXT;
}
