#include "sim/model/buffer.h"

#include <string.h>

void buffer_clear(Buffer *buffer)
{
    g_free(buffer->name);
    g_free(buffer->save_path);
    g_free(buffer->shape);
    g_bytes_unref(buffer->fill.bytes);
    g_bytes_unref(buffer->expected);
}

static void copy_bytes(const Buffer *buffer, uint8_t *memory)
{
    size_t size = 0;
    const void *bytes = buffer->fill.bytes ? g_bytes_get_data(buffer->fill.bytes, &size) : NULL;
    if (size == 0)
        return;
    memcpy(memory, bytes, MIN(size, buffer->size));
    for (; buffer->fill.kind == FILL_REPEAT && size < buffer->size; size *= 2)
        memcpy(memory + size, memory, MIN(size, buffer->size - size));
}

// SplitMix64, by Steele, Lea and Flood. GLib's generator has no 64-bit output, and is slower.
static uint64_t random_bits(uint64_t seed, uint64_t index)
{
    uint64_t bits = (seed << 40) + (index + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static void store(uint8_t *memory, uint32_t size, uint64_t index, uint64_t bits)
{
    // Constant sizes make each copy one instruction.
    if (size == 4)
        memcpy(memory + 4 * index, &bits, 4);
    else if (size == 8)
        memcpy(memory + 8 * index, &bits, 8);
    else if (size == 2)
        memcpy(memory + 2 * index, &bits, 2);
    else
        memory[index] = (uint8_t)bits;
}

static void generate_floats(const Buffer *buffer, uint8_t *memory)
{
    const Fill *fill = &buffer->fill;
    uint32_t size = element_size(buffer->type);
    double low = (double)fill->low;
    double step = (double)((fill->high - fill->low) * 0x1p-53L);
    for (uint64_t i = 0, count = buffer->size / size; i < count; i++) {
        double value = fill->kind == FILL_IOTA
                           ? (double)(int64_t)i
                           : low + step * (double)(int64_t)(random_bits(fill->seed, i) >> 11);
        store(memory, size, i, element_from_float(buffer->type, value));
    }
}

static void generate_integers(const Buffer *buffer, uint8_t *memory)
{
    const Fill *fill = &buffer->fill;
    uint32_t size = element_size(buffer->type);
    uint64_t low = (uint64_t)(__int128)fill->low;
    unsigned __int128 span = (unsigned __int128)(fill->high - fill->low);
    for (uint64_t i = 0, count = buffer->size / size; i < count; i++)
        store(memory, size, i,
              fill->kind == FILL_IOTA ? i
                                      : low + (uint64_t)(span * random_bits(fill->seed, i) >> 64));
}

void buffer_fill(const Buffer *buffer, uint8_t *memory)
{
    if (buffer->fill.kind == FILL_BYTES || buffer->fill.kind == FILL_REPEAT)
        copy_bytes(buffer, memory);
    else if (element_is_float(buffer->type))
        generate_floats(buffer, memory);
    else
        generate_integers(buffer, memory);
}
