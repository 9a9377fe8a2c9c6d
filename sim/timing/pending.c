#include "sim/timing/pending.h"

void pending_grow(Pending *pending)
{
    uint32_t capacity = MAX(2U * pending->capacity, 4);
    Operation *ring = g_new(Operation, capacity);
    for (uint32_t i = 0; i < pending->count; i++)
        ring[i] = *pending_at(pending, i);
    g_free(pending->ring);
    pending->ring = ring;
    pending->first = 0;
    pending->capacity = (uint8_t)capacity;
}
