#include "viz/state/view.h"

#include <math.h>

// clang-format off
const Binding BINDINGS[] = {
    {.label = "Move"},
    {.label = "Wheel", "Zoom at the pointer"},
    {.label = "Drag", "Pan"},
    {.label = "Shift+Wheel", "Scroll the waves"},
    {"W  S", "Zoom in, out", {'w', 's'}, COMMAND_ZOOM, {1, -1}},
    {"A  D", "Pan left, right", {'a', 'd'}, COMMAND_PAN, {-1, 1}},
    {"PgUp  PgDn", "Scroll by a page", {KEY_PAGE_UP, KEY_PAGE_DOWN}, COMMAND_PAGE, {-1, 1}},
    {"F", "Zoom to the selection", {'f'}, COMMAND_FRAME, {0}},
    {"0  Home", "Show the whole launch", {'0', KEY_HOME}, COMMAND_SHOW_ALL, {0}},
    {.label = "Find the cause"},
    {.label = "Click", "Say why a wave is stalled"},
    {"Enter", "Go to what held it up", {KEY_ENTER}, COMMAND_GO_TO_CAUSE, {0}},
    {"X", "Go to the costliest stall", {'x'}, COMMAND_COSTLIEST, {0}},
    {"N  Shift+N", "Next, previous finding", {'n', 'N'}, COMMAND_STEP_FINDING, {1, -1}},
    {"[  ]", "Previous, next loop trip", {'[', ']'}, COMMAND_STEP_TRIP, {-1, 1}},
    {"←  →", "Previous, next instruction", {KEY_LEFT, KEY_RIGHT}, COMMAND_STEP_INSTRUCTION, {-1, 1}},
    {"↑  ↓", "The wave above, below", {KEY_UP, KEY_DOWN}, COMMAND_STEP_ROW, {-1, 1}},
    {.label = "Shift+Drag", "Measure (or drag on the ruler)"},
    {.label = "Show"},
    {"E", "Expand or collapse a wave", {'e'}, COMMAND_EXPAND, {0}},
    {"C", "Colour by stall or by kind", {'c'}, COMMAND_COLOUR, {-1}},
    {"T", "A row for each wave or slot", {'t'}, COMMAND_SWITCH_ROWS, {0}},
    {"+  -", "Taller, thinner rows", {'+', '-'}, COMMAND_ROW_HEIGHT, {1, -1}},
    {"O", "Order the code by cost", {'o'}, COMMAND_SORT, {-1}},
    {"/", "Search the code", {'/'}, COMMAND_SEARCH, {0}},
    {.label = "Window"},
    {"R  F5", "Reload, or run again", {'r', KEY_F5}, COMMAND_RELOAD, {0}},
    {.label = "Drop a file", "Open it"},
    {"P", "Copy and print this view's flags", {'p'}, COMMAND_SHARE, {0}},
    {"Esc", "Close, or clear the selection", {KEY_ESCAPE}, COMMAND_CANCEL, {0}},
    {"?", "List the keys", {'?'}, COMMAND_HELP, {0}},
    {"Q", "Quit", {'q'}, COMMAND_QUIT, {0}},
    {.label = ""},
};
// clang-format on

Action action_of_key(gunichar key)
{
    for (const Binding *binding = BINDINGS; *binding->label; binding++)
        for (size_t i = 0; i < G_N_ELEMENTS(binding->keys); i++)
            if (key != 0 && binding->keys[i] == key)
                return (Action){binding->command, binding->arguments[i]};
    return g_unichar_isupper(key) && g_unichar_tolower(key) != key
               ? action_of_key(g_unichar_tolower(key))
               : (Action){0};
}

static void go_to_event(View *view, Event event)
{
    view_select_event(view, event);
    view_reveal(view);
}

