#include "viz/window/window.h"

#include "sim/model/error.h"
#include "sim/model/signal_stack.h"
#include "viz/draw/frame.h"
#include "viz/state/flags.h"
#include "viz/window/events.h"

#include <math.h>
#include <stdio.h>

struct Window {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    SDL_Cursor *cursors[SDL_NUM_SYSTEM_CURSORS];
    double chosen_scale; // or 0
    Frame frame;
    View *view;
    Source source;
    char *dropped; // the source's path, once that is not the first
    bool is_loading;
};

// A trace is opened on a thread of its own, and comes back in an SDL_USEREVENT.
typedef struct {
    Source source;
    char *dropped; // NULL for a reload
    Analysis *analysis;
    GError *error;
} Load;

static bool start_video(GError **error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    // Left to itself, SDL would open a window that nobody can see.
    SDL_SetHint(SDL_HINT_VIDEODRIVER, g_getenv("WAYLAND_DISPLAY") ? "wayland,x11" : "x11");
    if (SDL_Init(SDL_INIT_VIDEO) == 0)
        return true;
    return bad_input(error, "there is no display to open a window on; --screenshot OUT.png draws "
                            "the timeline without one");
}

// X11 gives no scale, only a resolution.
static double scale_of_display(int display)
{
    enum { USUAL_DPI = 96 };
    float dpi;
    if (g_strcmp0(SDL_GetCurrentVideoDriver(), "x11") != 0 ||
        SDL_GetDisplayDPI(display, NULL, &dpi, NULL) != 0)
        return 1;
    return CLAMP(floor(4 * dpi / USUAL_DPI + 0.1) / 4, 1, 4);
}

static double density_of(const Window *window)
{
    int units, pixels;
    SDL_GetWindowSize(window->handle, &units, NULL);
    SDL_GetRendererOutputSize(window->renderer, &pixels, NULL);
    return (double)pixels / units;
}

WindowShape window_shape(const Window *window)
{
    WindowShape shape = {.scale = window->chosen_scale};
    SDL_GetRendererOutputSize(window->renderer, &shape.width, &shape.height);
    if (shape.scale == 0)
        shape.scale =
            density_of(window) * scale_of_display(SDL_GetWindowDisplayIndex(window->handle));
    return shape;
}

Window *window_new(WindowShape shape, GError **error)
{
    if (!start_video(error))
        return NULL;
    g_autoptr(Window) window = g_new0(Window, 1);
    window->chosen_scale = shape.scale;
    double scale = shape.scale != 0 ? shape.scale : scale_of_display(0);
    SDL_Rect screen = {.w = G_MAXINT, .h = G_MAXINT};
    SDL_GetDisplayUsableBounds(0, &screen);
    window->handle = SDL_CreateWindow(
        "wavesim", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
        MIN((int)(shape.width * scale), screen.w), MIN((int)(shape.height * scale), screen.h),
        SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window->handle || !(window->renderer = SDL_CreateRenderer(window->handle, -1, 0))) {
        bad_input(error, "cannot open a window: %s", SDL_GetError());
        return NULL;
    }
    SDL_SetWindowMinimumSize(window->handle, (int)(MIN_WINDOW_WIDTH * scale),
                             (int)(MIN_WINDOW_HEIGHT * scale));
    for (int i = 0; i < SDL_NUM_SYSTEM_CURSORS; i++)
        window->cursors[i] = SDL_CreateSystemCursor((SDL_SystemCursor)i);
    return g_steal_pointer(&window);
}

void window_free(Window *window)
{
    if (!window)
        return;
    frame_clear(&window->frame);
    g_clear_pointer(&window->renderer, SDL_DestroyRenderer);
    g_clear_pointer(&window->handle, SDL_DestroyWindow);
    g_free(window->dropped);
    g_free(window);
    SDL_Quit();
}

