// Source: "Bundled Binary File Layout" and "Compression and Decompression" in Clang's
// ClangOffloadBundler documentation, and OffloadBinary.h in LLVM.
#include "sim/load/bundle.h"

#include "sim/load/bytes.h"
#include "sim/load/limits.h"
#include "sim/model/error.h"

#include <inttypes.h>
#include <zlib.h>
#include <zstd.h>

#define PLAIN_MAGIC "__CLANG_OFFLOAD_BUNDLE__"
#define COMPRESSED_MAGIC "CCOB"
#define PACKAGE_MAGIC "\x10\xff\x10\xad"

enum { METHOD_ZLIB, METHOD_ZSTD };
enum { ENTRY_HEADER_BYTES = 24, HASH_BYTES = 8, LONGEST_ID = 1024 };

typedef struct {
    const char *path;
    BundleVisitor visit;
    void *context;
    uint64_t start; // of the bundle at hand, for messages
} Walk;

bool bundle_starts_at(const uint8_t *bytes, size_t size)
{
    return bytes_start_with(bytes, size, PLAIN_MAGIC) ||
           bytes_start_with(bytes, size, COMPRESSED_MAGIC) ||
           bytes_start_with(bytes, size, PACKAGE_MAGIC);
}

static bool refuse(const Walk *walk, const char *cause, GError **error)
{
    return bad_input(error, "%s: the offload bundle at offset %" PRIu64 " %s", walk->path,
                     walk->start, cause);
}

static bool visit_plain(const Walk *walk, GBytes *bundle, uint64_t *length, GError **error)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(bundle, &size);
    uint64_t at = strlen(PLAIN_MAGIC) + 8;
    if (at > size || !bytes_start_with(bytes, size, PLAIN_MAGIC))
        return refuse(walk, "is truncated or damaged", error);
    *length = at;
    for (uint64_t left = read_unsigned(bytes + at - 8, 8); left > 0; left--) {
        if (!range_fits(at, ENTRY_HEADER_BYTES, size))
            return refuse(walk, "is truncated in its header", error);
        uint64_t offset = read_unsigned(bytes + at, 8);
        uint64_t entry_size = read_unsigned(bytes + at + 8, 8);
        uint64_t id_size = read_unsigned(bytes + at + 16, 8);
        at += ENTRY_HEADER_BYTES;
        if (id_size > LONGEST_ID || !range_fits(at, id_size, size) ||
            !range_fits(offset, entry_size, size))
            return refuse(walk, "is truncated: an entry lies past its end", error);
        g_autofree char *id = g_strndup((const char *)bytes + at, id_size);
        at += id_size;
        *length = MAX(*length, MAX(at, offset + entry_size));
        if (entry_size == 0 || g_str_has_prefix(id, "host-"))
            continue;
        g_autoptr(GBytes) entry = g_bytes_new_from_bytes(bundle, offset, entry_size);
        if (!walk->visit(id, entry, walk->context, error))
            return false;
    }
    return true;
}

// Returns how many bytes of input the stream took, or 0 if it does not unpack to this size.
static size_t unpack(uint32_t method, const uint8_t *input, size_t available, uint8_t *output,
                     size_t size)
{
    if (method == METHOD_ZLIB) {
        uLong taken = available;
        uLongf made = size;
        return uncompress2(output, &made, input, &taken) == Z_OK && made == size ? taken : 0;
    }
    size_t taken = ZSTD_findFrameCompressedSize(input, available);
    return !ZSTD_isError(taken) && ZSTD_decompress(output, size, input, taken) == size ? taken : 0;
}

static bool visit_compressed(const Walk *walk, GBytes *bundle, uint64_t *length, GError **error)
{
    // Version 1 has no total size, and version 3 widens both sizes.
    static const struct {
        uint8_t size_offset, size_bytes;
    } layouts[] = {[1] = {8, 4}, [2] = {12, 4}, [3] = {16, 8}};
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(bundle, &size);
    if (size < 16 + 8 + HASH_BYTES)
        return refuse(walk, "is truncated in its header", error);
    uint32_t version = read_unsigned(bytes + 4, 2);
    uint32_t method = read_unsigned(bytes + 6, 2);
    if (version == 0 || version >= G_N_ELEMENTS(layouts) || method > METHOD_ZSTD)
        return unsupported(error,
                           "%s: compressed bundles of version %u, method %u are not supported",
                           walk->path, version, method);
    uint64_t raw_size =
        read_unsigned(bytes + layouts[version].size_offset, layouts[version].size_bytes);
    size_t header = layouts[version].size_offset + layouts[version].size_bytes + HASH_BYTES;
    if (raw_size > MAX_UNPACKED_BYTES)
        return refuse(walk, "unpacks to more than the limit of 4 GiB", error);
    uint8_t *raw = g_try_malloc(raw_size + 1);
    if (!raw)
        return refuse(walk, "unpacks to more than there is memory for", error);
    g_autoptr(GBytes) plain = g_bytes_new_take(raw, raw_size);
    size_t taken = unpack(method, bytes + header, size - header, raw, raw_size);
    if (taken == 0)
        return refuse(walk, "is truncated or damaged: it does not decompress", error);
    *length = header + taken;
    uint64_t plain_length;
    return visit_plain(walk, plain, &plain_length, error);
}

