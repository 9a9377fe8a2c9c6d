// The bar above the timeline, and the legend below it.
#include "viz/draw/panes.h"
#include "viz/state/numbers.h"

#include <string.h>

enum { PADDING = 10, MARK_WIDTH = 16 };

// Takes its place off the right of the bar, and returns what lies left of its text.
static Rect draw_button(const Painter *painter, Rect *bar, const char *text, int indent, bool is_on,
                        Hotspot hotspot)
{
    int padding = px(painter, PADDING);
    Rect box = cut_right(bar, text_width(painter, FONT_TEXT, text) + indent + 2 * padding);
    bool is_hovered = add_hotspot(painter, box, hotspot.action, hotspot.tip);
    fill_rounded(&painter->canvas, box, px(painter, 5),
                 is_on        ? SELECTED
                 : is_hovered ? BORDER
                              : RAISED);
    Rect inside = rect_inset(box, padding, 0), icon = cut_left(&inside, indent);
    draw_text(painter, inside, FONT_TEXT, is_on || is_hovered ? INK : SOFT_INK, text);
    return icon;
}

static void draw_findings_button(const Painter *painter, Rect *bar)
{
    const Trace *trace = painter->view->analysis->trace;
    if (trace->findings->len == 0)
        return;
    uint32_t over_waits = 0;
    for (uint32_t i = 0; i < trace->findings->len; i++)
        over_waits += strcmp(trace_finding(trace, i)->rule, rule_name(RULE_OVER_WAIT)) == 0;
    Figure text =
        counted(trace->findings->len, over_waits == trace->findings->len ? "over-wait" : "finding");
    Rect icon = draw_button(painter, bar, text.text, px(painter, MARK_WIDTH), false,
                            (Hotspot){.action = {COMMAND_STEP_FINDING, 1},
                                      .tip = "Go to the next hazard or over-wait (N)"});
    cut_right(&icon, px(painter, 5));
    draw_mark(painter, icon, trace_finding(trace, 0)->severity);
    cut_right(bar, px(painter, PADDING));
}

static void draw_buttons(const Painter *painter, Rect *bar)
{
    const View *view = painter->view;
    draw_button(painter, bar, "? Keys", 0, view->shows_help,
                (Hotspot){.action = {COMMAND_HELP, 0}});
    cut_right(bar, px(painter, PADDING));
    draw_button(painter, bar, "Kinds", 0, view->colouring == COLOUR_BY_KIND,
                (Hotspot){.action = {COMMAND_COLOUR, COLOUR_BY_KIND},
                          .tip = "Colour by the kind of instruction (C)"});
    cut_right(bar, px(painter, 2));
    draw_button(painter, bar, "Stalls", 0, view->colouring == COLOUR_BY_STALL,
                (Hotspot){.action = {COMMAND_COLOUR, COLOUR_BY_STALL},
                          .tip = "Colour by the reason for each stall (C)"});
    cut_right(bar, px(painter, PADDING));
    draw_findings_button(painter, bar);
}

void draw_title(const Painter *painter)
{
    const Trace *trace = painter->view->analysis->trace;
    const Timeline *timeline = trace->timeline;
    Rect bar = painter->view->layout.title;
    fill_rect(&painter->canvas, bar, PANEL);
    fill_rect(&painter->canvas, cut_bottom(&bar, hairline(painter)), BORDER);
    bar = rect_inset(bar, px(painter, 12), px(painter, 7));
    draw_buttons(painter, &bar);

    g_autofree char *facts =
        g_strdup_printf("%s  ·  %s  ·  %s on %s  ·  %s", counted(timeline->cycles, "cycle").text,
                        duration(timeline->cycles, timeline->clock_mhz).text, trace->target,
                        timeline->device, trace->file);
    Rect name = bar;
    name.w = MAX(bar.w - text_width(painter, FONT_TEXT, facts) - px(painter, 20), bar.w / 2);
    cut_left(&bar, draw_text(painter, name, FONT_TITLE, INK, trace->kernel) + px(painter, 16));
    draw_text(painter, bar, FONT_TEXT, SOFT_INK, facts);
}

void draw_legend(const Painter *painter)
{
    const View *view = painter->view;
    Rect area = view->layout.legend;
    Painter clipped = painter_within(painter, area);
    fill_rect(&clipped.canvas, area, BACKGROUND);
    area = rect_inset(area, px(painter, 10), px(painter, 4));
    Rect line = cut_top(&area, px(painter, LINE_HEIGHT));
    for (uint32_t category = 0; category < CATEGORY_COUNT; category++) {
        if (view->analysis->cycles_in[view->colouring][category] == 0)
            continue;
        const char *name = category_name(view->colouring, category);
        int width = px(painter, MARK_WIDTH) + text_width(painter, FONT_SMALL, name);
        if (width > line.w)
            line = cut_top(&area, line.h);
        Rect entry = cut_left(&line, width + px(painter, PADDING));
        if (view->colouring == COLOUR_BY_STALL)
            add_hotspot(&clipped, entry, (Action){0}, wave_state_meaning(category));
        draw_swatch(&clipped, cut_left(&entry, px(painter, MARK_WIDTH)),
                    CATEGORY_COLOURS[view->colouring][category]);
        draw_text(&clipped, entry, FONT_SMALL, SOFT_INK, name);
    }
}
