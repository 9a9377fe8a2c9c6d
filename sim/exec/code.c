#include "sim/exec/code.h"

#include "sim/exec/control.h"
#include "sim/exec/exec.h"
#include "sim/exec/gws.h"
#include "sim/exec/hardware_registers.h"
#include "sim/exec/stop.h"

enum { REGISTERS_PER_FILE = 256 };

static void cover(RegisterLayout *layout, Reg first, uint32_t count)
{
    if (first >= REG_A0)
        layout->agprs = MAX(layout->agprs, first - REG_A0 + count);
    else if (first >= REG_V0)
        layout->vgprs = MAX(layout->vgprs, first - REG_V0 + count);
}

static void cover_operands(RegisterLayout *layout, const Operand *operands, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (operand_is_vector(&operands[i]))
            cover(layout, operands[i].reg, operands[i].dwords);
}

// Only what the code names, so that a wave's registers stay small in the host's cache.
static RegisterLayout layout_of(const Listing *listing, uint32_t least_vgprs)
{
    const Descriptor *descriptor = &listing->entry->descriptor;
    RegisterLayout layout = {.lanes = listing->isa.wave_size, .vgprs = least_vgprs};
    for (uint32_t i = 0; i < listing->count; i++) {
        const Inst *inst = &listing->insts[i];
        cover_operands(&layout, inst->dst, G_N_ELEMENTS(inst->dst));
        cover_operands(&layout, inst->src, G_N_ELEMENTS(inst->src));
        if ((inst->flags & INST_INDEXED) || inst->op == OP_S_SET_GPR_IDX_ON) {
            cover(&layout, REG_V0, MIN(descriptor->vgprs, REGISTERS_PER_FILE));
            cover(&layout, REG_A0, MIN(descriptor->agprs, REGISTERS_PER_FILE));
        }
    }
    return layout;
}

static bool bind(const LanePath *path, Binder *binder, Step *step)
{
    if (step->inst->op == OP_INVALID)
        return false;
    if (bind_hardware_register(binder->isa.target, step) || bind_control(step) ||
        bind_gws(binder, step))
        return true;
    return inst_is_memory(step->inst) ? path->bind_memory(binder, step)
                                      : path->bind_alu(binder, step);
}

static void run_unsupported(Wave *wave, const Step *step)
{
    stop_unsupported(wave, step->inst);
}

static bool is_followed_by_gap(const Listing *listing, uint32_t index)
{
    const Inst *inst = &listing->insts[index];
    return index + 1 == listing->count || inst[1].address != inst->address + inst->size;
}

static void bind_steps(BoundCode *code, Binder *binder)
{
    const Listing *listing = code->listing;
    GArray *steps = g_array_sized_new(false, false, sizeof(Step), listing->count + 1);
    for (uint32_t i = 0; i < listing->count; i++) {
        const Inst *inst = &listing->insts[i];
        Step step = {.inst = inst};
        if (!bind(code->path, binder, &step))
            step = (Step){run_unsupported, NULL, inst, STEP_NO_INSTRUCTION};
        code->step_of_inst[i] = steps->len;
        g_array_append_val(steps, step);
        if (is_followed_by_gap(listing, i)) {
            step = (Step){run_off_end, NULL, inst, STEP_NO_INSTRUCTION};
            g_array_append_val(steps, step);
        }
    }
    code->steps = (Step *)g_array_free(steps, false);
}

static void link_branches(BoundCode *code)
{
    for (uint32_t i = 0; i < code->listing->count; i++) {
        Step *step = &code->steps[code->step_of_inst[i]];
        Flow flow = step->inst->flow;
        if (flow == FLOW_BRANCH || flow == FLOW_CONDITIONAL || flow == FLOW_CALL)
            step->operands = code_step_at(code, step->inst->branch_target);
    }
}

BoundCode *code_new(const Listing *listing, const LanePath *path, uint32_t least_vgprs,
                    bool needs_accesses)
{
    BoundCode *code = g_new(BoundCode, 1);
    *code = (BoundCode){.listing = listing,
                        .path = path,
                        .layout = layout_of(listing, least_vgprs),
                        .step_of_inst = g_new(uint32_t, listing->count),
                        .storage = g_ptr_array_new_with_free_func(g_aligned_free)};
    Binder binder = {.isa = listing->isa,
                     .layout = code->layout,
                     .initial_mode = listing->entry->descriptor.mode,
                     .needs_accesses = needs_accesses,
                     .storage = code->storage};
    for (uint32_t i = 0; i < listing->count; i++) {
        uint32_t written = mode_bits_written(listing->isa.target, &listing->insts[i]);
        binder.changes_mode |= written != 0;
        code->can_skip_vectors |= (written & MODE_VSKIP) != 0;
    }
    bind_steps(code, &binder);
    link_branches(code);
    return code;
}

void code_free(BoundCode *code)
{
    if (code == NULL)
        return;
    g_ptr_array_unref(code->storage);
    g_free(code->step_of_inst);
    g_free(code->steps);
    g_free(code);
}

bool exec_supports(Isa isa, const Inst *inst)
{
    g_autoptr(GPtrArray) storage = g_ptr_array_new_with_free_func(g_aligned_free);
    Binder binder = {.isa = isa,
                     .layout = {isa.wave_size, REGISTERS_PER_FILE, REGISTERS_PER_FILE},
                     .storage = storage};
    Step step = {.inst = inst};
    return bind(lane_path(true), &binder, &step);
}