static void zoom(View *view, int direction)
{
    Rect tracks = view->layout.tracks;
    int x = view->pointer.x, y = view->pointer.y;
    if (!rect_contains(tracks, x, y)) {
        x = tracks.x + tracks.w / 2;
        y = -1;
    }
    view_zoom(view, pow(1.5, direction), x, y);
}

static void step_instruction(View *view, int direction)
{
    Event event = view->selection.event;
    event.issue += (uint32_t)direction;
    if (event_exists(event) &&
        event.issue < trace_wave(view->analysis->trace, event.wave)->issues->len)
        go_to_event(view, event);
}

// To what the next wave that is alive at the same time is doing.
static void step_row(View *view, int direction)
{
    Event from = view->selection.event;
    if (!event_exists(from)) {
        Scroll *scroll = &view->scrolls[PANE_TIMELINE];
        scroll_to(scroll, view->layout.timeline,
                  scroll->offset + direction * scaled(&view->layout, 3 * LINE_HEIGHT));
        return;
    }
    EventTimes times = event_times(view->analysis, from);
    for (uint32_t i = view->rows.row_of_wave[from.wave] + (uint32_t)direction;
         i < view->rows.rows->len; i += (uint32_t)direction) {
        const Row *row = row_at_index(&view->rows, i);
        Event event = event_at(view->analysis, row->track, (times.begin + times.end) / 2);
        if (!row->is_heading && row_shows(row, event)) {
            go_to_event(view, event);
            return;
        }
    }
}

static uint32_t costliest_inst(const Analysis *analysis, bool only_in_loops)
{
    uint32_t best = NONE;
    for (uint32_t i = 0; i < analysis->trace->code->len; i++) {
        const InstCost *cost = &analysis->costs[i];
        if (cost->hits > 0 && (cost->is_in_loop || !only_in_loops) &&
            (best == NONE || cost->stall > analysis->costs[best].stall))
            best = i;
    }
    return best;
}

// The picture moves by one trip, so that trips can be compared by eye.
static void step_trip(View *view, int direction)
{
    const Analysis *analysis = view->analysis;
    Event from = view->selection.event;
    if (!event_exists(from)) {
        uint32_t inst = costliest_inst(analysis, true);
        if (inst == NONE)
            view_notify(view, false, "The recorded waves run no loop");
        else
            view_go_to_inst(view, inst, NONE);
        return;
    }
    Event to = event_repeat(analysis, from, direction);
    if (!event_exists(to)) {
        view_notify(view, false, "This wave does not execute the instruction %s",
                    direction > 0 ? "again" : "earlier");
        return;
    }
    double start = view->start + (double)event_times(analysis, to).begin -
                   (double)event_times(analysis, from).begin;
    view_select(view, to, view->selection.inst, view->selection.finding);
    view_show(view, start, start + view->span);
    view_reveal(view);
}

static void go_to_finding(View *view, uint32_t index)
{
    view_go_to_inst(view, trace_finding(view->analysis->trace, index)->inst, index);
}

static void step_finding(View *view, int direction)
{
    uint32_t count = view->analysis->trace->findings->len, current = view->selection.finding;
    if (count == 0)
        view_notify(view, false, "This run has no hazards and no over-waits");
    else if (current == NONE)
        go_to_finding(view, direction > 0 ? 0 : count - 1);
    else
        go_to_finding(view, (current + count + (uint32_t)direction) % count);
}

static void expand(View *view)
{
    Event event = view->selection.event;
    uint32_t index = event_exists(event) ? view->rows.row_of_wave[event.wave]
                                         : view_row_at(view, view->pointer.x, view->pointer.y);
    if (index == NONE)
        view_notify(view, false, "Select a wave or point at one first");
    else
        view_perform(view, (Action){COMMAND_EXPAND_ROW, index});
}

static void expand_row(View *view, uint32_t index)
{
    const Row *row = row_at_index(&view->rows, index);
    rows_expand(&view->rows, index, !row->is_expanded);
    if (view->selection.opened_row == index)
        view->selection.opened_row = NONE;
    view_restack(view, view_row_y(view, row));
}

