#include "sim/trace/trace.h"

#include <string.h>

enum { MAX_TEXT_BYTES = 2000 };

static void clear_finding(void *element)
{
    TraceFinding *finding = element;
    g_array_unref(finding->related);
}

Trace *trace_new(Timeline *timeline)
{
    Trace *trace = g_new0(Trace, 1);
    trace->kernel = trace->target = trace->file = "";
    for (int counter = 0; counter < COUNTER_COUNT; counter++)
        trace->counter_names[counter] = "";
    trace->code = g_array_new(FALSE, FALSE, sizeof(TraceInst));
    trace->findings = g_array_new(FALSE, FALSE, sizeof(TraceFinding));
    g_array_set_clear_func(trace->findings, clear_finding);
    trace->timeline = timeline;
    trace->strings = g_string_chunk_new(1 << 14);
    return trace;
}

void trace_free(Trace *trace)
{
    if (!trace)
        return;
    g_array_unref(trace->code);
    g_array_unref(trace->findings);
    timeline_free(trace->timeline);
    g_string_chunk_free(trace->strings);
    g_free(trace);
}

TraceInst *trace_add_inst(Trace *trace)
{
    TraceInst inst = {.text = "",
                      .function = "",
                      .source_file = "",
                      .source_text = "",
                      .target = NO_INST,
                      .kind = KIND_OTHER};
    memset(inst.wait.limit, NO_WAIT, sizeof inst.wait.limit);
    g_array_append_val(trace->code, inst);
    return &g_array_index(trace->code, TraceInst, trace->code->len - 1);
}

TraceFinding *trace_add_finding(Trace *trace)
{
    TraceFinding finding = {.rule = "",
                            .message = "",
                            .fix = "",
                            .inst = NO_INST,
                            .related = g_array_new(FALSE, FALSE, sizeof(TraceRelated))};
    g_array_append_val(trace->findings, finding);
    return &g_array_index(trace->findings, TraceFinding, trace->findings->len - 1);
}

const char *trace_text(Trace *trace, const char *text)
{
    if (!text || !*text)
        return "";
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)strnlen(text, MAX_TEXT_BYTES));
    for (char *at = valid; *at; at = g_utf8_next_char(at))
        if (g_unichar_iscntrl(g_utf8_get_char(at)))
            memset(at, ' ', (size_t)(g_utf8_next_char(at) - at));
    return g_string_chunk_insert_const(trace->strings, g_strstrip(valid));
}

const char *inst_kind_name(InstKind kind)
{
    static const char *const NAMES[KIND_COUNT] = {
        [KIND_VALU] = "VALU",       [KIND_MATRIX] = "matrix", [KIND_SALU] = "SALU",
        [KIND_VMEM] = "VMEM",       [KIND_LDS] = "LDS",       [KIND_SMEM] = "SMEM",
        [KIND_EXPORT] = "export",   [KIND_BRANCH] = "branch", [KIND_WAIT] = "wait",
        [KIND_BARRIER] = "barrier", [KIND_OTHER] = "other",
    };
    return NAMES[kind];
}
