// A code object's own line table.
#pragma once

#include "sim/model/program.h"

// Fills Program.source_lines from the relocated file. A damaged table gives fewer rows.
void add_debug_lines(Program *program, GBytes *content);
