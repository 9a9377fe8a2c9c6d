// The ruler of cycles, and the range that is measured on it.
#include "viz/draw/panes.h"
#include "viz/state/numbers.h"

#include <math.h>

static uint64_t number_step(const Painter *painter)
{
    const View *view = painter->view;
    int widest = text_width(painter, FONT_SMALL, grouped(view_cycles(view)).text);
    return ruler_step((widest + px(painter, 36)) * view->span / MAX(view->layout.tracks.w, 1));
}

// The range that is measured or being dragged out. Zeros if none is in sight.
typedef struct {
    Rect range, label;
    Figure length;
} Measure;

static Measure measure_of(const Painter *painter)
{
    const View *view = painter->view;
    double from = (double)view->measured.from, to = (double)view->measured.to;
    if (pointer_is_dragging(&view->pointer, DRAG_MEASURE)) {
        double cycle = CLAMP(view_cycle_at(view, view->pointer.x), 0, (double)view_cycles(view));
        from = round(MIN(view->pointer.press_cycle, cycle));
        to = round(MAX(view->pointer.press_cycle, cycle));
    }
    if (from >= to || to <= view->start || from >= view->start + view->span)
        return (Measure){0};
    Rect area = view->layout.ruler;
    area.h += view->layout.tracks.h;
    Rect range = cycles_box(view, area, from, to),
         label = rect_intersect(range, view->layout.ruler);
    Figure length = counted((uint64_t)(to - from), "cycle");
    int width = text_width(painter, FONT_CAPTION, length.text) + px(painter, 12);
    if (width > label.w) {
        int x = rect_right(label) + hairline(painter);
        label.x = x + width <= rect_right(area) ? x : label.x - hairline(painter) - width;
        label.w = width;
    }
    return (Measure){range, label, length};
}

void draw_ruler(const Painter *painter)
{
    const View *view = painter->view;
    Rect ruler = view->layout.ruler, whole = {0, ruler.y, view->layout.timeline.w, ruler.h};
    fill_rect(&painter->canvas, whole, BACKGROUND);
    fill_rect(&painter->canvas, cut_bottom(&whole, hairline(painter)), BORDER);
    draw_text(painter, rect_inset(whole, px(painter, 12), 0), FONT_SMALL, FAINT_INK, "Cycle");
    add_hotspot(painter, ruler, (Action){0}, "Drag to measure a range");

    Painter clipped = painter_within(painter, ruler);
    Measure measured = measure_of(painter);
    uint64_t step = number_step(painter), tick = step % 5 == 0 ? step / 5 : 1;
    for (uint64_t cycle = (uint64_t)view->start / step * step;
         (double)cycle <= view->start + view->span; cycle += tick) {
        bool is_numbered = cycle % step == 0;
        Rect mark = {(int)lround(view_x_of(view, (double)cycle)), ruler.y, hairline(painter),
                     ruler.h};
        fill_rect(&clipped.canvas, cut_bottom(&mark, px(painter, is_numbered ? 18 : 4)),
                  mix(BORDER, FAINT_INK, OPAQUE / 4));
        Figure number = grouped(cycle);
        Rect label = {mark.x + px(painter, 5), ruler.y,
                      text_width(painter, FONT_SMALL, number.text), ruler.h};
        if (is_numbered && label.x >= ruler.x && rect_right(label) <= rect_right(ruler) &&
            rect_intersect(label, measured.range).w == 0 &&
            rect_intersect(label, measured.label).w == 0)
            draw_text(&clipped, label, FONT_SMALL, SOFT_INK, number.text);
    }
}

void draw_measure(const Painter *painter)
{
    const View *view = painter->view;
    Measure shown = measure_of(painter);
    if (shown.range.w == 0)
        return;
    Rect area = view->layout.ruler, outside = view->layout.tracks;
    area.h += outside.h;
    Painter clipped = painter_within(painter, area);
    tint_rect(&clipped.canvas, cut_left(&outside, shown.range.x - outside.x), BACKGROUND,
              OPAQUE / 2);
    cut_left(&outside, rect_right(shown.range) - outside.x);
    tint_rect(&clipped.canvas, outside, BACKGROUND, OPAQUE / 2);
    outline_rect(&clipped.canvas, shown.range, hairline(painter), ACCENT);
    fill_rect(&clipped.canvas, rect_intersect(shown.range, view->layout.ruler), SELECTED);
    fill_rect(&clipped.canvas, shown.label, SELECTED);
    draw_centred(&clipped, shown.label, FONT_CAPTION, INK, shown.length.text);
}
