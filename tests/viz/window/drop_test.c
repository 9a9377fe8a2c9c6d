// xdotool cannot drop a file, so this gives SDL's event to a window on SDL's dummy display.
#include "tests/support/traces.h"
#include "viz/window/window.h"

#include <SDL.h>
#include <criterion/criterion.h>

// Puts a request to quit behind the event with which a load ends.
static int quit_after_loading(G_GNUC_UNUSED void *data, SDL_Event *event)
{
    if (event->type != SDL_USEREVENT)
        return 1;
    SDL_Event events[] = {*event, {.type = SDL_QUIT}};
    SDL_PeepEvents(events, G_N_ELEMENTS(events), SDL_ADDEVENT, 0, 0);
    return 0;
}

static View *view_after_dropping(const char *path)
{
    cr_assert_not_null(freopen("/dev/null", "w", stdout)); // a run prints its report
    g_setenv("SDL_VIDEODRIVER", "dummy", TRUE);
    g_autoptr(Window) window = window_new((WindowShape){900, 600, .scale = 1}, NULL);
    cr_assert_not_null(window);
    View *view = view_new(analysis_new(small_trace()), 900, 600, 1);
    SDL_SetEventFilter(quit_after_loading, NULL);
    SDL_PushEvent(&(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path)}});
    cr_assert(window_run(window, view, &(Source){g_getenv("WAVESIM"), .path = "sum.wtrace"}, NULL));
    return view;
}

Test(viz_drop, opens_a_trace_or_runs_a_launch_file, .timeout = 60)
{
    g_autoptr(View) trace = view_after_dropping("traces/pipeline.wtrace");
    cr_expect_str_eq(trace->analysis->trace->kernel, "pipeline");
    g_autoptr(View) launch = view_after_dropping("kernels/transpose/gfx900.json");
    cr_expect_str_eq(launch->analysis->trace->kernel, "transpose");
}

Test(viz_drop, keeps_the_old_trace_after_a_failure, .timeout = 60)
{
    g_autoptr(View) view = view_after_dropping("LICENSE");
    cr_expect_str_eq(view->analysis->trace->kernel, "sum");
    cr_expect(view->notice_is_error && strstr(view->notice, "LICENSE"), "%s", view->notice);
}
