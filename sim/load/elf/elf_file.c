#include "sim/load/elf/elf_file.h"

#include "sim/load/bytes.h"
#include "sim/load/limits.h"
#include "sim/model/error.h"

#include <ar.h>
#include <inttypes.h>

static Elf *open_memory(GBytes *content)
{
    size_t size;
    const char *bytes = g_bytes_get_data(content, &size);
    elf_version(EV_CURRENT);
    return elf_memory((char *)bytes, size);
}

static bool read_sections(ElfFile *file, GError **error)
{
    size_t size = g_bytes_get_size(file->content);
    const GElf_Ehdr *header = &file->header;
    uint64_t table_size = (uint64_t)MAX(header->e_shnum, 1) * header->e_shentsize;
    size_t names;
    if (!range_fits(header->e_shoff, table_size, size))
        return bad_input(error,
                         "%s: is truncated: its section table at offset %" PRIu64
                         " lies past its %zu bytes",
                         file->path, header->e_shoff, size);
    if (elf_getshdrnum(file->elf, &file->section_count) != 0 ||
        elf_getshdrstrndx(file->elf, &names) != 0)
        return bad_input(error, "%s: damaged ELF section table: %s", file->path, elf_errmsg(-1));
    file->sections = g_new0(ElfSection, file->section_count);
    for (size_t i = 0; i < file->section_count; i++) {
        ElfSection *section = &file->sections[i];
        if (!gelf_getshdr(elf_getscn(file->elf, i), &section->header))
            return bad_input(error, "%s: damaged ELF section %zu: %s", file->path, i,
                             elf_errmsg(-1));
        const char *name = elf_strptr(file->elf, names, section->header.sh_name);
        section->name = name ? name : "";
        uint32_t type = section->header.sh_type;
        if (type != SHT_NOBITS && type != SHT_NULL &&
            !range_fits(section->header.sh_offset, section->header.sh_size, size))
            return bad_input(error, "%s: is truncated: section %zu (%s) ends past its %zu bytes",
                             file->path, i, section->name, size);
        section->is_loaded = (section->header.sh_flags & (SHF_ALLOC | SHF_EXECINSTR)) &&
                             (type == SHT_PROGBITS || type == SHT_NOBITS ||
                              type == SHT_INIT_ARRAY || type == SHT_FINI_ARRAY);
    }
    return true;
}

static bool place_section(ElfFile *file, ElfSection *section, GError **error)
{
    const GElf_Shdr *header = &section->header;
    section->address = file->header.e_type == ET_REL
                           ? align_up(file->image_end, MIN(header->sh_addralign, MAX_IMAGE_BYTES))
                           : header->sh_addr;
    if (!range_fits(section->address, header->sh_size, MAX_IMAGE_BYTES))
        return bad_input(error, "%s: section %s ends past the limit of 4 GiB on a program",
                         file->path, section->name);
    file->image_end = MAX(file->image_end, section->address + header->sh_size);
    return true;
}

// Code comes first, so that its addresses are those that a disassembler shows.
static bool place_sections(ElfFile *file, GError **error)
{
    for (int wants_code = 1; wants_code >= 0; wants_code--) {
        for (size_t i = 0; i < file->section_count; i++) {
            ElfSection *section = &file->sections[i];
            bool is_code = section->header.sh_flags & SHF_EXECINSTR;
            if (section->is_loaded && is_code == wants_code && !place_section(file, section, error))
                return false;
        }
    }
    return true;
}

ElfFile *elf_file_open(const char *path, GBytes *content, GError **error)
{
    g_autoptr(ElfFile) file = g_new0(ElfFile, 1);
    file->path = path;
    file->content = g_bytes_ref(content);
    file->elf = open_memory(content);
    if (!file->elf || !gelf_getehdr(file->elf, &file->header)) {
        bad_input(error, "%s: is truncated or damaged in its ELF header", path);
        return NULL;
    }
    if (!read_sections(file, error) ||
        (file->header.e_machine == EM_AMDGPU && !place_sections(file, error)))
        return NULL;
    return g_steal_pointer(&file);
}

void elf_file_free(ElfFile *file)
{
    if (!file)
        return;
    elf_end(file->elf);
    g_bytes_unref(file->content);
    g_free(file->sections);
    g_free(file);
}

const ElfSection *elf_section_named(const ElfFile *file, const char *name)
{
    for (size_t i = 0; i < file->section_count; i++) {
        if (strcmp(file->sections[i].name, name) == 0)
            return &file->sections[i];
    }
    return NULL;
}

