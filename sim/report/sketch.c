// The outline is the set of runs of one to three operations in the code. Registers, constants and
// the number of times that a loop is unrolled leave it as it is.
#include "sim/report/sketch.h"

#include "sim/model/names.h"

enum { LONGEST_RUN = 3, HASH_BITS = 13, WORDS = (1 << HASH_BITS) / 64 };

// How many in a hundred of their runs two functions must share. Small ones have much in common just
// by starting and ending alike.
enum { NEAR_COPY = 85, SMALL_VARIANT = 60, LARGE_VARIANT = 40, NAMESAKE = 25 };
enum { RUNS_OF_LARGE = 200 };

typedef struct {
    uint64_t runs[WORDS]; // a bit for each hash
    uint32_t run_count;
    guint name;        // without template arguments, parameters or digits
    guint declaration; // the file and the name with its digits
} Sketch;

static uint32_t common_runs(const Sketch *a, const Sketch *b)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < WORDS; i++)
        count += (uint32_t)__builtin_popcountll(a->runs[i] & b->runs[i]);
    return count;
}

GBytes *sketch_new(const Listing *listing)
{
    Sketch *sketch = g_new0(Sketch, 1);
    for (uint32_t first = 0; first < listing->count; first++) {
        uint64_t hash = 0;
        for (uint32_t i = first; i < MIN(first + LONGEST_RUN, listing->count); i++) {
            hash = hash_with(hash, listing->insts[i].op * UNIT_COUNT + listing->insts[i].unit);
            uint64_t bit = hash >> (64 - HASH_BITS);
            sketch->runs[bit / 64] |= UINT64_C(1) << bit % 64;
        }
    }
    sketch->run_count = common_runs(sketch, sketch);
    g_autofree char *name = symbol_spelled_like(listing->entry->name, "scope::name");
    sketch->declaration = g_str_hash(listing->program->path) ^ g_str_hash(name);
    for (const char *at = name; *at != '\0'; at++)
        sketch->name = g_ascii_isdigit(*at) ? sketch->name : sketch->name * 33 + (guchar)*at;
    return g_bytes_new_take(sketch, sizeof *sketch);
}

Likeness sketch_compare(GBytes *first, GBytes *second)
{
    const Sketch *a = g_bytes_get_data(first, NULL);
    const Sketch *b = g_bytes_get_data(second, NULL);
    uint32_t common = common_runs(a, b);
    uint32_t share = 100 * common / MAX(a->run_count + b->run_count - common, 1);
    if (share >= NEAR_COPY)
        return LIKENESS_NEAR_COPY;
    uint32_t needed = a->name == b->name        ? NAMESAKE
                      : common >= RUNS_OF_LARGE ? LARGE_VARIANT
                                                : SMALL_VARIANT;
    return share >= needed || a->declaration == b->declaration ? LIKENESS_VARIANT : LIKENESS_NONE;
}
