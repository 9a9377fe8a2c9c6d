#include "sim/check/graph/marks.h"

#include <string.h>

static const Mark *mark_at(const Program *program, uint32_t index)
{
    return &g_array_index(program->marks, Mark, index);
}

// The marks from one address up to another.
static MarkRange marks_between(const Program *program, uint64_t from, uint64_t to)
{
    uint32_t low = 0;
    for (uint32_t high = program->marks->len; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (mark_at(program, middle)->address < from)
            low = middle + 1;
        else
            high = middle;
    }
    MarkRange range = {low, 0};
    while (low + range.count < program->marks->len &&
           mark_at(program, low + range.count)->address < to)
        range.count++;
    return range;
}

static bool has_kind(const Program *program, MarkRange range, MarkKind kind)
{
    for (uint32_t i = 0; i < range.count; i++)
        if (mark_at(program, range.first + i)->kind == kind)
            return true;
    return false;
}

uint32_t marks_part_end_line(const Program *program, uint64_t address)
{
    MarkRange range = marks_between(program, address, address + 1);
    for (uint32_t i = range.count; i-- > 0;)
        if (mark_at(program, range.first + i)->kind == MARK_SHADER_PART_END)
            return mark_at(program, range.first + i)->line;
    return 0;
}

static bool is_name_character(char character)
{
    return g_ascii_isalnum(character) || (character != '\0' && strchr("_.$", character) != NULL);
}

// Whether the line defines a label that the branch names. Any label will do for a branch whose
// text names none.
static bool defines_target(const char *line, const char *branch)
{
    line += strspn(line, " \t");
    size_t length = 0;
    while (is_name_character(line[length]))
        length++;
    if (length == 0 || line[length] != ':')
        return false;
    if (branch == NULL)
        return true;
    g_autofree char *label = g_strndup(line, length);
    for (const char *use = strstr(branch, label); use != NULL; use = strstr(use + 1, label))
        if (g_ascii_isdigit(label[0]) || !is_name_character(use[length]))
            return true;
    return false;
}

// NULL unless the instruction is written out in the text.
static const LineRow *own_row(const Program *program, uint64_t address)
{
    const LineRow *row = line_row_at(program->lines, address);
    return row != NULL && row->line != 0 && program_row_is_own(program, row) ? row : NULL;
}

// A mark and a label can share an address. A jump passes only the marks below its label.
static MarkRange marks_after_label(const Program *program, const Inst *jump, const Inst *target)
{
    MarkRange range = marks_between(program, target->address, target->address + 1);
    const LineRow *row = own_row(program, target->address);
    if (range.count == 0 || row == NULL)
        return range;
    const LineRow *jump_row = own_row(program, jump->address);
    bool names_label = jump_row != NULL && jump_row->kind == LINE_INSTRUCTION &&
                       (jump->flow == FLOW_BRANCH || jump->flow == FLOW_CONDITIONAL);
    const char *branch = names_label ? program_text_line(program, jump_row->line) : NULL;
    uint32_t first_line = mark_at(program, range.first)->line;
    uint32_t label = row->line;
    while (label > first_line && !defines_target(program_text_line(program, label), branch))
        label--;
    while (range.count > 0 && mark_at(program, range.first)->line < label)
        range = (MarkRange){range.first + 1, range.count - 1};
    return range;
}

void marks_place(Graph *graph)
{
    const Program *program = graph->code.program;
    MarkRange all = marks_between(program, graph->code.function->address, code_end(&graph->code));
    if (!has_kind(program, all, MARK_ASYNC) && !has_kind(program, all, MARK_WAIT_ASYNC))
        return;
    graph->step_marks = g_new0(MarkRange, graph->step_count);
    for (const Block *block = graph->blocks; block < graph->blocks + graph->block_count; block++) {
        for (uint32_t step = block->first_step + 1; step < block_end(block); step++) {
            uint64_t address = graph->steps[step]->address;
            graph->step_marks[step] = marks_between(program, address, address + 1);
        }
        for (uint32_t i = 0; i < block->edge_count; i++) {
            Edge *edge = &graph->edges[block->first_edge + i];
            const Block *next = &graph->blocks[edge->to];
            if (next->step_count == 0)
                continue;
            const Inst *target = graph->steps[next->first_step];
            edge->marks = edge->is_jump
                              ? marks_after_label(program, block_last_inst(graph, block), target)
                              : marks_between(program, target->address, target->address + 1);
        }
    }
}
