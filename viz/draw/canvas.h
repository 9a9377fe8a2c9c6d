// A picture in memory, and the shapes that are drawn on it. The window and --screenshot show the
// same one.
#pragma once

#include "viz/state/layout.h"

#include <stddef.h>

typedef uint32_t Colour; // 0xRRGGBB

typedef struct {
    Colour *pixels;
    int width, height;
    Rect clip;
} Canvas;

typedef struct {
    double x, y;
} Point;

enum { OPAQUE = 256 };

static inline Colour mix(Colour under, Colour over, uint32_t opacity)
{
    uint32_t rest = OPAQUE - opacity;
    uint32_t red_blue = (under & 0xff00ff) * rest + (over & 0xff00ff) * opacity;
    uint32_t green = (under & 0x00ff00) * rest + (over & 0x00ff00) * opacity;
    return ((red_blue & 0xff00ff00) | (green & 0x00ff0000)) >> 8;
}

static inline Colour *canvas_at(const Canvas *canvas, int x, int y)
{
    return canvas->pixels + (ptrdiff_t)y * canvas->width + x;
}

// The same pixels, with a smaller clip.
Canvas canvas_within(const Canvas *canvas, Rect area);

void fill_rect(const Canvas *canvas, Rect rect, Colour colour);
void tint_rect(const Canvas *canvas, Rect rect, Colour colour, uint32_t opacity);
void hatch_rect(const Canvas *canvas, Rect rect, Colour colour, int period);

// The outline lies outside the rectangle.
void outline_rect(const Canvas *canvas, Rect rect, int width, Colour colour);

// These have smooth edges.
void fill_rounded(const Canvas *canvas, Rect rect, int radius, Colour colour);
void fill_triangle(const Canvas *canvas, Point a, Point b, Point c, Colour colour);
void stroke_line(const Canvas *canvas, Point from, Point to, double width, Colour colour);
