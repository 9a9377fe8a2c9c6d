#include "sim/check/fix/layout.h"

#include "sim/check/fix/edit_buffer.h"
#include "sim/check/graph/build.h"

#include <string.h>

enum { CLAUSE_LENGTH_MASK = 0x3f, MAX_ADDRESS_SEQUENCE = 8 };

// The instructions from first to last, between which something counts bytes.
typedef struct {
    uint64_t first, last;
} AddressRange;

typedef struct {
    uint32_t line, earlier;
} ClauseMember;

struct CodeLayout {
    const Program *program;
    GArray *stretches;
    GHashTable *clause_members; // by address
    GHashTable *variable;       // the functions that other definitions could assemble otherwise
};

static const LineRow *editable_row(const Program *program, uint64_t address)
{
    const LineRow *row = line_row_at(program->lines, address);
    bool is_editable = row != NULL && row->kind == LINE_INSTRUCTION && row->address == address &&
                       program_row_is_own(program, row);
    return is_editable ? row : NULL;
}

static bool has_numeric_target(const Program *program, const Inst *branch)
{
    const LineRow *row = line_row_at(program->lines, branch->address);
    if (editable_row(program, branch->address) == NULL)
        return row == NULL || row->kind == LINE_DATA;
    const char *text = program_text_line(program, row->line);
    LineParts parts = line_parts(text);
    g_autofree char *instruction = g_strndup(text + parts.start, parts.end - parts.start);
    return g_regex_match_simple("[\\s,]-?(\\d+|0x[[:xdigit:]]+)$", instruction, 0, 0);
}

static void add_stretch(CodeLayout *layout, uint64_t first, uint64_t last)
{
    g_array_append_val(layout->stretches, ((AddressRange){first, last}));
}

static bool adds_label_distance(const Program *program, const Inst *inst)
{
    const LineRow *row = editable_row(program, inst->address);
    if (row == NULL || inst->op != OP_S_ADD_CO_U32)
        return false;
    const char *text = program_text_line(program, row->line);
    LineParts parts = line_parts(text);
    g_autofree char *instruction = g_strndup(text + parts.start, parts.end - parts.start);
    return g_regex_match_simple(",\\s*\\(?[A-Za-z_.][\\w.$]*\\s*-\\s*[A-Za-z_.][\\w.$]+",
                                instruction, 0, 0);
}

// The offsets that are added to s_getpc's result allow for the distance from it, unless the
// assembler works that out from two labels.
static void note_address_sequence(CodeLayout *layout, const Inst *getpc, const Inst *end)
{
    for (const Inst *inst = getpc + 1; inst < end && inst <= getpc + MAX_ADDRESS_SEQUENCE; inst++) {
        if (adds_label_distance(layout->program, inst))
            return;
        if (inst->op == OP_S_ADD_CO_CI_U32 || inst->op == OP_S_ADD_NC_U64) {
            add_stretch(layout, inst_end(getpc), inst->address);
            return;
        }
    }
}

static void note_clause(CodeLayout *layout, const Inst *clause, const Inst *end)
{
    const LineRow *row = editable_row(layout->program, clause->address);
    uint32_t length = (clause->simm16 & CLAUSE_LENGTH_MASK) + 1U;
    for (uint32_t i = 0; row != NULL && i < length && clause + 1 + i < end; i++)
        g_hash_table_insert(layout->clause_members, GSIZE_TO_POINTER(clause[1 + i].address),
                            g_memdup2(&(ClauseMember){row->line, i}, sizeof(ClauseMember)));
}

static void note_function(CodeLayout *layout, const Function *function)
{
    g_auto(Graph) graph;
    graph_build(&graph, layout->program, function);
    const Inst *end = graph.code.insts + graph.code.count;
    for (const Inst *inst = graph.code.insts; inst < end; inst++) {
        if (inst->op == OP_S_GETPC_B64)
            note_address_sequence(layout, inst, end);
        else if (inst->op == OP_S_CLAUSE)
            note_clause(layout, inst, end);
        else if (inst_has_branch_target(inst) && has_numeric_target(layout->program, inst))
            add_stretch(layout, MIN(inst_end(inst), inst->branch_target),
                        MAX(inst->address, inst->branch_target));
    }
}

