#include "sim/exec/stop.h"

#include "sim/exec/group.h"

char *wave_name(const Wave *wave)
{
    const uint32_t *id = wave->group->view.id;
    switch (wave->group->dispatch->view.launch->dimensions) {
    case 3:
        return g_strdup_printf("wave %u of workgroup (%u, %u, %u)", wave->index, id[0], id[1],
                               id[2]);
    case 2:
        return g_strdup_printf("wave %u of workgroup (%u, %u)", wave->index, id[0], id[1]);
    default:
        return g_strdup_printf("wave %u of workgroup %u", wave->index, id[0]);
    }
}

void stop_wave(Wave *wave, const Inst *inst, Rule rule, const char *format, ...)
{
    Group *group = wave->group;
    wave->status = WAVE_STOPPED;
    if (group->turn == TURN_TRIAL || group->stop != NULL)
        return;

    va_list arguments;
    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *who = wave_name(wave);
    group->stop = finding_new(rule, rule == RULE_INCOMPLETE ? SEVERITY_NOTE : SEVERITY_ERROR,
                              group->dispatch->view.program, inst, "%s %s", who, what);
}

void stop_unsupported(Wave *wave, const Inst *inst)
{
    const char *target = wave->group->dispatch->view.program->target->name;
    if (inst->op == OP_INVALID)
        stop_wave(wave, inst, RULE_INCOMPLETE, "reached 0x%08x, which is no instruction of %s",
                  inst->words[0], target);
    else
        stop_wave(wave, inst, RULE_INCOMPLETE, "reached %s, which wavesim cannot execute",
                  inst_mnemonic(inst));
}

void stop_at_buffered_printf(Wave *wave, const Inst *inst)
{
    stop_wave(wave, inst, RULE_INCOMPLETE,
              "calls a printf that writes to a buffer, as OpenCL's does, which is not "
              "implemented; HIP's default, -mprintf-kind=hostcall, is");
}
