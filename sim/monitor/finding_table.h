// Findings, one for each rule and pair of instructions, with a count.
//
// Each workgroup keeps its own table and hands it in at its end. The earliest workgroup's
// description is the one kept, so the result does not depend on threads.
#pragma once

#include "sim/model/finding.h"

typedef struct {
    Rule rule;
    Severity severity;
    const Inst *inst;
    const Inst *other; // NULL if there is none. The order of the two does not matter
} FindingKey;

// All zeros is an empty one.
typedef struct {
    GHashTable *entries;
    uint64_t rank;     // the workgroup's place among all of the run
    uint64_t occasion; // changes with each instruction that can be counted
} FindingTable;

// Counts the key, once an occasion. The first time, returns where its finding must be put.
Finding **finding_table_count(FindingTable *table, FindingKey key);

// Empties `from`.
void finding_table_merge(FindingTable *into, FindingTable *from);
void finding_table_clear(FindingTable *table);

// Moves the findings to the end of the array, in the order of their addresses.
void finding_table_take(FindingTable *table, GPtrArray *findings);
