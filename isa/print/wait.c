// Waits as the instructions that a user would insert.
#include "isa/print.h"

const char *counter_name(const Target *target, Counter counter)
{
    static const char *const joint[COUNTER_COUNT] = {
        [COUNTER_VM] = "vmcnt",  [COUNTER_STORE] = "vscnt",  [COUNTER_SAMPLE] = "vmcnt",
        [COUNTER_BVH] = "vmcnt", [COUNTER_LGKM] = "lgkmcnt", [COUNTER_KM] = "lgkmcnt",
        [COUNTER_EXP] = "expcnt"};
    static const char *const split[COUNTER_COUNT] = {
        [COUNTER_VM] = "loadcnt", [COUNTER_STORE] = "storecnt", [COUNTER_SAMPLE] = "samplecnt",
        [COUNTER_BVH] = "bvhcnt", [COUNTER_LGKM] = "dscnt",     [COUNTER_KM] = "kmcnt",
        [COUNTER_EXP] = "expcnt", [COUNTER_ASYNC] = "asynccnt", [COUNTER_TENSOR] = "tensorcnt",
        [COUNTER_X] = "xcnt"};
    return (target_has(target, FEATURE_SPLIT_COUNTERS) || counter > COUNTER_EXP ? split
                                                                                : joint)[counter];
}

static void print_joint_wait(GString *text, const Target *target, const Wait *wait)
{
    static const Counter fields[] = {COUNTER_VM, COUNTER_EXP, COUNTER_LGKM};
    size_t start = text->len;
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        if (wait->limit[fields[i]] != NO_WAIT)
            g_string_append_printf(text, "%s %s(%u)", text->len == start ? "s_waitcnt" : "",
                                   counter_name(target, fields[i]), wait->limit[fields[i]]);
    if (wait->limit[COUNTER_STORE] != NO_WAIT)
        g_string_append_printf(text, "%ss_waitcnt_vscnt null, 0x%x", text->len == start ? "" : "\n",
                               wait->limit[COUNTER_STORE]);
}

// dscnt shares an instruction with loadcnt or storecnt.
static void print_split_wait(GString *text, const Target *target, Wait wait)
{
    size_t start = text->len;
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++) {
        uint32_t limit = wait.limit[counter];
        if (limit == NO_WAIT)
            continue;
        g_string_append_printf(text, "%ss_wait_%s", text->len == start ? "" : "\n",
                               counter_name(target, counter));
        if (counter <= COUNTER_STORE && wait.limit[COUNTER_LGKM] != NO_WAIT) {
            g_string_append(text, "_dscnt");
            limit = limit << 8 | wait.limit[COUNTER_LGKM];
            wait.limit[COUNTER_LGKM] = NO_WAIT;
        }
        g_string_append_printf(text, " 0x%x", limit);
    }
}

void print_wait(GString *text, const Target *target, const Wait *wait)
{
    if (target_has(target, FEATURE_SPLIT_COUNTERS))
        print_split_wait(text, target, *wait);
    else
        print_joint_wait(text, target, wait);
}
