// The addresses and bounds of buffer instructions. Sources: "Buffer Addressing" and "Range
// Checking" in AMD's ISA manuals; Mesa's ac_descriptors.c where they are silent; and the
// measurements in AMD's rocjitsu (addr_calc_buffer.h, buffer_format.cpp) where they are wrong.
#include "sim/exec/lanes/memory/memory.h"
#include "sim/exec/scratch.h"

#include <inttypes.h>
#include <string.h>

#define UNLIMITED INT64_MAX

// "Unbound Resources": an instruction does nothing if its descriptor is not a buffer's.
static const FamilySet CHECKS_TYPE = FAMILIES(GFX11_0, GFX12);
// Measured on gfx950, gfx1100 and gfx1201: with neither idxen nor add_tid, a buffer is linear.
static const FamilySet SWIZZLES_ONLY_INDEXED = FAMILIES(GFX9, GFX12);
// Measured: idxen takes the place of add_tid on these, and on the next unless it is swizzled.
static const FamilySet INDEX_REPLACES_LANE = FAMILIES(GFX11_0, GFX12);
static const FamilySet LINEAR_INDEX_REPLACES_LANE = FAMILIES(GFX942, GFX950);

typedef struct {
    uint64_t base;
    uint32_t stride, records;
    uint32_t swizzle_bytes; // 0 if it is not swizzled
    uint32_t index_stride;
    uint32_t format; // as a typed instruction would encode it
    uint32_t bounds_mode;
    uint16_t selects;
    bool adds_lane, is_bound;
} Resource;

// A lane is in range if its index and its offset are each below their limit.
typedef struct {
    int64_t index_limit, offset_limit;
    bool counts_last_byte;  // the offset tested is that of the last byte, not the first
    bool counts_whole_path; // it includes what the index contributes
} Bounds;

typedef struct {
    Resource resource;
    Bounds bounds;
    uint64_t start; // with soffset
    uint32_t index[MAX_LANES], offset[MAX_LANES];
    const uint32_t *pointer; // the register pair of addr64, or NULL
} Addressing;

static void read_gcn_fields(const Target *target, const Inst *inst, const uint32_t *words,
                            Resource *resource)
{
    uint32_t data_format = words[3] >> 15 & 15;
    bool has_element_size = target_in(target, FAMILIES(GFX6, GFX8));
    if (words[1] >> 31)
        resource->swizzle_bytes = has_element_size ? 2U << (words[3] >> 19 & 3) : 4;
    resource->format = data_format | (words[3] >> 12 & 7) << 4;
    resource->is_bound =
        data_format != 0 || resource->adds_lane || (inst->memory.flags & MEMORY_TYPED);
    if ((inst->memory.flags & MEMORY_IDXEN) && resource->swizzle_bytes == 0 &&
        target_in(target, LINEAR_INDEX_REPLACES_LANE))
        resource->adds_lane = false;
    if (resource->adds_lane && target_in(target, FAMILIES(GFX8, GFX950)) &&
        !(inst->memory.flags & MEMORY_FORMATTED))
        resource->stride |= data_format << 14;
}

static void read_rdna_fields(const Target *target, const uint32_t *words, Resource *resource)
{
    static const uint8_t swizzle_bytes[] = {0, 4, 4, 16};
    static const uint8_t stride_scales[] = {1, 4, 8, 32};
    bool is_gfx10 = target_in(target, FAMILIES(GFX10_1, GFX10_3));
    resource->swizzle_bytes = swizzle_bytes[words[1] >> (is_gfx10 ? 31 : 30)];
    resource->format = words[3] >> 12 & (is_gfx10 ? 127 : 63);
    resource->is_bound = resource->format != 0; // measured: the manuals exempt add_tid
    resource->bounds_mode = words[3] >> 28 & 3;
    if (target_in(target, FAMILY(GFX12)))
        resource->stride *= stride_scales[words[3] >> 18 & 3];
}

