// SDL's mouse and key events, as the view's input.
#pragma once

#include "viz/state/view.h"

#include <SDL.h>

// Returns what view_perform does. `density` is device pixels to one of SDL's window units.
Command deliver_event(View *view, const SDL_Event *event, double density);

SDL_SystemCursor cursor_for(const View *view);
