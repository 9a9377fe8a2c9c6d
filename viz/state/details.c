// What is said of the launch as a whole, and of a range of it.
#include "viz/state/details.h"

#include "viz/state/numbers.h"

#include <inttypes.h>

enum { LISTED_INSTRUCTIONS = 5, LISTED_FINDINGS = 20 };

static void clear_line(void *element)
{
    Line *line = element;
    g_free(line->text);
    g_free(line->value);
}

Details details_new(void)
{
    Details details = {g_array_new(FALSE, FALSE, sizeof(Line)),
                       g_array_new(FALSE, FALSE, sizeof(Line))};
    g_array_set_clear_func(details.left, clear_line);
    g_array_set_clear_func(details.right, clear_line);
    return details;
}

void details_clear(Details *details)
{
    g_clear_pointer(&details->left, g_array_unref);
    g_clear_pointer(&details->right, g_array_unref);
}

Line *add_line(GArray *lines, LineStyle style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Line line = {.style = style, .text = g_strdup_vprintf(format, arguments), .category = NONE};
    va_end(arguments);
    g_array_append_val(lines, line);
    return &g_array_index(lines, Line, lines->len - 1);
}

char *place_of(const TraceInst *inst)
{
    if (inst->line != 0)
        return g_strdup_printf("line %u", inst->line);
    return g_strdup_printf("0x%" PRIx64, inst->address);
}

const char *category_name(Colouring colouring, uint32_t category)
{
    return colouring == COLOUR_BY_KIND ? inst_kind_name(category) : wave_state_name(category);
}

static void add_bar(GArray *lines, const char *name, uint32_t category, double share)
{
    Line *line = add_line(lines, STYLE_BAR, "%s", name);
    line->category = category;
    line->share = share;
    line->value = g_strdup(percent(share).text);
}

// The largest first.
static void add_breakdown(GArray *lines, const uint64_t cycles_in[STATE_COUNT])
{
    uint64_t left[STATE_COUNT], total = 0;
    for (int state = 0; state < STATE_COUNT; state++)
        total += left[state] = cycles_in[state];
    for (;;) {
        uint32_t largest = 0;
        for (uint32_t state = 1; state < STATE_COUNT; state++)
            largest = left[state] > left[largest] ? state : largest;
        if (left[largest] == 0)
            return;
        add_bar(lines, wave_state_name(largest), largest, (double)left[largest] / (double)total);
        left[largest] = 0;
    }
}

static uint64_t stall_of(const InstCost *cost)
{
    return cost->stall;
}

static uint64_t conflicts_of(const InstCost *cost)
{
    return cost->conflict_cycles;
}

// Fills `ranked` with the instructions of greatest cost, leaving out those of none.
static uint32_t rank(const Analysis *analysis, uint64_t (*cost_of)(const InstCost *),
                     uint32_t ranked[LISTED_INSTRUCTIONS + 1])
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < analysis->trace->code->len; i++) {
        uint64_t cost = cost_of(&analysis->costs[i]);
        uint32_t place = count;
        for (; place > 0 && cost_of(&analysis->costs[ranked[place - 1]]) < cost; place--)
            ranked[place] = ranked[place - 1];
        ranked[place] = i;
        count += cost > 0 && count < LISTED_INSTRUCTIONS;
    }
    return count;
}

static Line *add_inst_link(GArray *lines, const Analysis *analysis, uint32_t inst)
{
    Line *line = add_line(lines, STYLE_CODE, "%s", trace_inst(analysis->trace, inst)->text);
    line->action = (Action){COMMAND_SELECT_INST, inst};
    return line;
}

static void add_costliest(GArray *lines, const Analysis *analysis)
{
    uint64_t total = 0;
    for (int state = 0; state < STATE_COUNT; state++)
        total += analysis->cycles_in[COLOUR_BY_STALL][state];
    uint32_t ranked[LISTED_INSTRUCTIONS + 1];
    uint32_t count = rank(analysis, stall_of, ranked);
    if (count > 0)
        add_line(lines, STYLE_CAPTION, "Costliest stalls");
    for (uint32_t i = 0; i < count; i++) {
        const InstCost *cost = &analysis->costs[ranked[i]];
        g_autofree char *place = place_of(trace_inst(analysis->trace, ranked[i]));
        Line *line = add_inst_link(lines, analysis, ranked[i]);
        line->category = main_stall(cost);
        line->value =
            g_strdup_printf("%s · %s", place, percent((double)cost->stall / (double)total).text);
    }
}

