// An AMDGPU ELF file, relocatable or linked, to a program.
#pragma once

#include "sim/load/elf/elf_file.h"
#include "sim/load/target_id.h"

// The target that the file names. One that names none gives a NULL target.
bool code_object_target(const ElfFile *file, TargetId *id, GError **error);

// wave_size is for code that does not say, or 0. If markers is not NULL, it gets a Reference
// for each R_AMDGPU_NONE relocation, whose name lasts as long as the file.
Program *code_object_load(const ElfFile *file, const TargetId *id, uint32_t wave_size,
                          GArray *markers, GError **error);
