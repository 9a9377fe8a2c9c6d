// Little-endian fields of binary files, at any alignment.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

static inline uint64_t read_unsigned(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    memcpy(&value, bytes, size);
    return value;
}

static inline void write_unsigned(uint8_t *bytes, size_t size, uint64_t value)
{
    memcpy(bytes, &value, size);
}

static inline uint32_t bit_field(uint32_t word, uint32_t first, uint32_t width)
{
    return word >> first & ((1U << width) - 1);
}

// Whether size bytes from offset lie within total, without overflow.
static inline bool range_fits(uint64_t offset, uint64_t size, uint64_t total)
{
    return offset <= total && size <= total - offset;
}

static inline uint64_t align_up(uint64_t value, uint64_t alignment)
{
    return alignment > 1 ? (value + alignment - 1) / alignment * alignment : value;
}

static inline bool bytes_start_with(const uint8_t *bytes, size_t size, const char *magic)
{
    return size >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0;
}

// Appends zeros up to this size.
static inline void bytes_pad_to(GByteArray *bytes, size_t size)
{
    size_t old_size = bytes->len;
    if (size <= old_size)
        return;
    g_byte_array_set_size(bytes, (guint)size);
    memset(bytes->data + old_size, 0, size - old_size);
}
