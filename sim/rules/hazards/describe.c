#include "isa/print.h"
#include "sim/rules/hazards/model.h"

static const char *const reasons[] = {
    [CERTAIN] = "",
    [UNCERTAIN_DISPUTED] = " (the compilers or manuals disagree on this)",
    [UNCERTAIN_STALL] = " (unless stalls for the matrix pipe count, which LLVM does not rely on)",
    [UNCERTAIN_UNSEEN_READ] =
        "; whether one has depends on a caller or callee that is not in view. "
        "Direct calls from a kernel in this file would settle it",
    [UNCERTAIN_UNSEEN_USE] =
        "; what that code does first is not known. Direct calls from a kernel in "
        "this file would settle it",
    [UNCERTAIN_INDEX] =
        ", if M0 selects that register. The index is not known; a constant M0 would "
        "settle it",
    [UNCERTAIN_SKIP] = ", if the vector instructions between are skipped. VSKIP is not known; a "
                       "constant operand of s_setvskip would settle it",
};

static char *message_of(const Target *target, const Hazard *hazard)
{
    GString *message = g_string_new(hazard->text);
    if (hazard->reg != NO_REG) {
        g_autoptr(GString) name = g_string_new(NULL);
        print_registers_of(name, target, hazard->reg, 1);
        g_string_replace(message, "$", name->str, 1);
    }
    if (hazard->states_needed != 0)
        g_string_append_printf(message, ": %u %s%s, but it %s %u", hazard->states,
                               hazard->source->repair == REPAIR_V_NOPS ? "VALU slot" : "wait state",
                               hazard->states == 1 ? "" : "s",
                               hazard->uncertainty == UNCERTAIN_UNSEEN_USE ? "may need" : "needs",
                               hazard->states_needed);
    if (hazard->member != NULL)
        g_string_append_printf(message, " on %s, where this generic code also runs",
                               hazard->member->name);
    return g_string_free(g_string_append(message, reasons[hazard->uncertainty]), FALSE);
}

static const char *way_between(const Program *program, const Inst *producer, const Inst *consumer)
{
    if (program_function_at(program, producer->address) !=
        program_function_at(program, consumer->address))
        return ", before a call or return";
    return producer->address >= consumer->address ? ", before a branch back" : "";
}

bool hazard_equal(const Hazard *a, const Hazard *b)
{
    return a->text == b->text && a->consumer == b->consumer && a->producer == b->producer &&
           a->reg == b->reg && a->states == b->states && a->uncertainty == b->uncertainty;
}

Finding *hazard_finding(const Program *program, const Hazard *hazard)
{
    g_autofree char *message = message_of(program->target, hazard);
    Finding *finding =
        finding_new(hazard->rule, hazard->severity, program, hazard->consumer, "%s", message);
    if (hazard->note != NULL)
        finding_relate(finding, program, hazard->producer, "%s%s", hazard->note,
                       way_between(program, hazard->producer, hazard->consumer));
    if (hazard->states_needed != 0)
        finding->distance = hazard->states + 1U;
    finding->fix = g_strdup(hazard->repair);
    return finding;
}