static Resource read_resource(const Wave *wave, const Inst *inst)
{
    const Target *target = target_of(wave);
    const uint32_t *words = &wave->scalars[inst->src[SRC_BASE].reg];
    Resource resource = {.base = (uint64_t)(words[1] & 0xffff) << 32 | words[0],
                         .stride = words[1] >> 16 & 0x3fff,
                         .records = words[2],
                         .selects = words[3] & 0xfff,
                         .index_stride = 8U << (words[3] >> 21 & 3),
                         .adds_lane = words[3] >> 23 & 1};
    if (target_has(target, FEATURE_WAVE32))
        read_rdna_fields(target, words, &resource);
    else
        read_gcn_fields(target, inst, words, &resource);
    if (inst->memory.flags & MEMORY_IDXEN)
        resource.adds_lane &= !target_in(target, INDEX_REPLACES_LANE);
    else if (!resource.adds_lane && target_in(target, SWIZZLES_ONLY_INDEXED))
        resource.swizzle_bytes = 0;
    return resource;
}

static Bounds rdna_bounds(const Target *target, const Resource *resource, uint32_t soffset)
{
    bool is_gfx10 = target_in(target, FAMILIES(GFX10_1, GFX10_3));
    bool is_swizzled = resource->swizzle_bytes != 0;
    int64_t records = resource->records;
    if (resource->bounds_mode == 1)
        return (Bounds){records, UNLIMITED, false, false};
    if (resource->bounds_mode == 2)
        return (Bounds){records == 0 ? 0 : UNLIMITED, UNLIMITED, false, false};
    if (resource->bounds_mode == 0 || (!is_gfx10 && is_swizzled && resource->stride != 0))
        return (Bounds){records, resource->stride, !is_gfx10, false};
    return is_gfx10 ? (Bounds){UNLIMITED, records, false, is_swizzled}
                    : (Bounds){UNLIMITED, records - soffset, true, false};
}

static Bounds bounds_of(const Target *target, const Resource *resource, uint32_t flags,
                        uint32_t soffset)
{
    const Bounds none = {UNLIMITED, UNLIMITED, false, false};
    bool has_index = (flags & MEMORY_IDXEN) != 0;
    int64_t records = resource->records;
    if (!resource->is_bound)
        return (Bounds){0};
    if (flags & MEMORY_ADDR64)
        return none;
    if (target_has(target, FEATURE_WAVE32))
        return rdna_bounds(target, resource, soffset);
    if (target_in(target, FAMILIES(GFX9, GFX950))) {
        if (has_index && resource->stride != 0)
            return (Bounds){records, UNLIMITED, false, false};
        // The manuals test the first byte and leave soffset out; gfx950 was measured to do this.
        return resource->adds_lane && !has_index
                   ? none
                   : (Bounds){UNLIMITED, records - soffset, true, false};
    }
    bool counts_bytes = target_in(target, FAMILY(GFX8)) && resource->swizzle_bytes == 0;
    if (resource->stride == 0 || counts_bytes)
        return (Bounds){UNLIMITED, records - soffset, false, counts_bytes};
    return (Bounds){records, has_index || resource->adds_lane ? resource->stride : UNLIMITED, false,
                    false};
}

static void read_lanes(const Wave *wave, const Inst *inst, Addressing *addressing)
{
    static const uint32_t zeros[MAX_LANES];
    uint32_t flags = inst->memory.flags;
    const Operand *operand = &inst->src[SRC_ADDRESS];
    const uint32_t *first = operand_is_vector(operand) ? wave_vector(wave, operand->reg) : zeros;
    const uint32_t *last = operand->dwords > 1 && first != zeros ? first + lanes_of(wave) : first;
    const uint32_t *index = flags & MEMORY_IDXEN ? first : zeros;
    const uint32_t *offset = flags & MEMORY_OFFEN ? last : zeros;
    uint32_t lane_factor = addressing->resource.adds_lane;
    for (uint32_t lane = 0; lane < lanes_of(wave); lane++) {
        addressing->index[lane] = index[lane] + lane * lane_factor;
        addressing->offset[lane] = offset[lane] + (uint32_t)inst->memory.offset;
    }
    addressing->pointer = (flags & MEMORY_ADDR64) && last != first ? first : NULL;
}

