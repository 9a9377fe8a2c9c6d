#include "isa/print.h"
#include "sim/rules/hazards/model.h"

static char *message_of(const Hazard *hazard)
{
    GString *message = g_string_new(hazard->source->text);
    if (hazard->reg != REG_COUNT) {
        g_autoptr(GString) name = g_string_new(NULL);
        print_registers(name, hazard->reg, 1);
        g_string_replace(message, "$", name->str, 1);
    }
    if (hazard->states_needed != 0)
        g_string_append_printf(message, ": %u wait state%s, but it needs %u", hazard->states,
                               hazard->states == 1 ? "" : "s", hazard->states_needed);
    if (hazard->is_assumed)
        g_string_append(message, ", if that read was in a caller or callee");
    else if (hazard->severity == SEVERITY_WARNING)
        g_string_append(message, " (the compilers or manuals disagree on this)");
    return g_string_free(message, FALSE);
}

Finding *hazard_finding(const HazardModel *model, const Hazard *hazard)
{
    g_autofree char *message = message_of(hazard);
    Finding *finding = finding_new(hazard->rule, hazard->severity, model->program,
                                   &model->insts[hazard->consumer], "%s", message);
    const Inst *producer = &model->insts[hazard->producer];
    const ThreatRow *threat = model->kinds[hazard->source->threat].row;
    if (threat != NULL)
        finding_relate(finding, model->program, producer, "%s%s", threat->note,
                       hazard->producer >= hazard->consumer ? ", before a branch back" : "");
    else if (hazard->producer != hazard->consumer)
        finding_relate(finding, model->program, producer, "in one clause with this");
    finding->fix = g_strdup(hazard->repair);
    return finding;
}
