#include "sim/check/flow/operation.h"

void operation_pass_marks(const Subject *subject, Operation *operation, MarkSpan marks)
{
    if (operation->role != ROLE_LOAD_TO_LDS || operation->is_of_other_waves)
        return;
    for (uint32_t i = 0; i < marks.count && operation->marks != MARKS_DUE; i++) {
        const Mark *mark = &g_array_index(subject->program->marks, Mark, marks.first + i);
        if (mark->kind == MARK_ASYNC)
            operation->marks = (uint8_t)MIN(operation->marks + 1, subject->most_marks);
        else if (mark->kind == MARK_WAIT_ASYNC && operation->marks > mark->count)
            operation->marks = MARKS_DUE;
        else if (mark->kind == MARK_WAIT_ASYNC)
            operation->excuses |= EXCUSE_LEFT_OPEN;
    }
}

bool operation_forget_stale(const Subject *subject, Operation *operation, uint32_t block)
{
    const Terms *terms = subject->valuation.terms;
    if (terms == NULL)
        return false;
    bool loses_span = is_stale_at(terms, operation->span.address, block);
    bool loses_lanes = is_stale_at(terms, operation->lanes.low, block) ||
                       is_stale_at(terms, operation->lanes.high, block);
    if (loses_span)
        operation->span = (Span){0};
    if (loses_lanes)
        operation->lanes = (Lanes){VALUE_UNKNOWN, VALUE_UNKNOWN};
    return loses_span || loses_lanes;
}

G_STATIC_ASSERT(QUEUE_COUNT <= 16);

static int compare_numbers(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

static uint64_t kind_of(const Operation *operation)
{
    const Claim *claim = &operation->claim;
    uint64_t registers = (uint64_t)claim->first << 24 | (uint64_t)claim->count << 8 | claim->halves;
    return registers << 24 | (uint32_t)claim->queue << 20 |
           (uint32_t)operation->second_queue << 16 | claim->writer << 8 | operation->role << 4 |
           operation->excuses;
}

static uint64_t place_of(const Operation *operation)
{
    const Span *span = &operation->span;
    return (uint64_t)span->address << 32 | (uint32_t)operation->is_of_other_waves << 25 |
           (uint32_t)span->is_for_one_wave << 24 | span->bytes << 8 | operation->marks;
}

int operation_compare(const Operation *a, const Operation *b)
{
    int order = compare_numbers(kind_of(a), kind_of(b));
    if (order == 0)
        order = compare_numbers((uint64_t)a->lanes.high << 32 | a->lanes.low,
                                (uint64_t)b->lanes.high << 32 | b->lanes.low);
    if (order == 0)
        order = compare_numbers(place_of(a), place_of(b));
    return order != 0 ? order
                      : compare_numbers((uint32_t)a->span.distance, (uint32_t)b->span.distance);
}
