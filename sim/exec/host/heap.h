// The memory service, from which a device's malloc gets its slabs and its large blocks.
#pragma once

#include "sim/exec/dispatch.h"

// What one run of a launch has changed, so that it can be undone. Zeros are the start.
typedef struct {
    GHashTable *made;     // a set of Allocation
    GPtrArray *withdrawn; // Allocation: freed, but needed until the run ends
    MemoryMark mark;      // from before the first was made
} HeapChanges;

// Answers one lane's payload in place. It may stop the wave.
void heap_serve(HeapChanges *changes, Wave *wave, uint64_t *payload);

// After a compare-and-swap in the heap's table, which is how a slab is told from a large block.
void heap_note_entries(Memory *memory, const AccessPart *part);

// After the journal has been undone, if the run does not count.
void heap_end(HeapChanges *changes, Memory *memory, bool counts);
