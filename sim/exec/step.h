// An instruction made ready to execute: its handler and operands are resolved once for a kernel.
#pragma once

#include "isa/decode.h"
#include "sim/exec/wave.h"

#include <glib.h>

// wave->next already points past the step.
typedef void (*StepHandler)(Wave *wave, const Step *step);

typedef enum {
    STEP_PLAIN,
    STEP_ANNOUNCES_ITSELF, // its handler tells the observers, once it knows that it will issue
    STEP_NO_INSTRUCTION    // it only stops the wave
} StepKind;

struct Step {
    StepHandler run;
    const void *operands; // whatever the handler's binder prepared
    const Inst *inst;
    StepKind kind;
};

// A register or a constant; zero for an operand that is absent.
static inline uint64_t scalar_operand(const Wave *wave, const Operand *operand)
{
    if (operand_is_scalar_register(operand))
        return operand->dwords > 1 ? wave_scalar_pair(wave, operand->reg)
                                   : wave->scalars[operand->reg];
    return operand->kind == OPERAND_CONSTANT ? operand->value : 0;
}

// What a binder may know of the launch.
typedef struct {
    Isa isa;
    RegisterLayout layout;
    uint32_t initial_mode;
    bool changes_mode;   // some instruction can write MODE, so initial_mode may not hold
    bool needs_accesses; // an observer or the late schedule must see each Access
    GPtrArray *storage;  // frees what binder_allocate gave out
} Binder;

// Zeroed, aligned for vectors, and kept as long as the steps.
static inline void *binder_allocate(Binder *binder, size_t size)
{
    void *memory = g_aligned_alloc0(1, size, VECTOR_ALIGNMENT);
    g_ptr_array_add(binder->storage, memory);
    return memory;
}