static inline uint64_t position_of(const Resource *resource, uint64_t index, uint64_t offset)
{
    if (resource->swizzle_bytes == 0)
        return index * resource->stride + offset;
    uint64_t in_row = index & (resource->index_stride - 1);
    uint64_t in_element = offset & (resource->swizzle_bytes - 1);
    return (index - in_row) * resource->stride + (offset - in_element) * resource->index_stride +
           in_row * resource->swizzle_bytes + in_element;
}

// The usual case, in a loop that vectorises.
static bool all_in_range(const Wave *wave, const Addressing *addressing, uint32_t reach)
{
    const Bounds *bounds = &addressing->bounds;
    uint32_t index = 0, offset = 0;
    for (uint32_t lane = 0; lane < lanes_of(wave); lane++) {
        index = MAX(index, addressing->index[lane]);
        offset = MAX(offset, addressing->offset[lane]);
    }
    return !bounds->counts_whole_path && index < bounds->index_limit &&
           (int64_t)offset + reach < bounds->offset_limit;
}

// The lanes for which `size` bytes, `skip` bytes into the access, are in range.
static uint64_t lanes_in_range(const Wave *wave, const Addressing *addressing, uint32_t skip,
                               uint32_t size)
{
    const Bounds *bounds = &addressing->bounds;
    uint64_t inside = 0;
    uint32_t reach = bounds->counts_last_byte ? size - 1 : 0;
    if (all_in_range(wave, addressing, skip + reach))
        return lanes_below(lanes_of(wave));
    for (uint64_t lane = 0; lane < lanes_of(wave); lane++) {
        uint64_t index = addressing->index[lane];
        uint64_t offset = (uint64_t)addressing->offset[lane] + skip;
        if (bounds->counts_whole_path)
            offset = position_of(&addressing->resource, index, offset);
        inside |= (uint64_t)(((int64_t)index < bounds->index_limit) &
                             ((int64_t)(offset + reach) < bounds->offset_limit))
                  << lane;
    }
    return inside;
}

static void add_piece(Wave *wave, Access *access, const Addressing *addressing, uint64_t lanes,
                      uint32_t skip, uint32_t size)
{
    const Resource resource = addressing->resource;
    uint32_t count = lanes_of(wave);
    AccessPart *candidate = candidate_part(access);
    candidate->lanes = lanes;
    candidate->bytes = (uint8_t)size;
    candidate->first_dword = (uint8_t)(skip / 4);
    for (uint32_t lane = 0; lane < count; lane++)
        candidate->address[lane] =
            addressing->start +
            position_of(&resource, addressing->index[lane], addressing->offset[lane] + skip);
    for (uint32_t lane = 0; addressing->pointer != NULL && lane < count; lane++)
        candidate->address[lane] +=
            (uint64_t)addressing->pointer[count + lane] << 32 | addressing->pointer[lane];
    ON_PATH(add_memory_part)(wave, access, candidate);
}

