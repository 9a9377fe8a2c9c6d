// A sparse table with a pointer for each page of the address space, made as it is touched. Threads
// may look up and fill slots at once.
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdint.h>

enum { PAGE_BITS = 14, PAGE_BYTES = 1 << PAGE_BITS };

typedef struct PageTable PageTable;
typedef _Atomic(void *) PageSlot;

PageTable *page_table_new(void);

// Hands each filled slot's pointer to `release`, in the order of their addresses.
typedef void (*PageRelease)(void *page, uint64_t address, void *data);
void page_table_free(PageTable *table, PageRelease release, void *data);

// The address is below 2^50.
PageSlot *page_table_slot(PageTable *table, uint64_t address);

// Returns what the slot then holds: `page`, or that of a thread that came first.
static inline void *page_slot_fill(PageSlot *slot, void *page)
{
    void *first = NULL;
    return atomic_compare_exchange_strong(slot, &first, page) ? page : first;
}
