#include "sim/timing/drop_queue.h"

void drop_queue_grow(DropQueue *queue)
{
    uint32_t capacity = MAX(2U * queue->capacity, 4);
    CounterDrop *ring = g_new(CounterDrop, capacity);
    for (uint32_t i = 0; i < queue->count; i++)
        ring[i] = *drop_queue_at(queue, i);
    g_free(queue->ring);
    queue->ring = ring;
    queue->first = 0;
    queue->capacity = (uint8_t)capacity;
}
