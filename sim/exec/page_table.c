#include "sim/exec/page_table.h"

enum { LEVELS = 4, LEVEL_BITS = 9, SLOTS = 1 << LEVEL_BITS };

struct PageTable {
    PageSlot slots[SLOTS];
};

PageTable *page_table_new(void)
{
    return g_new0(PageTable, 1);
}

static void free_level(PageTable *table, uint32_t level, uint64_t prefix, PageRelease release,
                       void *data)
{
    for (uint32_t i = 0; i < SLOTS; i++) {
        void *below = atomic_load_explicit(&table->slots[i], memory_order_relaxed);
        if (below != NULL && level > 0)
            free_level(below, level - 1, prefix * SLOTS + i, release, data);
        else if (below != NULL)
            release(below, (prefix * SLOTS + i) * PAGE_BYTES, data);
    }
    g_free(table);
}

void page_table_free(PageTable *table, PageRelease release, void *data)
{
    free_level(table, LEVELS - 1, 0, release, data);
}

G_GNUC_NO_INLINE static PageTable *add_level(PageSlot *slot)
{
    PageTable *fresh = page_table_new();
    PageTable *kept = page_slot_fill(slot, fresh);
    if (kept != fresh)
        g_free(fresh);
    return kept;
}

PageSlot *page_table_slot(PageTable *table, uint64_t address)
{
    uint64_t page = address >> PAGE_BITS;
    for (uint32_t level = LEVELS - 1; level > 0; level--) {
        PageSlot *slot = &table->slots[(page >> level * LEVEL_BITS) % SLOTS];
        table = atomic_load_explicit(slot, memory_order_acquire);
        if (G_UNLIKELY(table == NULL))
            table = add_level(slot);
    }
    return &table->slots[page % SLOTS];
}
