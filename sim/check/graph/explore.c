#include "sim/check/graph/explore.h"

#include "sim/check/graph/marks.h"
#include "sim/check/graph/unreached.h"

// Past these, subroutines are no longer copied for each call, and may return to any caller.
enum { MAX_CALL_DEPTH = 8, MAX_COPIED_NODES = 1 << 16, MAX_COPIED_INSTRUCTIONS = 1 << 21 };

// The calls that have not returned, as a stack. Context 0 is the empty one.
typedef struct {
    uint32_t outer;
    uint32_t depth;
    Reg link;
    bool is_handmade; // by an s_getpc
    uint64_t return_address;
} Context;

// What gets a copy of the code that follows it. Each is a fallback for the one before.
typedef enum {
    COPIES_FOR_GETPC, // calls, and an s_getpc: hand-written code makes return addresses with it
    COPIES_FOR_CALLS,
    COPIES_FOR_NOTHING
} Copies;

typedef struct {
    Code *code;
    GArray *nodes, *links;
    GArray *contexts;
    GHashTable *context_at; // by outer context and call
    GHashTable *node_at;    // by context and first instruction: 1 + its index
    GHashTable *sets;       // NULL where no address need be followed
    GArray *queue;
    Copies copies;
    bool has_vague_jump; // an s_setpc has several targets, or none that is known
    bool has_unknown_target;
    bool leaks_address;          // one of its own has left the SGPRs, and may come back unknown
    const GArray *spare_entries; // where an unknown target may be; NULL until that is worked out
    uint64_t copied_nodes, copied_instructions;
} Explorer;

// A node's state after its last instruction.
typedef struct {
    uint32_t node, context;
    Inst last;
    const PointerSet *target; // of an indirect jump
    Pointers *pointers;
} Departure;

static Node *node_at(const Explorer *explorer, uint32_t index)
{
    return &g_array_index(explorer->nodes, Node, index);
}

static const Context *context_at(const Explorer *explorer, uint32_t index)
{
    return &g_array_index(explorer->contexts, Context, index);
}

static gpointer pair_key(uint32_t a, uint32_t b)
{
    // The multiplier spreads the first over the 32 bits that the table hashes.
    return GSIZE_TO_POINTER((uint64_t)a << 32 | (uint32_t)(b + a * 0x9e3779b1U));
}

// first_inst is NO_INDEX for the end of the code.
static uint32_t find_node(Explorer *explorer, uint32_t first_inst, uint32_t context, bool *is_new)
{
    gpointer key = pair_key(context, first_inst);
    uint32_t place = GPOINTER_TO_UINT(g_hash_table_lookup(explorer->node_at, key));
    *is_new = place == 0;
    if (place != 0)
        return place - 1;
    bool is_end = first_inst == NO_INDEX;
    Node node = {.first_inst = first_inst,
                 .inst_count = is_end ? 0 : code_block_length(explorer->code, first_inst),
                 .context = context,
                 .first_link = NO_INDEX,
                 .exit = is_end ? EXIT_CODE_END : EXIT_NONE,
                 .callee = NO_ADDRESS};
    g_array_append_val(explorer->nodes, node);
    g_hash_table_insert(explorer->node_at, key, GUINT_TO_POINTER(explorer->nodes->len));
    if (context != 0) {
        explorer->copied_nodes++;
        explorer->copied_instructions += node.inst_count;
    }
    return explorer->nodes->len - 1;
}

static uint32_t arrive(Explorer *explorer, uint32_t first_inst, uint32_t context,
                       const Pointers *pointers)
{
    bool changed;
    uint32_t index = find_node(explorer, first_inst, context, &changed);
    Node *node = node_at(explorer, index);
    if (pointers != NULL && changed)
        node->pointers = g_memdup2(pointers, sizeof *pointers);
    else if (pointers != NULL)
        changed = pointers_join(explorer->sets, node->pointers, pointers);
    if (changed && !node->is_queued && node->inst_count != 0) {
        node->is_queued = true;
        g_array_append_val(explorer->queue, index);
    }
    return index;
}