// Formatted accesses and atomics are checked as a whole, and the rest a dword at a time.
static void add_pieces(Wave *wave, Access *access, const Addressing *addressing, uint32_t bytes)
{
    const Inst *inst = access->inst;
    bool is_whole = bytes <= 4 || inst->op == OP_ATOMIC || (inst->memory.flags & MEMORY_FORMATTED);
    uint64_t inside = access->exec & (is_whole ? lanes_in_range(wave, addressing, 0, bytes)
                                               : lanes_in_range(wave, addressing, bytes - 4, 4));
    if (inside != access->exec && inst->op != OP_STORE_FROM_LDS)
        memset(access->data, 0, sizeof access->data);
    bool is_scattered =
        bytes > 4 && inst->op != OP_ATOMIC && addressing->resource.swizzle_bytes != 0;
    if (!is_scattered && (is_whole || inside == access->exec)) {
        add_piece(wave, access, addressing, inside, 0, bytes);
        return;
    }
    for (uint32_t skip = 0; skip < bytes; skip += 4) {
        uint64_t lanes =
            is_whole ? inside : access->exec & lanes_in_range(wave, addressing, skip, 4);
        add_piece(wave, access, addressing, lanes, skip, 4);
    }
}

static TexelFormat format_of(const Wave *wave, const Inst *inst, const Resource *resource)
{
    if (inst->memory.flags & MEMORY_TYPED)
        return texel_format(target_of(wave), inst->memory.format);
    TexelFormat format = texel_format(target_of(wave), resource->format);
    if (resource->is_bound)
        texel_select(target_of(wave), &format, resource->selects, inst->op != OP_STORE);
    return format;
}

void ON_PATH(locate_buffer)(Wave *wave, Transfer *transfer)
{
    Access *access = &transfer->access;
    const Inst *inst = access->inst;
    if (wave->scalars[inst->src[SRC_BASE].reg + 3] >> 30 != 0 &&
        target_in(target_of(wave), CHECKS_TYPE))
        access->exec = 0;
    uint32_t soffset = (uint32_t)scalar_operand(wave, &inst->src[SRC_SOFFSET]);
    Addressing addressing;
    addressing.resource = read_resource(wave, inst);
    if (!addressing.resource.is_bound && access->exec != 0 &&
        !scratch_allow_null_descriptor(wave, inst))
        return;
    addressing.bounds =
        bounds_of(target_of(wave), &addressing.resource, inst->memory.flags, soffset);
    addressing.start = addressing.resource.base + soffset;
    read_lanes(wave, inst, &addressing);

    uint32_t bytes = inst->memory.bytes;
    if (inst->memory.flags & MEMORY_FORMATTED) {
        transfer->format = format_of(wave, inst, &addressing.resource);
        bytes = transfer->format.bytes;
    }
    if (inst->op == OP_STORE_FROM_LDS)
        ON_PATH(locate_lds_side)(wave, access);
    if (bytes > 0)
        add_pieces(wave, access, &addressing, bytes);
    if (inst->op == OP_LOAD_TO_LDS)
        ON_PATH(locate_lds_side)(wave, access);
}

char *ON_PATH(explain_buffer_address)(const Wave *wave, const Inst *inst, uint32_t lane)
{
    Addressing addressing = {.resource = read_resource(wave, inst)};
    const Resource *resource = &addressing.resource;
    read_lanes(wave, inst, &addressing);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "descriptor base 0x%" PRIx64 " + soffset %u", resource->base,
                    (uint32_t)scalar_operand(wave, &inst->src[SRC_SOFFSET]));
    if (addressing.pointer != NULL)
        g_string_append_printf(text, " + pointer 0x%" PRIx64,
                               (uint64_t)addressing.pointer[lanes_of(wave) + lane] << 32 |
                                   addressing.pointer[lane]);
    if (resource->adds_lane || (inst->memory.flags & MEMORY_IDXEN))
        g_string_append_printf(text, " + index %u * stride %u", addressing.index[lane],
                               resource->stride);
    g_string_append_printf(text, " + offset %u", addressing.offset[lane]);
    if (resource->swizzle_bytes != 0)
        g_string_append_printf(text, ", swizzled in elements of %u bytes and rows of %u indexes",
                               resource->swizzle_bytes, resource->index_stride);
    g_string_append_printf(text, ", with num_records %u", resource->records);
    return g_string_free(text, false);
}
