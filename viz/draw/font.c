// SDL_ttf places glyphs at whole pixels, which spaces small text unevenly. So each glyph is
// rendered PHASES times too wide, and narrowed once for each fraction of a pixel.
#include "viz/draw/font.h"

#include "sim/model/error.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <math.h>

enum { PHASES = 4, ASCII = 128, DPI = 72 };

static const struct {
    const char *pattern;
    double points;
} FACES[FONT_COUNT] = {
    [FONT_TEXT] = {"DejaVu Sans,sans-serif", 12},
    [FONT_SMALL] = {"DejaVu Sans,sans-serif", 11},
    [FONT_CAPTION] = {"DejaVu Sans,sans-serif:bold", 11},
    [FONT_TITLE] = {"DejaVu Sans,sans-serif:bold", 13},
    [FONT_CODE] = {"DejaVu Sans Mono,monospace", 12},
    [FONT_SMALL_CODE] = {"DejaVu Sans Mono,monospace", 11},
};

typedef struct {
    int advance, left;  // in phases
    Rect ink;           // from the top of the line
    uint8_t coverage[]; // PHASES pictures of the size of ink
} Glyph;

struct Font {
    TTF_Font *face;
    int middle; // from the top of the line to the middle of a capital
    Glyph *ascii[ASCII];
    GHashTable *others;
};

static uint32_t alpha_at(const SDL_Surface *wide, int x, int y)
{
    const uint32_t *row = (const uint32_t *)((const char *)wide->pixels + y * wide->pitch);
    return x >= 0 && x < wide->w ? row[x] >> 24 : 0;
}

static Rect ink_of(const SDL_Surface *wide)
{
    int top = wide->h, bottom = 0;
    for (int y = 0; y < wide->h; y++) {
        for (int x = 0; x < wide->w; x++) {
            if (alpha_at(wide, x, y) != 0) {
                top = MIN(top, y);
                bottom = y + 1;
            }
        }
    }
    return (Rect){0, top, wide->w / PHASES + 2, MAX(bottom - top, 0)};
}

static uint8_t narrowed(const SDL_Surface *wide, int x, int y)
{
    uint32_t sum = 0;
    for (int i = 0; i < PHASES; i++)
        sum += alpha_at(wide, x + i, y);
    return (uint8_t)(sum / PHASES);
}

static Glyph *render_glyph(const Font *font, gunichar character)
{
    SDL_Surface *wide =
        TTF_RenderGlyph32_Blended(font->face, character, (SDL_Color){255, 255, 255, 255});
    Rect ink = wide ? ink_of(wide) : (Rect){0};
    Glyph *glyph = g_malloc0(sizeof *glyph + (size_t)PHASES * ink.w * ink.h);
    glyph->ink = ink;
    TTF_GlyphMetrics32(font->face, character, &glyph->left, NULL, NULL, NULL, &glyph->advance);
    glyph->left = MIN(glyph->left, 0);
    uint8_t *coverage = glyph->coverage;
    for (int phase = 0; phase < PHASES; phase++)
        for (int y = ink.y; y < rect_bottom(ink); y++)
            for (int x = 0; x < ink.w; x++)
                *coverage++ = narrowed(wide, x * PHASES - phase, y);
    SDL_FreeSurface(wide);
    return glyph;
}

static const Glyph *glyph_at(Font *font, const char *text)
{
    uint8_t byte = (uint8_t)*text;
    if (byte < ASCII)
        return font->ascii[byte] ? font->ascii[byte]
                                 : (font->ascii[byte] = render_glyph(font, byte));
    gunichar character = g_utf8_get_char(text);
    Glyph *glyph = g_hash_table_lookup(font->others, GUINT_TO_POINTER(character));
    if (!glyph) {
        glyph = render_glyph(font, character);
        g_hash_table_insert(font->others, GUINT_TO_POINTER(character), glyph);
    }
    return glyph;
}

static TTF_Font *open_face(const char *name, int pixels)
{
    FcPattern *pattern = FcNameParse((const FcChar8 *)name);
    FcConfigSubstitute(NULL, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result;
    FcPattern *match = FcFontMatch(NULL, pattern, &result);
    FcChar8 *path;
    TTF_Font *face = NULL;
    if (match && FcPatternGetString(match, FC_FILE, 0, &path) == FcResultMatch)
        face = TTF_OpenFontDPI((const char *)path, pixels, DPI * PHASES, DPI);
    FcPatternDestroy(match);
    FcPatternDestroy(pattern);
    return face;
}

Fonts *fonts_open(double scale, GError **error)
{
    g_autoptr(Fonts) fonts = g_new0(Fonts, 1);
    TTF_Init();
    for (int name = 0; name < FONT_COUNT; name++) {
        TTF_Font *face = open_face(FACES[name].pattern, (int)lround(FACES[name].points * scale));
        if (!face) {
            bad_input(error, "found no font to draw with; on Debian, install fonts-dejavu-core");
            return NULL;
        }
        TTF_SetFontHinting(face, TTF_HINTING_LIGHT);
        Font *font = fonts->named[name] = g_new0(Font, 1);
        font->face = face;
        font->others = g_hash_table_new_full(NULL, NULL, NULL, g_free);
        Rect capital = glyph_at(font, "H")->ink;
        font->middle = capital.y + (capital.h + 1) / 2;
    }
    return g_steal_pointer(&fonts);
}

void fonts_free(Fonts *fonts)
{
    if (!fonts)
        return;
    for (int name = 0; name < FONT_COUNT && fonts->named[name]; name++) {
        Font *font = fonts->named[name];
        for (int i = 0; i < ASCII; i++)
            g_free(font->ascii[i]);
        g_hash_table_unref(font->others);
        TTF_CloseFont(font->face);
        g_free(font);
    }
    TTF_Quit();
    g_free(fonts);
}

int font_width(Font *font, const char *text, size_t length)
{
    int phases = 0;
    for (const char *at = text; at < text + length; at = g_utf8_next_char(at))
        phases += glyph_at(font, at)->advance;
    return (phases + PHASES - 1) / PHASES;
}

size_t font_fit(Font *font, const char *text, int width)
{
    const char *at = text;
    for (int room = width * PHASES; *at && (room -= glyph_at(font, at)->advance) >= 0;)
        at = g_utf8_next_char(at);
    return (size_t)(at - text);
}

static void draw_glyph(const Glyph *glyph, const Canvas *canvas, int pen, int top, Colour colour)
{
    int phase = (pen + glyph->left) & (PHASES - 1);
    Rect ink = glyph->ink;
    ink.x = (pen + glyph->left - phase) / PHASES;
    ink.y += top;
    Rect seen = rect_intersect(ink, canvas->clip);
    for (int y = seen.y; y < rect_bottom(seen); y++) {
        const uint8_t *coverage = glyph->coverage + (phase * ink.h + y - ink.y) * ink.w;
        Colour *row = canvas_at(canvas, 0, y);
        for (int x = seen.x; x < rect_right(seen); x++)
            if (coverage[x - ink.x] != 0)
                row[x] = mix(row[x], colour, coverage[x - ink.x] + 1U);
    }
}

void font_draw(Font *font, const Canvas *canvas, Rect box, Colour colour, const char *text,
               size_t length)
{
    int pen = box.x * PHASES, top = box.y + (box.h + 1) / 2 - font->middle;
    for (const char *at = text; at < text + length; at = g_utf8_next_char(at)) {
        const Glyph *glyph = glyph_at(font, at);
        draw_glyph(glyph, canvas, pen, top, colour);
        pen += glyph->advance;
    }
}
