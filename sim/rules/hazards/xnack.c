// With XNACK on, a page fault replays a whole soft clause: a run of SMEM instructions, or of
// vector memory ones. So no member may overwrite what a member reads. Sources: "Scalar Memory
// Clauses" and "Vector Memory" in the Vega and CDNA manuals, and LLVM's checkSoftClauseHazards,
// which looks five instructions back and lets a load that stands alone overwrite its address.
#include "sim/rules/hazards/model.h"

enum { CERTAIN_REACH = 5, DISPUTED_REACH = 63 };

static const HazardRule overwrite = {
    .text = "this clause overwrites $, which its replay after a page fault would read"};
static const char overwrite_if_on[] =
    "this clause overwrites $, which its replay after a page fault would read if XNACK is on. The "
    "target leaves that open; :xnack- rules it out";
static const HazardRule store_after_load = {
    .text = "a store shares a clause with a load, whose replay could see what it wrote"};

Traits xnack_clause_members(const Program *program)
{
    if (program->xnack != SETTING_ON && program->xnack != SETTING_ANY)
        return 0;
    return target_has(program->target, FEATURE_XNACK_VMEM_CLAUSES) ? IS_SMEM | IS_VMEM : IS_SMEM;
}

// NO_REG if the writer leaves the reader's sources alone.
static inline Reg clobbered(const Inst *writer, const Inst *reader)
{
    for (uint32_t w = 0; w < writer->write_count; w++)
        for (uint32_t r = 0; r < reader->read_count; r++)
            if (reg_ranges_overlap(writer->writes[w], reader->reads[r]))
                return MAX(writer->writes[w].first, reader->reads[r].first);
    return NO_REG;
}

// Tests the writer against itself and the members from first on, the nearest first.
static bool find_clobber(const Inst *insts, uint32_t first, uint32_t writer, Hazard *hazard)
{
    for (uint32_t reader = writer + 1; reader-- > first;) {
        hazard->reg = clobbered(&insts[writer], &insts[reader]);
        hazard->producer = &insts[reader];
        if (hazard->reg != NO_REG)
            return true;
    }
    return false;
}

// The first member from first on that writes a register; end if there is none before it.
static uint32_t first_writer(const Inst *insts, uint32_t first, uint32_t end)
{
    while (first < end && insts[first].write_count == 0)
        first++;
    return first;
}

// The first writer of a clause may overwrite anything, until another member follows it.
static bool conflicts(const Inst *insts, uint32_t index, uint32_t reach, Hazard *hazard)
{
    uint32_t first = index - reach;
    uint32_t writer = first_writer(insts, first, index);
    if (writer == index)
        return false;
    if (writer == index - 1 && find_clobber(insts, first, writer, hazard)) {
        hazard->producer = &insts[writer];
        return true;
    }
    if (!find_clobber(insts, first, index, hazard))
        return false;
    if (hazard->producer == &insts[index])
        hazard->producer = &insts[writer];
    return true;
}

static bool is_disputed(const Inst *insts, uint32_t index, uint32_t length, Hazard *hazard)
{
    hazard->severity = SEVERITY_WARNING;
    hazard->uncertainty = UNCERTAIN_DISPUTED;
    if (conflicts(insts, index, length, hazard))
        return true;
    hazard->source = &store_after_load;
    hazard->text = store_after_load.text;
    hazard->reg = NO_REG;
    hazard->producer = &insts[index - 1];
    return (insts[index].op == OP_STORE || insts[index].op == OP_ATOMIC) &&
           insts[index - 1].write_count != 0;
}

bool xnack_clause_step(const HazardModel *model, HazardState *state, uint32_t index, Hazard *hazard)
{
    // No branch stands inside a clause, so its members precede this one in the array too.
    const Inst *insts = model->insts;
    uint32_t length = MIN(state->clause_length, index);
    if (length > 0 && insts[index - 1].unit != insts[index].unit)
        length = 0;
    state->clause_length =
        MIN(length + 1, model->options.pedantic ? DISPUTED_REACH : CERTAIN_REACH);
    if (length == 0)
        return false;

    bool is_on = model->program->xnack == SETTING_ON;
    *hazard = (Hazard){.source = &overwrite,
                       .text = is_on ? overwrite.text : overwrite_if_on,
                       .note = "in one clause with this",
                       .rule = RULE_XNACK_CLAUSE,
                       .severity = is_on ? SEVERITY_ERROR : SEVERITY_WARNING,
                       .consumer = &insts[index],
                       .repair = "s_nop 0"};
    if (conflicts(insts, index, MIN(length, CERTAIN_REACH), hazard)) {
        if (assumes_repair(model, hazard))
            state->clause_length = 1;
        return true;
    }
    return model->options.pedantic && is_disputed(insts, index, length, hazard);
}
