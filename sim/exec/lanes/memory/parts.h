// What the code that adds parts to an access shares.
#pragma once

#include "sim/exec/lanes/memory/memory.h"

// Most waves stay within 2 GiB of their first lane, and 32-bit lanes compare much faster.
static inline bool measure_nearby_lanes(AccessPart *part, uint32_t lanes)
{
    const uint32_t middle = UINT32_C(1) << 31;
    uint64_t origin = part->address[0] - middle;
    uint32_t bytes = part->bytes;
    uint64_t distant = 0;
    uint32_t least = middle;
    uint32_t most = middle;
    uint32_t uneven = 0;
    for (uint32_t lane = 0; lane < lanes; lane++) {
        uint64_t distance = part->address[lane] - origin;
        distant |= distance;
        least = MIN(least, (uint32_t)distance);
        most = MAX(most, (uint32_t)distance);
        uneven |= (uint32_t)distance ^ (middle + lane * bytes);
    }
    part->low = origin + least;
    part->high = origin + most + bytes;
    part->is_contiguous = uneven == 0;
    return distant <= UINT32_MAX && part->low <= origin + most;
}

// Sets low, high and is_contiguous. high is below low if an access wraps around.
static inline void measure_part(const Wave *wave, AccessPart *part)
{
    if (part->lanes == lanes_below(lanes_of(wave)) &&
        (lanes_of(wave) == MAX_LANES ? measure_nearby_lanes(part, MAX_LANES)
                                     : measure_nearby_lanes(part, MAX_LANES / 2)))
        return;
    uint64_t first = part->address[__builtin_ctzll(part->lanes)];
    uint64_t low = first;
    uint64_t last = first;
    uint64_t uneven = part->lanes & (part->lanes + 1);
    FOR_EACH_LANE (lane, part->lanes) {
        uneven |= (part->address[lane] - first) ^ (lane * part->bytes);
        low = MIN(low, part->address[lane]);
        last = MAX(last, part->address[lane]);
    }
    part->low = low;
    part->high = last + part->bytes;
    part->is_contiguous = uneven == 0;
}

static inline bool part_lies_within(const AccessPart *part, uint64_t start, uint64_t size)
{
    return part->low >= start && part->low < part->high && part->high - start <= size;
}

static inline void keep_part(Access *access, AccessPart *candidate, MemorySpace space,
                             uint8_t *host, uint64_t host_start)
{
    AccessPart *part = &access->parts[access->part_count++];
    if (part != candidate)
        *part = *candidate;
    part->space = space;
    part->host = host;
    part->host_start = host_start;
}