static void change_row_height(View *view, int direction)
{
    int points = (int)lround(view->rows.wave_height / view->layout.scale);
    view->row_points = CLAMP(points + direction * MAX(points / 4, 1), 3, 48);
    view_restack(view, 0);
}

static void cancel(View *view)
{
    if (view->shows_help)
        view->shows_help = false;
    else if (view->query->len > 0)
        g_string_truncate(view->query, 0);
    else if (view->measured.from < view->measured.to)
        view_measure(view, 0, 0);
    else
        view_select_event(view, NO_EVENT);
}

static void move(View *view, Command command, int direction)
{
    Scroll *scroll = &view->scrolls[PANE_TIMELINE];
    double shift = direction * view->span / 8;
    if (command == COMMAND_PAN)
        view_show(view, view->start + shift, view->start + shift + view->span);
    else
        scroll_to(scroll, view->layout.timeline,
                  scroll->offset + direction * 0.9 * view->layout.timeline.h);
}

static void switch_rows(View *view)
{
    view_set_rows(view, !view->rows.by_wave);
    view_notify(view, false, "A row for each %s", view->rows.by_wave ? "wave" : "wave slot");
}

static void sort_code(View *view, int order)
{
    if (order < 0)
        order = view->code.order == ORDER_COST ? ORDER_ADDRESS : ORDER_COST;
    view_sort_code(view, (CodeOrder)order);
}

Command view_perform(View *view, Action action)
{
    int argument = (int)action.argument;
    switch (action.command) {
    case COMMAND_ZOOM:
        zoom(view, argument);
        break;
    case COMMAND_PAN:
    case COMMAND_PAGE:
        move(view, action.command, argument);
        break;
    case COMMAND_SHOW_ALL:
        view_show(view, 0, (double)view_cycles(view));
        break;
    case COMMAND_FRAME:
        view_frame(view);
        break;
    case COMMAND_STEP_INSTRUCTION:
        step_instruction(view, argument);
        break;
    case COMMAND_STEP_ROW:
        step_row(view, argument);
        break;
    case COMMAND_STEP_TRIP:
        step_trip(view, argument);
        break;
    case COMMAND_STEP_FINDING:
        step_finding(view, argument);
        break;
    case COMMAND_GO_TO_CAUSE:
        if (event_exists(view->selection.cause.culprit))
            go_to_event(view, view->selection.cause.culprit);
        break;
    case COMMAND_COSTLIEST:
        view_go_to_inst(view, costliest_inst(view->analysis, false), NONE);
        break;
    case COMMAND_SELECT_EVENT:
        go_to_event(view, (Event){(uint32_t)(action.argument >> 32), (uint32_t)action.argument});
        break;
    case COMMAND_SELECT_INST:
        view_go_to_inst(view, (uint32_t)argument, NONE);
        break;
    case COMMAND_SELECT_FINDING:
        go_to_finding(view, (uint32_t)argument);
        break;
    case COMMAND_EXPAND:
        expand(view);
        break;
    case COMMAND_EXPAND_ROW:
        expand_row(view, (uint32_t)argument);
        break;
    case COMMAND_ROW_HEIGHT:
        change_row_height(view, argument);
        break;
    case COMMAND_SWITCH_ROWS:
        switch_rows(view);
        break;
    case COMMAND_COLOUR:
        view->colouring = argument < 0 ? !view->colouring : (Colouring)argument;
        break;
    case COMMAND_SORT:
        sort_code(view, argument);
        break;
    case COMMAND_SEARCH:
        view->is_searching = true;
        g_string_truncate(view->query, 0);
        break;
    case COMMAND_HELP:
        view->shows_help = !view->shows_help;
        break;
    case COMMAND_CANCEL:
        cancel(view);
        break;
    default:
        return action.command;
    }
    return COMMAND_NONE;
}
