#include "sim/monitor/races/global.h"

#include "sim/exec/page_table.h"
#include "sim/monitor/races/races.h"

#include <sched.h>

enum { PAGE_LINES = PAGE_BYTES / LINE_BYTES };

typedef struct {
    Line lines[PAGE_LINES];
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

static Page *page_at(LaunchWatch *launch, uint64_t address)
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

static void lock(Line *line)
{
    while (atomic_exchange_explicit(&line->is_locked, true, memory_order_acquire))
        sched_yield();
}

static void unlock(Line *line)
{
    atomic_store_explicit(&line->is_locked, false, memory_order_release);
}

static void visit_line(Visit *visit, Page *page, uint32_t index, Span span)
{
    const LaunchView *view = visit->wave->group->launch->view;
    const AccessPart *part = visit->part;
    Line *line = &page->lines[index];
    if (part->kind == ACCESS_READ && is_set(&line->is_saturated))
        return;
    if (view->threads > 1)
        lock(line);
    uint64_t start = span.line * LINE_BYTES;
    if (view->lands_late) {
        uint8_t *written = page->written + index * LINE_BYTES;
        races_visit(visit, line, span, written);
        if (part->kind == ACCESS_WRITE)
            races_copy_written(visit, written, start, LINE_BYTES);
    } else {
        races_visit(visit, line, span, part->host + (int64_t)(start - part->host_start));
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

void global_visit(Visit *visit)
{
    LaunchWatch *launch = visit->wave->group->launch;
    if (is_constant(visit->part))
        return;
    if (is_set(&launch->budget.is_spent)) {
        report_over_budget(visit->wave, visit->facts->inst);
        return;
    }
    Span spans[MAX_SPANS];
    uint32_t count = races_spans(visit, spans);
    Page *page = NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || spans[i].line / PAGE_LINES != spans[i - 1].line / PAGE_LINES)
            page = page_at(launch, spans[i].line * LINE_BYTES);
        visit_line(visit, page, spans[i].line % PAGE_LINES, spans[i]);
    }
}
