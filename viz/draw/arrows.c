// The selection in the timeline, with arrows to what it waited for.
#include "viz/draw/panes.h"
#include "viz/state/numbers.h"

#include <math.h>

enum { CURVE_STEPS = 32, DRAWN_OPERATIONS = 64 };

static const Row *row_of(const View *view, Event event)
{
    return row_at_index(&view->rows, view->rows.row_of_wave[event.wave]);
}

static Rect event_box(const View *view, Event event)
{
    EventTimes times = event_times(view->analysis, event);
    return cycles_box(view, wave_strip(view, row_of(view, event)), (double)times.begin,
                      (double)times.end);
}

// Empty unless it is a memory operation in an expanded row.
static Rect operation_box(const View *view, Event event)
{
    const Row *row = row_of(view, event);
    uint32_t lane =
        row->is_expanded ? lane_of(view->rows.flights[row->track], view->analysis, event) : NONE;
    if (lane == NONE)
        return (Rect){0};
    return cycles_box(view, lane_strip(view, row, lane),
                      (double)event_times(view->analysis, event).issued,
                      (double)completion_of(view->analysis, event));
}

static void draw_frame_around(const Painter *painter, Rect box, Colour colour)
{
    int width = px(painter, 1.5);
    outline_rect(&painter->canvas, box, width + hairline(painter), DARK_INK);
    outline_rect(&painter->canvas, box, width, colour);
}

static Point on_curve(Point from, Point bend, Point to, double t)
{
    double a = (1 - t) * (1 - t), b = 2 * t * (1 - t), c = t * t;
    return (Point){a * from.x + b * bend.x + c * to.x, a * from.y + b * bend.y + c * to.y};
}

// A dark edge keeps it clear of the colours that it crosses.
static void draw_arrow(const Painter *painter, Point from, Point bend, Point to, Colour colour)
{
    double scale = painter->view->layout.scale, width = (colour == CULPRIT ? 2 : 1.2) * scale;
    for (int is_edge = 1; is_edge >= 0; is_edge--) {
        Point last = from;
        for (int step = 1; step < CURVE_STEPS; step++) {
            Point next = on_curve(from, bend, to, (double)step / CURVE_STEPS);
            if (step > CURVE_STEPS / 2 && hypot(to.x - next.x, to.y - next.y) < 4 * scale)
                break;
            stroke_line(&painter->canvas, last, next, width + is_edge * 2 * scale,
                        is_edge ? DARK_INK : colour);
            last = next;
        }
        if (!is_edge)
            draw_arrowhead(painter, to, last, colour == CULPRIT ? 9 : 7, colour);
    }
}

static Point centre_of(Rect box)
{
    return (Point){box.x + box.w / 2.0, box.y + box.h / 2.0};
}

// To the right of the box; where there is no room, to its left, or else below it.
static void draw_callout(const Painter *painter, Rect box, const char *text)
{
    Rect tracks = painter->view->layout.tracks;
    if (rect_intersect(box, tracks).w == 0)
        return;
    int gap = px(painter, 8), height = px(painter, 18);
    int width = text_width(painter, FONT_CAPTION, text) + 2 * gap;
    Rect callout = {rect_right(box) + gap, box.y + (box.h - height) / 2, width, height};
    if (rect_right(callout) > rect_right(tracks))
        callout.x = box.x - gap - width;
    if (callout.x < tracks.x) {
        callout.x = MAX(MIN(rect_right(box), rect_right(tracks)) - width, tracks.x);
        callout.y = rect_bottom(box) + gap / 2;
    }
    fill_rounded(&painter->canvas, rect_inset(callout, -1, -1), px(painter, 5), DARK_INK);
    fill_rounded(&painter->canvas, callout, px(painter, 4), CULPRIT);
    draw_centred(painter, callout, FONT_CAPTION, DARK_INK, text);
}

static void call_out_operation(const Painter *painter, Rect box, const Issue *issue)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (issue->served_by != SERVED_NOWHERE)
        g_string_append_printf(text, "%s, ", served_by_name(issue->served_by));
    g_string_append(text, counted(issue->latency, "cycle").text);
    if (issue->conflict_cycles > 0)
        g_string_append_printf(text, ", %u in bank conflicts", issue->conflict_cycles);
    draw_callout(painter, box, text->str);
}

// From the wait down to where the operation ends. False if its row does not show it.
static bool point_at_operation(const Painter *painter, Rect wait, Event operation, Colour colour)
{
    Rect box = operation_box(painter->view, operation);
    if (box.h == 0)
        return false;
    Point to = {rect_right(box) - MIN(px(painter, 6), box.w / 2), box.y};
    Point from = {MIN(centre_of(wait).x, to.x), rect_bottom(wait)};
    from.x = MAX(from.x, to.x - px(painter, 60));
    if (colour == CULPRIT)
        draw_frame_around(painter, box, CULPRIT);
    draw_arrow(painter, from, (Point){to.x, from.y + (to.y - from.y) / 8}, to, colour);
    if (colour == CULPRIT)
        call_out_operation(painter, box, event_issue(painter->view->analysis, operation));
    return true;
}

static void point_at_event(const Painter *painter, Rect selected, Event event)
{
    const View *view = painter->view;
    Rect box = event_box(view, event);
    Point from = centre_of(selected), to = centre_of(box);
    Point bend = {to.x, from.y};
    if (box.y == selected.y) {
        from.y = to.y = rect_bottom(box);
        bend = (Point){(from.x + to.x) / 2, to.y + px(painter, 28)};
    } else {
        to.y = box.y > selected.y ? box.y : rect_bottom(box);
    }
    draw_frame_around(painter, box, CULPRIT);
    draw_arrow(painter, from, bend, to, CULPRIT);
    if (event_issue(view->analysis, view->selection.event)->stall_state == STATE_BARRIER)
        draw_callout(painter, box, "last to arrive");
}

// A line from an instruction down to the start of its operation.
static void tie_to_operation(const Painter *painter, Event event, Colour colour)
{
    Rect box = operation_box(painter->view, event), instruction = event_box(painter->view, event);
    if (box.h > 0)
        fill_rect(&painter->canvas,
                  (Rect){box.x, rect_bottom(instruction), hairline(painter),
                         box.y - rect_bottom(instruction)},
                  colour);
}

void draw_arrows(const Painter *painter)
{
    const View *view = painter->view;
    Event event = view->selection.event;
    if (!event_exists(event))
        return;
    const Cause *cause = &view->selection.cause;
    Painter clipped = painter_within(painter, rect_inset(view->layout.tracks, -px(painter, 2), 0));
    Rect selected = event_box(view, event), own = operation_box(view, event);
    for (guint i = 0; i < MIN(cause->waited->len, DRAWN_OPERATIONS); i++) {
        Event operation = g_array_index(cause->waited, Event, i);
        if (!events_equal(operation, cause->culprit))
            point_at_operation(&clipped, selected, operation, INK);
    }
    draw_frame_around(&clipped, selected, HIGHLIGHT);
    if (own.h > 0) {
        tie_to_operation(&clipped, event, HIGHLIGHT);
        draw_frame_around(&clipped, own, HIGHLIGHT);
        if (!event_exists(cause->culprit))
            call_out_operation(&clipped, own, event_issue(view->analysis, event));
    }
    if (!event_exists(cause->culprit) || events_equal(cause->culprit, event))
        return;
    tie_to_operation(&clipped, cause->culprit, CULPRIT);
    if (!point_at_operation(&clipped, selected, cause->culprit, CULPRIT))
        point_at_event(&clipped, selected, cause->culprit);
}
