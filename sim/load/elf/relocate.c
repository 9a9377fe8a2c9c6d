// Source: "Relocation Records" in LLVM's AMDGPUUsage.
#include "sim/load/elf/relocate.h"

#include "isa/buffer_format.h"
#include "sim/load/bytes.h"
#include "sim/model/address_space.h"
#include "sim/model/error.h"

#include <inttypes.h>

enum {
    SECTION_INDEX_LDS = 0xff00,
    TYPE_NONE = 0,
    TYPE_FIRST_BARE = 3,
    TYPE_LAST_BARE = 6,
    MOST_LDS_BYTES = 1 << 24
};

typedef enum { UNSUPPORTED, ABSOLUTE, RELATIVE, TABLE_RELATIVE, BASE_RELATIVE, BRANCH } Formula;

static const struct {
    Formula formula;
    uint8_t size, shift;
} types[] = {
    [1] = {ABSOLUTE, 4, 0},        // ABS32_LO
    [2] = {ABSOLUTE, 4, 32},       // ABS32_HI
    [3] = {ABSOLUTE, 8, 0},        // ABS64
    [4] = {RELATIVE, 4, 0},        // REL32
    [5] = {RELATIVE, 8, 0},        // REL64
    [6] = {ABSOLUTE, 4, 0},        // ABS32
    [7] = {TABLE_RELATIVE, 4, 0},  // GOTPCREL
    [8] = {TABLE_RELATIVE, 4, 0},  // GOTPCREL32_LO
    [9] = {TABLE_RELATIVE, 4, 32}, // GOTPCREL32_HI
    [10] = {RELATIVE, 4, 0},       // REL32_LO
    [11] = {RELATIVE, 4, 32},      // REL32_HI
    [13] = {BASE_RELATIVE, 8, 0},  // RELATIVE64
    [14] = {BRANCH, 2, 0},         // REL16
};

typedef struct {
    const ElfFile *file;
    const Target *target;
    Relocated *result;
    uint8_t *copy; // of the file, made at the first change
    uint32_t lds_start;
    const ElfSection *symbol_table;
    GArray *symbols;
    GHashTable *slots; // symbol to its offset in the table, plus one
} Relocator;

static void read_symbols(Relocator *relocator, const ElfSection *table)
{
    if (relocator->symbols && table == relocator->symbol_table)
        return;
    g_clear_pointer(&relocator->symbols, g_array_unref);
    g_hash_table_remove_all(relocator->slots);
    relocator->symbol_table = table;
    relocator->symbols = elf_symbols(relocator->file, table);
    uint64_t lds_end = relocator->lds_start;
    for (guint i = 0; i < relocator->symbols->len; i++) {
        ElfSymbol *symbol = &g_array_index(relocator->symbols, ElfSymbol, i);
        if (symbol->special_index != SECTION_INDEX_LDS)
            continue;
        // As for a common symbol, the value is the alignment.
        symbol->address = align_up(lds_end, MIN(symbol->address, MOST_LDS_BYTES));
        lds_end = MIN(symbol->address + MIN(symbol->size, MOST_LDS_BYTES), MOST_LDS_BYTES);
        relocator->result->lds_end = lds_end;
    }
}

// The first two words of the scratch descriptor, which Mesa fills in when it uploads a shader.
static bool scratch_word(const Target *target, const char *name, uint64_t *value)
{
    uint64_t base = SCRATCH_ADDRESS;
    uint32_t swizzle = 1U << buffer_swizzle_shift(target);
    if (strcmp(name, "SCRATCH_RSRC_DWORD0") == 0)
        *value = (uint32_t)base;
    else if (strcmp(name, "SCRATCH_RSRC_DWORD1") == 0)
        *value = base >> 32 | swizzle;
    else
        return false;
    return true;
}

static bool moves_with_program(const ElfSymbol *symbol)
{
    return symbol->section && symbol->section->is_loaded;
}

