#include "sim/check/graph/unreached.h"

static bool decode_at(const Code *code, uint64_t address, Inst *inst)
{
    size_t available = 0;
    const uint8_t *bytes = program_bytes_at(code->program, address, &available);
    if (bytes == NULL || !code_contains(code, address) || available < 4)
        return false;
    decode(function_isa(code->program, code->function), bytes,
           MIN(available, code_end(code) - address), address, inst);
    return true;
}

static const Inst *decoded_at(const Code *code, uint64_t address)
{
    uint32_t index = code_index_at(code, address);
    if (index != NO_INDEX)
        return &code->insts[index];
    return code->checked != NULL ? decoded_at(code->checked, address) : NULL;
}

static bool is_padding(const Inst *inst)
{
    return inst->op == OP_S_NOP || inst->op == OP_S_CODE_END || inst->words[0] == 0;
}

// Assembly shows what is an instruction, and may just end.
static bool is_written_out(const Code *code, uint64_t address)
{
    const LineRow *row = line_row_at(code->program->lines, address);
    return row != NULL && row->line != 0 && row->kind != LINE_DATA;
}

// Returns whether it is code, and where it ends.
static bool scan_run(const Code *code, uint64_t start, uint64_t *end)
{
    Inst inst;
    for (*end = start; decode_at(code, *end, &inst);) {
        if (decoded_at(code, *end) != NULL)
            return true;
        *end = inst_end(&inst);
        if (inst.op == OP_INVALID || inst.op == OP_S_CODE_END)
            break;
        if (inst.flow == FLOW_BRANCH || inst.flow == FLOW_INDIRECT || inst.flow == FLOW_END)
            return true;
    }
    return is_written_out(code, start);
}

bool unreached_follows_end(const Code *code, uint64_t address)
{
    const Inst *before = NULL;
    while (before == NULL && code_contains(code, address -= 4))
        before = decoded_at(code, address);
    return before != NULL && (before->flow == FLOW_END || before->flow == FLOW_INDIRECT);
}

bool unreached_find(const Code *code, uint64_t *address)
{
    while (code_contains(code, *address)) {
        const Inst *known = decoded_at(code, *address);
        Inst inst;
        uint64_t end;
        if (known != NULL)
            *address = inst_end(known);
        else if (!decode_at(code, *address, &inst))
            return false;
        else if (is_padding(&inst))
            *address += 4;
        else if (scan_run(code, *address, &end))
            return true;
        else
            *address = end;
    }
    return false;
}
