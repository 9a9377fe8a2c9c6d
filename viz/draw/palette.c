#include "viz/draw/palette.h"

enum {
    GREEN = 0x5fe0b0,
    BLUE = 0x3f7fe8,
    ORANGE = 0xf09a28,
    SKY = 0x9fd0ff,
    PLUM = 0xa8508c,
    YELLOW = 0xf5ea6e,
    RED = 0xc8442c,
    SLATE = 0x46536e,
    SILVER = 0x9aa0a8,
    INDIGO = 0x4a32b0,
    BROWN = 0x52402c
};

const Colour CATEGORY_COLOURS[COLOURING_COUNT][CATEGORY_COUNT] = {
    [COLOUR_BY_STALL] = {[STATE_ISSUE] = GREEN,
                         [STATE_VMEM_WAIT] = BLUE,
                         [STATE_LDS_WAIT] = ORANGE,
                         [STATE_SMEM_WAIT] = SKY,
                         [STATE_EXPORT_WAIT] = INDIGO,
                         [STATE_BARRIER] = PLUM,
                         [STATE_DEPENDENCY] = YELLOW,
                         [STATE_UNIT_BUSY] = SLATE,
                         [STATE_QUEUE_FULL] = RED,
                         [STATE_FETCH] = SILVER,
                         [STATE_SLEEP] = BROWN},
    [COLOUR_BY_KIND] = {[KIND_VALU] = GREEN,
                        [KIND_MATRIX] = RED,
                        [KIND_SALU] = YELLOW,
                        [KIND_VMEM] = BLUE,
                        [KIND_LDS] = ORANGE,
                        [KIND_SMEM] = SKY,
                        [KIND_EXPORT] = INDIGO,
                        [KIND_BRANCH] = SILVER,
                        [KIND_WAIT] = SLATE,
                        [KIND_BARRIER] = PLUM,
                        [KIND_OTHER] = BROWN},
};

Colour severity_colour(Severity severity)
{
    static const Colour COLOURS[] = {
        [SEVERITY_NOTE] = 0xc9b6ff, [SEVERITY_WARNING] = 0xffc53d, [SEVERITY_ERROR] = 0xff5c6c};
    return COLOURS[severity];
}

Colour ink_on(Colour background)
{
    uint32_t luma = 2 * (background >> 16) + 7 * (background >> 8 & 0xff) + (background & 0xff);
    return luma > 1400 ? DARK_INK : HIGHLIGHT;
}
