#include "sim/check/graph/code.h"

#include <stdlib.h>

enum { FIRST_CAPACITY_LIMIT = 4096, TARGETS_COMPARED = 32 };

void code_init(Code *code, const Program *program, const Function *function)
{
    size_t available = 0;
    program_bytes_at(program, function->address, &available);
    size_t words = MIN(function->size, available) / 4 + 1;
    *code = (Code){.program = program,
                   .function = function,
                   .capacity = (uint32_t)MIN(words, FIRST_CAPACITY_LIMIT),
                   .places = g_new0(uint32_t, words),
                   .place_count = words - 1};
    code->insts = g_new(Inst, code->capacity);
    code->starts_block = g_new(bool, code->capacity);
}

void code_release(Code *code)
{
    g_free(code->insts);
    g_free(code->starts_block);
    g_free(code->places);
    g_clear_pointer(&code->outside_places, g_hash_table_unref);
    g_clear_pointer(&code->passed_traps, g_hash_table_unref);
}

const Function *function_starting_at(const Program *program, uint64_t address)
{
    const Function *function = program_function_at(program, address);
    return function != NULL && function->address == address ? function : NULL;
}

uint32_t code_index_at(const Code *code, uint64_t address)
{
    uint64_t word = (address - code->function->address) / 4;
    if (word < code->place_count)
        return code->places[word] - 1;
    if (code->outside_places == NULL)
        return NO_INDEX;
    return GPOINTER_TO_UINT(g_hash_table_lookup(code->outside_places, GSIZE_TO_POINTER(address))) -
           1;
}

static void set_place(Code *code, uint64_t address, uint32_t index)
{
    uint64_t word = (address - code->function->address) / 4;
    if (word < code->place_count) {
        code->places[word] = index + 1;
        return;
    }
    if (code->outside_places == NULL)
        code->outside_places = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(code->outside_places, GSIZE_TO_POINTER(address),
                        GUINT_TO_POINTER(index + 1));
}

static Inst *add_inst(Code *code, uint64_t address)
{
    if (code->count == code->capacity) {
        code->capacity *= 2;
        code->insts = g_renew(Inst, code->insts, code->capacity);
        code->starts_block = g_renew(bool, code->starts_block, code->capacity);
    }
    code->starts_block[code->count++] = false;
    set_place(code, address, code->count - 1);
    return &code->insts[code->count - 1];
}

static bool ends_block(const Inst *inst)
{
    return inst->flow != FLOW_NEXT || inst->op == OP_INVALID || inst_aborts(inst);
}

// Returns whether control can go on to the next instruction.
static bool note_flow(Code *code, const Inst *inst, GArray *targets)
{
    bool calls = inst->flow == FLOW_CALL || inst->flow == FLOW_INDIRECT_CALL;
    code->makes_addresses |=
        calls || (inst->flow == FLOW_INDIRECT && inst->src[0].reg != REG_RETURN_ADDRESS);
    code->has_abort |= inst_aborts(inst);
    code->jumps_indirectly |= calls || inst->flow == FLOW_INDIRECT;
    bool branches = inst->flow == FLOW_BRANCH || inst->flow == FLOW_CONDITIONAL;
    if (branches && code_contains(code, inst->branch_target) &&
        program_import_of(code->program, inst) == NULL)
        g_array_append_val(targets, inst->branch_target);
    return calls || inst->flow == FLOW_CONDITIONAL;
}

