// The Chrome trace format, for Perfetto: a process for each CU and a thread for each wave slot.
// One microsecond stands for one cycle, because Perfetto cannot show less than a nanosecond.
#include "sim/trace/format.h"

#include <inttypes.h>

typedef struct {
    const Trace *trace;
    FILE *file;
    uint32_t pid, tid;    // of the wave in hand
    uint64_t operations;  // how many memory operations have been written
    uint32_t *finding_at; // for each instruction, 1 + the index of its first finding
} Printer;

// A trace's texts hold no control characters.
static void print_text(FILE *file, const char *key, const char *text)
{
    fprintf(file, "\"%s\":\"", key);
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            fputc_unlocked('\\', file);
        fputc_unlocked(*text, file);
    }
    fputc_unlocked('"', file);
}

static void open_event(const Printer *printer, char phase, const char *category, const char *name,
                       uint64_t cycle)
{
    fprintf(printer->file,
            ",\n{\"ph\":\"%c\",\"pid\":%u,\"tid\":%u,\"ts\":%" PRIu64 ",\"cat\":\"%s\",", phase,
            printer->pid, printer->tid, cycle, category);
    print_text(printer->file, "name", name);
}

static void print_finding(const Printer *printer, const TraceFinding *finding, uint64_t cycle)
{
    open_event(printer, 'i', "finding", finding->rule, cycle);
    fputs(",\"s\":\"t\",\"args\":{", printer->file);
    print_text(printer->file, "message", finding->message);
    fputc(',', printer->file);
    print_text(printer->file, "fix", finding->fix);
    fputs("}}", printer->file);
}

static void print_stall(const Printer *printer, const WaveHistory *wave, const Issue *issue,
                        uint64_t cycle)
{
    FILE *file = printer->file;
    open_event(printer, 'X', "stall", wave_state_name(issue->stall_state), cycle);
    fprintf(file, ",\"dur\":%u,\"args\":{", issue->stall);
    print_text(file, "at", trace_inst(printer->trace, issue->inst)->text);
    if (issue->cause != NO_CAUSE && issue->stall_state == STATE_BARRIER) {
        fprintf(file, ",\"last wave\":%u", issue->cause);
    } else if (issue->cause != NO_CAUSE) {
        fputc(',', file);
        print_text(file, "held up by",
                   trace_inst(printer->trace, wave_issue(wave, issue->cause)->inst)->text);
    }
    fputs("}}", file);
}

static void print_operation(Printer *printer, const Issue *issue, uint64_t cycle)
{
    const char *kind = inst_kind_name(trace_inst(printer->trace, issue->inst)->kind);
    uint64_t id = ++printer->operations;
    open_event(printer, 'b', "memory", kind, cycle);
    fprintf(printer->file,
            ",\"id\":%" PRIu64 ",\"args\":{\"served by\":\"%s\",\"bank conflict cycles\":%u,", id,
            served_by_name(issue->served_by), issue->conflict_cycles);
    print_text(printer->file, "instruction", trace_inst(printer->trace, issue->inst)->text);
    fputs("}}", printer->file);
    open_event(printer, 'e', "memory", kind, cycle + issue->latency);
    fprintf(printer->file, ",\"id\":%" PRIu64 "}", id);
}

static void print_issue(Printer *printer, const WaveHistory *wave, const Issue *issue,
                        uint64_t cycle)
{
    const TraceInst *inst = trace_inst(printer->trace, issue->inst);
    if (issue->stall > 0)
        print_stall(printer, wave, issue, cycle);
    cycle += issue->stall;
    open_event(printer, 'X', inst_kind_name(inst->kind), inst->text, cycle);
    fprintf(printer->file, ",\"dur\":%u,\"args\":{\"address\":%" PRIu64 ",\"line\":%u}}",
            issue->busy, inst->address, inst->line);
    if (issue->latency > 0)
        print_operation(printer, issue, cycle);
    if (printer->finding_at[issue->inst] != 0)
        print_finding(printer, trace_finding(printer->trace, printer->finding_at[issue->inst] - 1),
                      cycle);
}

static void print_wave(Printer *printer, const WaveHistory *wave)
{
    const Timeline *timeline = printer->trace->timeline;
    // Threads are numbered after the processes, so that no two tracks share a number.
    printer->pid = 1 + wave->cu;
    printer->tid = 1 + timeline->cu_count + wave->slot +
                   (wave->cu * timeline->simds_per_cu + wave->simd) * timeline->slots_per_simd;
    open_event(printer, 'M', "", "process_name", 0);
    fprintf(printer->file, ",\"args\":{\"name\":\"CU %u\"}}", wave->cu);
    open_event(printer, 'M', "", "thread_name", 0);
    fprintf(printer->file, ",\"args\":{\"name\":\"SIMD %u slot %02u\"}}", wave->simd, wave->slot);

    uint64_t lifetime = 0;
    for (uint32_t i = 0; i < wave->issues->len; i++)
        lifetime += issue_cycles(wave_issue(wave, i));
    g_autofree char *name =
        g_strdup_printf("workgroup %" PRIu64 " wave %u", wave->group, wave->index_in_group);
    open_event(printer, 'X', "wave", name, wave->start);
    fprintf(printer->file, ",\"dur\":%" PRIu64 "}", lifetime);

    uint64_t cycle = wave->start;
    for (uint32_t i = 0; i < wave->issues->len && !ferror(printer->file); i++) {
        print_issue(printer, wave, wave_issue(wave, i), cycle);
        cycle += issue_cycles(wave_issue(wave, i));
    }
}

void chrome_print(const Trace *trace, FILE *file)
{
    g_autofree uint32_t *finding_at = g_new0(uint32_t, trace->code->len);
    for (uint32_t i = trace->findings->len; i > 0; i--)
        if (trace_finding(trace, i - 1)->inst != NO_INST)
            finding_at[trace_finding(trace, i - 1)->inst] = i;

    Printer printer = {.trace = trace, .file = file, .finding_at = finding_at};
    fputs("{\"traceEvents\":[\n{\"ph\":\"i\",\"s\":\"g\",\"pid\":0,\"tid\":0,\"ts\":0,"
          "\"name\":\"1 us stands for 1 cycle\"}",
          file);
    for (uint32_t i = 0; i < trace->timeline->waves->len; i++)
        print_wave(&printer, trace_wave(trace, i));
    fputs("\n],\"otherData\":{", file);
    print_text(file, "kernel", trace->kernel);
    fprintf(file, ",\"target\":\"%s\",\"cycles\":%" PRIu64 "}}\n", trace->target,
            trace->timeline->cycles);
}
