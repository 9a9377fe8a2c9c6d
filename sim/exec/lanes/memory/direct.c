// Plain loads and stores that nobody watches go straight between registers and memory, with no
// Access in between. Whatever is unusual at run time goes to the general step instead.
#include "sim/exec/lanes/memory/memory.h"
#include "sim/exec/lanes/memory/whole_wave.h"

typedef struct {
    Step general;
    uint32_t address, data[2]; // in dwords from Wave.vectors
    uint32_t offsets[2];       // of LDS
    uint32_t reach;            // an LDS lane touches no byte from its address + reach on
    uint32_t misaligning_bits;
    bool is_limited_by_m0;
} Direct;

static void run_general(Wave *wave, const Step *step)
{
    const Step *general = &((const Direct *)step->operands)->general;
    general->run(wave, general);
}

static bool is_whole(const Wave *wave)
{
    return wave_exec(wave) == lanes_below(lanes_of(wave)) && wave->group->turn != TURN_TRIAL;
}

// Where [low, high) is on the host. NULL unless it lies in one allocation, from this region on.
static uint8_t *host_of(const Wave *wave, uint64_t low, uint64_t high, Region first_region)
{
    const Memory *memory = wave->group->dispatch->memory;
    uint64_t region = region_of(low);
    uint64_t base = region_base(region);
    bool is_inside = region >= first_region && region < memory->region_count && low >= base &&
                     high - base <= memory->regions[region].size;
    return is_inside ? memory->regions[region].host + (low - base) : NULL;
}

static void run_scalar_load(Wave *wave, const Step *step)
{
    const Inst *inst = step->inst;
    uint64_t address = scalar_operand(wave, &inst->src[SRC_BASE]) + (uint64_t)inst->memory.offset +
                       (uint32_t)scalar_operand(wave, &inst->src[SRC_SOFFSET]);
    const uint8_t *host = host_of(wave, address, address + inst->memory.bytes, REGION_PROGRAM);
    if (host == NULL || address % 4 != 0 || wave->group->turn == TURN_TRIAL)
        run_general(wave, step);
    else
        memcpy(&wave->scalars[inst->dst[0].reg], host, inst->memory.bytes);
}

SIZED void run_global(Wave *wave, const Step *step, AccessKind kind, uint32_t dwords)
{
    const Direct *op = step->operands;
    const Inst *inst = step->inst;
    uint32_t lanes = lanes_of(wave);
    const uint32_t *offsets = wave->vectors + op->address;
    uint32_t least = UINT32_MAX, most = 0, uneven = 0;
    for (uint32_t lane = 0; lane < lanes; lane++) {
        least = MIN(least, offsets[lane]);
        most = MAX(most, offsets[lane]);
    }
    uint64_t base = scalar_operand(wave, &inst->src[SRC_BASE]) + (uint64_t)inst->memory.offset;
    if (inst->src[SRC_ADDRESS].dwords == 2) {
        const uint32_t *high = offsets + lanes;
        for (uint32_t lane = 0; lane < lanes; lane++)
            uneven |= high[lane] ^ high[0];
        base += (uint64_t)high[0] << 32;
    }
    uint8_t *host = host_of(wave, base + least, base + most + dwords * 4,
                            kind == ACCESS_READ ? REGION_PROGRAM : REGION_FIRST_BUFFER);
    if (host == NULL || uneven != 0 || !is_whole(wave)) {
        run_general(wave, step);
        return;
    }
    for (uint32_t lane = 0; lane < lanes; lane += OCTET)
        move_octet((Rows){wave->vectors + op->data[0], lanes}, lane, host,
                   *(const Octet *)&offsets[lane] - least, kind, dwords);
}

