#include "viz/draw/canvas.h"

#include <glib.h>
#include <math.h>
#include <string.h>

Canvas canvas_within(const Canvas *canvas, Rect area)
{
    Canvas clipped = *canvas;
    clipped.clip = rect_intersect(canvas->clip, area);
    return clipped;
}

void fill_rect(const Canvas *canvas, Rect rect, Colour colour)
{
    rect = rect_intersect(rect, canvas->clip);
    if (rect.w == 0 || rect.h == 0)
        return;
    Colour *first = canvas_at(canvas, rect.x, rect.y);
    for (int x = 0; x < rect.w; x++)
        first[x] = colour;
    for (int y = rect.y + 1; y < rect_bottom(rect); y++)
        memcpy(canvas_at(canvas, rect.x, y), first, (size_t)rect.w * sizeof *first);
}

void tint_rect(const Canvas *canvas, Rect rect, Colour colour, uint32_t opacity)
{
    rect = rect_intersect(rect, canvas->clip);
    for (int y = rect.y; y < rect_bottom(rect); y++) {
        Colour *row = canvas_at(canvas, 0, y);
        for (int x = rect.x; x < rect_right(rect); x++)
            row[x] = mix(row[x], colour, opacity);
    }
}

void hatch_rect(const Canvas *canvas, Rect rect, Colour colour, int period)
{
    rect = rect_intersect(rect, canvas->clip);
    for (int y = rect.y; y < rect_bottom(rect); y++) {
        Colour *row = canvas_at(canvas, 0, y);
        for (int stripe = rect.x - (rect.x + y) % period; stripe < rect_right(rect);
             stripe += period)
            for (int x = MAX(stripe, rect.x); x < MIN(stripe + period / 3, rect_right(rect)); x++)
                row[x] = colour;
    }
}

void outline_rect(const Canvas *canvas, Rect rect, int width, Colour colour)
{
    Rect outer = rect_inset(rect, -width, -width);
    fill_rect(canvas, cut_top(&outer, width), colour);
    fill_rect(canvas, cut_bottom(&outer, width), colour);
    fill_rect(canvas, cut_left(&outer, width), colour);
    fill_rect(canvas, cut_right(&outer, width), colour);
}

// depth is how far the pixel's centre lies inside a shape.
static void cover(const Canvas *canvas, int x, int y, double depth, Colour colour)
{
    if (depth <= -0.5)
        return;
    Colour *pixel = canvas_at(canvas, x, y);
    *pixel = mix(*pixel, colour, (uint32_t)(MIN(depth + 0.5, 1) * OPAQUE));
}

static void fill_corner(const Canvas *canvas, Rect corner, Point centre, Colour colour)
{
    Rect seen = rect_intersect(corner, canvas->clip);
    for (int y = seen.y; y < rect_bottom(seen); y++)
        for (int x = seen.x; x < rect_right(seen); x++)
            cover(canvas, x, y, corner.w - hypot(x + 0.5 - centre.x, y + 0.5 - centre.y), colour);
}

void fill_rounded(const Canvas *canvas, Rect rect, int radius, Colour colour)
{
    radius = MIN(radius, MIN(rect.w, rect.h) / 2);
    Rect core = rect_inset(rect, radius, radius);
    Rect bands[] = {cut_top(&rect, radius), cut_bottom(&rect, radius)};
    for (int i = 0; i < 2; i++) {
        double y = i == 0 ? core.y : rect_bottom(core);
        fill_corner(canvas, cut_left(&bands[i], radius), (Point){core.x, y}, colour);
        fill_corner(canvas, cut_right(&bands[i], radius), (Point){rect_right(core), y}, colour);
        fill_rect(canvas, bands[i], colour);
    }
    fill_rect(canvas, rect, colour);
}

static Rect pixels_around(const Canvas *canvas, Point a, Point b, Point c, double margin)
{
    Rect clip = canvas->clip;
    int left = (int)CLAMP(fmin(a.x, fmin(b.x, c.x)) - margin, clip.x, rect_right(clip));
    int right = (int)CLAMP(fmax(a.x, fmax(b.x, c.x)) + margin + 1, left, rect_right(clip));
    int top = (int)CLAMP(fmin(a.y, fmin(b.y, c.y)) - margin, clip.y, rect_bottom(clip));
    int bottom = (int)CLAMP(fmax(a.y, fmax(b.y, c.y)) + margin + 1, top, rect_bottom(clip));
    return (Rect){left, top, right - left, bottom - top};
}

// Positive on one side of the line through a and b, negative on the other.
static double side_of(Point a, Point b, Point point)
{
    double dx = b.x - a.x, dy = b.y - a.y;
    return (dx * (point.y - a.y) - dy * (point.x - a.x)) / sqrt(dx * dx + dy * dy + 1e-12);
}

void fill_triangle(const Canvas *canvas, Point a, Point b, Point c, Colour colour)
{
    double inward = side_of(a, b, c) < 0 ? -1 : 1;
    Rect area = pixels_around(canvas, a, b, c, 1);
    for (int y = area.y; y < rect_bottom(area); y++) {
        for (int x = area.x; x < rect_right(area); x++) {
            Point point = {x + 0.5, y + 0.5};
            double depth = fmin(inward * side_of(a, b, point), inward * side_of(b, c, point));
            cover(canvas, x, y, fmin(depth, inward * side_of(c, a, point)), colour);
        }
    }
}

void stroke_line(const Canvas *canvas, Point from, Point to, double width, Colour colour)
{
    double dx = to.x - from.x, dy = to.y - from.y, squared = dx * dx + dy * dy + 1e-12;
    Rect area = pixels_around(canvas, from, to, to, width / 2 + 1);
    for (int y = area.y; y < rect_bottom(area); y++) {
        for (int x = area.x; x < rect_right(area); x++) {
            double px = x + 0.5 - from.x, py = y + 0.5 - from.y;
            double along = CLAMP((px * dx + py * dy) / squared, 0, 1);
            px -= along * dx;
            py -= along * dy;
            cover(canvas, x, y, width / 2 - sqrt(px * px + py * py), colour);
        }
    }
}
