// The vccz bit can disagree with VCC. Source: the vccz workarounds of LLVM's SIInsertWaitcnts.
#include "sim/rules/hazards/tables.h"

static const ThreatRow threats[] = {
    {.kind = SCALAR_LOAD_IN_FLIGHT,
     .note = "the scalar load",
     .left_by = {.any = IS_SMEM},
     .clock = CLOCK_STOPPED,
     .cure = {.waits = WAITS_FOR_ZERO(COUNTER_LGKM)}},
    {.kind = VCCZ_CORRUPTED,
     .note = "in flight at or after the last write of VCC",
     .left_by = {.any = IS_SMEM},
     .clock = CLOCK_STOPPED,
     .cure = {.by = {.any = WRITES_WHOLE_VCC}}},
    {.kind = VCC_HALF_WRITTEN,
     .note = "half of VCC is written here",
     .left_by = {.any = WRITES_VCC, .without = WRITES_WHOLE_VCC},
     .clock = CLOCK_STOPPED,
     .cure = {.by = {.any = WRITES_WHOLE_VCC}}},
};

static const HazardRule rules[] = {
    {.families = FAMILIES(GFX6, GFX7),
     .threat = SCALAR_LOAD_IN_FLIGHT,
     .second = {.any = WRITES_WHOLE_VCC},
     .leads_to = VCCZ_CORRUPTED},
    {.families = FAMILIES(GFX6, GFX7),
     .threat = SCALAR_LOAD_IN_FLIGHT,
     .second = {.any = IS_VCCZ_BRANCH},
     .repair = REPAIR_WAIT_AND_REWRITE_VCC,
     .text = "the branch reads vccz while a scalar load, which can corrupt it, is in flight"},
    {.families = FAMILIES(GFX6, GFX7),
     .threat = VCCZ_CORRUPTED,
     .second = {.any = IS_VCCZ_BRANCH},
     .repair = REPAIR_REWRITE_VCC,
     .text = "the branch reads vccz, which a scalar load may have corrupted"},
    {.families = FAMILIES(GFX6, GFX950),
     .threat = VCC_HALF_WRITTEN,
     .second = {.any = IS_VCCZ_BRANCH},
     .repair = REPAIR_REWRITE_VCC,
     .text = "the branch reads vccz, which a write to half of VCC did not refresh"},
};

const HazardTable vccz_table = HAZARD_TABLE(RULE_STALE_VCCZ, threats, rules);
