// A processor with its feature settings, as in "gfx90a:sramecc+:xnack-".
#pragma once

#include "sim/model/program.h"

// A setting that the text does not give is SETTING_ANY, or SETTING_UNSUPPORTED where the target
// lacks the feature.
typedef struct {
    const Target *target;
    TargetSetting xnack, sram_ecc;
} TargetId;

// Also takes a triple before the name, and code object v3's "gfx906+xnack+sram-ecc".
bool target_id_parse(const char *text, TargetId *id, GError **error);

// Fills in what is known where nothing was said, and drops what the target lacks.
TargetId target_id_new(const Target *target, TargetSetting xnack, TargetSetting sram_ecc);

bool target_is_generic(const Target *target);

// Whether code built for `code` runs on `wanted`, which has no target if any will do.
bool target_id_serves(const TargetId *code, const TargetId *wanted);

// "gfx90a" for code object v2's 9, 0, 10.
char *target_name_of_version(uint32_t major, uint32_t minor, uint32_t stepping);

char *target_id_text(const TargetId *id);
char *program_target_text(const Program *program);

// The code's target, with the user's choice for each setting that the code leaves open.
TargetId target_id_narrow(const TargetId *code, const TargetId *wanted);

// For code that names no target, and so does not claim to survive an XNACK replay.
TargetId target_id_unmarked(const TargetId *mcpu);

Program *program_new_for_target(const char *path, const TargetId *id);
