// The sections, symbols and notes of an ELF file, checked against its size.
#pragma once

#include <gelf.h>
#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *name;
    GElf_Shdr header;
    bool is_loaded;   // it holds code or variables
    uint64_t address; // of a loaded section; those of a relocatable file are laid out from 0
} ElfSection;

typedef struct {
    const char *name;
    const ElfSection *section; // NULL unless it is defined in one
    uint64_t address, size;
    uint16_t special_index; // SHN_UNDEF, SHN_ABS and so on, where there is no section
    uint8_t type;
    bool is_local;
} ElfSymbol;

typedef struct {
    const char *path;
    GBytes *content;
    Elf *elf;
    GElf_Ehdr header;
    ElfSection *sections;
    size_t section_count;
    uint64_t image_end; // past the last loaded section
} ElfFile;

ElfFile *elf_file_open(const char *path, GBytes *content, GError **error);
void elf_file_free(ElfFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ElfFile, elf_file_free)

// Each gives the first such section, or NULL.
const ElfSection *elf_section_named(const ElfFile *file, const char *name);
const ElfSection *elf_section_of_type(const ElfFile *file, uint32_t type);

// Whether it is where a host file keeps its GPU code.
bool elf_section_holds_bundles(const ElfSection *section);

// Empty for a section that takes no room in the file.
GBytes *elf_section_bytes(const ElfFile *file, const ElfSection *section);
Elf_Data *elf_section_data(const ElfFile *file, const ElfSection *section);

// ElfSymbol, by index. Empty if table is NULL or no symbol table.
GArray *elf_symbols(const ElfFile *file, const ElfSection *table);

// The contents of every note with this owner and type, as GBytes.
GPtrArray *elf_notes(const ElfFile *file, const char *owner, uint32_t type);

// Visits each member of a static library. Returns false if the visitor did, or on damage.
typedef bool (*MemberVisitor)(GBytes *member, void *context, GError **error);
bool archive_visit(const char *path, GBytes *content, MemberVisitor visit, void *context,
                   GError **error);
