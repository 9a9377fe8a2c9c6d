// Memory that a graph's node allocates. It has the same address in each launch, so it stays while
// any node names it, and after that while the program has not freed it.
#pragma once

#include "sim/hip/runtime.h"

// The caller has the first reference.
HipError graph_memory_new(void **pointer, size_t size);

// Each does nothing for other pointers.
void graph_memory_ref(const void *pointer);
void graph_memory_unref(const void *pointer);
void graph_memory_set_allocated(const void *pointer, bool is_allocated);

bool is_graph_memory(const void *pointer);

// For hipFree and hipFreeAsync.
HipError graph_memory_free(const void *pointer);

// In bytes, and in the order of hipGraphMemAttributeType.
enum { GRAPH_USED, GRAPH_USED_HIGH, GRAPH_RESERVED, GRAPH_RESERVED_HIGH, GRAPH_COUNTS };
extern uint64_t graph_memory_counts[GRAPH_COUNTS];
