#include "viz/analysis/measure.h"

static uint64_t overlap(const Measurement *range, uint64_t start, uint64_t length)
{
    uint64_t from = MAX(start, range->from), to = MIN(start + length, range->to);
    return from < to ? to - from : 0;
}

static void add_wave(const Analysis *analysis, uint32_t index, Measurement *total)
{
    const WaveHistory *wave = trace_wave(analysis->trace, index);
    // An instruction that issued before the range may still hold its unit.
    uint64_t earliest = total->from - MIN(total->from, UINT16_MAX);
    Event event = event_at(analysis, analysis->waves[index].track, earliest);
    if (event.wave != index || earliest <= wave->start)
        event = (Event){index, 0};
    uint64_t cycle = event_times(analysis, event).begin;
    for (uint32_t i = event.issue; i < wave->issues->len && cycle < total->to; i++) {
        const Issue *issue = wave_issue(wave, i);
        total->cycles_in[issue->stall_state] += overlap(total, cycle, issue->stall);
        cycle += issue->stall;
        total->cycles_in[STATE_ISSUE] += overlap(total, cycle, issue->busy);
        total->unit_cycles[trace_inst(analysis->trace, issue->inst)->kind] +=
            overlap(total, cycle, issue->unit_cycles);
        if (cycle >= total->from && cycle < total->to) {
            total->instructions++;
            total->conflict_cycles += issue->conflict_cycles;
        }
        cycle += issue->busy;
    }
}

Measurement measure(const Analysis *analysis, uint64_t from, uint64_t to)
{
    Measurement total = {.from = from, .to = to};
    for (uint32_t i = 0; i < analysis->trace->timeline->waves->len; i++)
        if (trace_wave(analysis->trace, i)->start < to &&
            analysis->waves[i].end + UINT16_MAX > from)
            add_wave(analysis, i, &total);
    for (int state = 0; state < STATE_COUNT; state++)
        total.wave_cycles += total.cycles_in[state];
    return total;
}

double utilisation(const Analysis *analysis, const Measurement *measurement, InstKind kind)
{
    const Timeline *timeline = analysis->trace->timeline;
    uint32_t units_per_cu = 1;
    if (kind == KIND_VALU || kind == KIND_MATRIX)
        units_per_cu = timeline->simds_per_cu;
    else if (kind == KIND_SALU)
        units_per_cu = timeline->scalar_units_per_cu;
    double available =
        (double)(measurement->to - measurement->from) * units_per_cu * analysis->recorded_cus;
    // Work is counted when it issues, so a queue's backlog can make a short range exceed 1.
    return available > 0 ? MIN((double)measurement->unit_cycles[kind] / available, 1) : 0;
}