const ElfSection *elf_section_of_type(const ElfFile *file, uint32_t type)
{
    for (size_t i = 0; i < file->section_count; i++) {
        if (file->sections[i].header.sh_type == type)
            return &file->sections[i];
    }
    return NULL;
}

bool elf_section_holds_bundles(const ElfSection *section)
{
    return strcmp(section->name, ".hip_fatbin") == 0 ||
           strcmp(section->name, ".llvm.offloading") == 0;
}

GBytes *elf_section_bytes(const ElfFile *file, const ElfSection *section)
{
    if (section->header.sh_type == SHT_NOBITS || section->header.sh_type == SHT_NULL)
        return g_bytes_new(NULL, 0);
    return g_bytes_new_from_bytes(file->content, section->header.sh_offset,
                                  section->header.sh_size);
}

Elf_Data *elf_section_data(const ElfFile *file, const ElfSection *section)
{
    return elf_getdata(elf_getscn(file->elf, section - file->sections), NULL);
}

// Section numbers that do not fit a symbol stand in a table of their own.
static Elf_Data *extended_indices(const ElfFile *file, const ElfSection *table)
{
    const ElfSection *indices = elf_section_of_type(file, SHT_SYMTAB_SHNDX);
    bool belongs = indices && indices->header.sh_link == table - file->sections;
    return belongs ? elf_section_data(file, indices) : NULL;
}

GArray *elf_symbols(const ElfFile *file, const ElfSection *table)
{
    GArray *symbols = g_array_new(FALSE, FALSE, sizeof(ElfSymbol));
    Elf_Data *data = table ? elf_section_data(file, table) : NULL;
    Elf_Data *indices = data ? extended_indices(file, table) : NULL;
    GElf_Sym entry;
    Elf32_Word extended;
    for (int i = 0; data && gelf_getsymshndx(data, indices, i, &entry, &extended); i++) {
        const char *name = elf_strptr(file->elf, table->header.sh_link, entry.st_name);
        ElfSymbol symbol = {.name = name ? name : "",
                            .address = entry.st_value,
                            .size = entry.st_size,
                            .special_index = entry.st_shndx,
                            .type = GELF_ST_TYPE(entry.st_info),
                            .is_local = GELF_ST_BIND(entry.st_info) == STB_LOCAL};
        size_t index = entry.st_shndx == SHN_XINDEX     ? extended
                       : entry.st_shndx < SHN_LORESERVE ? entry.st_shndx
                                                        : 0;
        if (index > 0 && index < file->section_count) {
            symbol.section = &file->sections[index];
            symbol.address += file->header.e_type == ET_REL ? symbol.section->address : 0;
        }
        g_array_append_val(symbols, symbol);
    }
    return symbols;
}

GPtrArray *elf_notes(const ElfFile *file, const char *owner, uint32_t type)
{
    GPtrArray *notes = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (size_t i = 0; i < file->section_count; i++) {
        const ElfSection *section = &file->sections[i];
        Elf_Data *data =
            section->header.sh_type == SHT_NOTE ? elf_section_data(file, section) : NULL;
        GElf_Nhdr note;
        size_t name;
        size_t body;
        for (size_t at = 0; data && (at = gelf_getnote(data, at, &note, &name, &body)) != 0;) {
            if (note.n_type == type && note.n_namesz == strlen(owner) + 1 &&
                memcmp((const char *)data->d_buf + name, owner, note.n_namesz) == 0 &&
                range_fits(body, note.n_descsz, section->header.sh_size))
                g_ptr_array_add(notes, g_bytes_new_from_bytes(file->content,
                                                              section->header.sh_offset + body,
                                                              note.n_descsz));
        }
    }
    return notes;
}

bool archive_visit(const char *path, GBytes *content, MemberVisitor visit, void *context,
                   GError **error)
{
    size_t size;
    const char *bytes = g_bytes_get_data(content, &size);
    for (uint64_t at = SARMAG; at < size;) {
        struct ar_hdr header = {0};
        memcpy(&header, bytes + at, MIN(sizeof header, size - at));
        g_autofree char *digits = g_strndup(header.ar_size, sizeof header.ar_size);
        guint64 length;
        if (!g_ascii_string_to_unsigned(g_strchomp(digits), 10, 0, size, &length, NULL) ||
            !range_fits(at + sizeof header, length, size))
            return bad_input(error, "%s: the archive is truncated or damaged at offset %" PRIu64,
                             path, at);
        g_autoptr(GBytes) member = g_bytes_new_from_bytes(content, at + sizeof header, length);
        if (!visit(member, context, error))
            return false;
        at = align_up(at + sizeof header + length, 2);
    }
    return true;
}
