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

void draw_ruler(const Painter *painter)
{
    const View *view = painter->view;
    Rect ruler = view->layout.ruler, whole = {0, ruler.y, view->layout.timeline.w, ruler.h};
    fill_rect(&painter->canvas, whole, BACKGROUND);
    fill_rect(&painter->canvas, cut_bottom(&whole, hairline(painter)), BORDER);
    draw_text(painter, rect_inset(whole, px(painter, 12), 0), FONT_SMALL, FAINT_INK, "Cycle");
    add_hotspot(painter, ruler, (Action){0}, "Drag to measure a range");

    Painter clipped = painter_within(painter, ruler);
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
        if (is_numbered && label.x >= ruler.x && rect_right(label) <= rect_right(ruler))
            draw_text(&clipped, label, FONT_SMALL, SOFT_INK, number.text);
    }
}

void draw_measure(const Painter *painter)
{
    const View *view = painter->view;
    double from = (double)view->measured.from, to = (double)view->measured.to;
    if (pointer_is_dragging(&view->pointer, DRAG_MEASURE)) {
        double cycle = CLAMP(view_cycle_at(view, view->pointer.x), 0, (double)view_cycles(view));
        from = round(MIN(view->pointer.press_cycle, cycle));
        to = round(MAX(view->pointer.press_cycle, cycle));
    }
    if (from >= to || to <= view->start || from >= view->start + view->span)
        return;
    Rect area = view->layout.ruler;
    area.h += view->layout.tracks.h;
    Painter clipped = painter_within(painter, area);
    Rect range = cycles_box(view, area, from, to), outside = view->layout.tracks;
    tint_rect(&clipped.canvas, cut_left(&outside, range.x - outside.x), BACKGROUND, OPAQUE / 2);
    cut_left(&outside, rect_right(range) - outside.x);
    tint_rect(&clipped.canvas, outside, BACKGROUND, OPAQUE / 2);
    outline_rect(&clipped.canvas, range, hairline(painter), ACCENT);

    Rect band = rect_intersect(range, view->layout.ruler);
    fill_rect(&clipped.canvas, band, SELECTED);
    Figure length = counted((uint64_t)(to - from), "cycle");
    int width = text_width(painter, FONT_CAPTION, length.text) + px(painter, 12);
    if (width > band.w) {
        int x = rect_right(band) + hairline(painter);
        band = (Rect){x + width <= rect_right(area) ? x : band.x - hairline(painter) - width,
                      band.y, width, band.h};
        fill_rect(&clipped.canvas, band, SELECTED);
    }
    draw_centred(&clipped, band, FONT_CAPTION, INK, length.text);
}
