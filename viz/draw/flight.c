// What an expanded row adds: its memory operations in flight, and its counters.
#include "viz/draw/panes.h"

Rect lane_strip(const View *view, const Row *row, uint32_t lane)
{
    RowShape shape = row_shape(&view->rows, &view->layout, row);
    return (Rect){view->layout.tracks.x,
                  view_row_y(view, row) + shape.lanes_top + (int)lane * shape.lane_height,
                  view->layout.tracks.w, shape.lane_height - 1};
}

// While a selection has operations of its own, the others step back.
static bool is_bystander(const Selection *selection, Event bar)
{
    if (!event_exists(selection->event) || events_equal(bar, selection->event) ||
        events_equal(bar, selection->cause.culprit))
        return false;
    for (guint i = 0; i < selection->cause.waited->len; i++)
        if (events_equal(bar, g_array_index(selection->cause.waited, Event, i)))
            return false;
    return selection->cause.waited->len > 0 && bar.wave == selection->event.wave;
}

// The cycles lost to bank conflicts are red, with a hatched edge, at its end.
static void draw_operation(const Painter *painter, Rect strip, const FlightBar *bar)
{
    const View *view = painter->view;
    const Issue *issue = event_issue(view->analysis, bar->event);
    const TraceInst *inst = event_inst(view->analysis, bar->event);
    bool is_faint = is_bystander(&view->selection, bar->event);
    uint32_t opacity = is_faint ? OPAQUE * 3 / 8 : OPAQUE;
    Colour colour = mix(PANEL, CATEGORY_COLOURS[COLOUR_BY_KIND][inst->kind], opacity);
    double end = (double)bar->end;
    Rect box = cycles_box(view, strip, (double)bar->start, end);
    if (box.w > 3)
        cut_right(&box, 1);
    fill_rect(&painter->canvas, box, colour);
    if (issue->conflict_cycles > 0) {
        Rect lost = rect_intersect(cycles_box(view, strip, end - issue->conflict_cycles, end), box);
        fill_rect(&painter->canvas, lost, mix(colour, CONFLICT, opacity * 5 / 8));
        hatch_rect(&painter->canvas, cut_bottom(&lost, px(painter, 3)), DARK_INK, px(painter, 6));
    }
    if (box.w < px(painter, 40) || box.h < px(painter, 11))
        return;
    cut_left(&box, strip.x - box.x);
    cut_right(&box, rect_right(box) - rect_right(strip));
    box = rect_inset(box, px(painter, 4), 0);
    box.y -= hairline(painter); // leaves room for underscores
    if (!is_faint && view->selection.cause.waited != NULL && view->selection.cause.waited->len > 0)
        cut_right(&box, px(painter, 12)); // for the arrows
    Colour ink = is_faint ? SOFT_INK : ink_on(colour);
    const char *level = served_by_name(issue->served_by);
    int width = text_width(painter, FONT_SMALL, level) + px(painter, 8);
    if (issue->served_by > SERVED_LDS && box.w > width + px(painter, 110))
        draw_right(painter, cut_right(&box, width), FONT_SMALL, ink, level);
    draw_text(painter, box, FONT_SMALL_CODE, ink, inst->text);
}

// Of the operations that share a pixel, only the first is drawn.
static void draw_lane(const Painter *painter, const Row *row, uint32_t lane)
{
    const View *view = painter->view;
    const GArray *bars = view->rows.flights[row->track]->lanes->pdata[lane];
    Rect strip = lane_strip(view, row, lane);
    double per_pixel = view->span / strip.w;
    for (double cycle = view->start; cycle < view->start + view->span;) {
        const FlightBar *bar = bar_after(bars, cycle);
        if (!bar)
            return;
        if (row_shows(row, bar->event))
            draw_operation(painter, strip, bar);
        cycle = MAX((double)bar->end, cycle + per_pixel);
    }
}

static void draw_plot(const Painter *painter, const Row *row, const CounterPlot *plot, Rect strip)
{
    const View *view = painter->view;
    int line = hairline(painter), base = rect_bottom(strip) - line, previous = base;
    Rect alive = strip;
    if (row->wave != NONE)
        alive = cycles_box(view, strip, (double)trace_wave(view->analysis->trace, row->wave)->start,
                           (double)view->analysis->waves[row->wave].end);
    alive = rect_intersect(alive, strip);
    for (int x = alive.x; x < rect_right(alive); x++) {
        int value = counter_peak(plot, view_cycle_at(view, x), view_cycle_at(view, x + 1));
        int y = base - value * (strip.h - line) / plot->peak;
        fill_rect(&painter->canvas, (Rect){x, y, 1, base - y}, mix(PANEL, ACCENT, OPAQUE / 4));
        int top = MIN(y, previous), bottom = MAX(y, previous) + line;
        fill_rect(&painter->canvas, (Rect){x, top, top + line < bottom ? line : 1, bottom - top},
                  value > 0 || y != previous ? ACCENT : BORDER);
        previous = y;
    }
}

static void draw_plots(const Painter *painter, const Row *row, RowShape shape)
{
    const View *view = painter->view;
    Rect tracks = view->layout.tracks;
    Rect strip = {tracks.x, view_row_y(view, row) + shape.plots_top + px(painter, 5), tracks.w,
                  shape.plot_height - px(painter, 5)};
    for (int counter = 0; counter < COUNTER_COUNT; counter++) {
        const CounterPlot *plot = &view->rows.flights[row->track]->counters[counter];
        if (plot->peak == 0)
            continue;
        g_autofree char *name =
            g_strdup_printf("%s 0–%u", view->analysis->trace->counter_names[counter], plot->peak);
        draw_right(painter, (Rect){0, strip.y, tracks.x - px(painter, 8), strip.h}, FONT_SMALL,
                   FAINT_INK, name);
        draw_plot(painter, row, plot, strip);
        strip.y += shape.plot_height;
    }
}

void draw_operations(const Painter *painter, const Row *row)
{
    const View *view = painter->view;
    RowShape shape = row_shape(&view->rows, &view->layout, row);
    Rect tracks = view->layout.tracks;
    int top = view_row_y(view, row);
    fill_rect(&painter->canvas,
              (Rect){0, top + shape.wave_top, rect_right(tracks),
                     shape.height - shape.wave_top - px(painter, 2)},
              PANEL);
    Rect label = {0, top + shape.lanes_top, tracks.x - px(painter, 8), px(painter, 14)};
    draw_right(painter, label, FONT_SMALL, FAINT_INK,
               shape.lane_count > 0 ? "in flight" : "nothing in flight");
    Painter clipped = painter_within(painter, tracks);
    for (int lane = 0; lane < shape.lane_count; lane++)
        draw_lane(&clipped, row, (uint32_t)lane);
    draw_plots(painter, row, shape);
}