static uint64_t table_entry(Relocator *relocator, const ElfSymbol *symbol, uint64_t value)
{
    GByteArray *table = relocator->result->table;
    size_t slot = GPOINTER_TO_SIZE(g_hash_table_lookup(relocator->slots, symbol));
    if (slot == 0) {
        slot = table->len + 1;
        g_hash_table_insert(relocator->slots, (void *)symbol, GSIZE_TO_POINTER(slot));
        Fixup fixup = {relocator->result->table_address + table->len, value, 1, sizeof value, 0};
        if (moves_with_program(symbol))
            g_array_append_val(relocator->result->fixups, fixup);
        g_byte_array_append(table, (const uint8_t *)&value, sizeof value);
    }
    return PROGRAM_ADDRESS + relocator->result->table_address + slot - 1;
}

// A relocatable file names the section to change; a linked one gives an address.
static const ElfSection *changed_section(const ElfFile *file, const ElfSection *relocations,
                                         uint64_t *offset)
{
    uint32_t named = relocations->header.sh_info;
    if (file->header.e_type == ET_REL)
        return named < file->section_count ? &file->sections[named] : NULL;
    for (size_t i = 0; i < file->section_count; i++) {
        const ElfSection *section = &file->sections[i];
        if (section->is_loaded && *offset - section->address < section->header.sh_size) {
            *offset -= section->address;
            return section;
        }
    }
    return NULL;
}

// The symbol's address as the section sees it: debug sections know nothing of the base.
static uint64_t symbol_value(Relocator *relocator, const ElfSymbol *symbol,
                             const ElfSection *section, uint64_t offset, uint32_t type)
{
    uint64_t value = symbol->address;
    if (symbol->section)
        return value + (symbol->section->is_loaded && section->is_loaded ? PROGRAM_ADDRESS : 0);
    bool is_undefined = symbol->special_index == SHN_UNDEF && *symbol->name;
    if (is_undefined && !scratch_word(relocator->target, symbol->name, &value) &&
        section->is_loaded) {
        Reference reference = {section->address + offset, symbol->name, type == TYPE_NONE,
                               type >= TYPE_FIRST_BARE && type <= TYPE_LAST_BARE};
        g_array_append_val(relocator->result->undefined, reference);
        return PROGRAM_ADDRESS + UNDEFINED_SYMBOL_ADDRESS;
    }
    return value;
}

static uint64_t evaluate(Relocator *relocator, Formula formula, const ElfSymbol *symbol,
                         uint64_t value, uint64_t addend, uint64_t place)
{
    switch (formula) {
    case ABSOLUTE:
        return value + addend;
    case RELATIVE:
        return value + addend - place;
    case TABLE_RELATIVE:
        return table_entry(relocator, symbol, value) + addend - place;
    case BASE_RELATIVE:
        return PROGRAM_ADDRESS + addend;
    default:
        // A branch to an undefined symbol must leave the code, not land somewhere in it.
        return symbol->section ? (uint64_t)((int64_t)(value + addend - place - 4) / 4) : INT16_MAX;
    }
}

static int8_t bases_in(Formula formula, const ElfSymbol *symbol)
{
    bool moves = moves_with_program(symbol);
    return (int8_t)(formula == ABSOLUTE   ? moves
                    : formula == RELATIVE ? moves - 1
                                          : formula == BASE_RELATIVE);
}

static int64_t sign_extend(uint64_t value, uint32_t size)
{
    return (int64_t)(value << (64 - 8 * size)) >> (64 - 8 * size);
}

