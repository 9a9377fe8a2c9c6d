#include "sim/monitor/races/knowledge.h"

#include <string.h>

static void progress_join(Progress *into, const Progress *other)
{
    for (ProgressMark mark = 0; mark < MARK_COUNT; mark++)
        into->at[mark] = MAX(into->at[mark], other->at[mark]);
}

static Clock *clock_copy(const Clock *clock, uint32_t wave_count)
{
    size_t size = sizeof(Clock) + wave_count * sizeof(Progress);
    Clock *copy = clock != NULL ? g_memdup2(clock, size) : g_malloc0(size);
    copy->references = 1;
    copy->wave_count = wave_count;
    return copy;
}

void clock_unref(Clock *clock)
{
    if (clock != NULL && --clock->references == 0)
        g_free(clock);
}

Clock *clock_with(const Clock *clock, uint32_t wave_count, uint32_t wave, const Progress *progress)
{
    Clock *copy = clock_copy(clock, wave_count);
    progress_join(&copy->of[wave], progress);
    return copy;
}

// A clock that nobody else holds can be changed in place.
static Clock *own(Clock **clock, uint32_t wave_count)
{
    if (*clock == NULL || (*clock)->references > 1) {
        Clock *copy = clock_copy(*clock, wave_count);
        clock_unref(*clock);
        *clock = copy;
    }
    return *clock;
}

static bool covers(const Clock *clock, const Clock *other)
{
    bool is_behind = false;
    for (uint32_t wave = 0; wave < clock->wave_count && !is_behind; wave++)
        for (ProgressMark mark = 0; mark < MARK_COUNT; mark++)
            is_behind |= clock->of[wave].at[mark] < other->of[wave].at[mark];
    return !is_behind;
}

void clock_join(Clock **into, Clock *other)
{
    if (other == NULL || other == *into)
        return;
    if (*into == NULL || covers(other, *into)) {
        clock_unref(*into);
        *into = clock_ref(other);
    } else if (!covers(*into, other)) {
        Clock *joined = own(into, other->wave_count);
        for (uint32_t wave = 0; wave < other->wave_count; wave++)
            progress_join(&joined->of[wave], &other->of[wave]);
    }
}

void clock_join_row(Clock **into, uint32_t wave_count, uint32_t wave, const Progress *progress)
{
    progress_join(&own(into, wave_count)->of[wave], progress);
}

const Progress *clock_row(const Clock *clock, uint32_t wave)
{
    static const Progress nothing;
    return clock != NULL ? &clock->of[wave] : &nothing;
}

void knowledge_join(Knowledge *into, const Knowledge *other, uint32_t views)
{
    for (View view = 0; view < VIEW_COUNT; view++)
        if (other->views[view] != NULL && (views >> view & 1))
            clock_join(&into->views[view], other->views[view]);
}

void knowledge_clear(Knowledge *knowledge)
{
    for (View view = 0; view < VIEW_COUNT; view++)
        g_clear_pointer(&knowledge->views[view], clock_unref);
}
