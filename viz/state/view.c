#include "viz/state/view.h"

#include "viz/state/numbers.h"

#include <math.h>
#include <string.h>

enum { MAX_ROWS_BY_WAVE = 64 };

static int legend_width(const Analysis *analysis)
{
    enum { SWATCH_AND_GAP = 28, LETTER = 7 };
    int widest = 0;
    for (Colouring colouring = 0; colouring < COLOURING_COUNT; colouring++) {
        int width = 0;
        for (uint32_t category = 0; category < CATEGORY_COUNT; category++)
            if (analysis->cycles_in[colouring][category] > 0)
                width += SWATCH_AND_GAP + LETTER * (int)strlen(category_name(colouring, category));
        widest = MAX(widest, width);
    }
    return widest;
}

static void forget_trace(View *view)
{
    cause_clear(&view->selection.cause);
    view->selection = (Selection){NO_EVENT, NONE, NONE, view->selection.cause, NONE};
    rows_clear(&view->rows);
    code_clear(&view->code);
    details_clear(&view->details);
    g_clear_pointer(&view->analysis, analysis_free);
    g_array_set_size(view->hotspots, 0);
}

static void report_reload(View *view, uint64_t before)
{
    uint64_t after = view_cycles(view);
    if (after == before)
        view_notify(view, false, "Reloaded: %s, as before", counted(after, "cycle").text);
    else
        view_notify(view, false, "Reloaded: %s, %s %s than before", counted(after, "cycle").text,
                    percent(fabs((double)after / (double)before - 1)).text,
                    after < before ? "fewer" : "more");
}

static void scroll_to_costliest(View *view)
{
    int line = scaled(&view->layout, LINE_HEIGHT);
    for (uint32_t i = 0; i < view->analysis->trace->code->len; i++) {
        if (view->analysis->costs[i].stall == view->code.most_stall) {
            scroll_reveal(&view->scrolls[PANE_CODE], view->layout.code,
                          (int)view->code.row_of[i] * line, line);
            return;
        }
    }
}

void view_replace(View *view, Analysis *analysis, bool is_reload)
{
    uint64_t before = is_reload ? view_cycles(view) : 0;
    bool by_wave =
        is_reload ? view->rows.by_wave : analysis->trace->timeline->waves->len <= MAX_ROWS_BY_WAVE;
    forget_trace(view);
    g_clear_pointer(&view->notice, g_free);
    view->analysis = analysis;
    view->shape.legend_width = legend_width(analysis);
    view->rows = rows_new(analysis, by_wave);
    view->code = code_arrange(analysis, view->code.order);
    if (!is_reload)
        memset(view->scrolls, 0, sizeof view->scrolls);
    if (!is_reload || view->span >= (double)before)
        view->span = (double)view_cycles(view);
    view_resize(view, view->shape.width, view->shape.height, view->shape.scale);
    view_select_event(view, NO_EVENT);
    if (is_reload)
        report_reload(view, before);
    else
        scroll_to_costliest(view);
}

View *view_new(Analysis *analysis, int width, int height, double scale)
{
    View *view = g_new0(View, 1);
    view->shape = (WindowShape){.width = width, .height = height, .scale = scale};
    view->query = g_string_new(NULL);
    view->hotspots = g_array_new(FALSE, FALSE, sizeof(Hotspot));
    view->pointer.x = view->pointer.y = -1;
    view_replace(view, analysis, false);
    return view;
}

void view_free(View *view)
{
    if (!view)
        return;
    forget_trace(view);
    g_array_unref(view->hotspots);
    g_string_free(view->query, TRUE);
    g_free(view->notice);
    g_free(view);
}

static void fit_code(View *view)
{
    Scroll *scroll = &view->scrolls[PANE_CODE];
    scroll->content = (int)view->code.rows->len * scaled(&view->layout, LINE_HEIGHT);
    scroll_to(scroll, view->layout.code, scroll->offset);
}

void view_resize(View *view, int width, int height, double scale)
{
    view->shape.width = width;
    view->shape.height = height;
    view->shape.scale = scale;
    view->layout = layout_window(view->shape);
    view_show(view, view->start, view->start + view->span);
    fit_code(view);
}

Rect view_pane(const View *view, Pane pane)
{
    const Rect panes[PANE_COUNT] = {view->layout.timeline, view->layout.code, view->layout.details};
    return panes[pane];
}

void view_notify(View *view, bool is_error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_free(view->notice);
    view->notice = g_utf8_make_valid(text, -1);
    view->notice_is_error = is_error;
}

void view_set_rows(View *view, bool by_wave)
{
    rows_clear(&view->rows);
    view->rows = rows_new(view->analysis, by_wave);
    view->selection.opened_row = NONE;
    view->scrolls[PANE_TIMELINE] = (Scroll){0};
    view_restack(view, 0);
    if (event_exists(view->selection.event)) {
        view_select(view, view->selection.event, view->selection.inst, view->selection.finding);
        view_reveal(view);
    }
}

void view_sort_code(View *view, CodeOrder order)
{
    code_clear(&view->code);
    view->code = code_arrange(view->analysis, order);
    view->scrolls[PANE_CODE].offset = 0;
    fit_code(view);
    int line = scaled(&view->layout, LINE_HEIGHT);
    if (order == ORDER_ADDRESS && view->selection.inst != NONE)
        scroll_reveal(&view->scrolls[PANE_CODE], view->layout.code,
                      (int)view->code.row_of[view->selection.inst] * line, line);
}
