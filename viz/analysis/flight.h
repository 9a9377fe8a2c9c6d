// The memory operations of a track, as an expanded row shows them.
#pragma once

#include "viz/analysis/analysis.h"

typedef struct {
    uint64_t start, end;
    Event event;
} FlightBar;

// A counter has values[i] from cycles[i] on, and is zero before the first.
typedef struct {
    GArray *cycles; // uint64_t
    GByteArray *values;
    uint8_t peak;
} CounterPlot;

typedef struct {
    GPtrArray *lanes; // GArray of FlightBar: by time, and not overlapping
    CounterPlot counters[COUNTER_COUNT];
} Flight;

Flight *flight_new(const Analysis *analysis, const Track *track);
void flight_free(Flight *flight);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Flight, flight_free)

// The first operation of a lane that ends after the cycle, or NULL.
const FlightBar *bar_after(const GArray *lane, double cycle);

// NONE if the event is no memory operation.
uint32_t lane_of(const Flight *flight, const Analysis *analysis, Event event);

// The greatest value from one cycle up to another.
uint8_t counter_peak(const CounterPlot *plot, double from, double to);
