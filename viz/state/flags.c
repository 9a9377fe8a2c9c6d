#include "viz/state/flags.h"

#include "sim/model/error.h"
#include "sim/model/names.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

// By the values of Colouring, CodeOrder and Rows.by_wave.
static const char *const COLOURINGS[] = {"stall", "kind", NULL};
static const char *const ORDERS[] = {"address", "hits", "cost", NULL};
static const char *const ROWS[] = {"slot", "wave", NULL};

void view_flags_clear(ViewFlags *flags)
{
#define VIEW_FLAG(member, name, value, help) g_free(flags->member);
#include "sim/trace/view_flags.inc"
#undef VIEW_FLAG
}

static bool parse_choice(const char *flag, const char *value, const char *const *choices,
                         int *choice, GError **error)
{
    if (!value)
        return true;
    for (*choice = 0; choices[*choice]; ++*choice)
        if (g_ascii_strcasecmp(value, choices[*choice]) == 0)
            return true;
    g_autofree char *list = g_strjoinv(" or ", (char **)choices);
    g_autoptr(GString) hint = g_string_new(NULL);
    append_suggestion(hint, value, choices);
    return bad_input(error, "%s takes %s, not '%s'%s", flag, list, value, hint->str);
}

// Takes 1200, 1.2e3 and 0x4b0, up to one of the characters in `ends` or the end of the text.
static bool take_number(const char **text, const char *ends, double *number)
{
    char *end;
    *number = g_ascii_strtod(*text, &end);
    bool is_valid = g_ascii_isdigit(**text) && *number < 0x1p63 && strchr(ends, *end) &&
                    (*end != '\0') == (*ends != '\0');
    *text = *end ? end + 1 : end;
    return is_valid;
}

bool view_flags_shape(const ViewFlags *flags, WindowShape *shape, GError **error)
{
    enum { USUAL_WIDTH = 1440, USUAL_HEIGHT = 900, MAX_SCALE = 4, MAX_SIDE = 16384 };
    double width = USUAL_WIDTH, height = USUAL_HEIGHT, scale = 0;
    const char *text = flags->scale;
    if (text && (!take_number(&text, "", &scale) || scale < 1 || scale > MAX_SCALE))
        return bad_input(error, "--scale takes a number from 1 to %d, not '%s'", MAX_SCALE,
                         flags->scale);
    text = flags->size;
    if (text && (!take_number(&text, "xX", &width) || !take_number(&text, "", &height) ||
                 width < MIN_WINDOW_WIDTH || height < MIN_WINDOW_HEIGHT ||
                 MAX(width, height) * MAX(scale, 1) > MAX_SIDE))
        return bad_input(error,
                         "--size takes WIDTHxHEIGHT, from %dx%d up to %d pixels a side, not '%s'",
                         MIN_WINDOW_WIDTH, MIN_WINDOW_HEIGHT, MAX_SIDE, flags->size);
    *shape = (WindowShape){.width = (int)width, .height = (int)height, .scale = scale};
    return true;
}

static bool parse_range(const View *view, const char *flag, const char *value, double range[2],
                        GError **error)
{
    const char *text = value;
    if (!take_number(&text, ":", &range[0]) || !take_number(&text, "", &range[1]) ||
        range[0] >= range[1])
        return bad_input(error, "%s takes FROM:TO in cycles, such as 1000:3000, not '%s'", flag,
                         value);
    if (range[0] >= (double)view_cycles(view))
        return bad_input(error, "%s %s starts after the run, which took %" PRIu64 " cycles", flag,
                         value, view_cycles(view));
    range[1] = MIN(range[1], (double)view_cycles(view));
    return true;
}

static bool select_moment(View *view, double wave, double cycle, GError **error)
{
    const Analysis *analysis = view->analysis;
    uint32_t count = analysis->trace->timeline->waves->len;
    if (wave >= count)
        return bad_input(error, "--select: no wave %.0f; the trace has %u, numbered from 0", wave,
                         count);
    const WaveInfo *facts = &analysis->waves[(uint32_t)wave];
    Event event = event_at(analysis, facts->track, (uint64_t)cycle);
    if (event.wave != (uint32_t)wave)
        return bad_input(error, "--select: wave %.0f lives from cycle %" PRIu64 " to %" PRIu64,
                         wave, trace_wave(analysis->trace, (uint32_t)wave)->start, facts->end);
    view_select_event(view, event);
    view_frame(view);
    return true;
}

