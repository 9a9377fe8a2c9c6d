#include "isa/buffer_format.h"

// Sets of number formats.
enum {
    NORMALISED = 1 << NUMBER_FORMAT_UNORM | 1 << NUMBER_FORMAT_SNORM,
    INTEGER = 1 << NUMBER_FORMAT_UINT | 1 << NUMBER_FORMAT_SINT,
    FIXED = NORMALISED | 1 << NUMBER_FORMAT_USCALED | 1 << NUMBER_FORMAT_SSCALED | INTEGER,
    FLOAT = 1 << NUMBER_FORMAT_FLOAT
};

// RDNA numbers the pairs that exist from 1, by data format and then by number format.
static const struct {
    uint8_t gfx10, gfx11;
} number_formats[DATA_FORMAT_RESERVED] = {
    [DATA_FORMAT_8] = {FIXED, FIXED},
    [DATA_FORMAT_16] = {FIXED | FLOAT, FIXED | FLOAT},
    [DATA_FORMAT_8_8] = {FIXED, FIXED},
    [DATA_FORMAT_32] = {INTEGER | FLOAT, INTEGER | FLOAT},
    [DATA_FORMAT_16_16] = {FIXED | FLOAT, FIXED | FLOAT},
    [DATA_FORMAT_10_11_11] = {FIXED | FLOAT, FLOAT},
    [DATA_FORMAT_11_11_10] = {FIXED | FLOAT, FLOAT},
    [DATA_FORMAT_10_10_10_2] = {FIXED, NORMALISED | INTEGER},
    [DATA_FORMAT_2_10_10_10] = {FIXED, FIXED},
    [DATA_FORMAT_8_8_8_8] = {FIXED, FIXED},
    [DATA_FORMAT_32_32] = {INTEGER | FLOAT, INTEGER | FLOAT},
    [DATA_FORMAT_16_16_16_16] = {FIXED | FLOAT, FIXED | FLOAT},
    [DATA_FORMAT_32_32_32] = {INTEGER | FLOAT, INTEGER | FLOAT},
    [DATA_FORMAT_32_32_32_32] = {INTEGER | FLOAT, INTEGER | FLOAT},
};

BufferFormat buffer_format(const Target *target, uint32_t code)
{
    if (target->family < FAMILY_GFX10_1)
        return (BufferFormat){code & 15, code >> 4 & 7};
    uint32_t next = 1;
    for (DataFormat data = DATA_FORMAT_8; data < DATA_FORMAT_RESERVED; data++) {
        uint32_t numbers = target->family >= FAMILY_GFX11_0 ? number_formats[data].gfx11
                                                            : number_formats[data].gfx10;
        for (NumberFormat number = 0; number <= NUMBER_FORMAT_FLOAT; number++)
            if ((numbers >> number & 1) && next++ == code)
                return (BufferFormat){data, number};
    }
    return (BufferFormat){DATA_FORMAT_INVALID, NUMBER_FORMAT_UNORM};
}