static void add_conflicts(GArray *lines, const Analysis *analysis)
{
    uint32_t ranked[LISTED_INSTRUCTIONS + 1];
    uint32_t count = rank(analysis, conflicts_of, ranked);
    if (count > 0)
        add_line(lines, STYLE_CAPTION, "LDS bank conflicts");
    for (uint32_t i = 0; i < MIN(count, 2); i++) {
        const InstCost *cost = &analysis->costs[ranked[i]];
        Line *line = add_inst_link(lines, analysis, ranked[i]);
        line->category = STATE_LDS_WAIT;
        line->value = g_strdup_printf("%s cycles lost", abridged(cost->conflict_cycles).text);
    }
}

static void add_findings(GArray *lines, const Trace *trace, uint32_t first, uint32_t last,
                         const char *caption)
{
    if (first < last)
        add_line(lines, STYLE_CAPTION, "%s", caption);
    for (uint32_t i = first; i < MIN(last, first + LISTED_FINDINGS); i++) {
        const TraceFinding *finding = trace_finding(trace, i);
        g_autofree char *place =
            finding->inst != NO_INST ? place_of(trace_inst(trace, finding->inst)) : NULL;
        Line *line = place ? add_line(lines, STYLE_FINDING, "%s: %s", place, finding->message)
                           : add_line(lines, STYLE_FINDING, "%s", finding->message);
        line->category = finding->severity;
        line->action = (Action){COMMAND_SELECT_FINDING, i};
    }
    if (last - first > LISTED_FINDINGS)
        add_line(lines, STYLE_ASIDE, "and %u more: press N", last - first - LISTED_FINDINGS);
}

void describe_launch(Details *details, const Analysis *analysis)
{
    const Trace *trace = analysis->trace;
    add_line(details->left, STYLE_TITLE, "Where the waves' cycles went");
    add_line(details->left, STYLE_ASIDE, "%s and %s on %u of %u CUs",
             counted(trace->timeline->waves->len, "wave").text,
             counted(analysis->event_count, "instruction").text, analysis->recorded_cus,
             trace->timeline->cu_count);
    if (trace->timeline->is_cut_short)
        add_line(details->left, STYLE_FINDING,
                 "Recording stopped at its limit, before the launch ended.")
            ->category = SEVERITY_WARNING;
    add_breakdown(details->left, analysis->cycles_in[COLOUR_BY_STALL]);

    uint32_t hazards = 0;
    while (hazards < trace->findings->len &&
           trace_finding(trace, hazards)->severity > SEVERITY_NOTE)
        hazards++;
    add_findings(details->right, trace, 0, hazards, "Hazards");
    add_conflicts(details->right, analysis);
    add_costliest(details->right, analysis);
    add_findings(details->right, trace, hazards, trace->findings->len, "Notes");
}

void describe_range(Details *details, const Analysis *analysis, const Measurement *measurement)
{
    uint64_t cycles = measurement->to - measurement->from;
    add_line(details->left, STYLE_TITLE, "%s, %s", counted(cycles, "cycle").text,
             duration(cycles, analysis->trace->timeline->clock_mhz).text);
    add_line(details->left, STYLE_ASIDE, "%s to %s: %s, %.1f waves on average",
             grouped(measurement->from).text, grouped(measurement->to).text,
             counted(measurement->instructions, "instruction").text,
             (double)measurement->wave_cycles / (double)MAX(cycles, 1));
    add_breakdown(details->left, measurement->cycles_in);

    add_line(details->right, STYLE_CAPTION, "Unit utilisation on %s",
             counted(analysis->recorded_cus, "CU").text);
    for (InstKind kind = KIND_VALU; kind <= KIND_SMEM; kind++)
        if (analysis->cycles_in[COLOUR_BY_KIND][kind] > 0)
            add_bar(details->right, inst_kind_name(kind), NONE,
                    utilisation(analysis, measurement, kind));
    if (measurement->conflict_cycles > 0)
        add_line(details->right, STYLE_TEXT, "LDS lost %s to bank conflicts.",
                 counted(measurement->conflict_cycles, "cycle").text);
}

void describe_moment(Details *details, const Analysis *analysis, double cycle)
{
    double bin = cycle * OVERVIEW_BINS / (double)MAX(analysis->trace->timeline->cycles, 1);
    const Column *column =
        &analysis->overview[COLOUR_BY_STALL][(int)CLAMP(bin, 0, OVERVIEW_BINS - 1)];
    uint64_t hundredths[STATE_COUNT];
    double waves = 0;
    for (int state = 0; state < STATE_COUNT; state++) {
        hundredths[state] = (uint64_t)(100 * column->weights[state]);
        waves += column->weights[state];
    }
    add_line(details->left, STYLE_TITLE, "%s near cycle %s",
             counted((uint64_t)(waves + 0.5), "wave").text, grouped((uint64_t)MAX(cycle, 0)).text);
    add_breakdown(details->left, hundredths);
}
