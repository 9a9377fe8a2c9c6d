// A code object's symbols to the functions and variables of its program.
#pragma once

#include "sim/load/elf/elf_file.h"
#include "sim/model/program.h"

// The program has its segments, relocated. wave_size is for code that does not say, or 0.
bool add_symbols(Program *program, const ElfFile *file, uint32_t wave_size, GError **error);
