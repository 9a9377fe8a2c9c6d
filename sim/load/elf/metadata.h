// What a code object's notes and configuration say about its functions.
#pragma once

#include "sim/load/elf/elf_file.h"
#include "sim/model/program.h"

// Each fills in the program's functions. The first takes the MessagePack of code objects v3 and
// later, and of PAL; the second the YAML of v2; the third Mesa's .AMDGPU.config section.
bool apply_metadata(Program *program, GBytes *note, GError **error);
bool apply_yaml_metadata(Program *program, GBytes *text, GError **error);
void apply_mesa_config(Program *program, GBytes *config);

// Names to Function pointers.
GHashTable *functions_by_name(Program *program);
