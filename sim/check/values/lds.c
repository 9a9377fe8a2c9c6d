// Source: "Memory Buffer Load to LDS" and "Data Share Operations" in AMD's ISA manuals.
#include "sim/check/values/lds.h"

#include "sim/check/values/arithmetic.h"

enum { M0_ADDRESS_MASK = 0xffff, WIDE_M0_ADDRESS_MASK = 0x3ffff };

static Value start_in_m0(const Valuation *valuation, const Registers *registers,
                         const Target *target)
{
    Terms *terms = valuation->terms;
    Value m0 = registers->scalars[REG_M0];
    uint32_t mask = target_in(target, FAMILY(GFX950)) ? WIDE_M0_ADDRESS_MASK : M0_ADDRESS_MASK;
    return is_known(terms, m0) ? value_apply(terms, ARITHMETIC_AND, m0, terms_constant(terms, mask))
                               : m0;
}

Span span_of(const Valuation *valuation, const Registers *registers, const Target *target,
             const Inst *inst)
{
    Terms *terms = valuation->terms;
    const MemoryFields *memory = &inst->memory;
    Span span = {.bytes = memory->bytes};
    if (inst->op == OP_LOAD_TO_LDS) {
        span.address = start_in_m0(valuation, registers, target);
        span.bytes = MAX(span.bytes, 4);
    } else if (memory->flags & MEMORY_ADD_LANE) {
        Value slot =
            value_apply(terms, ARITHMETIC_MULTIPLY, value_of_lane(terms), terms_constant(terms, 4));
        span.address =
            value_apply(terms, ARITHMETIC_ADD, start_in_m0(valuation, registers, target), slot);
    } else if (!(memory->flags & MEMORY_SRC2)) {
        span.address = registers_read(valuation, registers, &inst->src[SRC_ADDRESS], 0);
    }
    span.address = value_add(terms, span.address, (uint32_t)memory->offset);
    span.distance = memory->flags & MEMORY_PAIR ? memory->offset2 - memory->offset : 0;
    return is_vague(span.address) || span.bytes == 0 ? (Span){0} : span;
}

typedef struct {
    uint32_t wave_size, slot;
    Span load, access;
    uint64_t load_bits, access_bits; // the lanes that may be active
    bool knows_lanes;                // and are
    bool shares_lanes;               // the masks are unknown, but the same
} Meeting;

// The lanes of the load whose bytes an access at this distance from its start touches.
static uint64_t lanes_touched(const Meeting *meeting, int64_t distance)
{
    int64_t end = distance + meeting->access.bytes;
    uint64_t lanes = 0;
    for (int64_t lane = MAX(distance, 0) / meeting->slot;
         lane < meeting->wave_size && lane * meeting->slot < end; lane++)
        lanes |= (uint64_t)(lane * meeting->slot + meeting->load.bytes > distance) << lane;
    return lanes & meeting->load_bits;
}

static Overlap overlap_in_wave(const Meeting *meeting, uint32_t start, const uint32_t *addresses,
                               uint32_t *byte)
{
    Overlap overlap = OVERLAP_NONE;
    for (uint32_t lane = 0; lane < meeting->wave_size; lane++) {
        for (uint32_t second = 0; second <= (meeting->access.distance != 0); second++) {
            uint32_t address = addresses[lane] + second * (uint32_t)meeting->access.distance;
            uint64_t touched = lanes_touched(meeting, (int32_t)(address - start));
            if (touched == 0 || !(meeting->access_bits >> lane & 1))
                continue;
            overlap = OVERLAP_UNDECIDED;
            if (meeting->knows_lanes || (meeting->shares_lanes && (touched >> lane & 1))) {
                *byte = MAX(address, start + (uint32_t)__builtin_ctzll(touched) * meeting->slot);
                return OVERLAP_CERTAIN;
            }
        }
    }
    return overlap;
}

static bool active_bits(const Valuation *valuation, Lanes lanes, uint64_t *bits)
{
    if (lanes_as_bits(valuation->terms, lanes, valuation->launched, bits))
        return true;
    *bits = UINT64_MAX;
    return false;
}

Overlap spans_overlap(const Valuation *valuation, Span load, Lanes load_lanes, Span access,
                      Lanes access_lanes, uint32_t waves, uint32_t *byte)
{
    *byte = UINT32_MAX;
    if (lanes_equal(load_lanes, NO_LANES) || lanes_equal(access_lanes, NO_LANES))
        return OVERLAP_NONE;
    if (load.address == VALUE_UNKNOWN || access.address == VALUE_UNKNOWN)
        return OVERLAP_UNDECIDED;
    const Terms *terms = valuation->terms;
    Sum start = value_as_sum(terms, load.address);
    Sum address = value_as_sum(terms, access.address);
    if (start.base != address.base)
        return OVERLAP_UNDECIDED;

    Meeting meeting = {.wave_size = terms->wave_size,
                       .slot = load.bytes > 4 ? 16 : 4,
                       .load = load,
                       .access = access,
                       .shares_lanes = lanes_equal(load_lanes, access_lanes) &&
                                       !is_vague(load_lanes.low) && !is_vague(load_lanes.high)};
    meeting.knows_lanes = active_bits(valuation, load_lanes, &meeting.load_bits);
    meeting.knows_lanes &= active_bits(valuation, access_lanes, &meeting.access_bits);
    // If nothing states the size of a workgroup, a load to one place is taken to be by one wave.
    if (!valuation->knows_group_size && is_constant(terms, start.known))
        waves &= -waves;

    uint32_t scratch[2][MAX_WORK_ITEMS];
    const uint32_t *starts = terms_items(terms, start.known, scratch[0]);
    const uint32_t *addresses = terms_items(terms, address.known, scratch[1]);
    Overlap overlap = OVERLAP_NONE;
    for (uint32_t wave = 0; wave < terms->waves && overlap != OVERLAP_CERTAIN; wave++) {
        uint32_t first = wave * terms->wave_size;
        Overlap here = waves >> wave & 1
                           ? overlap_in_wave(&meeting, starts[first], addresses + first, byte)
                           : OVERLAP_NONE;
        overlap = MAX(overlap, here);
    }
    if (start.base != VALUE_ZERO)
        *byte = UINT32_MAX;
    return overlap;
}
