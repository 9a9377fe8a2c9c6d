// LDS addresses and their bounds. Sources: "Data Share Operations" and "Out-of-Range Behavior" in
// AMD's ISA manuals, and for the two errata LLVM's AMDGPU.td.
#include "sim/exec/lanes/memory/parts.h"

static uint64_t lds_limit(const Wave *wave, const Inst *inst)
{
    uint32_t size = wave->group->dispatch->view.lds_bytes;
    bool is_limited_by_m0 = inst->op != OP_DS_APPEND && inst->op != OP_DS_CONSUME &&
                            inst->unit == UNIT_LDS &&
                            target_has(target_of(wave), FEATURE_LDS_LIMIT_IN_M0);
    return is_limited_by_m0 ? MIN(size, wave->scalars[REG_M0]) : size;
}

static void mark_bad_lanes(Access *access, uint64_t *set, const AccessPart *draft, uint64_t lanes)
{
    if (lanes == 0)
        return;
    if ((access->lds_out_of_range | access->lds_negative_base | access->lds_misaligned) == 0)
        access->bad_lds_address = (uint32_t)draft->address[__builtin_ctzll(lanes)];
    *set |= lanes;
}

static void align(const Wave *wave, Access *access, AccessPart *draft)
{
    const Target *target = target_of(wave);
    uint64_t low_bits = lds_low_bits(draft->bytes);
    if (draft->kind == ACCESS_ATOMIC || !target_has(target, FEATURE_UNALIGNED_LDS)) {
        for (uint32_t lane = 0; lane < lanes_of(wave); lane++)
            draft->address[lane] &= ~low_bits;
    } else if (draft->bytes > 4 && target_has(target, FEATURE_LDS_MISALIGNED_BUG) &&
               wave->group->dispatch->view.launch->function->descriptor.wgp_mode) {
        uint64_t misaligned = 0;
        FOR_EACH_LANE (lane, draft->lanes)
            misaligned |= (uint64_t)((draft->address[lane] & low_bits) != 0) << lane;
        mark_bad_lanes(access, &access->lds_misaligned, draft, misaligned);
    }
}

// A read that is dropped gives zero.
static void drop_lanes(Access *access, AccessPart *draft, uint64_t lanes)
{
    draft->lanes &= ~lanes;
    for (uint32_t dword = 0; draft->kind == ACCESS_READ && dword * 4 < draft->bytes; dword++)
        FOR_EACH_LANE (lane, lanes)
            access->data[draft->first_dword + dword][lane] = 0;
}

static void add_lanes_in_range(Wave *wave, Access *access, AccessPart *draft, uint64_t limit)
{
    uint64_t outside = 0;
    FOR_EACH_LANE (lane, draft->lanes)
        outside |= (uint64_t)(draft->address[lane] + draft->bytes > limit) << lane;
    mark_bad_lanes(access, &access->lds_out_of_range, draft, outside);
    drop_lanes(access, draft, outside);
    if (draft->lanes != 0) {
        measure_part(wave, draft);
        keep_part(access, draft, SPACE_LDS, wave->group->lds, 0);
    }
}

// A lane's bytes can straddle the end only where it is misaligned.
static void add_bytes_in_range(Wave *wave, Access *access, const AccessPart *draft, uint64_t limit)
{
    for (uint8_t bytes = 1; bytes < draft->bytes; bytes++) {
        AccessPart part = *draft;
        part.bytes = bytes;
        part.lanes = 0;
        FOR_EACH_LANE (lane, draft->lanes)
            part.lanes |= (uint64_t)(draft->address[lane] + bytes == limit) << lane;
        add_lanes_in_range(wave, access, &part, limit);
    }
}

// RDNA4 checks a DS store by the byte, and a load or a FLAT store by the dword.
static void add_each_dword_in_range(Wave *wave, Access *access, const AccessPart *draft,
                                    uint64_t limit)
{
    AccessPart whole = *draft;
    for (uint32_t dword = 0; dword * 4 < whole.bytes; dword++) {
        AccessPart part = whole;
        part.bytes = MIN(whole.bytes, 4);
        part.first_dword = (uint8_t)(whole.first_dword + dword);
        FOR_EACH_LANE (lane, part.lanes)
            part.address[lane] += dword * 4;
        if (part.kind == ACCESS_WRITE && access->inst->unit == UNIT_LDS)
            add_bytes_in_range(wave, access, &part, limit);
        add_lanes_in_range(wave, access, &part, limit);
    }
}

