#include "viz/analysis/sample.h"

// A summary up to this wide is drawn as an even mixture.
static const double MAX_MIXED_COLUMNS = 4;

typedef struct {
    const Analysis *analysis;
    const Track *track;
    Sampling sampling;
    double columns_per_cycle;
    uint64_t from, to; // the cycles that are wanted
} Sampler;

static inline double column_of(const Sampler *sampler, uint64_t cycle)
{
    return ((double)(int64_t)cycle - sampler->sampling.start) * sampler->columns_per_cycle;
}

static inline void add_stretch(const Sampler *sampler, double left, double right, EventBox box)
{
    const Sampling *sampling = &sampler->sampling;
    double from = MAX(left, 0), to = MIN(right, sampling->width);
    if (from >= to)
        return;
    int x = (int)from;
    for (; x + 1 < to; from = ++x)
        sampling->columns[x].weights[box.category] += (float)(x + 1 - from);
    sampling->columns[x].weights[box.category] += (float)(to - from);
    if (right - left >= MIN_BOX_COLUMNS && sampling->boxes) {
        box.left = left;
        box.right = right;
        g_array_append_val(sampling->boxes, box);
    }
}

static void mark(const Sampler *sampler, double column, uint32_t severity)
{
    if (column >= 0 && column < sampler->sampling.width) {
        Column *marked = &sampler->sampling.columns[(int)column];
        marked->severity = (uint8_t)MAX(marked->severity, severity);
    }
}

static void add_events(const Sampler *sampler, const Summary *block)
{
    const Trace *trace = sampler->analysis->trace;
    const WaveHistory *wave = trace_wave(trace, block->first.wave);
    bool by_kind = sampler->sampling.colouring == COLOUR_BY_KIND;
    uint32_t last = MIN(block->first.issue + BLOCK_EVENTS, wave->issues->len);
    uint64_t cycle = block->start;
    double left = column_of(sampler, cycle);
    for (Event event = block->first; event.issue < last; event.issue++) {
        const Issue *issue = wave_issue(wave, event.issue);
        uint8_t kind = by_kind ? (uint8_t)trace_inst(trace, issue->inst)->kind : 0;
        if (issue->stall > 0) {
            double issued = column_of(sampler, cycle += issue->stall);
            add_stretch(sampler, left, issued,
                        (EventBox){event, .category = by_kind ? kind : issue->stall_state,
                                   .is_stall = true});
            left = issued;
        }
        double right = column_of(sampler, cycle += issue->busy);
        add_stretch(sampler, left, right,
                    (EventBox){event, .category = by_kind ? kind : STATE_ISSUE});
        if (block->severity > SEVERITY_NOTE) {
            uint32_t finding = sampler->analysis->costs[issue->inst].finding;
            if (finding != NONE)
                mark(sampler, (left + right) / 2, trace_finding(trace, finding)->severity);
        }
        left = right;
    }
}

static void add_mixture(const Sampler *sampler, const Summary *summary, double left, double right)
{
    const Sampling *sampling = &sampler->sampling;
    const uint16_t *shares = summary->shares[sampling->colouring];
    double from = MAX(left, 0), to = MIN(right, sampling->width);
    for (int x = (int)from; MAX(x, from) < to; x++) {
        float per_share = (float)(MIN(x + 1, to) - MAX(x, from)) * (1.0F / WHOLE_SHARE);
        for (int category = 0; category < CATEGORY_COUNT; category++)
            sampling->columns[x].weights[category] += (float)shares[category] * per_share;
    }
    mark(sampler, left, summary->severity);
}

static void visit(const Sampler *sampler, uint32_t level, uint32_t first)
{
    uint32_t last = MIN(first + SUMMARY_FANOUT, track_level_size(sampler->track, level));
    for (uint32_t i = first; i < last; i++) {
        const Summary *summary = track_summary(sampler->track, level, i);
        if (summary->end <= sampler->from || summary->start >= sampler->to)
            continue;
        double left = column_of(sampler, summary->start), right = column_of(sampler, summary->end);
        if (right - left <= MAX_MIXED_COLUMNS && summary->start >= sampler->from &&
            summary->end <= sampler->to)
            add_mixture(sampler, summary, left, right);
        else if (level == 0)
            add_events(sampler, summary);
        else
            visit(sampler, level - 1, i * SUMMARY_FANOUT);
    }
}

void sample_track(const Analysis *analysis, const Track *track, const Sampling *sampling)
{
    double end = sampling->start + sampling->width * sampling->cycles_per_column;
    Sampler sampler = {analysis,
                       track,
                       *sampling,
                       1 / sampling->cycles_per_column,
                       (uint64_t)MAX(sampling->start, 0),
                       (uint64_t)MAX(end, 0) + 1};
    if (sampling->wave != NONE) {
        sampler.from = MAX(sampler.from, trace_wave(analysis->trace, sampling->wave)->start);
        sampler.to = MIN(sampler.to, analysis->waves[sampling->wave].end);
    }
    visit(&sampler, track->levels->len - 1, 0);
}