// An offload binary, as OpenMP programs have them, holds one image.
static bool visit_package(const Walk *walk, GBytes *package, uint64_t *length, GError **error)
{
    enum { HEADER_BYTES = 32, ENTRY_BYTES = 40 };
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(package, &size);
    if (size < HEADER_BYTES)
        return refuse(walk, "is truncated in its header", error);
    uint32_t version = read_unsigned(bytes + 4, 4);
    if (version != 1)
        return unsupported(error, "%s: offload binaries of version %u are not supported",
                           walk->path, version);
    *length = read_unsigned(bytes + 8, 8);
    uint64_t entry = read_unsigned(bytes + 16, 8);
    if (*length > size || !range_fits(entry, ENTRY_BYTES, *length))
        return refuse(walk, "is truncated or damaged", error);
    uint64_t offset = read_unsigned(bytes + entry + 24, 8);
    uint64_t image_size = read_unsigned(bytes + entry + 32, 8);
    if (!range_fits(offset, image_size, *length))
        return refuse(walk, "is truncated: an entry lies past its end", error);
    g_autoptr(GBytes) image = g_bytes_new_from_bytes(package, offset, image_size);
    return walk->visit("", image, walk->context, error);
}

static bool visit_one(const Walk *walk, GBytes *rest, uint64_t *length, GError **error)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(rest, &size);
    if (bytes_start_with(bytes, size, COMPRESSED_MAGIC))
        return visit_compressed(walk, rest, length, error);
    if (bytes_start_with(bytes, size, PACKAGE_MAGIC))
        return visit_package(walk, rest, length, error);
    return visit_plain(walk, rest, length, error);
}

bool bundles_visit(const char *path, GBytes *content, BundleVisitor visit, void *context,
                   GError **error)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(content, &size);
    Walk walk = {path, visit, context, 0};
    while (walk.start < size) {
        uint64_t length = 1;
        if (bytes[walk.start] != 0) {
            g_autoptr(GBytes) rest = g_bytes_new_from_bytes(content, walk.start, size - walk.start);
            if (!visit_one(&walk, rest, &length, error))
                return false;
        }
        walk.start += length;
    }
    return true;
}

static size_t plain_size(const uint8_t *bytes)
{
    uint64_t at = strlen(PLAIN_MAGIC) + 8;
    uint64_t size = at;
    for (uint64_t left = read_unsigned(bytes + at - 8, 8); left > 0; left--) {
        uint64_t end = read_unsigned(bytes + at, 8) + read_unsigned(bytes + at + 8, 8);
        at += ENTRY_HEADER_BYTES + read_unsigned(bytes + at + 16, 8);
        size = MAX(size, MAX(at, end));
    }
    return size;
}

static size_t compressed_size(const uint8_t *bytes)
{
    enum { FIRST_HEADER_BYTES = 12 + HASH_BYTES };
    uint32_t version = read_unsigned(bytes + 4, 2);
    if (version > 1)
        return read_unsigned(bytes + 8, version == 2 ? 4 : 8);
    // Version 1 has no total, so its stream is read to the end.
    size_t raw_size = read_unsigned(bytes + 8, 4);
    g_autofree uint8_t *raw = g_malloc(raw_size + 1);
    return FIRST_HEADER_BYTES + unpack(read_unsigned(bytes + 6, 2), bytes + FIRST_HEADER_BYTES,
                                       2 * raw_size + 1024, raw, raw_size);
}

size_t bundle_size(const void *start)
{
    if (strncmp(start, COMPRESSED_MAGIC, strlen(COMPRESSED_MAGIC)) == 0)
        return compressed_size(start);
    if (strncmp(start, PACKAGE_MAGIC, strlen(PACKAGE_MAGIC)) == 0)
        return read_unsigned((const uint8_t *)start + 8, 8);
    return strncmp(start, PLAIN_MAGIC, strlen(PLAIN_MAGIC)) == 0 ? plain_size(start) : 0;
}
