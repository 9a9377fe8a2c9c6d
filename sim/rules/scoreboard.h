// Which operations of one running wave its waits have certainly retired.
#pragma once

#include "sim/rules/counters.h"

// All zeros is a wave with nothing pending.
typedef struct {
    uint32_t issued[QUEUE_COUNT];
    uint32_t retired[QUEUE_COUNT]; // the operations numbered up to this are complete
    uint32_t busy_queues;          // bit N: queue N has one that is not
} Scoreboard;

// An operation's place in one queue.
typedef struct {
    uint32_t number;
    uint8_t queue; // Queue
} Ticket;

// Applies a wait. Returns the set of queues in which something retired.
static inline uint32_t scoreboard_wait(Scoreboard *board, const CounterModel *model,
                                       const Wait *wait)
{
    uint32_t advanced = 0;
    for (uint32_t busy = board->busy_queues; busy != 0; busy &= busy - 1) {
        Queue queue = (Queue)__builtin_ctz(busy);
        uint32_t after_oldest = board->issued[queue] - board->retired[queue] - 1;
        if (!wait_retires(model, wait, queue, after_oldest))
            continue;
        uint32_t limit = wait->limit[model->counter_of[queue]];
        board->retired[queue] = board->issued[queue] - limit;
        advanced |= 1U << queue;
        if (limit == 0)
            board->busy_queues &= ~(1U << queue);
    }
    return advanced;
}

static inline Ticket scoreboard_issue(Scoreboard *board, Queue queue)
{
    board->busy_queues |= 1U << queue;
    return (Ticket){++board->issued[queue], (uint8_t)queue};
}

// How many operations joined the ticket's queue after it.
static inline uint32_t scoreboard_later(const Scoreboard *board, Ticket ticket)
{
    return board->issued[ticket.queue] - ticket.number;
}

static inline bool scoreboard_is_pending(const Scoreboard *board, Ticket ticket)
{
    return scoreboard_later(board, ticket) <
           board->issued[ticket.queue] - board->retired[ticket.queue];
}