static void link_to(Explorer *explorer, const Departure *from, uint32_t first_inst,
                    uint32_t context, bool is_jump)
{
    uint32_t to = arrive(explorer, first_inst, context, from->pointers);
    Node *node = node_at(explorer, from->node);
    for (uint32_t i = node->first_link; i != NO_INDEX;) {
        const Link *link = &g_array_index(explorer->links, Link, i);
        if (link->to == to && link->is_jump == is_jump)
            return;
        i = link->next;
    }
    Link link = {to, node->first_link, is_jump};
    node->first_link = explorer->links->len;
    g_array_append_val(explorer->links, link);
}

static void leave(Explorer *explorer, const Departure *from, Exit exit, uint64_t callee)
{
    Node *node = node_at(explorer, from->node);
    if (node->exit != EXIT_UNRESOLVED)
        node->exit = exit;
    node->callee = callee;
}

static void go_on(Explorer *explorer, const Departure *from, uint32_t context)
{
    uint64_t next = inst_end(&from->last);
    bool at_end = next == code_end(explorer->code);
    if (code_is_elsewhere(explorer->code, next))
        leave(explorer, from, EXIT_ABORT, NO_ADDRESS);
    else
        link_to(explorer, from, at_end ? NO_INDEX : code_reach(explorer->code, next), context,
                false);
}

static void jump(Explorer *explorer, const Departure *from, uint64_t address, uint32_t context)
{
    Code *code = explorer->code;
    bool is_foreign = !code_contains(code, address) && !code->function->is_kernel &&
                      function_starting_at(code->program, address) != NULL;
    if (address == code_end(code) && (!is_foreign || marks_end_part(code->program, address))) {
        link_to(explorer, from, NO_INDEX, context, true);
    } else if ((is_foreign || address == UNDEFINED_SYMBOL_ADDRESS) && context == 0) {
        leave(explorer, from, EXIT_TAIL_CALL, address);
    } else if (code_is_elsewhere(code, address)) {
        leave(explorer, from, EXIT_ABORT, NO_ADDRESS);
    } else {
        uint32_t first_inst = code_reach(code, address);
        if (first_inst == NO_INDEX)
            leave(explorer, from, EXIT_UNRESOLVED, NO_ADDRESS);
        else
            link_to(explorer, from, first_inst, context, true);
    }
}

// The innermost call that left its return address in the register, or 0.
static uint32_t call_through(const Explorer *explorer, uint32_t context, Reg link)
{
    while (context != 0 && context_at(explorer, context)->link != link)
        context = context_at(explorer, context)->outer;
    return context;
}

static uint32_t without_call(const Explorer *explorer, uint32_t context, Reg link)
{
    uint32_t call = call_through(explorer, context, link);
    return call != 0 ? context_at(explorer, call)->outer : context;
}

// An address that was made before a call that is still open is no way back, but one to jump to.
static uint32_t after_jump_through(const Explorer *explorer, uint32_t context, Reg link)
{
    uint32_t call = call_through(explorer, context, link);
    for (uint32_t inner = context; context_at(explorer, call)->is_handmade && inner != call;
         inner = context_at(explorer, inner)->outer)
        if (!context_at(explorer, inner)->is_handmade)
            return context;
    return without_call(explorer, context, link);
}

static uint32_t with_call(Explorer *explorer, uint32_t outer, const Inst *call)
{
    // Only the calling convention's register is saved and reused by nested calls.
    Reg link = call->dst[0].reg;
    if (link != REG_RETURN_ADDRESS)
        outer = without_call(explorer, outer, link);
    uint32_t depth = context_at(explorer, outer)->depth;
    if (explorer->copies == COPIES_FOR_NOTHING || depth == MAX_CALL_DEPTH)
        return outer;
    gpointer key = pair_key(outer, (uint32_t)call->address);
    uint32_t context = GPOINTER_TO_UINT(g_hash_table_lookup(explorer->context_at, key));
    if (context == 0) {
        context = explorer->contexts->len;
        Context inner = {outer, depth + 1, link, call->op == OP_S_GETPC_B64, inst_end(call)};
        g_array_append_val(explorer->contexts, inner);
        g_hash_table_insert(explorer->context_at, key, GUINT_TO_POINTER(context));
    }
    return context;
}

