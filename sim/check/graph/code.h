// The instructions that control reaches, decoded on demand so that padding and data never are.
#pragma once

#include "sim/model/program.h"

#define NO_INDEX UINT32_MAX

enum { MAX_FUNCTION_INSTRUCTIONS = 1 << 21 };

typedef struct Code {
    const Program *program;
    const Function *function;
    const struct Code *checked; // of a fragment: the code that it leaves to another graph
    Inst *insts;                // moves as it grows
    bool *starts_block;         // by instruction
    uint32_t count, capacity;
    uint32_t *places; // by dword of the function: 1 + the index of its instruction, or 0
    size_t place_count;
    GHashTable *outside_places; // the same by address, for code beyond the function
    GHashTable *passed_traps;   // the addresses of the aborts that control is followed past
    bool
        makes_addresses; // it has an s_getpc or a call, or jumps through another pair than s[30:31]
    bool jumps_indirectly; // it has an s_setpc or a call
    bool has_abort, is_too_large;
} Code;

void code_init(Code *code, const Program *program, const Function *function);
void code_release(Code *code);

// Decodes all that direct branches reach from the address. Returns the index of its instruction,
// or NO_INDEX if there is no code.
uint32_t code_reach(Code *code, uint64_t address);

// NO_INDEX unless an instruction that starts there has been decoded.
uint32_t code_index_at(const Code *code, uint64_t address);

static inline bool code_is_elsewhere(const Code *code, uint64_t address)
{
    return code->checked != NULL && code_index_at(code->checked, address) != NO_INDEX;
}

// How many instructions from this one on run in a straight line.
uint32_t code_block_length(const Code *code, uint32_t first);

// Puts the instructions in the order of their addresses, after which nothing more can be reached.
// Returns the new index of each, or NULL if none moved.
uint32_t *code_sort(Code *code);

static inline uint64_t code_end(const Code *code)
{
    return code->function->address + code->function->size;
}

static inline bool code_contains(const Code *code, uint64_t address)
{
    return address - code->function->address < code->function->size;
}

// The function that starts at the address, or NULL.
const Function *function_starting_at(const Program *program, uint64_t address);

// s_trap 2 is llvm.trap. Compilers may lay out unrelated code after it, so it is taken to return
// only to code that nothing else reaches.
static inline bool inst_aborts(const Inst *inst)
{
    return inst->op == OP_S_TRAP && inst->simm16 == 2;
}

static inline bool code_stops_at(const Code *code, const Inst *inst)
{
    return inst_aborts(inst) &&
           (code->passed_traps == NULL ||
            !g_hash_table_contains(code->passed_traps, GSIZE_TO_POINTER(inst->address)));
}

static inline uint64_t inst_end(const Inst *inst)
{
    return inst->address + inst->size;
}
