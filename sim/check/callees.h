// What one function's check needs to know of the others. Each answer is worked out once.
#pragma once

#include "sim/model/program.h"

typedef struct Callees Callees;

Callees *callees_new(const Program *program);
void callees_free(Callees *callees);

// What a call does to the scalar cache, on any of its paths.
typedef struct {
    bool may_dirty, may_skip_flush;
} CalleeEffect;

// A function that is not known is taken to leave the cache alone.
CalleeEffect callees_effect(Callees *callees, uint64_t address);

// Whether any function of the program calls this one.
bool callees_include(Callees *callees, const Function *function);

// Adds to a set of const Function * those that its members call, directly or not.
void add_called_functions(const Program *program, GHashTable *functions);