static uint64_t address_in(const Departure *from, uint32_t which)
{
    uint32_t distance = from->target->values[which] - (uint32_t)from->last.address;
    return from->last.address + (uint64_t)(int64_t)(int32_t)distance;
}

static Pointee pointee_of(const Departure *from)
{
    return from->target != NULL ? from->target->pointee : POINTEE_UNKNOWN;
}

// address is NO_ADDRESS where it is not known.
static void call(Explorer *explorer, Departure *from, uint64_t address)
{
    const Program *program = explorer->code->program;
    size_t available;
    bool is_subroutine = address != NO_ADDRESS && program_bytes_at(program, address, &available);
    bool is_conventional = from->last.dst[0].reg == REG_RETURN_ADDRESS &&
                           (!is_subroutine || function_starting_at(program, address) != NULL);
    if (is_conventional) {
        Pointers before = *from->pointers;
        leave(explorer, from, EXIT_CALL, address);
        pointers_after_call(from->pointers);
        go_on(explorer, from, from->context);
        *from->pointers = before;
    } else if (is_subroutine) {
        uint32_t context = from->context;
        if (from->last.flow == FLOW_INDIRECT_CALL)
            context = without_call(explorer, context, from->last.src[0].reg);
        jump(explorer, from, address, with_call(explorer, context, &from->last));
    } else {
        leave(explorer, from, EXIT_UNRESOLVED, NO_ADDRESS);
        go_on(explorer, from, from->context);
    }
}

// A function waits on entry, and a shader's chain call sets EXEC just before it jumps.
static bool looks_like_tail_call(const Explorer *explorer, const Departure *from)
{
    const Code *code = explorer->code;
    const Node *node = node_at(explorer, from->node);
    bool sets_exec = false;
    for (uint32_t i = 0; i < node->inst_count; i++)
        sets_exec |= inst_writes(&code->insts[node->first_inst + i], REG_EXEC_LO);
    return !code->function->is_kernel && from->context == 0 &&
           (sets_exec || code->insts[0].op == OP_WAIT || program_has_kernels(code->program));
}

// An unknown target is code of this function that nothing else leads to, or else another function.
// Only a computed address, or one that has been through memory, could be any other place.
static void leave_for_unknown(Explorer *explorer, Departure *from, uint32_t context)
{
    bool calls = from->last.flow == FLOW_INDIRECT_CALL;
    explorer->has_unknown_target = true;
    if (explorer->spare_entries == NULL) {
        if (calls)
            call(explorer, from, NO_ADDRESS);
        return;
    }
    const GArray *entries = explorer->spare_entries;
    for (uint32_t i = 0; i < entries->len; i++) {
        if (calls)
            call(explorer, from, g_array_index(entries, uint64_t, i));
        else
            jump(explorer, from, g_array_index(entries, uint64_t, i), context);
    }
    bool is_computed = pointee_of(from) == POINTEE_COMPUTED;
    if (is_computed && entries->len != 0)
        return;
    if (is_computed || explorer->leaks_address ||
        (!calls && (entries->len != 0 || !looks_like_tail_call(explorer, from))))
        leave(explorer, from, EXIT_UNRESOLVED, NO_ADDRESS);
    if (calls)
        call(explorer, from, NO_ADDRESS);
    else
        leave(explorer, from, EXIT_TAIL_CALL, NO_ADDRESS);
}

static bool holds_return_address(const Code *code, const PointerSet *set)
{
    if (set == NULL || set->pointee != POINTEE_CALLER)
        return false;
    for (const Inst *inst = code->insts; inst < code->insts + code->count; inst++)
        if (inst->op == OP_V_WRITELANE_B32 && inst->src[0].reg == REG_RETURN_ADDRESS &&
            spill_slot(inst) == set->values[0])
            return true;
    return set->values[0] == 0;
}

