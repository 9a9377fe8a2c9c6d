// What one function's check needs to know of the others. Each answer is worked out once.
#pragma once

#include "sim/check/graph/graph.h"
#include "sim/rules/registers.h"

typedef struct Callees Callees;

Callees *callees_new(const Program *program);
void callees_free(Callees *callees);

// What a function may leave behind when it returns.
typedef enum {
    LEAVES_CALLERS_DIRT = 1 << 0, // in the scalar cache: it may skip s_dcache_wb
    LEAVES_OWN_DIRT = 1 << 1,
    LEAVES_CALLERS_STORES = 1 << 2, // in flight: it may skip a wait for them
    LEAVES_SCRATCH_STORE = 1 << 3,
    LEAVES_SCRATCH_STORE_MAYBE = 1 << 4, // a FLAT store, or one that a load may have read back
    LEAVES_WRITE_BACK = 1 << 5,
    LEAVES_DATA_TO_RELEASE = 1 << 6
} Leftover;

// On any of its paths.
typedef struct {
    uint32_t leftovers; // Leftover bits
    bool stores;        // to global memory, atomics too
    // Those that it or its callees in view write. Others keep to the calling convention.
    uint64_t written[REGISTER_SET_WORDS];
} CalleeEffect;

// A function that is not in view is taken to keep to the calling convention, and so to make no
// scalar store.
const CalleeEffect *callees_effect(Callees *callees, uint64_t address);

// Of the function that the block calls. NULL if it calls none, or none that is in view.
const Graph *callees_graph(Callees *callees, const Block *block);

// Whether the file is a whole program whose calls are all direct, one of them to this function.
bool callees_see_all_callers(Callees *callees, const Function *function);

// Whether any function of the program calls this one.
bool callees_include(Callees *callees, const Function *function);

// Whether a caller or callee, direct or not, may hand this function the shared aperture.
bool callees_pass_aperture(Callees *callees, const Function *function);

// Adds to a set of const Function * those that its members call, directly or not.
void add_called_functions(const Program *program, GHashTable *functions);
