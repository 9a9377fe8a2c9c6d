// Exact totals of the recorded waves over a range of cycles.
#pragma once

#include "viz/analysis/analysis.h"

typedef struct {
    uint64_t from, to;
    uint64_t cycles_in[STATE_COUNT];
    uint64_t wave_cycles;  // their sum
    uint64_t instructions; // that issued in the range
    uint64_t conflict_cycles;
    uint64_t unit_cycles[KIND_COUNT];
} Measurement;

Measurement measure(const Analysis *analysis, uint64_t from, uint64_t to);

// The busy share of the units that execute a kind, on the recorded CUs.
double utilisation(const Analysis *analysis, const Measurement *measurement, InstKind kind);