// Decodes up to an unconditional jump, or to code that is already known.
static void decode_run(Code *code, uint64_t address, GArray *targets)
{
    size_t available = 0;
    const uint8_t *bytes = program_bytes_at(code->program, address, &available);
    if (code_contains(code, address))
        available = MIN(available, code_end(code) - address);
    Isa isa = function_isa(code->program, code->function);
    for (bool is_first = true; bytes != NULL && available > 0; is_first = false) {
        uint32_t known = code_index_at(code, address);
        if (known != NO_INDEX) {
            code->starts_block[known] = true;
            return;
        }
        if (code_is_elsewhere(code, address))
            return;
        if (code->count == MAX_FUNCTION_INSTRUCTIONS) {
            code->is_too_large = true;
            return;
        }
        Inst *inst = add_inst(code, address);
        code->starts_block[code->count - 1] = is_first;
        decode(isa, bytes, available, address, inst);
        if (inst->encoding == ENCODING_MIMG)
            program_heed_text(code->program, inst);
        code->makes_addresses |= inst->op == OP_S_GETPC_B64;
        if (ends_block(inst) && !note_flow(code, inst, targets))
            return;
        address += inst->size;
        bytes += inst->size;
        available -= inst->size;
    }
}

// The lowest of the latest few. Most code is then decoded in order, and need not be sorted.
static uint64_t take_target(GArray *targets)
{
    uint64_t *addresses = (uint64_t *)targets->data;
    uint32_t lowest = targets->len - 1;
    for (uint32_t i = targets->len - MIN(targets->len, TARGETS_COMPARED); i < targets->len; i++)
        if (addresses[i] < addresses[lowest])
            lowest = i;
    uint64_t address = addresses[lowest];
    g_array_remove_index_fast(targets, lowest);
    return address;
}

static void pass_trap(Code *code, const Inst *trap, GArray *targets)
{
    uint64_t next = inst_end(trap);
    if (!code_contains(code, next) || code_index_at(code, next) != NO_INDEX)
        return;
    if (code->passed_traps == NULL)
        code->passed_traps = g_hash_table_new(NULL, NULL);
    g_hash_table_add(code->passed_traps, GSIZE_TO_POINTER(trap->address));
    g_array_append_val(targets, next);
}

uint32_t code_reach(Code *code, uint64_t address)
{
    if ((address - code->function->address) % 4 != 0)
        return NO_INDEX;
    uint32_t known = code_index_at(code, address);
    if (known != NO_INDEX)
        return known;
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_array_append_val(targets, address);
    for (uint32_t next = code->count; targets->len > 0;) {
        decode_run(code, take_target(targets), targets);
        for (; code->has_abort && targets->len == 0 && next < code->count; next++)
            if (inst_aborts(&code->insts[next]))
                pass_trap(code, &code->insts[next], targets);
    }
    return code_index_at(code, address);
}

uint32_t code_block_length(const Code *code, uint32_t first)
{
    uint32_t next = first + 1;
    while (next < code->count && !code->starts_block[next] && !ends_block(&code->insts[next - 1]))
        next++;
    return next - first;
}

static int compare_addresses(gconstpointer a, gconstpointer b, gpointer insts)
{
    uint64_t first = ((const Inst *)insts)[*(const uint32_t *)a].address;
    uint64_t second = ((const Inst *)insts)[*(const uint32_t *)b].address;
    return (first > second) - (first < second);
}

uint32_t *code_sort(Code *code)
{
    uint32_t in_order = 1;
    while (in_order < code->count &&
           code->insts[in_order - 1].address < code->insts[in_order].address)
        in_order++;
    if (in_order >= code->count)
        return NULL;

    g_autofree uint32_t *order = g_new(uint32_t, code->count);
    for (uint32_t i = 0; i < code->count; i++)
        order[i] = i;
    qsort_r(order, code->count, sizeof order[0], compare_addresses, code->insts);
    uint32_t *moved_to = g_new(uint32_t, code->count);
    Inst *sorted = g_new(Inst, code->count);
    for (uint32_t i = 0; i < code->count; i++) {
        sorted[i] = code->insts[order[i]];
        moved_to[order[i]] = i;
    }
    g_free(code->insts);
    code->insts = sorted;
    for (uint32_t i = 0; i < code->count; i++)
        set_place(code, sorted[i].address, i);
    return moved_to;
}