static bool select_place(View *view, const char *value, bool by_line, double place, GError **error)
{
    const Trace *trace = view->analysis->trace;
    for (uint32_t i = 0; i < trace->code->len; i++) {
        const TraceInst *inst = trace_inst(trace, i);
        if (by_line ? inst->line == place && place > 0 : (double)inst->address == place) {
            view_go_to_inst(view, i, NONE);
            return true;
        }
    }
    return bad_input(error, "--select: %s has no instruction at %s", trace->file, value);
}

static bool select_finding(View *view, double number, GError **error)
{
    uint32_t count = view->analysis->trace->findings->len;
    if (number < 1 || number > count)
        return bad_input(error, "--select: no finding %.0f; the trace has %u, numbered from 1",
                         number, count);
    view_perform(view, (Action){COMMAND_SELECT_FINDING, (int64_t)number - 1});
    return true;
}

static bool is_numbered(const char *value, const char *prefix, double *number)
{
    if (!g_str_has_prefix(value, prefix))
        return false;
    value += strlen(prefix);
    return take_number(&value, "", number);
}

static bool apply_selection(View *view, const char *value, GError **error)
{
    const char *text = value;
    double number, cycle;
    if (strcmp(value, "costliest") == 0) {
        view_perform(view, (Action){COMMAND_COSTLIEST, 0});
        return true;
    }
    if (is_numbered(value, "finding:", &number))
        return select_finding(view, number, error);
    if (is_numbered(value, "line:", &number))
        return select_place(view, value, true, number, error);
    if (is_numbered(value, "address:", &number))
        return select_place(view, value, false, number, error);
    if (take_number(&text, "@", &number) && take_number(&text, "", &cycle))
        return select_moment(view, number, cycle, error);
    return bad_input(error,
                     "--select takes WAVE@CYCLE, line:N, address:N, finding:N or costliest, "
                     "not '%s'",
                     value);
}

bool view_apply_flags(View *view, const ViewFlags *flags, GError **error)
{
    int colouring = view->colouring, order = view->code.order, by_wave = view->rows.by_wave;
    double range[2] = {0}, measured[2] = {0};
    if (!parse_choice("--color-by", flags->colour_by, COLOURINGS, &colouring, error) ||
        !parse_choice("--sort", flags->sort, ORDERS, &order, error) ||
        !parse_choice("--rows", flags->rows, ROWS, &by_wave, error) ||
        (flags->range && !parse_range(view, "--range", flags->range, range, error)) ||
        (flags->measure && !parse_range(view, "--measure", flags->measure, measured, error)))
        return false;
    view->colouring = (Colouring)colouring;
    if (flags->sort)
        view_sort_code(view, (CodeOrder)order);
    if (flags->rows)
        view_set_rows(view, by_wave);
    if (flags->select && !apply_selection(view, flags->select, error))
        return false;
    if (flags->range)
        view_show(view, range[0], range[1]);
    if (flags->measure)
        view_measure(view, measured[0], measured[1]);
    return true;
}

char *view_as_flags(const View *view)
{
    const Selection *selection = &view->selection;
    const WindowShape *shape = &view->shape;
    GString *flags = g_string_new(NULL);
    g_string_printf(flags, "--size %.0fx%.0f --range %.0f:%.0f", shape->width / shape->scale,
                    shape->height / shape->scale, view->start, view->start + view->span);
    if (event_exists(selection->event))
        g_string_append_printf(flags, " --select %u@%" PRIu64, selection->event.wave,
                               event_times(view->analysis, selection->event).begin);
    else if (selection->finding != NONE)
        g_string_append_printf(flags, " --select finding:%u", selection->finding + 1);
    else if (selection->inst != NONE)
        g_string_append_printf(flags, " --select address:0x%" PRIx64,
                               trace_inst(view->analysis->trace, selection->inst)->address);
    if (view->measured.from < view->measured.to)
        g_string_append_printf(flags, " --measure %" PRIu64 ":%" PRIu64, view->measured.from,
                               view->measured.to);
    g_string_append_printf(flags, " --color-by %s --sort %s --rows %s", COLOURINGS[view->colouring],
                           ORDERS[view->code.order], ROWS[view->rows.by_wave]);
    return g_string_free(flags, FALSE);
}
