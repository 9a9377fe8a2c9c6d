// Handlers for the lanewise instructions that need no floating-point treatment around their lane
// function.
#include "sim/exec/lanes/alu/floats.h"
#include "sim/exec/lanes/alu/lanewise.h"

ALWAYS_INLINE bool mode_has_changed(const Wave *wave, const Lanewise *op)
{
    return G_UNLIKELY(((wave->mode ^ op->initial_mode) & op->watched_mode) != 0);
}

// Loads no more than was last stored, which lets the host forward the store.
ALWAYS_INLINE uint64_t exec_of(const Wave *wave, size_t lanes)
{
    return lanes == MAX_LANES ? wave_scalar_pair(wave, REG_EXEC_LO) : wave->scalars[REG_EXEC_LO];
}

ALWAYS_INLINE const uint32_t *rows_of(const Wave *wave, const LaneSource *source)
{
    return source->constant != NULL ? source->constant : wave->vectors + source->offset;
}

// Whole vector registers and constants in, whole registers or flags out.
ALWAYS_INLINE void run_in_place(Wave *wave, const Step *step, bool has_flags, size_t lanes)
{
    const Lanewise *op = step->operands;
    if (mode_has_changed(wave, op)) {
        ON_PATH(run_lanewise)(wave, step);
        return;
    }
    const LaneSource *sources = op->sources[0];
    uint64_t exec = exec_of(wave, lanes);
    uint64_t flags =
        op->function(wave->vectors + op->offset, rows_of(wave, &sources[0]),
                     rows_of(wave, &sources[1]), rows_of(wave, &sources[2]), exec, &op->env);
    if (has_flags)
        write_flags(wave, op, flags & exec, lanes);
}

// Also scalar sources and lane masks, and with has_fields also fields and narrow results.
ALWAYS_INLINE void run_staged(Wave *wave, const Step *step, bool has_fields, size_t lanes)
{
    const Lanewise *op = step->operands;
    if (mode_has_changed(wave, op)) {
        ON_PATH(run_lanewise)(wave, step);
        return;
    }
    RowPair scratch[LANE_OP_SOURCES];
    const uint32_t *rows[LANE_OP_SOURCES];
#pragma GCC unroll 3
    for (size_t i = 0; i < LANE_OP_SOURCES; i++) {
        const LaneSource *source = &op->sources[0][i];
        rows[i] = rows_of(wave, source);
        if (source->kind == FROM_SCALAR || (has_fields && source->has_field))
            rows[i] = stage_source(wave, source, rows[i], scratch[i].dwords, lanes);
        else if (i > 0 && source->kind == FROM_NOWHERE)
            rows[i] = rows[0];
    }
    LaneEnv env = op->env;
    env.mask = read_scalar_64(wave, &op->mask);
    uint64_t exec = exec_of(wave, lanes), flags;
    uint32_t *dst = wave->vectors + op->offset;
    if (has_fields && op->is_placed) {
        RowPair result;
        flags = op->function(result.dwords, rows[0], rows[1], rows[2], UINT64_MAX, &env);
        apply_field_to_row(result.dwords, result.dwords, op->placement, lanes);
        write_row(dst, result.dwords, exec, op->written_bits, lanes);
    } else {
        flags = op->function(dst, rows[0], rows[1], rows[2], exec, &env);
    }
    if (op->traits & WRITES_FLAGS)
        write_flags(wave, op, flags & exec, lanes);
}

#define HANDLERS_FOR(lanes)                                       \
    static void run_plain_##lanes(Wave *wave, const Step *step)   \
    {                                                             \
        run_in_place(wave, step, false, lanes);                   \
    }                                                             \
    static void run_flagged_##lanes(Wave *wave, const Step *step) \
    {                                                             \
        run_in_place(wave, step, true, lanes);                    \
    }                                                             \
    static void run_spread_##lanes(Wave *wave, const Step *step)  \
    {                                                             \
        run_staged(wave, step, false, lanes);                     \
    }                                                             \
    static void run_fielded_##lanes(Wave *wave, const Step *step) \
    {                                                             \
        run_staged(wave, step, true, lanes);                      \
    }

HANDLERS_FOR(32)
HANDLERS_FOR(64)

static bool needs_float_treatment(DataType type, uint32_t mode, uint32_t keep_32, uint32_t keep_64)
{
    return type == DATA_F16 || type == DATA_BF16 || (type == DATA_F32 && (mode & keep_32) == 0) ||
           (type == DATA_F64 && (mode & keep_64) == 0);
}

static bool needs_general_handler(const Lanewise *op)
{
    uint32_t mode = op->env.mode;
    for (size_t i = 0; i < LANE_OP_SOURCES; i++)
        if (needs_float_treatment(op->sources[0][i].type, mode, KEEP_INPUT_32, KEEP_INPUT_16_64))
            return true;
    return needs_float_treatment(op->result, mode, KEEP_OUTPUT_32, KEEP_OUTPUT_16_64) ||
           (mode & (ROUNDING_32 | ROUNDING_16_64 | MODE_GPR_INDEXING)) != 0 ||
           (op->traits & (PACKED | SOURCE_PLUS_M0 | RESULT_PLUS_M0)) != 0 || op->dpp != NULL ||
           op->omod != 0 || op->clamps || op->is_scalar;
}

static bool has_fields(const Lanewise *op)
{
    for (size_t i = 0; i < LANE_OP_SOURCES; i++)
        if (op->sources[0][i].has_field)
            return true;
    return op->is_placed;
}

static bool reads_scalars(const Lanewise *op)
{
    for (size_t i = 0; i < LANE_OP_SOURCES; i++)
        if (op->sources[0][i].kind == FROM_SCALAR || op->sources[0][i].type == DATA_MASK)
            return true;
    return (op->traits & READS_VCC) != 0;
}

StepHandler ON_PATH(lanewise_handler)(const Lanewise *op)
{
    bool is_wave64 = op->env.lanes == MAX_LANES;
    if (needs_general_handler(op))
        return ON_PATH(run_lanewise);
    if (has_fields(op))
        return is_wave64 ? run_fielded_64 : run_fielded_32;
    if (reads_scalars(op))
        return is_wave64 ? run_spread_64 : run_spread_32;
    if (op->traits & WRITES_FLAGS)
        return is_wave64 ? run_flagged_64 : run_flagged_32;
    return is_wave64 ? run_plain_64 : run_plain_32;
}
