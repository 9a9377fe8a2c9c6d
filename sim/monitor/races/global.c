#include "sim/monitor/races/global.h"

#include "sim/exec/page_table.h"
#include "sim/monitor/races/races.h"

#include <sched.h>

enum { PAGE_LINES = PAGE_BYTES / LINE_BYTES };

typedef struct {
    LineHistory lines[PAGE_LINES];
    uint8_t written[]; // what stores have left, where memory itself gets it only later
} Page;

static void page_free(void *pointer)
{
    Page *page = pointer;
    for (uint32_t line = 0; line < PAGE_LINES; line++)
        line_clear(&page->lines[line]);
    g_free(page);
}

void global_history_free(PageTable *history)
{
    page_table_free(history, page_free);
}

static Page *page_at(MonitoredLaunch *launch, uint64_t address)
{
    PageSlot *slot = page_table_slot(launch->global, address);
    Page *page = atomic_load_explicit(slot, memory_order_acquire);
    if (G_LIKELY(page != NULL))
        return page;
    size_t size = sizeof(Page) + (launch->view->lands_late ? PAGE_BYTES : 0);
    Page *fresh = g_malloc0(size);
    page = page_slot_fill(slot, fresh);
    if (page == fresh)
        budget_spend_on_history(launch, size);
    else
        g_free(fresh);
    return page;
}

static void lock(LineHistory *line)
{
    while (atomic_exchange_explicit(&line->is_locked, true, memory_order_acquire))
        sched_yield();
}

static void unlock(LineHistory *line)
{
    atomic_store_explicit(&line->is_locked, false, memory_order_release);
}

static void check_line(CurrentAccess *current, Page *page, uint32_t index, LineSlice slice)
{
    const LaunchView *view = current->wave->group->launch->view;
    const AccessPart *part = current->part;
    LineHistory *line = &page->lines[index];
    if (part->kind == ACCESS_READ && is_set(&line->is_saturated))
        return;
    if (view->threads > 1)
        lock(line);
    uint64_t start = slice.line * LINE_BYTES;
    if (view->lands_late) {
        uint8_t *written = page->written + index * LINE_BYTES;
        races_check(current, line, slice, written);
        if (part->kind == ACCESS_WRITE)
            races_copy_written(current, written, start, LINE_BYTES);
    } else {
        races_check(current, line, slice, part->host + (int64_t)(start - part->host_start));
    }
    unlock(line);
}

// What no kernel can write has no races.
static bool is_constant(const AccessPart *part)
{
    const MemoryBlock *allocation = part->allocation;
    if (allocation->holds != HOLDS_IMAGE)
        return allocation->holds != HOLDS_BUFFER;
    const GArray *segments = allocation->program->segments;
    for (guint i = 0; i < segments->len; i++) {
        const Segment *segment = &g_array_index(segments, Segment, i);
        uint64_t start = allocation->base + segment->address;
        if (segment->is_writable && part->low < start + segment->size && start < part->high)
            return false;
    }
    return true;
}

void global_check_access(CurrentAccess *current)
{
    MonitoredLaunch *launch = current->wave->group->launch;
    if (is_constant(current->part))
        return;
    if (is_set(&launch->budget.is_spent)) {
        report_over_budget(current->wave, current->info->inst);
        return;
    }
    LineSlice slices[MAX_SLICES];
    uint32_t count = races_slices(current, slices);
    Page *page = NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || slices[i].line / PAGE_LINES != slices[i - 1].line / PAGE_LINES)
            page = page_at(launch, slices[i].line * LINE_BYTES);
        check_line(current, page, slices[i].line % PAGE_LINES, slices[i]);
    }
}
