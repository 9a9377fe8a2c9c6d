#include "sim/rules/tensor.h"

enum { MAX_TILE_BYTES = 1 << 24 };

typedef struct {
    const TensorDword *dwords;
    bool is_known; // all that has been read
} Reader;

// The manual numbers the bits of each group from 0.
enum { GROUP_0 = 0, GROUP_1 = 128, GROUP_2 = 384, GROUP_3 = 512 };

static uint32_t field(Reader *reader, uint32_t bit, uint32_t width)
{
    TensorDword dword = reader->dwords[bit / 32];
    uint32_t mask = (1U << width) - 1;
    reader->is_known &= (dword.known >> bit % 32 & mask) == mask;
    return dword.ones >> bit % 32 & mask;
}

// A dimension of 0 is not in use.
static uint64_t times_dimension(Reader *reader, uint64_t bytes, uint32_t bit)
{
    uint32_t length = field(reader, bit, 16);
    return length == 0 || bytes > MAX_TILE_BYTES ? bytes : bytes * length;
}

static uint32_t bytes_between_pads(uint16_t padding)
{
    return 8U << (padding >> 2 & 7);
}

static uint32_t bytes_of_pad(uint16_t padding)
{
    return 4 * ((padding >> 5) + 1U);
}

bool tensor_tile(const TensorDword descriptor[TENSOR_DWORDS], bool is_load, TensorTile *tile)
{
    Reader reader = {descriptor, true};
    *tile = (TensorTile){0};
    if (field(&reader, GROUP_0, 2) == 0 && reader.is_known)
        return true;
    reader.is_known = true; // a count that is not known may be 1
    uint64_t bytes = (uint64_t)field(&reader, GROUP_1 + 112, 16) << field(&reader, GROUP_1 + 16, 2);
    bytes = times_dimension(&reader, bytes, GROUP_1 + 128);
    bool gathers = field(&reader, GROUP_0 + 31, 1);
    if (!gathers) {
        bytes = times_dimension(&reader, bytes, GROUP_1 + 144);
        bytes = times_dimension(&reader, bytes, GROUP_2 + 112);
        bytes = times_dimension(&reader, bytes, GROUP_3 + 80);
    }
    if (bytes == 0 || bytes > MAX_TILE_BYTES || field(&reader, GROUP_1 + 18, 2) != 0)
        return false;
    tile->extent = (uint32_t)bytes;
    if (is_load && field(&reader, GROUP_1 + 20, 1)) {
        tile->padding = (uint16_t)(field(&reader, GROUP_1 + 22, 10) << 2 | 1);
        tile->extent +=
            (tile->extent - 1) / bytes_between_pads(tile->padding) * bytes_of_pad(tile->padding);
    }
    return reader.is_known;
}

uint32_t tile_next_byte(uint16_t padding, uint32_t offset)
{
    uint32_t period = bytes_between_pads(padding) + bytes_of_pad(padding);
    bool is_pad = padding != 0 && offset % period >= bytes_between_pads(padding);
    return is_pad ? offset - offset % period + period : offset;
}
