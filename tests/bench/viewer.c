// How long a trace of 10 million instructions takes to open, and to draw at each zoom level.
// Times are CPU times; a frame's is the median of several.
#include "tests/support/traces.h"
#include "viz/draw/frame.h"
#include "viz/state/numbers.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { CUS = 4, WAVES = 1600, TRIPS = 781, WIDTH = 1920, HEIGHT = 1080, FRAMES = 9 };

static double cpu_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void require(bool succeeded, GError *const *error)
{
    if (!succeeded) {
        fprintf(stderr, "%s\n", (*error)->message);
        exit(1);
    }
}

static void write_trace(const char *path)
{
    GError *error = NULL;
    g_autoptr(Trace) trace = random_trace(1, CUS, WAVES, TRIPS);
    double start = cpu_milliseconds();
    require(trace_save(trace, path, &error), &error);
    GStatBuf status;
    g_stat(path, &status);
    printf("write: %.0f ms, %.1f MB\n", cpu_milliseconds() - start, (double)status.st_size / 1e6);
}

static View *open_trace(const char *path, Frame *frame)
{
    GError *error = NULL;
    double start = cpu_milliseconds();
    Trace *trace = trace_read(path, &error);
    require(trace != NULL, &error);
    View *view = view_new(analysis_new(trace), WIDTH, HEIGHT, 1);
    require(frame_draw(frame, view, &error), &error);
    printf("open %s instructions, up to the first frame: %.0f ms\n",
           grouped(view->analysis->event_count).text, cpu_milliseconds() - start);
    return view;
}

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

// Each frame is of another place, so that none finds the last one's data in the cache.
static double frame_time(View *view, Frame *frame, double span)
{
    double times[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        double from = ((double)view_cycles(view) - span) * (i + 1) / (FRAMES + 1);
        double start = cpu_milliseconds();
        view_show(view, from, from + span);
        frame_draw(frame, view, NULL);
        times[i] = cpu_milliseconds() - start;
    }
    qsort(times, FRAMES, sizeof *times, ascending);
    return times[FRAMES / 2];
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fprintf(stderr, "usage: %s TRACE-TO-WRITE\n", argv[0]);
        return 2;
    }
    write_trace(argv[1]);
    g_auto(Frame) frame = {0};
    g_autoptr(View) view = open_trace(argv[1], &frame);
    printf("draw at %dx%d:\n%16s %8s %18s\n", WIDTH, HEIGHT, "cycles shown", "ms",
           "a wait selected");
    double slowest = 0;
    for (uint64_t span = view_cycles(view); span >= 8; span /= 2) {
        view_select_event(view, NO_EVENT);
        double plain = frame_time(view, &frame, (double)span);
        view_select_event(view, (Event){0, AT_WAIT});
        double selected = frame_time(view, &frame, (double)span);
        printf("%16s %8.1f %18.1f\n", grouped(span).text, plain, selected);
        slowest = MAX(slowest, MAX(plain, selected));
    }
    printf("slowest zoom level: %.1f ms\n", slowest);
    return 0;
}
