#include "sim/monitor/waits/spacing.h"

enum { MAX_STRIDES = 1 << 18 };

static guint stride_hash(const void *pointer)
{
    const Stride *stride = pointer;
    return hazard_state_hash(&stride->state) * 31 + stride->facts->index;
}

static bool same_hazard(const Hazard *a, const Hazard *b)
{
    return a->source == b->source && a->producer == b->producer && a->reg == b->reg &&
           a->states == b->states;
}

static gboolean stride_equal(const void *first, const void *second)
{
    const Stride *a = first;
    const Stride *b = second;
    if (a->inst != b->inst || a->hazard_count != b->hazard_count)
        return false;
    for (uint32_t i = 0; i < a->hazard_count; i++)
        if (!same_hazard(&a->hazards[i], &b->hazards[i]))
            return false;
    return hazard_state_equal(&a->state, &b->state);
}

void stride_free(Stride *stride)
{
    hazard_state_clear(&stride->state);
    g_free(stride->hazards);
    g_free(stride);
}

void spacing_init(Spacing *spacing, const CodeFacts *code, bool pedantic)
{
    const Listing *listing = code->listing;
    *spacing = (Spacing){.code = code,
                         .model = hazard_model_new(listing->program, listing->entry, listing->insts,
                                                   listing->count, pedantic),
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

static Stride *take_step(const Spacing *spacing, const Stride *from, const Inst *inst)
{
    Stride *stride = g_new0(Stride, 1);
    stride->inst = inst;
    stride->facts = &spacing->code->of[listing_index_of(spacing->code->listing, inst)];
    hazard_state_copy(&stride->state, &from->state);
    Hazard found[MAX_HAZARDS_A_STEP];
    stride->hazard_count = hazard_step(spacing->model, &stride->state, stride->facts->index, found);
    stride->hazards = g_memdup2(found, stride->hazard_count * sizeof *found);
    stride->is_plain = stride->facts->is_plain && stride->hazard_count == 0;
    return stride;
}

Stride *spacing_explore(Spacing *spacing, Stride *from, const Inst *inst, Stride **spare)
{
    Stride *fresh = take_step(spacing, from, inst);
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