static void jump_indirectly(Explorer *explorer, Departure *from)
{
    Reg reg = from->last.src[0].reg;
    Pointee pointee = pointee_of(from);
    uint32_t open_call = call_through(explorer, from->context, reg);
    uint32_t context = after_jump_through(explorer, from->context, reg);
    bool returns = (reg == REG_RETURN_ADDRESS && pointee != POINTEE_COMPUTED) ||
                   holds_return_address(explorer->code, from->target);
    bool has_caller = !explorer->code->function->is_kernel && from->context == 0;
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): only a target points to code.
    explorer->has_vague_jump |= pointee != POINTEE_CODE || from->target->count > 1;
    if (pointee == POINTEE_CODE) {
        for (uint32_t i = 0; i < from->target->count; i++)
            jump(explorer, from, address_in(from, i), context);
    } else if ((returns || pointee == POINTEE_CALLER) && open_call != 0) {
        jump(explorer, from, context_at(explorer, open_call)->return_address, context);
    } else if (has_caller && (returns || pointee == POINTEE_SYMBOL)) {
        leave(explorer, from, pointee == POINTEE_SYMBOL ? EXIT_TAIL_CALL : EXIT_RETURN, NO_ADDRESS);
    } else {
        leave_for_unknown(explorer, from, context);
    }
}

static void depart(Explorer *explorer, Departure *from)
{
    const Inst *last = &from->last;
    bool is_import =
        inst_has_branch_target(last) && program_import_of(explorer->code->program, last) != NULL;
    uint64_t target = is_import ? UNDEFINED_SYMBOL_ADDRESS : last->branch_target;
    switch ((Flow)last->flow) {
    case FLOW_NEXT:
        go_on(explorer, from, from->context);
        break;
    case FLOW_CONDITIONAL:
        if (from->pointers == NULL || pointers_allow(from->pointers, last, false))
            go_on(explorer, from, from->context);
        if (from->pointers == NULL || pointers_allow(from->pointers, last, true))
            jump(explorer, from, target, from->context);
        break;
    case FLOW_BRANCH:
        jump(explorer, from, target, from->context);
        break;
    case FLOW_CALL:
        call(explorer, from, target);
        break;
    case FLOW_INDIRECT_CALL:
        if (pointee_of(from) == POINTEE_SYMBOL)
            call(explorer, from, NO_ADDRESS);
        else if (pointee_of(from) != POINTEE_CODE)
            leave_for_unknown(explorer, from, from->context);
        for (uint32_t i = 0; pointee_of(from) == POINTEE_CODE && i < from->target->count; i++)
            call(explorer, from, address_in(from, i));
        break;
    case FLOW_INDIRECT:
        if (last->op == OP_S_SETPC_B64)
            jump_indirectly(explorer, from);
        else
            leave(explorer, from, EXIT_UNRESOLVED, NO_ADDRESS);
        break;
    case FLOW_END:
        leave(explorer, from, EXIT_PROGRAM_END, NO_ADDRESS);
        break;
    }
}

// A block that ends with a jump through the address is a long branch, or a call of its own.
static void open_handmade_call(Explorer *explorer, Departure *from, const Inst *insts,
                               uint32_t count)
{
    if (from->last.flow == FLOW_INDIRECT || from->last.flow == FLOW_INDIRECT_CALL)
        return;
    for (const Inst *inst = insts; inst < insts + count; inst++)
        if (inst->op == OP_S_GETPC_B64 && inst->dst[0].reg != REG_RETURN_ADDRESS)
            from->context = with_call(explorer, from->context, inst);
}

static bool leaks_address(const Code *code, const Pointers *pointers, const Inst *inst)
{
    for (uint32_t i = 0; inst->unit != UNIT_SALU && i < INST_MAX_SOURCES; i++) {
        bool is_value = !inst_is_memory(inst) || i == SRC_DATA;
        const PointerSet *set = is_value && operand_is_scalar_register(&inst->src[i])
                                    ? pointers->of[inst->src[i].reg]
                                    : NULL;
        if (set != NULL && set->pointee == POINTEE_CODE &&
            set->values[0] - (uint32_t)code->function->address - 1 < code->function->size - 1)
            return true;
    }
    return false;
}

