#include "sim/load/elf/stripped.h"

#include "sim/load/descriptor.h"

#include <inttypes.h>

static bool is_padding(const Inst *inst)
{
    return inst->words[0] == 0 || inst->op == OP_S_NOP || inst->op == OP_S_CODE_END;
}

static void add_piece(Program *program, Isa isa, uint64_t start, uint64_t end)
{
    g_autofree char *name = g_strdup_printf(UNNAMED_FUNCTION "_%" PRIx64, start);
    add_plain_function(program, name, start, end - start, isa.wave_size);
}

// A function ends where control cannot go on, and no branch before has led further.
static void split_gap(Program *program, Isa isa, uint64_t address, uint64_t end)
{
    uint64_t start = address;
    uint64_t furthest = 0;
    Inst inst;
    for (; address < end; address += inst.size) {
        size_t available;
        const uint8_t *bytes = program_bytes_at(program, address, &available);
        decode(isa, bytes, MIN(available, end - address), address, &inst);
        if (inst.flow == FLOW_BRANCH || inst.flow == FLOW_CONDITIONAL)
            furthest = MAX(furthest, MIN(inst.branch_target, end - 1));
        bool stops =
            inst.flow == FLOW_BRANCH || inst.flow == FLOW_INDIRECT || inst.flow == FLOW_END;
        if (address == start && is_padding(&inst)) {
            start += inst.size;
        } else if (stops && furthest <= address) {
            add_piece(program, isa, start, address + inst.size);
            start = address + inst.size;
        }
    }
    if (start < end)
        add_piece(program, isa, start, end);
}

void add_stripped_functions(Program *program)
{
    guint named = program->functions->len;
    if (named == 0)
        return;
    Isa isa = function_isa(program, &g_array_index(program->functions, Function, 0));
    guint next = 0;
    for (guint i = 0; i < program->segments->len; i++) {
        const Segment *segment = &g_array_index(program->segments, Segment, i);
        uint64_t covered = segment->address;
        uint64_t end = segment->address + g_bytes_get_size(segment->bytes);
        for (; next < named && g_array_index(program->functions, Function, next).address < end;
             next++) {
            Function function = g_array_index(program->functions, Function, next);
            split_gap(program, isa, covered, function.address);
            covered = function.address + function.size;
        }
        if (segment->is_executable)
            split_gap(program, isa, covered, end);
    }
    program_sort_functions(program);
}
