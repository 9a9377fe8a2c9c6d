// ds_swizzle, ds_permute and ds_bpermute. Source: their pages in AMD's ISA manuals.
#include "sim/exec/lanes/memory/memory.h"

#include <string.h>

enum { SWIZZLE_QUAD = 0x8000, SWIZZLE_ROTATE = 0xc000, SWIZZLE_FFT = 0xe000 };

static uint32_t reverse_five_bits(uint32_t bits)
{
    return (bits & 1) << 4 | (bits & 2) << 2 | (bits & 4) | (bits & 8) >> 2 | (bits & 16) >> 4;
}

// Within a group of 32 lanes.
static uint32_t swizzle_source(uint32_t pattern, uint32_t lane, bool has_wide_modes)
{
    uint32_t low = pattern & 31;
    uint32_t middle = pattern >> 5 & 31;
    if (has_wide_modes && pattern >= SWIZZLE_FFT)
        return reverse_five_bits(lane) >> __builtin_popcount(low) | (lane & low);
    if (has_wide_modes && pattern >= SWIZZLE_ROTATE) {
        uint32_t rotated = pattern >> 10 & 1 ? lane - middle : lane + middle;
        return (lane & low) | (rotated & ~low & 31);
    }
    if (pattern >= SWIZZLE_QUAD)
        return (lane & ~3U) | (pattern >> lane % 4 * 2 & 3);
    return ((lane & low) | middle) ^ (pattern >> 10 & 31);
}

static void swizzle(const Wave *wave, Access *access)
{
    const Inst *inst = access->inst;
    const uint32_t *values = wave_vector(wave, inst->src[SRC_ADDRESS].reg);
    bool has_wide_modes = target_has(target_of(wave), FEATURE_WIDE_DS_SWIZZLE);
    for (uint32_t lane = 0; lane < lanes_of(wave); lane++) {
        uint32_t source =
            (lane & 32) | swizzle_source((uint16_t)inst->memory.offset, lane & 31, has_wide_modes);
        access->data[0][lane] = access->exec >> source & 1 ? values[source] : 0;
    }
}

static void permute(const Wave *wave, Access *access)
{
    const Inst *inst = access->inst;
    const uint32_t *address = wave_vector(wave, inst->src[SRC_ADDRESS].reg);
    const uint32_t *values = wave_vector(wave, inst->src[SRC_DATA].reg);
    uint32_t reach =
        target_has(target_of(wave), FEATURE_PERMUTES_BY_HALVES) ? 31 : lanes_of(wave) - 1;
    uint64_t readable = inst->op == OP_DS_BPERMUTE_FI_B32 ? UINT64_MAX : access->exec;
    memset(access->data[0], 0, sizeof access->data[0]);
    FOR_EACH_LANE (lane, access->exec) {
        uint64_t other = (lane & ~reach) | ((address[lane] + inst->memory.offset) / 4 & reach);
        if (inst->op == OP_DS_PERMUTE_B32)
            access->data[0][other] = values[lane];
        else if (readable >> other & 1)
            access->data[0][lane] = values[other];
    }
}

void ON_PATH(exchange_lanes)(Wave *wave, Transfer *transfer)
{
    if (transfer->access.inst->op == OP_DS_SWIZZLE_B32)
        swizzle(wave, &transfer->access);
    else
        permute(wave, &transfer->access);
}