static bool apply(Relocator *relocator, const ElfSection *relocations, GElf_Rela entry,
                  GError **error)
{
    const ElfFile *file = relocator->file;
    uint64_t offset = entry.r_offset;
    uint32_t type = GELF_R_TYPE(entry.r_info);
    const ElfSection *section = changed_section(file, relocations, &offset);
    if (type != TYPE_NONE && (type >= G_N_ELEMENTS(types) || types[type].formula == UNSUPPORTED))
        return unsupported(error, "%s: relocation type %u in %s is not supported", file->path, type,
                           relocations->name);
    if (section && (section->header.sh_flags & SHF_COMPRESSED))
        return true;
    uint32_t size = types[type].size;
    bool has_bytes =
        section && section->header.sh_type != SHT_NOBITS && section->header.sh_type != SHT_NULL;
    if (!has_bytes || !range_fits(offset, size, section->header.sh_size) ||
        GELF_R_SYM(entry.r_info) >= relocator->symbols->len)
        return type == TYPE_NONE ||
               bad_input(error, "%s: damaged relocation for offset %#" PRIx64 " in %s", file->path,
                         entry.r_offset, relocations->name);
    const ElfSymbol *symbol =
        &g_array_index(relocator->symbols, ElfSymbol, GELF_R_SYM(entry.r_info));
    uint64_t value = symbol_value(relocator, symbol, section, offset, type);
    if (type == TYPE_NONE)
        return true;

    size_t file_size;
    const uint8_t *original = g_bytes_get_data(file->content, &file_size);
    uint64_t position = section->header.sh_offset + offset;
    // Only HSA objects keep addends in the records. A branch holds no addend, but -1.
    if (relocations->header.sh_type == SHT_REL && types[type].formula != BRANCH)
        entry.r_addend = sign_extend(read_unsigned(original + position, size), size);
    uint64_t place = PROGRAM_ADDRESS + section->address + offset;
    value = evaluate(relocator, types[type].formula, symbol, value, entry.r_addend, place);
    Fixup fixup = {section->address + offset, value, bases_in(types[type].formula, symbol),
                   types[type].size, types[type].shift};
    if (fixup.bases != 0 && section->is_loaded)
        g_array_append_val(relocator->result->fixups, fixup);
    if (!relocator->copy)
        relocator->copy = g_memdup2(original, file_size);
    write_unsigned(relocator->copy + position, size, value >> types[type].shift);
    return true;
}

static bool read_entry(Elf_Data *data, int index, GElf_Rela *entry)
{
    GElf_Rel plain;
    if (data->d_type == ELF_T_RELA)
        return gelf_getrela(data, index, entry);
    if (!gelf_getrel(data, index, &plain))
        return false;
    *entry = (GElf_Rela){plain.r_offset, plain.r_info, 0};
    return true;
}

static bool apply_section(Relocator *relocator, const ElfSection *relocations, GError **error)
{
    const ElfFile *file = relocator->file;
    uint32_t type = relocations->header.sh_type;
    // Those that a linker has applied and kept (--emit-relocs) are not for the loader.
    bool is_pending = file->header.e_type == ET_REL || (relocations->header.sh_flags & SHF_ALLOC);
    Elf_Data *data = (type == SHT_RELA || type == SHT_REL) && is_pending
                         ? elf_section_data(file, relocations)
                         : NULL;
    if (!data)
        return true;
    uint32_t link = relocations->header.sh_link;
    read_symbols(relocator, link < file->section_count ? &file->sections[link] : NULL);
    GElf_Rela entry;
    for (int i = 0; read_entry(data, i, &entry); i++) {
        if (!apply(relocator, relocations, entry, error))
            return false;
    }
    return true;
}

bool relocate(const ElfFile *file, const Target *target, uint32_t lds_start, Relocated *result,
              GError **error)
{
    *result = (Relocated){.table = g_byte_array_new(),
                          .table_address = align_up(file->image_end, 8),
                          .fixups = g_array_new(FALSE, FALSE, sizeof(Fixup)),
                          .undefined = g_array_new(FALSE, FALSE, sizeof(Reference))};
    g_autoptr(GHashTable) slots = g_hash_table_new(NULL, NULL);
    Relocator relocator = {
        .file = file, .target = target, .result = result, .lds_start = lds_start, .slots = slots};
    bool is_sound = true;
    for (size_t i = 0; i < file->section_count && is_sound; i++)
        is_sound = apply_section(&relocator, &file->sections[i], error);
    g_clear_pointer(&relocator.symbols, g_array_unref);
    result->content = relocator.copy
                          ? g_bytes_new_take(relocator.copy, g_bytes_get_size(file->content))
                          : g_bytes_ref(file->content);
    return is_sound;
}

void relocated_clear(Relocated *result)
{
    g_clear_pointer(&result->content, g_bytes_unref);
    g_clear_pointer(&result->table, g_byte_array_unref);
    g_clear_pointer(&result->fixups, g_array_unref);
    g_clear_pointer(&result->undefined, g_array_unref);
}
