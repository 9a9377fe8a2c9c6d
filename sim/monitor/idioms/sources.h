// Where a value comes from.
#pragma once

#include "sim/monitor/idioms/cells.h"

// What has been worked out about one listing.
typedef struct {
    const CellMap *cells;
    GHashTable *fingerprints;
} Sources;

void sources_init(Sources *sources, const CellMap *cells);
void sources_clear(Sources *sources);

// Two accesses have the same address if their fingerprints are equal, and the difference of the
// fingerprints is that of the addresses.
uint32_t address_fingerprint(Sources *sources, uint32_t index);

// Whether it is the same on every trip, as long as no other wave changes memory.
bool address_is_steady(const CellMap *cells, const InstSet *loop, uint32_t index);
bool value_is_steady(const CellMap *cells, const InstSet *loop, uint32_t index, Cell cell);

// Whether the branch tests a mask that the loop has just set to all or nothing.
bool branch_is_constant(const CellMap *cells, const InstSet *loop, uint32_t index, bool *is_taken);

// Adds the loads and atomics from whose results the value before this instruction is computed.
void add_loads_behind(const CellMap *cells, uint32_t index, Cell cell, InstSet *loads);
