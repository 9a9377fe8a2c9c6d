// The blocks that a data-flow analysis has yet to visit, taken in sweeps over the graph's order.
//
// A block is added only when its state has grown, and every state here has a bound that does not
// depend on the size of the function. So the work is bounded, and linear, by construction.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t *bits;
    uint32_t words, count;
    uint32_t next; // where the sweep stands
} Worklist;

static inline Worklist worklist_new(uint32_t blocks)
{
    uint32_t words = blocks / 64 + 1;
    return (Worklist){.bits = g_new0(uint64_t, words), .words = words};
}

static inline void worklist_clear(Worklist *list)
{
    g_free(list->bits);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Worklist, worklist_clear)

static inline void worklist_add(Worklist *list, uint32_t block)
{
    uint64_t bit = UINT64_C(1) << block % 64;
    list->count += (list->bits[block / 64] & bit) == 0;
    list->bits[block / 64] |= bit;
}

// For a search that always takes the lowest block.
static inline void worklist_add_first(Worklist *list, uint32_t block)
{
    worklist_add(list, block);
    list->next = MIN(list->next, block);
}

static inline bool worklist_take(Worklist *list, uint32_t *block)
{
    if (list->count == 0)
        return false;
    uint32_t word = list->next / 64;
    uint64_t ahead = list->bits[word] & UINT64_MAX << list->next % 64;
    while (ahead == 0) {
        word = word + 1 < list->words ? word + 1 : 0;
        ahead = list->bits[word];
    }
    *block = word * 64 + (uint32_t)__builtin_ctzll(ahead);
    list->bits[word] &= ~(ahead & -ahead);
    list->count--;
    list->next = *block + 1;
    return true;
}
