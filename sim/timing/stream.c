#include "sim/timing/stream.h"

// Most waves of a large grid are short, so chunks start small.
enum { LEAST_CHUNK = 24, MOST_CHUNK = 384 };

static void free_chunks(ChunkList *list)
{
    while (list->first != NULL) {
        Chunk *chunk = list->first;
        list->first = chunk->next;
        g_free(chunk);
    }
    list->last = NULL;
}

void stream_clear(Stream *stream)
{
    free_chunks(&stream->written);
    free_chunks(&stream->readable);
}

static void append_chunks(ChunkList *list, ChunkList more)
{
    *(list->last != NULL ? &list->last->next : &list->first) = more.first;
    list->last = more.last;
}

void stream_begin_run(Stream *stream, uint32_t index, uint32_t details)
{
    if (!stream_has_room(stream, 1 + details)) {
        const Chunk *last = stream->written.last;
        uint32_t capacity = last != NULL ? MIN(4 * last->capacity, MOST_CHUNK) : LEAST_CHUNK;
        capacity = MAX(capacity, 1 + details);
        Chunk *chunk = g_malloc(sizeof(Chunk) + capacity * sizeof(StreamEvent));
        *chunk = (Chunk){.capacity = capacity};
        append_chunks(&stream->written, (ChunkList){chunk, chunk});
        stream->allowance -= capacity;
        stream->knows_clock = false;
    }
    stream->run = &stream->written.last->events[stream->written.last->count];
    stream_put(stream, (StreamEvent){.run = {index, 0}});
}

// With up to two quotas in the stream, one can be written while the other is read.
void stream_publish(Stream *stream, uint32_t quota)
{
    for (const Chunk *chunk = stream->written.first; chunk != NULL; chunk = chunk->next)
        stream->backlog += chunk->capacity;
    if (stream->written.first != NULL)
        append_chunks(&stream->readable, stream->written);
    stream->written = (ChunkList){0};
    stream->expected = NULL;
    stream->is_complete = stream->has_ended;
    stream->allowance = MIN(quota, 2 * (int64_t)quota - stream->backlog);
}

Chunk *stream_take(Stream *stream)
{
    Chunk *chunk = stream->readable.first;
    if (chunk == NULL)
        return NULL;
    stream->readable.first = chunk->next;
    if (chunk->next == NULL)
        stream->readable.last = NULL;
    stream->backlog -= chunk->capacity;
    return chunk;
}