static void visit(Explorer *explorer, uint32_t index)
{
    Node *node = node_at(explorer, index);
    node->is_queued = false;
    const Inst *insts = &explorer->code->insts[node->first_inst];
    Departure from = {.node = index, .context = node->context, .last = insts[node->inst_count - 1]};
    Pointers pointers;
    if (node->pointers != NULL) {
        pointers = *node->pointers;
        from.pointers = &pointers;
        for (uint32_t i = 0; i + 1 < node->inst_count; i++) {
            explorer->leaks_address |= leaks_address(explorer->code, &pointers, &insts[i]);
            pointers_step(explorer->sets, &pointers, &insts[i]);
        }
        if (operand_is_scalar_register(&from.last.src[0]))
            from.target = pointers.of[from.last.src[0].reg];
        pointers_step(explorer->sets, &pointers, &from.last);
    }
    if (explorer->copies == COPIES_FOR_GETPC)
        open_handmade_call(explorer, &from, insts, node->inst_count);
    if (from.last.op == OP_INVALID)
        node->exit = EXIT_UNDECODED;
    else if (code_stops_at(explorer->code, &from.last))
        node->exit = EXIT_ABORT;
    else
        depart(explorer, &from);
}

static bool needs_pointers(const Code *code)
{
    return code->jumps_indirectly && code->makes_addresses;
}

// Returns false if it must be done again: with pointers, or with fewer copies.
static bool visit_all(Explorer *explorer, uint32_t entry)
{
    Pointers pointers;
    if (needs_pointers(explorer->code)) {
        explorer->sets = pointer_sets_new();
        pointers_at_entry(explorer->sets, &pointers);
    }
    arrive(explorer, entry, 0, explorer->sets != NULL ? &pointers : NULL);
    for (uint32_t i = 0; i < explorer->queue->len; i++) {
        if (explorer->sets == NULL && needs_pointers(explorer->code))
            return false;
        if (explorer->copied_nodes > MAX_COPIED_NODES ||
            explorer->copied_instructions > MAX_COPIED_INSTRUCTIONS) {
            explorer->copies++;
            return false;
        }
        visit(explorer, g_array_index(explorer->queue, uint32_t, i));
    }
    return true;
}

// None if they are too many to follow, and none in a fragment.
static GArray *reach_spare_entries(Code *code)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    for (uint64_t address = code->function->address;
         code->checked == NULL && unreached_find(code, &address);) {
        if (entries->len == MAX_UNREACHED_RUNS || code_reach(code, address) == NO_INDEX)
            return g_array_set_size(entries, 0);
        g_array_append_val(entries, address);
    }
    return entries;
}

void explore(Code *code, uint64_t address, GArray *nodes, GArray *links)
{
    uint32_t entry = code_reach(code, address);
    g_autoptr(GArray) spare_entries = NULL;
    bool leaks = false;
    Copies copies = COPIES_FOR_CALLS;
    bool may_copy_more = code->function->is_kernel;
    for (bool is_done = entry == NO_INDEX; !is_done;) {
        g_autoptr(GArray) contexts = g_array_new(FALSE, TRUE, sizeof(Context));
        g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        g_autoptr(GHashTable) context_table = g_hash_table_new(NULL, NULL);
        g_autoptr(GHashTable) node_table = g_hash_table_new(NULL, NULL);
        Explorer explorer = {.code = code,
                             .nodes = g_array_set_size(nodes, 0),
                             .links = g_array_set_size(links, 0),
                             .contexts = g_array_set_size(contexts, 1),
                             .context_at = context_table,
                             .node_at = node_table,
                             .queue = queue,
                             .copies = copies,
                             .leaks_address = leaks,
                             .spare_entries = spare_entries};
        is_done = visit_all(&explorer, entry);
        copies = explorer.copies;
        if (is_done && may_copy_more && explorer.has_vague_jump && copies == COPIES_FOR_CALLS) {
            copies = COPIES_FOR_GETPC;
            is_done = may_copy_more = false;
        } else if (is_done && explorer.has_unknown_target && spare_entries == NULL) {
            spare_entries = reach_spare_entries(code);
            leaks = explorer.leaks_address;
            is_done = false;
        }
        for (uint32_t i = 0; i < nodes->len; i++)
            g_clear_pointer(&node_at(&explorer, i)->pointers, g_free);
        g_clear_pointer(&explorer.sets, g_hash_table_unref);
    }
}