static bool present(Window *window, GError **error)
{
    const Canvas *canvas = &window->frame.canvas;
    Rect before = canvas->clip;
    if (!frame_draw(&window->frame, window->view, error))
        return false;
    if (before.w != canvas->width || before.h != canvas->height) {
        g_clear_pointer(&window->texture, SDL_DestroyTexture);
        window->texture =
            SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                              canvas->width, canvas->height);
    }
    SDL_UpdateTexture(window->texture, NULL, canvas->pixels, canvas->width * (int)sizeof(Colour));
    SDL_RenderCopy(window->renderer, window->texture, NULL, NULL);
    SDL_RenderPresent(window->renderer);
    SDL_SetCursor(window->cursors[cursor_for(window->view)]);
    return true;
}

static void set_title(const Window *window)
{
    g_autofree char *file = g_filename_display_basename(window->source.path);
    g_autofree char *title = g_strdup_printf("%s - wavesim", file);
    SDL_SetWindowTitle(window->handle, title);
}

static void *load_in_background(void *data)
{
    signal_stack_provide();
    Load *load = data;
    int status;
    load->analysis = source_open(&load->source, &status, &load->error);
    SDL_PushEvent(&(SDL_Event){.user = {.type = SDL_USEREVENT, .data1 = load}});
    return NULL;
}

// With no path, the source is opened again.
static void start_loading(Window *window, const char *path)
{
    if (window->is_loading) {
        view_notify(window->view, false, "Still opening the last file");
        return;
    }
    if (!path && g_str_equal(window->source.path, "-")) {
        view_notify(window->view, true, "Standard input cannot be read again");
        return;
    }
    Load *load = g_new0(Load, 1);
    load->dropped = g_strdup(path);
    load->source = (Source){window->source.wavesim, g_strdup(path ? path : window->source.path),
                            path ? NULL : g_strdupv(window->source.run_flags), true, NULL};
    view_notify(window->view, false, "Opening %s…", load->source.path);
    window->is_loading = true;
    g_thread_unref(g_thread_new("load", load_in_background, load));
}

// After a failure the old trace stays.
static void finish_loading(Window *window, Load *load)
{
    window->is_loading = false;
    if (load->analysis)
        view_replace(window->view, load->analysis, !load->dropped);
    else
        view_notify(window->view, true, "%s", load->error->message);
    if (load->analysis && load->dropped) {
        g_free(window->dropped);
        window->source.path = window->dropped = g_steal_pointer(&load->dropped);
        window->source.run_flags = NULL;
        set_title(window);
    }
    g_clear_error(&load->error);
    g_strfreev(load->source.run_flags);
    g_free((char *)load->source.path);
    g_free(load->dropped);
    g_free(load);
}

static void share(const Window *window)
{
    g_autofree char *flags = view_as_flags(window->view);
    SDL_SetClipboardText(flags);
    puts(flags);
    (void)fflush(stdout);
    view_notify(window->view, false, "Copied: %s", flags);
}

static void follow_size(const Window *window)
{
    WindowShape now = window_shape(window), was = window->view->shape;
    if (now.width != was.width || now.height != was.height || now.scale != was.scale)
        view_resize(window->view, now.width, now.height, now.scale);
}

// Returns whether to go on.
static bool handle(Window *window, const SDL_Event *event)
{
    if (event->type == SDL_WINDOWEVENT)
        follow_size(window);
    if (event->type == SDL_USEREVENT)
        finish_loading(window, event->user.data1);
    if (event->type == SDL_DROPFILE) {
        start_loading(window, event->drop.file);
        SDL_free(event->drop.file);
    }
    Command command = deliver_event(window->view, event, density_of(window));
    if (command == COMMAND_RELOAD)
        start_loading(window, NULL);
    if (command == COMMAND_SHARE)
        share(window);
    return command != COMMAND_QUIT;
}

bool window_run(Window *window, View *view, const Source *source, GError **error)
{
    window->view = view;
    window->source = *source;
    set_title(window);
    SDL_ShowWindow(window->handle);
    // One frame for all the events that have come. Without events, the program sleeps.
    while (present(window, error)) {
        SDL_Event event;
        if (!SDL_WaitEvent(&event))
            return bad_input(error, "the window failed: %s", SDL_GetError());
        do {
            if (!handle(window, &event))
                return true;
        } while (SDL_PollEvent(&event));
    }
    return false;
}
