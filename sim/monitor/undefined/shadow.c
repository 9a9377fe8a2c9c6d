#include "sim/monitor/undefined/shadow.h"

#include "sim/monitor/races/history.h"

#include <string.h>

struct Shadow {
    uint32_t size;
    // NULL until an undefined value is stored. A doubtful byte with no delta was never written.
    uint8_t *deltas;
    Origin *origins;     // one a dword
    uint64_t doubtful[]; // a bit a byte, and so a word a line
};

Shadow *shadow_new(uint32_t bytes)
{
    size_t bitmap_bytes = (bytes / LINE_BYTES + 1) * sizeof(uint64_t);
    Shadow *shadow = g_malloc(sizeof *shadow + bitmap_bytes);
    *shadow = (Shadow){.size = bytes};
    memset(shadow->doubtful, 0xff, bitmap_bytes);
    return shadow;
}

void shadow_free(Shadow *shadow)
{
    g_free(shadow->deltas);
    g_free(shadow->origins);
    g_free(shadow);
}

// A quick look at all the lines from the lowest address to the highest.
static bool may_doubt(const Shadow *shadow, const AccessPart *part)
{
    uint64_t first = part->low / LINE_BYTES;
    uint64_t last = (part->high - 1) / LINE_BYTES;
    if (last - first > 4 * MAX_LANES)
        return true;
    uint64_t doubtful = 0;
    for (uint64_t line = first; line <= last; line++)
        doubtful |= shadow->doubtful[line];
    return doubtful != 0;
}

bool shadow_doubts(const Shadow *shadow, const AccessPart *part)
{
    if (!may_doubt(shadow, part))
        return false;
    Span spans[MAX_SPANS];
    uint32_t count = spans_of_part(part, spans);
    for (uint32_t i = 0; i < count; i++)
        if (shadow->doubtful[spans[i].line] & spans[i].bytes)
            return true;
    return false;
}

void shadow_settle(Shadow *shadow, const AccessPart *part)
{
    if (!may_doubt(shadow, part))
        return;
    Span spans[MAX_SPANS];
    uint32_t count = spans_of_part(part, spans);
    for (uint32_t i = 0; i < count; i++)
        shadow->doubtful[spans[i].line] &= ~spans[i].bytes;
}

void shadow_read(const Shadow *shadow, const AccessPart *part, uint32_t reader, Cargo *cargo)
{
    uint32_t first_place = part->space == SPACE_LDS ? PLACE_LDS : PLACE_SCRATCH;
    for (uint64_t lanes = part->lanes; lanes != 0; lanes &= lanes - 1) {
        uint32_t lane = (uint32_t)__builtin_ctzll(lanes);
        for (uint32_t i = 0; i < part->bytes; i++) {
            uint32_t address = (uint32_t)part->address[lane] + i;
            if (!(shadow->doubtful[address / LINE_BYTES] & bit_of(address)))
                continue;
            uint32_t stored = shadow->deltas != NULL ? shadow->deltas[address] : 0;
            uint32_t delta = stored != 0 ? stored : POISON >> address % 4 * 8 & 0xff;
            cargo->of[part->first_dword + i / 4][lane] |= delta << i % 4 * 8;
            if (cargo->origin.inst == NO_INST)
                cargo->origin = stored != 0 ? shadow->origins[address / 4]
                                            : (Origin){reader, first_place + address};
        }
    }
}

void shadow_write(Shadow *shadow, const AccessPart *part, const Cargo *cargo)
{
    if (shadow->deltas == NULL) {
        shadow->deltas = g_malloc0(shadow->size);
        shadow->origins = g_new(Origin, shadow->size / 4 + 1);
    }
    shadow_settle(shadow, part);
    for (uint64_t lanes = part->lanes; lanes != 0; lanes &= lanes - 1) {
        uint32_t lane = (uint32_t)__builtin_ctzll(lanes);
        for (uint32_t i = 0; i < part->bytes; i++) {
            uint32_t address = (uint32_t)part->address[lane] + i;
            uint8_t delta = (uint8_t)(cargo->of[part->first_dword + i / 4][lane] >> i % 4 * 8);
            if (delta == 0)
                continue;
            shadow->doubtful[address / LINE_BYTES] |= bit_of(address);
            shadow->deltas[address] = delta;
            shadow->origins[address / 4] = cargo->origin;
        }
    }
}
