// Calendars of the resources that waves share.
//
// The replay runs one wave at a time over a window of cycles, so requests do not arrive in the
// order of their times. A calendar remembers when its resource is taken, and gives each request
// the first gap at or after its time.
#pragma once

#include <stdint.h>

enum { PIPE_WORDS = 16 };

// Serves one request in each turn. Zeros are an idle pipe.
typedef struct {
    uint64_t first_word;        // the calendar starts at turn 64 * first_word
    uint64_t taken[PIPE_WORDS]; // a ring, with a bit for each turn
} Pipe;

uint64_t pipe_take_slowly(Pipe *pipe, uint64_t turn, uint32_t count);

// Takes the first `count` free turns from `turn` on. Returns the turn after the last of them.
static inline uint64_t pipe_take(Pipe *pipe, uint64_t turn, uint32_t count)
{
    // Mostly the first free turn is in this word, and those after it are free too.
    uint64_t word = turn / 64;
    uint64_t *taken = &pipe->taken[word % PIPE_WORDS];
    uint64_t free = ~*taken & UINT64_MAX << turn % 64;
    if (word - pipe->first_word < PIPE_WORDS && free != 0) {
        uint32_t first = (uint32_t)__builtin_ctzll(free);
        uint64_t wanted = ((UINT64_C(1) << count % 64) - 1) << first;
        if (first + count < 64 + (count < 64) && (*taken & wanted) == 0) {
            *taken |= wanted;
            return word * 64 + first + count;
        }
    }
    return pipe_take_slowly(pipe, turn, count);
}

enum { LINK_BUCKETS = 512, LINK_BUCKET_CYCLES = 32, LINK_TICKS_PER_CYCLE = 1 << 16 };

// Carries many requests a cycle, each for some ticks. Zeros are an idle link.
typedef struct {
    uint64_t first_bucket;
    uint64_t full_from, full_until; // buckets that a search may skip
    uint32_t used[LINK_BUCKETS];    // ticks; a ring
} DataLink;

// Returns the cycle in which the link has carried the request.
uint64_t link_take(DataLink *link, uint64_t cycle, uint32_t ticks);

// The ticks of a request on a link that carries `rate` in a cycle.
static inline uint32_t link_ticks(uint32_t size, double rate)
{
    return (uint32_t)((double)size * LINK_TICKS_PER_CYCLE / rate + 0.5);
}
