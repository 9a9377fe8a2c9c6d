#include "sim/timing/cache.h"

#include <string.h>

// Real caches have 16 to 64 ways. With the set index hashed, fewer behave alike and search faster.
enum { LEAST_WAYS = 8 };

Cache cache_of(uint64_t bytes, uint32_t line_bytes)
{
    uint64_t lines = MAX(bytes / line_bytes, 1);
    uint32_t set_shift = g_bit_storage(MAX(lines / LEAST_WAYS, 1)) - 1;
    return (Cache){.set_shift = set_shift, .ways = (uint32_t)(lines >> set_shift)};
}

enum { SAVED_SETS_SHIFT = 5 };

struct CacheCheckpoint {
    GArray *numbers;  // uint32_t: the runs of sets that have been saved
    GByteArray *runs; // their lines
    bool is_saved[];
};

static uint32_t run_lines(const Cache *cache)
{
    return cache->ways << MIN(cache->set_shift, SAVED_SETS_SHIFT);
}

static void checkpoint_free(CacheCheckpoint *checkpoint)
{
    g_array_unref(checkpoint->numbers);
    g_byte_array_unref(checkpoint->runs);
    g_free(checkpoint);
}

void cache_clear(Cache *cache)
{
    g_clear_pointer(&cache->checkpoint, checkpoint_free);
    g_clear_pointer(&cache->memory, g_free);
    cache->lines = NULL;
}

void cache_checkpoint(Cache *cache)
{
    cache->checkpoint_generation = cache->generation;
    if (cache->lines == NULL)
        return;
    if (cache->checkpoint == NULL) {
        size_t runs = ((size_t)1 << cache->set_shift >> SAVED_SETS_SHIFT) + 1;
        cache->checkpoint = g_malloc0(sizeof(CacheCheckpoint) + runs * sizeof(bool));
        cache->checkpoint->numbers = g_array_new(false, false, sizeof(uint32_t));
        cache->checkpoint->runs = g_byte_array_new();
    }
    CacheCheckpoint *checkpoint = cache->checkpoint;
    for (guint i = 0; i < checkpoint->numbers->len; i++)
        checkpoint->is_saved[g_array_index(checkpoint->numbers, uint32_t, i)] = false;
    g_array_set_size(checkpoint->numbers, 0);
    g_byte_array_set_size(checkpoint->runs, 0);
}

void cache_roll_back(Cache *cache)
{
    const CacheCheckpoint *checkpoint = cache->checkpoint;
    size_t lines = run_lines(cache);
    cache->generation = cache->checkpoint_generation;
    if (checkpoint == NULL)
        cache_clear(cache);
    for (guint i = 0; checkpoint != NULL && i < checkpoint->numbers->len; i++)
        memcpy(cache->lines + g_array_index(checkpoint->numbers, uint32_t, i) * lines,
               checkpoint->runs->data + i * lines * sizeof(CacheLine), lines * sizeof(CacheLine));
}

G_GNUC_NO_INLINE static void save_run(Cache *cache, uint32_t number)
{
    CacheCheckpoint *checkpoint = cache->checkpoint;
    checkpoint->is_saved[number] = true;
    g_array_append_val(checkpoint->numbers, number);
    g_byte_array_append(checkpoint->runs,
                        (const uint8_t *)(cache->lines + (size_t)number * run_lines(cache)),
                        run_lines(cache) * sizeof(CacheLine));
}

// Sets start on the host's cache lines. An aligned allocator would touch every page to zero it.
G_GNUC_NO_INLINE static void allocate(Cache *cache)
{
    enum { HOST_LINE = 64 };
    cache->memory =
        g_malloc0(((size_t)cache->ways << cache->set_shift) * sizeof(CacheLine) + HOST_LINE);
    cache->lines = (CacheLine *)(void *)(cache->memory + -(uintptr_t)cache->memory % HOST_LINE);
}

CacheLine *cache_touch(Cache *cache, uint64_t line, bool is_transient, bool *is_hit)
{
    if (G_UNLIKELY(cache->lines == NULL))
        allocate(cache);

    // Consecutive lines fill the sets evenly. The two lowest bits are not hashed, as in GCN's
    // four sets, so a stride of two lines can use only half of the cache.
    uint64_t upper = (line >> cache->set_shift) + ((uint64_t)cache->generation << 42);
    uint64_t hash = upper * UINT64_C(0x9e3779b97f4a7c15);
    uint64_t set = (line + (hash >> 40 << 2)) & ((UINT64_C(1) << cache->set_shift) - 1);
    uint32_t tag = (uint32_t)(hash >> 32) | 1;

    if (G_UNLIKELY(cache->checkpoint != NULL) &&
        !cache->checkpoint->is_saved[set >> SAVED_SETS_SHIFT])
        save_run(cache, (uint32_t)(set >> SAVED_SETS_SHIFT));

    CacheLine *ways = &cache->lines[set * cache->ways];
    *is_hit = true;
    if (ways[0].tag == tag)
        return ways;
    __builtin_prefetch(ways + (size_t)4 * cache->ways); // where a stream will soon be
    uint32_t way = 0;
    while (way < cache->ways - 1 && ways[way].tag != tag)
        way++;
    *is_hit = ways[way].tag == tag;
    if (!*is_hit)
        ways[way] = (CacheLine){.tag = tag};
    if (is_transient)
        return &ways[way];

    CacheLine moving = ways[way];
    memmove(ways + 1, ways, way * sizeof *ways);
    ways[0] = moving;
    return ways;
}
