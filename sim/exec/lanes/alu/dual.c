// VOPD: two instructions, which both read before either writes.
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
    uint32_t *row = wave_vector(wave, dual->first.inst->dst[0].reg);
    size_t size = wave->layout.lanes * sizeof *row;
    uint32_t before[MAX_LANES], after[MAX_LANES];
    memcpy(before, row, size);
    dual->first.run(wave, &dual->first);
    memcpy(after, row, size);
    memcpy(row, before, size);
    dual->second.run(wave, &dual->second);
    memcpy(row, after, size);
}

static bool reads_result(const Inst *reader, const Inst *writer)
{
    for (size_t i = 0; i < INST_MAX_SOURCES; i++)
        if (operand_is_vector(&reader->src[i]) && reader->src[i].reg == writer->dst[0].reg)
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
