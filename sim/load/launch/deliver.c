// What happens to a buffer after the run.
#include "sim/load/bytes.h"
#include "sim/load/launch/npy.h"
#include "sim/load/plan.h"
#include "sim/model/finding.h"
#include "sim/model/output_file.h"

#include <inttypes.h>
#include <math.h>

static bool is_close(const Buffer *buffer, long double value, long double expected)
{
    if (!isfinite(value) || !isfinite(expected))
        return value == expected || (isnan(value) && isnan(expected));
    return fabsl(value - expected) <=
           buffer->tolerance + buffer->relative_tolerance * fabsl(expected);
}

// Enough to tell any two values of the type apart.
static int digits_of(ElementType type)
{
    return !element_is_float(type) ? 20 : type == ELEMENT_F64 ? 17 : type == ELEMENT_F32 ? 9 : 5;
}

static Finding *compare(const Plan *plan, const Buffer *buffer, const uint8_t *bytes)
{
    size_t expected_size;
    const uint8_t *expected = g_bytes_get_data(buffer->expected, &expected_size);
    if (buffer->size == 0 ||
        (expected_size == buffer->size && memcmp(bytes, expected, expected_size) == 0))
        return NULL;
    uint32_t unit = element_size(buffer->type);
    uint64_t count = buffer->size / unit;
    uint64_t wrong = 0;
    uint64_t first = 0;
    long double first_value = 0;
    long double first_wanted = 0;
    for (uint64_t i = 0; i < count; i++) {
        uint64_t bits = read_unsigned(bytes + i * unit, unit);
        uint64_t wanted_bits =
            read_unsigned(expected + (expected_size > unit ? i * unit : 0), unit);
        if (bits == wanted_bits)
            continue;
        long double value = element_value(buffer->type, bits);
        long double wanted = element_value(buffer->type, wanted_bits);
        if (!is_close(buffer, value, wanted) && wrong++ == 0) {
            first = i;
            first_value = value;
            first_wanted = wanted;
        }
    }
    if (wrong == 0)
        return NULL;
    int digits = digits_of(buffer->type);
    return finding_new(RULE_WRONG_RESULT, SEVERITY_ERROR, plan->program, NULL,
                       "buffer '%s' differs from what is expected in %" PRIu64 " of %" PRIu64
                       " elements: element %" PRIu64 " is %.*Lg, not %.*Lg",
                       buffer->name, wrong, count, first, digits, first_value, digits,
                       first_wanted);
}

static bool save(const Buffer *buffer, const uint8_t *bytes, GError **error)
{
    g_autoptr(OutputFile) file = output_file_open(buffer->save_path, error);
    if (!file)
        return false;
    if (npy_is_named(buffer->save_path)) {
        g_autofree char *flat =
            g_strdup_printf("(%" PRIu64 ",)", buffer->size / element_size(buffer->type));
        g_autoptr(GString) header = npy_header(buffer->type, buffer->shape ? buffer->shape : flat);
        fwrite(header->str, 1, header->len, file->stream);
    }
    fwrite(bytes, 1, buffer->size, file->stream);
    return output_file_commit(file, error);
}

bool plan_deliver_buffer(const Plan *plan, uint32_t index, const uint8_t *bytes,
                         GPtrArray *findings, GError **error)
{
    const Buffer *buffer = &g_array_index(plan->buffers, Buffer, index);
    Finding *finding = buffer->expected ? compare(plan, buffer, bytes) : NULL;
    if (finding)
        g_ptr_array_add(findings, finding);
    return !buffer->save_path || save(buffer, bytes, error);
}
