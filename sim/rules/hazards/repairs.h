// The instructions that cure hazards.
#pragma once

#include "sim/rules/hazards/tables.h"

// states is the number that a spacing must provide. NULL for REPAIR_NONE.
const char *repair_text(const Target *target, Repair repair, uint32_t states);
InstFacts repair_facts(Repair repair, uint32_t states);