SIZED void run_lds(Wave *wave, const Step *step, AccessKind kind, uint32_t dwords)
{
    const Direct *op = step->operands;
    uint32_t lanes = lanes_of(wave);
    const uint32_t *addresses = wave->vectors + op->address;
    uint32_t most = 0, bits = 0;
    for (uint32_t lane = 0; lane < lanes; lane++) {
        most = MAX(most, addresses[lane]);
        bits |= addresses[lane];
    }
    uint64_t end = (uint64_t)most + op->reach;
    if (end > wave->group->dispatch->view.lds_bytes || (bits & op->misaligning_bits) != 0 ||
        (op->is_limited_by_m0 && end > wave->scalars[REG_M0]) || !is_whole(wave)) {
        run_general(wave, step);
        return;
    }
    // A load may overwrite its own address, and all of a store's first part precedes its second.
    Octet kept[MAX_LANES / OCTET];
    for (uint32_t lane = 0; lane < lanes; lane += OCTET)
        kept[lane / OCTET] = *(const Octet *)&addresses[lane];
    uint32_t parts = step->inst->memory.flags & MEMORY_PAIR ? 2 : 1;
    for (uint32_t part = 0; part < parts; part++)
        for (uint32_t lane = 0; lane < lanes; lane += OCTET)
            move_octet((Rows){wave->vectors + op->data[part], lanes}, lane,
                       wave->group->lds + op->offsets[part], kept[lane / OCTET], kind, dwords);
}

#define HANDLER(name, run, kind, dwords)                      \
    static void name##_##dwords(Wave *wave, const Step *step) \
    {                                                         \
        run(wave, step, kind, dwords);                        \
    }
#define HANDLERS(name, run, kind) \
    HANDLER(name, run, kind, 1)   \
    HANDLER(name, run, kind, 2)   \
    HANDLER(name, run, kind, 3)   \
    HANDLER(name, run, kind, 4)   \
    static const StepHandler name[] = {name##_1, name##_2, name##_3, name##_4};

HANDLERS(global_loads, run_global, ACCESS_READ)
HANDLERS(global_stores, run_global, ACCESS_WRITE)
HANDLERS(lds_loads, run_lds, ACCESS_READ)
HANDLERS(lds_stores, run_lds, ACCESS_WRITE)

static StepHandler handler_of(const Inst *inst)
{
    const MemoryFields *memory = &inst->memory;
    bool is_load = inst->op == OP_LOAD;
    if ((!is_load && inst->op != OP_STORE) || memory->bytes < 4 || (memory->flags & ~MEMORY_PAIR))
        return NULL;
    if (memory->segment == SEGMENT_SCALAR)
        return is_load && inst->dst[0].reg != REG_NULL ? run_scalar_load : NULL;
    if (!operand_is_vector(&inst->src[SRC_ADDRESS]))
        return NULL;
    if (memory->segment == SEGMENT_GLOBAL || memory->segment == SEGMENT_FLAT)
        return (is_load ? global_loads : global_stores)[memory->bytes / 4 - 1];
    if (memory->segment == SEGMENT_LDS)
        return (is_load ? lds_loads : lds_stores)[memory->bytes / 4 - 1];
    return NULL;
}

static uint32_t offset_of(const Binder *binder, const Operand *operand)
{
    return operand_is_vector(operand) ? (uint32_t)vector_offset(binder->layout, operand->reg) : 0;
}

void ON_PATH(prefer_direct)(Binder *binder, Step *step)
{
    const Inst *inst = step->inst;
    const MemoryFields *memory = &inst->memory;
    const Target *target = binder->isa.target;
    StepHandler handler = handler_of(inst);
    uint32_t misaligning_bits =
        target_has(target, FEATURE_UNALIGNED_LDS) ? 0 : lds_low_bits(memory->bytes);
    if (handler == NULL || (inst->unit == UNIT_LDS && (memory->offset & misaligning_bits) != 0))
        return;

    Direct *op = binder_allocate(binder, sizeof *op);
    *op = (Direct){
        .general = *step,
        .address = offset_of(binder, &inst->src[SRC_ADDRESS]),
        .data = {offset_of(binder, &inst->src[SRC_DATA]), offset_of(binder, &inst->src[SRC_DATA2])},
        .offsets = {(uint32_t)memory->offset, (uint32_t)memory->offset2},
        .reach = (uint32_t)MAX(memory->offset, memory->offset2) + memory->bytes,
        .misaligning_bits = misaligning_bits,
        .is_limited_by_m0 = target_has(target, FEATURE_LDS_LIMIT_IN_M0)};
    if (inst->op == OP_LOAD) {
        op->data[0] = offset_of(binder, &inst->dst[0]);
        op->data[1] = op->data[0] + memory->bytes / 4U * binder->layout.lanes;
    }
    step->run = handler;
    step->operands = op;
}
