// Assembly to a program, with its line numbers and marks.
#pragma once

#include "sim/load/target_id.h"
#include "sim/load/text/source.h"

// mcpu has no target if the user gave none. Program.text is left to the caller.
Program *assembly_load(const Excerpt *excerpt, const TargetId *mcpu, const LoadOptions *options,
                       GError **error);
