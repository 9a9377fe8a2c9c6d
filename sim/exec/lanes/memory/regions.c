// Finds the allocation behind each address, and stops the wave where there is none.
#include "sim/exec/lanes/memory/parts.h"
#include "sim/exec/scratch.h"
#include "sim/exec/stop.h"

#include <inttypes.h>

static const char *verb_of(const AccessPart *part)
{
    return part->kind == ACCESS_READ ? "reads" : part->kind == ACCESS_WRITE ? "writes" : "updates";
}

static void fault(Wave *wave, const Access *access, const AccessPart *part, uint64_t lane)
{
    uint64_t address = part->address[lane];
    g_autofree char *where =
        memory_describe_fault(wave->group->dispatch->memory, address, part->bytes);
    g_autofree char *who =
        access->inst->unit == UNIT_SMEM ? NULL : g_strdup_printf(" in lane %" PRIu64, lane);
    g_autofree char *sum = ON_PATH(explain_address)(wave, access->inst, (uint32_t)lane);
    stop_wave(wave, access->inst, RULE_MEMORY_FAULT,
              "%s %u byte%s%s at 0x%" PRIx64 ", %s; the address is %s", verb_of(part), part->bytes,
              part->bytes == 1 ? "" : "s", who != NULL ? who : "", address, where, sum);
}

static void fault_in_scratch(Wave *wave, const Access *access, const AccessPart *part,
                             uint64_t lane, uint64_t offset)
{
    g_autofree char *sum = ON_PATH(explain_address)(wave, access->inst, (uint32_t)lane);
    stop_wave(wave, access->inst, RULE_MEMORY_FAULT,
              "%s %u byte%s in lane %" PRIu64 " at scratch offset %" PRId64
              ", but a lane has %u bytes of scratch; the address is %s",
              verb_of(part), part->bytes, part->bytes == 1 ? "" : "s", lane, (int64_t)offset,
              wave->group->dispatch->view.scratch_bytes, sum);
}

// Each draft address is a private address of the lane that `owners` names.
static void add_private_part(Wave *wave, Access *access, AccessPart *draft, const uint8_t *owners)
{
    uint64_t size = wave->group->dispatch->view.scratch_bytes;
    FOR_EACH_LANE (lane, draft->lanes) {
        uint64_t offset = draft->address[lane];
        if (offset >= size || offset + draft->bytes > size) {
            fault_in_scratch(wave, access, draft, lane, offset);
            return;
        }
        draft->address[lane] = (owners != NULL ? owners[lane] : lane) * size + offset;
    }
    measure_part(wave, draft);
    keep_part(access, draft, SPACE_SCRATCH,
              wave->group->scratch + wave->index * size * wave->layout.lanes, 0);
}

void ON_PATH(add_scratch_part)(Wave *wave, Access *access, AccessPart *draft)
{
    if (draft->lanes != 0)
        add_private_part(wave, access, draft, NULL);
}

// In memory the lanes' dwords are interleaved; wavesim keeps each lane's bytes together.
static void add_swizzled_scratch_part(Wave *wave, Access *access, AccessPart *draft)
{
    uint8_t owners[MAX_LANES];
    int lane_bits = __builtin_ctz(wave->layout.lanes);
    if (!scratch_require_own(wave, access->inst, draft->low))
        return;
    uint64_t start = region_base(REGION_SCRATCH) + scratch_wave_offset(wave);
    FOR_EACH_LANE (lane, draft->lanes) {
        int64_t offset = (int64_t)(draft->address[lane] - start);
        owners[lane] = (uint8_t)(offset >> 2 & (wave->layout.lanes - 1));
        draft->address[lane] = (uint64_t)((offset >> 2 >> lane_bits) * 4 + (offset & 3));
    }
    add_private_part(wave, access, draft, owners);
}

static void add_aperture_part(Wave *wave, Access *access, AccessPart *draft, uint64_t region)
{
    FOR_EACH_LANE (lane, draft->lanes)
        draft->address[lane] -= region_base(region);
    if (region == REGION_LDS_APERTURE)
        ON_PATH(add_lds_part)(wave, access, draft);
    else if (scratch_require_flat(wave, access->inst))
        add_private_part(wave, access, draft, NULL);
}

static bool is_accessible(const Memory *memory, const Access *access, const AccessPart *part)
{
    uint64_t region = region_of(part->low);
    if (region >= memory->region_count)
        return false;
    uint64_t size = memory->regions[region].size;
    // Compilers widen a scalar load of a byte or a short to its whole dword.
    if (access->inst->unit == UNIT_SMEM && part->kind == ACCESS_READ)
        size = (size + 3) & ~UINT64_C(3);
    return part_lies_within(part, region_base(region), size) &&
           (part->kind == ACCESS_READ ||
            memory_is_writable(memory, part->low, part->high - part->low));
}

static void fault_at_first_bad_lane(Wave *wave, const Access *access, AccessPart *draft)
{
    uint64_t culprit = (uint64_t)__builtin_ctzll(draft->lanes);
    FOR_EACH_LANE (lane, draft->lanes) {
        draft->low = draft->address[lane];
        draft->high = draft->low + draft->bytes;
        if (!is_accessible(wave->group->dispatch->memory, access, draft)) {
            culprit = lane;
            break;
        }
    }
    fault(wave, access, draft, culprit);
}

// The draft is measured, and all its lanes point into one region.
static void add_region_part(Wave *wave, Access *access, AccessPart *draft)
{
    const Memory *memory = wave->group->dispatch->memory;
    uint64_t region = region_of(draft->low);
    bool is_aperture = region == REGION_LDS_APERTURE || region == REGION_SCRATCH_APERTURE;
    if (is_accessible(memory, access, draft))
        keep_part(access, draft, SPACE_GLOBAL, memory->regions[region].host, region_base(region));
    else if (region == REGION_SCRATCH)
        add_swizzled_scratch_part(wave, access, draft);
    else if (is_aperture && access->inst->memory.segment == SEGMENT_FLAT)
        add_aperture_part(wave, access, draft, region);
    else
        fault_at_first_bad_lane(wave, access, draft);
}

static void add_part_for_each_region(Wave *wave, Access *access, const AccessPart *draft)
{
    AccessPart rest = *draft;
    while (rest.lanes != 0 && wave->status != WAVE_STOPPED) {
        uint64_t region = region_of(rest.address[__builtin_ctzll(rest.lanes)]);
        AccessPart part = rest;
        part.lanes = 0;
        FOR_EACH_LANE (lane, rest.lanes)
            part.lanes |= (uint64_t)(region_of(rest.address[lane]) == region) << lane;
        rest.lanes &= ~part.lanes;
        measure_part(wave, &part);
        add_region_part(wave, access, &part);
    }
}

void ON_PATH(add_memory_part)(Wave *wave, Access *access, AccessPart *draft)
{
    if (draft->lanes == 0)
        return;
    measure_part(wave, draft);
    if (region_of(draft->low) == region_of(draft->high - draft->bytes))
        add_region_part(wave, access, draft);
    else
        add_part_for_each_region(wave, access, draft);
}
