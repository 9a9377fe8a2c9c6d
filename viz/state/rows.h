// The rows of the timeline: a heading for each CU, then its waves by SIMD.
#pragma once

#include "viz/analysis/flight.h"
#include "viz/state/layout.h"

typedef struct {
    uint32_t track;
    uint32_t wave; // the only one that it shows, or NONE for all of its track
    bool is_heading, starts_simd;
    bool is_expanded;
    int top, height; // in the scrolled content
} Row;

typedef struct {
    const Analysis *analysis;
    GArray *rows;          // Row
    uint32_t *row_of_wave; // for each wave
    Flight **flights;      // for each track, once it has been expanded
    bool by_wave;          // a row for each wave, not for each slot
    int wave_height;       // of a row that is not expanded
} Rows;

Rows rows_new(const Analysis *analysis, bool by_wave);
void rows_clear(Rows *rows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rows, rows_clear)

static inline Row *row_at_index(const Rows *rows, uint32_t index)
{
    return &g_array_index(rows->rows, Row, index);
}

void rows_expand(Rows *rows, uint32_t index, bool expanded);

// The height of a wave, in points, at which all rows fill a pane.
double rows_fitting_height(const Rows *rows, double pane_points);

// Sets the tops and heights, and returns the whole height.
int rows_stack(Rows *rows, const Layout *layout, double wave_points);

// The row at a height in the content, or the nearest; NONE if there are no rows.
uint32_t rows_find(const Rows *rows, int y);

// The parts of a wave's row, as distances from its top.
typedef struct {
    int wave_top, wave_height;
    int lanes_top, lane_height, lane_count;
    int plots_top, plot_height;
    int height;
} RowShape;

RowShape row_shape(const Rows *rows, const Layout *layout, const Row *row);

static inline bool row_shows(const Row *row, Event event)
{
    return event_exists(event) && (row->wave == NONE || row->wave == event.wave);
}
