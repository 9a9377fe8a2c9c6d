// Applies a code object's relocations, for a program at PROGRAM_ADDRESS.
#pragma once

#include "sim/load/elf/elf_file.h"
#include "sim/model/program.h"

// A place in the code that refers to a symbol which the file does not define.
typedef struct {
    uint64_t address;
    const char *name;
    bool is_marker; // an R_AMDGPU_NONE, which changes nothing
    bool is_bare;   // as in Import
} Reference;

typedef struct {
    GBytes *content;   // the whole file, relocated
    GByteArray *table; // a global offset table, to lie at table_address
    uint64_t table_address;
    GArray *fixups;    // Fixup
    GArray *undefined; // Reference
    uint32_t lds_end;  // past the LDS variables that had no address yet; 0 if there are none
} Relocated;

// Such LDS variables are placed from lds_start on.
bool relocate(const ElfFile *file, const Target *target, uint32_t lds_start, Relocated *result,
              GError **error);
void relocated_clear(Relocated *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Relocated, relocated_clear)
