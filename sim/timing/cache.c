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

void cache_clear(Cache *cache)
{
    g_clear_pointer(&cache->memory, g_free);
    cache->lines = NULL;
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
    uint64_t upper = (line >> cache->set_shift) + ((uint64_t)cache->epoch << 42);
    uint64_t hash = upper * UINT64_C(0x9e3779b97f4a7c15);
    uint64_t set = (line + (hash >> 40 << 2)) & ((UINT64_C(1) << cache->set_shift) - 1);
    uint32_t tag = (uint32_t)(hash >> 32) | 1;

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
