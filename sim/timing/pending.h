// The operations of a wave that one counter still counts, in the order in which they complete.
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
    uint64_t done;  // the cycle in which the counter falls
    uint32_t issue; // its place in the wave's history
    uint32_t inst : 30;
    uint32_t step : 2; // by which it raised the counter
} Operation;

// Zeros are empty.
typedef struct {
    Operation *ring;
    uint64_t last_in_order; // when the latest operation that keeps its order is done
    uint8_t first, count, capacity;
    uint8_t value; // of the counter, had nothing fallen since the last wait
} Pending;

void pending_grow(Pending *pending);

static inline Operation *pending_at(const Pending *pending, uint32_t position)
{
    return &pending->ring[(pending->first + position) & (pending->capacity - 1U)];
}

static inline void pending_add(Pending *pending, Operation operation)
{
    if (G_UNLIKELY(pending->count == pending->capacity))
        pending_grow(pending);
    uint32_t position = pending->count++;
    for (; position > 0 && pending_at(pending, position - 1)->done > operation.done; position--)
        *pending_at(pending, position) = *pending_at(pending, position - 1);
    *pending_at(pending, position) = operation;
    pending->value += operation.step;
}

// Removes the earliest. The pointer holds until the next is added.
static inline const Operation *pending_pop(Pending *pending)
{
    const Operation *operation = pending_at(pending, 0);
    pending->value -= operation->step;
    pending->count--;
    pending->first = pending->count > 0 ? pending->first + 1 : 0;
    return operation;
}
