// Cache bits, and gfx12's temporal hints and scopes.
#include "isa/print/printer.h"

enum { SCOPE_DEVICE = 2, SCOPE_SYSTEM, HINT_BYPASS = 3, HINT_CASCADE = 4 };

static void put_hint(const Printer *printer)
{
    static const char *const loads[] = {"RT", "NT", "HT", "LU", "NT_RT", "RT_NT", "NT_HT", NULL};
    static const char *const stores[] = {"RT",    "NT",    "HT",    "WB",
                                         "NT_RT", "RT_NT", "NT_HT", "NT_WB"};
    static const char *const atomics[] = {"RT",         "RETURN",     "NT",         "NT_RETURN",
                                          "CASCADE_RT", "CASCADE_RT", "CASCADE_NT", "CASCADE_NT"};
    const Inst *inst = printer->inst;
    uint32_t hint = inst->memory.hint, scope = inst->memory.scope;
    bool is_store = inst->op == OP_STORE || inst->op == OP_STORE_FROM_LDS ||
                    inst->op == OP_TENSOR_STORE || inst->op == OP_TENSOR_SAVE;
    if (inst->op == OP_ATOMIC && hint >= HINT_CASCADE && scope < SCOPE_DEVICE)
        put_format(printer, " th:TH_ATOMIC_0x%x", hint);
    else if (inst->op == OP_ATOMIC)
        put_format(printer, " th:TH_ATOMIC_%s", atomics[hint]);
    else if (!is_store && !loads[hint])
        put_format(printer, " th:0x%x", hint);
    else
        put_format(printer, " th:TH_%s_%s", is_store ? "STORE" : "LOAD",
                   hint == HINT_BYPASS && scope == SCOPE_SYSTEM
                       ? "BYPASS"
                       : (is_store ? stores : loads)[hint]);
}

void print_policy(const Printer *printer)
{
    static const char *const scopes[] = {"", " scope:SCOPE_SE", " scope:SCOPE_DEV",
                                         " scope:SCOPE_SYS"};
    const Inst *inst = printer->inst;
    uint32_t policy = inst->memory.policy;
    bool renamed = printer->dialect == DIALECT_GFX942;
    put_flag(printer, renamed && inst->unit != UNIT_SMEM ? "sc0" : "glc", policy & POLICY_GLC);
    put_flag(printer, renamed ? "nt" : "slc", policy & POLICY_SLC);
    put_flag(printer, "dlc", policy & POLICY_DLC);
    put_flag(printer, renamed ? "sc1" : "scc", policy & POLICY_SCC);
    put_flag(printer, "scale_offset", inst->memory.flags & MEMORY_SCALE_OFFSET);
    if (inst->memory.hint != 0)
        put_hint(printer);
    put(printer, scopes[inst->memory.scope]);
    put_flag(printer, "nv", inst->memory.flags & MEMORY_NON_VOLATILE);
}