static bool is_conditional(const char *line)
{
    return strchr(line, '.') != NULL &&
           g_regex_match_simple("^\\s*([\\w.$]+:\\s*)*\\.(if\\w*|else\\w*|endif|include)\\b", line,
                                G_REGEX_CASELESS, 0);
}

// A macro's body, or an included file, may hold a conditional too.
static void find_variable_functions(CodeLayout *layout)
{
    const Program *program = layout->program;
    g_autofree uint32_t *before = g_new0(uint32_t, program->text->len + 1); // conditionals, by line
    for (uint32_t line = 1; line <= program->text->len; line++)
        before[line] = before[line - 1] + is_conditional(program_text_line(program, line));
    uint32_t last_line = 0;
    const Function *last = NULL;
    for (uint32_t i = 0; before[program->text->len] != 0 && i < program->lines->len; i++) {
        const LineRow *row = &g_array_index(program->lines, LineRow, i);
        const Function *function = program_function_at(program, row->address);
        bool is_own = row->line != 0 && program_row_is_own(program, row);
        bool follows_conditional = is_own && before[row->line] != before[last_line];
        if (follows_conditional)
            g_hash_table_add(layout->variable, (gpointer)last);
        if (follows_conditional || row->kind == LINE_EXPANSION || (row->line != 0 && !is_own))
            g_hash_table_add(layout->variable, (gpointer)function);
        last_line = is_own ? row->line : last_line;
        last = is_own ? function : last;
    }
    if (before[program->text->len] != before[last_line])
        g_hash_table_add(layout->variable, (gpointer)last);
}

CodeLayout *layout_new(const Program *program)
{
    CodeLayout *layout = g_new(CodeLayout, 1);
    *layout =
        (CodeLayout){program, g_array_new(FALSE, FALSE, sizeof(AddressRange)),
                     g_hash_table_new_full(NULL, NULL, NULL, g_free), g_hash_table_new(NULL, NULL)};
    find_variable_functions(layout);
    for (uint32_t i = 0; i < program->functions->len; i++)
        note_function(layout, &g_array_index(program->functions, Function, i));
    return layout;
}

void layout_free(CodeLayout *layout)
{
    g_array_unref(layout->stretches);
    g_hash_table_unref(layout->clause_members);
    g_hash_table_unref(layout->variable);
    g_free(layout);
}

const char *layout_obstacle(const CodeLayout *layout, uint64_t address)
{
    const LineRow *row = line_row_at(layout->program->lines, address);
    if (row != NULL && !program_row_is_own(layout->program, row))
        return "it is in an included file";
    if (row != NULL && row->kind == LINE_DATA)
        return "it is written as data, such as .long";
    if (editable_row(layout->program, address) == NULL)
        return "it is inside a macro, a repetition or an included file";
    for (uint32_t i = 0; i < layout->stretches->len; i++) {
        AddressRange stretch = g_array_index(layout->stretches, AddressRange, i);
        if (address >= stretch.first && address <= stretch.last)
            return "a branch or an address is written as a distance across it";
    }
    return NULL;
}

bool layout_has_variants(const CodeLayout *layout, uint64_t address)
{
    return g_hash_table_contains(layout->variable, program_function_at(layout->program, address));
}

bool layout_clause(const CodeLayout *layout, uint64_t address, uint32_t *line, uint32_t *earlier)
{
    const ClauseMember *member =
        g_hash_table_lookup(layout->clause_members, GSIZE_TO_POINTER(address));
    if (member == NULL)
        return false;
    *line = member->line;
    *earlier = member->earlier;
    return true;
}
