// Any file gives a trace that can be printed, or an error.
#include "sim/trace/format.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>
#include <zstd.h>

enum { MOST_PAYLOAD = 1 << 17 };

// The container's checksum would turn nearly every change away, so most are made inside it.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned int seed)
{
    static uint8_t payload[MOST_PAYLOAD];
    const uint8_t *newline = memchr(data, '\n', size);
    size_t start = newline ? (size_t)(newline - data) + 2 : size; // past the signature and version
    size_t unpacked =
        start < size ? ZSTD_decompress(payload, sizeof payload, data + start, size - start) : 0;
    if (seed % 16 == 0 || unpacked == 0 || ZSTD_isError(unpacked))
        return LLVMFuzzerMutate(data, size, most);
    unpacked = LLVMFuzzerMutate(payload, unpacked, MIN(sizeof payload, unpacked + 256));
    size_t packed = ZSTD_compress(data + start, most - start, payload, unpacked, 1);
    return ZSTD_isError(packed) ? size : start + packed;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) content = g_bytes_new(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(Trace) trace = trace_from_bytes("fuzz.wtrace", content, &error);
    g_assert(!trace != !error);
    g_assert(!trace || trace_save(trace, "/dev/null", NULL));
    FILE *sink = trace ? fopen("/dev/null", "we") : NULL;
    if (sink) {
        chrome_print(trace, sink);
        fclose(sink);
    }
    return 0;
}
