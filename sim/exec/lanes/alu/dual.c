// VOPD and VOPD3: two instructions, which both read before either writes.
#include "sim/exec/lanes/alu/binders.h"
#include "sim/exec/lanes/alu/rows.h"

typedef struct {
    Step first, second;
    Inst halves[2];
} Dual;

static void run_in_order(Wave *wave, const Step *step)
{
    const Dual *dual = step->operands;
    dual->first.run(wave, &dual->first);
    dual->second.run(wave, &dual->second);
}

// Each reads what the other writes, so the first's result is set aside while the second runs.
static void run_crossed(Wave *wave, const Step *step)
{
    const Dual *dual = step->operands;
    const Operand *result = &dual->first.inst->dst[0];
    uint32_t *row = wave_vector(wave, result->reg);
    size_t size = sizeof *row * result->dwords * wave->layout.lanes;
    uint32_t before[2 * MAX_LANES], after[2 * MAX_LANES];
    memcpy(before, row, size);
    dual->first.run(wave, &dual->first);
    memcpy(after, row, size);
    memcpy(row, before, size);
    dual->second.run(wave, &dual->second);
    memcpy(row, after, size);
}

static bool reads_result(const Inst *reader, const Inst *writer)
{
    const Operand *result = &writer->dst[0];
    for (const Operand *source = reader->src; source < reader->src + INST_MAX_SOURCES; source++)
        if (operand_is_vector(source) && source->reg < result->reg + result->dwords &&
            result->reg < source->reg + source->dwords)
            return true;
    return false;
}

bool ON_PATH(bind_dual)(Binder *binder, Step *step)
{
    Dual *dual = binder_allocate(binder, sizeof *dual);
    Inst *x = &dual->halves[0], *y = &dual->halves[1];
    inst_dual_half(step->inst, 0, x);
    inst_dual_half(step->inst, 1, y);
    bool y_goes_first = reads_result(y, x);
    dual->first.inst = y_goes_first ? y : x;
    dual->second.inst = y_goes_first ? x : y;
    step->run = y_goes_first && reads_result(x, y) ? run_crossed : run_in_order;
    step->operands = dual;
    return ON_PATH(bind_lanewise)(binder, &dual->first) &&
           ON_PATH(bind_lanewise)(binder, &dual->second);
}
