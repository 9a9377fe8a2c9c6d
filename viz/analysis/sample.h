// A track as columns of pixels. Stretches too narrow to tell apart come from their summaries, so
// the work depends on the width and not on the number of events.
#pragma once

#include "viz/analysis/analysis.h"

// The stall or the issue of an event that is wide enough to be drawn as a box.
typedef struct {
    Event event;
    double left, right; // in columns; they may lie outside
    uint8_t category;
    bool is_stall;
} EventBox;

enum { MIN_BOX_COLUMNS = 3 };

typedef struct {
    double start, cycles_per_column;
    Colouring colouring;
    uint32_t wave;   // only this one, or NONE for all of the track
    Column *columns; // added to
    int width;
    GArray *boxes; // EventBox, appended to; may be NULL
} Sampling;

void sample_track(const Analysis *analysis, const Track *track, const Sampling *sampling);
