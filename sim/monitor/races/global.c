#include "sim/monitor/races/global.h"

#include "sim/model/address_space.h"
#include "sim/monitor/races/races.h"

#include <sched.h>

enum { PAGE_LINES = 256, PAGE_BYTES = PAGE_LINES * LINE_BYTES };

typedef struct {
    Line lines[PAGE_LINES];
    uint8_t written[]; // what stores have left, where memory itself gets it only later
} Page;

typedef struct {
    uint64_t page_count; // 0 for memory that no kernel writes
    _Atomic(Page *) *pages;
} Area;

struct GlobalHistory {
    uint32_t area_count;
    Area areas[]; // by Region
};

static uint64_t writable_extent(const Program *program)
{
    uint64_t extent = 0;
    for (guint i = 0; i < program->segments->len; i++) {
        const Segment *segment = &g_array_index(program->segments, Segment, i);
        if (segment->is_writable)
            extent = MAX(extent, segment->address + segment->size);
    }
    return extent;
}

static Area area_of_size(uint64_t bytes)
{
    uint64_t page_count = (MIN(bytes, 2 * MAX_BUFFER_BYTES) + PAGE_BYTES - 1) / PAGE_BYTES;
    return (Area){page_count, g_new0(_Atomic(Page *), page_count)};
}

GlobalHistory *global_history_new(const LaunchView *view)
{
    const GArray *buffers = view->plan->buffers;
    uint32_t area_count = REGION_FIRST_BUFFER + buffers->len;
    GlobalHistory *history = g_malloc0(sizeof *history + area_count * sizeof(Area));
    history->area_count = area_count;
    history->areas[REGION_PROGRAM] = area_of_size(writable_extent(view->plan->program));
    for (guint i = 0; i < buffers->len; i++)
        history->areas[REGION_FIRST_BUFFER + i] =
            area_of_size(g_array_index(buffers, Buffer, i).size);
    return history;
}

void global_history_free(GlobalHistory *history)
{
    for (Area *area = history->areas; area < history->areas + history->area_count; area++) {
        for (uint64_t i = 0; i < area->page_count; i++) {
            Page *page = area->pages[i];
            for (uint32_t line = 0; page != NULL && line < PAGE_LINES; line++)
                line_clear(&page->lines[line]);
            g_free(page);
        }
        g_free(area->pages);
    }
    g_free(history);
}

static Page *page_at(LaunchWatch *launch, _Atomic(Page *) *slot)
{
    Page *page = atomic_load_explicit(slot, memory_order_acquire);
    if (G_LIKELY(page != NULL))
        return page;
    size_t size = sizeof(Page) + (launch->view->lands_late ? PAGE_BYTES : 0);
    Page *fresh = g_malloc0(size);
    if (!atomic_compare_exchange_strong(slot, &page, fresh)) {
        g_free(fresh);
        return page;
    }
    budget_spend_on_history(launch, size);
    return fresh;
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

void global_visit(Visit *visit)
{
    LaunchWatch *launch = visit->wave->group->launch;
    uint64_t region = region_of(visit->part->low);
    const Area *area = &launch->global->areas[region];
    if (area->page_count == 0)
        return;
    if (is_set(&launch->budget.is_spent)) {
        report_over_budget(visit->wave, visit->facts->inst);
        return;
    }
    Span spans[MAX_SPANS];
    uint32_t count = races_spans(visit, spans);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t line = spans[i].line - region_base(region) / LINE_BYTES;
        if (line / PAGE_LINES < area->page_count)
            visit_line(visit, page_at(launch, &area->pages[line / PAGE_LINES]), line % PAGE_LINES,
                       spans[i]);
    }
}
