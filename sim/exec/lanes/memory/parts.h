// What the code that adds parts to an access shares.
#pragma once

#include "sim/exec/lanes/memory/memory.h"

// Sets low, high and is_contiguous. high is below low if an access wraps around.
static inline void measure_part(const Wave *wave, AccessPart *part)
{
    uint32_t lanes = lanes_of(wave);
    uint64_t first = part->address[__builtin_ctzll(part->lanes)];
    uint64_t low = first;
    uint64_t last = first;
    uint64_t uneven = part->lanes & (part->lanes + 1);
    if (part->lanes == lanes_below(lanes)) {
        uint32_t bytes = part->bytes;
        for (uint32_t lane = 0; lane < lanes; lane++)
            uneven |= (part->address[lane] - first) ^ (uint64_t)(lane * bytes);
        last = part->address[lanes - 1];
        if (uneven != 0 || last < first) {
            for (uint32_t lane = 0; lane < lanes; lane++) {
                low = MIN(low, part->address[lane]);
                last = MAX(last, part->address[lane]);
            }
        }
    } else {
        FOR_EACH_LANE (lane, part->lanes) {
            uneven |= (part->address[lane] - first) ^ (lane * part->bytes);
            low = MIN(low, part->address[lane]);
            last = MAX(last, part->address[lane]);
        }
    }
    part->low = low;
    part->high = last + part->bytes;
    part->is_contiguous = uneven == 0;
}

static inline bool part_lies_within(const AccessPart *part, uint64_t start, uint64_t size)
{
    return part->low >= start && part->low < part->high && part->high - start <= size;
}

static inline void keep_part(Access *access, AccessPart *draft, Space space, uint8_t *host,
                             uint64_t host_start)
{
    AccessPart *part = &access->parts[access->part_count++];
    if (part != draft)
        *part = *draft;
    part->space = space;
    part->host = host;
    part->host_start = host_start;
}
