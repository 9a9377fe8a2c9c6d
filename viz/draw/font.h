// Anti-aliased text, from glyphs that are rendered once.
#pragma once

#include "viz/draw/canvas.h"

#include <glib.h>

typedef enum {
    FONT_TEXT,
    FONT_SMALL,
    FONT_CAPTION,
    FONT_TITLE,
    FONT_CODE,
    FONT_SMALL_CODE,
    FONT_COUNT
} FontName;

typedef struct Font Font;

typedef struct {
    Font *named[FONT_COUNT];
} Fonts;

Fonts *fonts_open(double scale, GError **error);
void fonts_free(Fonts *fonts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fonts, fonts_free)

// Text is valid UTF-8, and lengths are in bytes.
int font_width(Font *font, const char *text, size_t length);

// The length of the longest start of the text that is no wider.
size_t font_fit(Font *font, const char *text, int width);

// From the left of the box, in the middle of its height.
void font_draw(Font *font, const Canvas *canvas, Rect box, Colour colour, const char *text,
               size_t length);
