#include "sim/monitor/waits/spacing.h"

enum { MAX_STRIDES = 1 << 18 };

static guint stride_hash(const void *pointer)
{
    const Stride *stride = pointer;
    return hazard_state_hash(&stride->state) * 31 + stride->facts->index;
}

static gboolean stride_equal(const void *first, const void *second)
{
    const Stride *a = first;
    const Stride *b = second;
    if (a->inst != b->inst || a->index != b->index || a->hazard_count != b->hazard_count)
        return false;
    for (uint32_t i = 0; i < a->hazard_count; i++)
        if (!hazard_equal(&a->hazards[i], &b->hazards[i]))
            return false;
    return hazard_state_equal(&a->state, &b->state);
}

void stride_free(Stride *stride)
{
    hazard_state_clear(&stride->state);
    g_free(stride->hazards);
    g_free(stride);
}

void spacing_init(Spacing *spacing, const CodeFacts *code, HazardOptions options)
{
    const Listing *listing = code->listing;
    *spacing = (Spacing){.code = code,
                         .model = hazard_model_new(listing->program, listing->entry, listing->insts,
                                                   listing->count, options),
                         .allocation = allocation_of(listing->isa.target, listing->entry,
                                                     listing->insts, listing->count),
                         .strides = g_hash_table_new_full(stride_hash, stride_equal,
                                                          (GDestroyNotify)stride_free, NULL)};
    g_mutex_init(&spacing->lock);
}

void spacing_release(Spacing *spacing)
{
    g_hash_table_unref(spacing->strides);
    hazard_model_free(spacing->model);
    g_mutex_clear(&spacing->lock);
}

static Stride *take_step(const Spacing *spacing, const Stride *from, const Wave *wave,
                         const Inst *inst)
{
    Stride *stride = g_new0(Stride, 1);
    stride->inst = inst;
    stride->facts = &spacing->code->of[listing_index_of(spacing->code->listing, inst)];
    stride->index = index_in_use(wave, inst);
    hazard_state_copy(&stride->state, &from->state);
    uint32_t m0 = wave->scalars[REG_M0];
    StepModes modes = {.m0 = {m0, m0}, .is_indexed = stride->index != NOT_INDEXED};
    Hazard found[MAX_HAZARDS_A_STEP];
    stride->hazard_count =
        hazard_step(spacing->model, &stride->state, stride->facts->index, &modes, found);
    stride->hazards = g_memdup2(found, stride->hazard_count * sizeof *found);
    stride->unallocated = first_unallocated(&spacing->allocation, inst);
    if (stride->unallocated != REG_COUNT &&
        comment_silences(spacing->code->listing->program, inst, RULE_DESCRIPTOR))
        stride->unallocated = REG_COUNT;
    stride->has_findings = stride->hazard_count > 0 || stride->unallocated != REG_COUNT;
    stride->is_plain = stride->facts->is_plain && !stride->has_findings && !modes.is_indexed;
    return stride;
}

Stride *spacing_explore(Spacing *spacing, Stride *from, const Wave *wave, const Inst *inst,
                        Stride **spare)
{
    Stride *fresh = take_step(spacing, from, wave, inst);
    g_mutex_lock(&spacing->lock);
    Stride *shared = g_hash_table_lookup(spacing->strides, fresh);
    if (shared == NULL && g_hash_table_size(spacing->strides) < MAX_STRIDES) {
        shared = g_steal_pointer(&fresh);
        g_hash_table_add(spacing->strides, shared);
    }
    g_mutex_unlock(&spacing->lock);

    if (shared == NULL) {
        g_clear_pointer(spare, stride_free);
        *spare = fresh;
        return fresh;
    }
    g_clear_pointer(&fresh, stride_free);
    bool jumps = from->inst != NULL && inst != from->inst + 1;
    atomic_store_explicit(&from->next[jumps], shared, memory_order_release);
    return shared;
}
