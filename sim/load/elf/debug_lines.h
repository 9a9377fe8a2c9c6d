// A code object's own line table.
#pragma once

#include "sim/model/program.h"

// Fills Program.source_lines and inlined_calls from the relocated file. Damage gives fewer of them.
void add_debug_lines(Program *program, GBytes *content);
