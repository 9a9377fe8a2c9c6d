// Short straight runs of code, each with the verdict of a manual or a compiler.
#pragma once

#include "sim/rules/hazards/tables.h"

#define GCN FAMILIES(GFX6, GFX950)
#define GFX6_7 FAMILIES(GFX6, GFX7)
#define GFX8_9 FAMILIES(GFX8, GFX950)
#define GFX9_UP FAMILIES(GFX9, GFX950)
#define GFX94X FAMILIES(GFX942, GFX950)
#define GFX11 FAMILIES(GFX11_0, GFX11_5)
#define GFX11_UP FAMILIES(GFX11_0, GFX12)

typedef enum {
    WRONG,    // an error at the last instruction
    WARNED,   // a warning there
    DISPUTED, // silent, but a warning there under --pedantic
    SAFE,     // silent even then
    UNKNOWN   // incomplete
} Expectation;

// Each cure, put between before and after, must silence the hazard. So must the repair that the
// hazard proposes, and so must the stated wait states, but not one fewer.
typedef struct {
    FamilySet families;
    Expectation expectation;
    const char *before, *after;
    uint32_t states;
    const char *cures[5];
    uint32_t wave_size;
} Case;

// Tries each case on one processor of each of its families. Together they must set off every row
// of the table, if there is one, and no rule but the given one.
void expect_cases(Rule rule, const HazardTable *table, const Case *cases, size_t count);

#define EXPECT_CASES(rule, table, cases) expect_cases(rule, table, cases, G_N_ELEMENTS(cases))

// The first hazard on the way through the instructions, with branches not taken.
bool first_hazard(const Program *program, const Inst *insts, uint32_t count, bool pedantic,
                  Hazard *hazard);