void ON_PATH(add_lds_part)(Wave *wave, Access *access, AccessPart *draft)
{
    if (draft->lanes == 0)
        return;
    uint64_t limit = lds_limit(wave, access->inst);
    align(wave, access, draft);
    measure_part(wave, draft);
    if (part_lies_within(draft, 0, limit))
        keep_part(access, draft, SPACE_LDS, wave->group->lds, 0);
    else if (target_in(target_of(wave), FAMILY(GFX12)) && draft->kind != ACCESS_ATOMIC)
        add_each_dword_in_range(wave, access, draft, limit);
    else
        add_lanes_in_range(wave, access, draft, limit);
}

// gfx6 checks the base before it adds the offset.
static void drop_negative_bases(const Wave *wave, Access *access, AccessPart *draft,
                                const uint32_t *base)
{
    uint64_t limit = lds_limit(wave, access->inst);
    uint64_t negative = 0;
    FOR_EACH_LANE (lane, draft->lanes)
        if ((int32_t)base[lane] < 0 && draft->address[lane] < limit)
            negative |= UINT64_C(1) << lane;
    mark_bad_lanes(access, &access->lds_negative_base, draft, negative);
    drop_lanes(access, draft, negative);
}

static void add_addressed_part(Wave *wave, Access *access, uint32_t offset, uint32_t first_dword)
{
    const uint32_t *base = wave_vector(wave, access->inst->src[SRC_ADDRESS].reg);
    AccessPart *draft = draft_part(access);
    draft->first_dword = (uint8_t)first_dword;
    for (uint32_t lane = 0; lane < lanes_of(wave); lane++)
        draft->address[lane] = base[lane] + offset;
    if (target_has(target_of(wave), FEATURE_LDS_NEGATIVE_BASE_BUG))
        drop_negative_bases(wave, access, draft, base);
    ON_PATH(add_lds_part)(wave, access, draft);
}

static void add_slotted_part(Wave *wave, Access *access, AccessPart *draft, uint32_t start,
                             uint32_t slot_bytes)
{
    for (uint32_t lane = 0; lane < lanes_of(wave); lane++)
        draft->address[lane] = start + lane * slot_bytes;
    ON_PATH(add_lds_part)(wave, access, draft);
}

// ds_append and ds_consume: the first active lane adds or subtracts the number of active lanes.
static void locate_counter(Wave *wave, Access *access, uint32_t start)
{
    AccessPart *draft = draft_part(access);
    draft->lanes = access->exec & -access->exec;
    draft->bytes = 4;
    FOR_EACH_LANE (lane, draft->lanes)
        access->data[0][lane] = (uint32_t)__builtin_popcountll(access->exec);
    add_slotted_part(wave, access, draft, start, 0);
}

void ON_PATH(locate_lds)(Wave *wave, Transfer *transfer)
{
    Access *access = &transfer->access;
    const MemoryFields *memory = &access->inst->memory;
    if (operand_is_vector(&access->inst->src[SRC_ADDRESS])) {
        add_addressed_part(wave, access, (uint32_t)memory->offset, 0);
        if (memory->flags & MEMORY_PAIR)
            add_addressed_part(wave, access, (uint32_t)memory->offset2, memory->bytes / 4U);
        return;
    }
    uint32_t start = (wave->scalars[REG_M0] & 0xffff) + (uint32_t)memory->offset;
    if (memory->flags & MEMORY_ADD_LANE)
        add_slotted_part(wave, access, draft_part(access), start, 4);
    else
        locate_counter(wave, access, start);
}

void ON_PATH(locate_lds_side)(Wave *wave, Access *access)
{
    const Inst *inst = access->inst;
    const Target *target = target_of(wave);
    uint32_t start = wave->scalars[REG_M0] & (target_in(target, FAMILY(GFX950)) ? 0x3ffff : 0xffff);
    if (target_in(target, FAMILIES(GFX942, GFX950)) && inst->memory.segment != SEGMENT_BUFFER)
        start &= ~3U;
    AccessPart *draft = draft_part(access);
    draft->kind = inst->op == OP_LOAD_TO_LDS ? ACCESS_WRITE : ACCESS_READ;
    draft->bytes = MAX(inst->memory.bytes, 4);
    add_slotted_part(wave, access, draft, start + (uint32_t)inst->memory.offset,
                     draft->bytes > 4 ? 16 : 4);
}
