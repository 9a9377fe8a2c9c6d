// The spacing around matrix and dot instructions. Sources: "Dependency Resolution" in the CDNA
// manuals, and LLVM's checkMAIHazards908, checkMAIHazards90A and checkMAIVALUHazards.
#include "sim/rules/hazards/model.h"
#include "sim/rules/matrix_passes.h"

#include <string.h>

#define CDNA FAMILIES(GFX908, GFX950)
#define CDNA2_UP FAMILIES(GFX90A, GFX950)
#define MEMORY (IS_VMEM | IS_DS | IS_EXPORT)

enum { LONGEST_WAIT = 20 };

// The states after a first MFMA, by what the second instruction does.
typedef struct {
    uint8_t same_addend;                       // an MFMA whose C is exactly D
    uint8_t overlapping_addend;                // one of the same kind whose C only overlaps it
    uint8_t factor;                            // one that reads D as A or B
    uint8_t valu_read, memory_read, overwrite; // of D
    uint8_t addend_overwrite;                  // of the first one's C
    uint8_t other_addend; // after an XDL: an MFMA of another kind whose C overlaps D
} MfmaWaitStates;

// When the first has two passes, a second that accumulates in place still has to wait.
static uint8_t short_pipe(uint8_t passes)
{
    return passes == 2 ? 2 : 0;
}

static MfmaWaitStates after_cdna1_xdl(uint8_t p)
{
    return (MfmaWaitStates){0, 2, 4, p + 2, 0, p - 1, MAX(p - 3, 0), 2};
}

static MfmaWaitStates after_cdna2_xdl(uint8_t p)
{
    return (MfmaWaitStates){0, p, p + 3, p + 3, p + 3, p + 3, p - 1, p + 1};
}

static MfmaWaitStates after_cdna3_xdl(uint8_t p)
{
    return (MfmaWaitStates){short_pipe(p), p + 1, p + 3, p + 3, p + 3, p + 3, p - 1, p + 1};
}

static MfmaWaitStates after_cdna4_xdl(uint8_t p)
{
    if (p == 2)
        return (MfmaWaitStates){2, 4, 5, 5, 5, 5, 1, 3};
    return (MfmaWaitStates){0, p + 2, p + 4, p + 4, p + 4, p + 4, p - 1, p + 2};
}

// A row for each family in CDNA.
static const struct {
    MfmaWaitStates (*after_xdl)(uint8_t passes);
    bool has_sgemm; // else all but DGEMM are one kind
} matrix_cores[FAMILY_COUNT] = {
    [FAMILY_GFX908] = {after_cdna1_xdl, false},
    [FAMILY_GFX90A] = {after_cdna2_xdl, false},
    [FAMILY_GFX942] = {after_cdna3_xdl, true},
    [FAMILY_GFX950] = {after_cdna4_xdl, true},
};

// The manuals' names.
typedef enum { XDL, SGEMM, DGEMM } MatrixUnit;

static MatrixUnit unit_of(const Target *target, const Inst *mfma)
{
    if (mfma->matrix.d == MATRIX_F64)
        return DGEMM;
    return matrix_cores[target->family].has_sgemm && mfma->matrix.a == MATRIX_F32 ? SGEMM : XDL;
}

static MfmaWaitStates states_after_mfma(const HazardQuery *query)
{
    uint8_t p = (uint8_t)mfma_passes(query->target, query->first);
    MatrixUnit unit = unit_of(query->target, query->first);
    if (unit == DGEMM && p == 4)
        return (MfmaWaitStates){4, 4, 6, 6, 9, 6, 0, 0};
    if (unit == DGEMM)
        return (MfmaWaitStates){0, p + 1, p + 3, p + 3, 18, 11, 0, 0};
    if (unit == SGEMM)
        return (MfmaWaitStates){short_pipe(p), p, p + 2, p + 2, p + 2, p + 2, 0, 0};
    return matrix_cores[query->target->family].after_xdl(p);
}

static bool accumulates_in_place(const HazardQuery *query)
{
    const Operand *result = &query->first->dst[0], *addend = &query->second->src[2];
    return result->reg == addend->reg && result->dwords == addend->dwords;
}

static uint32_t states_before_addend(const HazardQuery *query)
{
    MfmaWaitStates states = states_after_mfma(query);
    MatrixUnit first = unit_of(query->target, query->first);
    MatrixUnit second = unit_of(query->target, query->second);
    if (accumulates_in_place(query))
        return first == DGEMM && second != DGEMM ? 0 : states.same_addend;
    if (first != XDL && second == XDL)
        return 0;
    return first == XDL && second != XDL ? states.other_addend : states.overlapping_addend;
}

// The CDNA3 manual spaces an XDL after an SGEMM as it does two SGEMMs; LLVM does not.
static uint32_t manual_states_before_addend(const HazardQuery *query)
{
    bool after_sgemm = unit_of(query->target, query->first) == SGEMM;
    return after_sgemm && !accumulates_in_place(query) ? states_after_mfma(query).overlapping_addend
                                                       : 0;
}

static uint32_t states_before_factor(const HazardQuery *query)
{
    return states_after_mfma(query).factor;
}

static uint32_t states_before_read(const HazardQuery *query)
{
    MfmaWaitStates states = states_after_mfma(query);
    return query->second->unit == UNIT_VALU ? states.valu_read : states.memory_read;
}

static uint32_t states_before_overwrite(const HazardQuery *query)
{
    return states_after_mfma(query).overwrite;
}

static uint32_t states_before_addend_overwrite(const HazardQuery *query)
{
    return states_after_mfma(query).addend_overwrite;
}

static uint32_t longest_after_result(const HazardQuery *query)
{
    MfmaWaitStates states = states_after_mfma(query);
    return MAX(states.valu_read, states.memory_read);
}

static bool opcodes_differ(const HazardQuery *query)
{
    return strcmp(inst_mnemonic(query->first), inst_mnemonic(query->second)) != 0;
}

static bool first_is_plain_valu(const HazardQuery *query)
{
    return query->first->op != OP_V_ACCVGPR_READ_B32 && query->first->op != OP_V_ACCVGPR_WRITE_B32;
}

static const ThreatRow threats[] = {
    {.kind = MFMA_RESULT,
     .note = "the MFMA",
     .left_by = {.any = IS_MFMA},
     .operands = WRITES,
     .registers = VECTORS,
     .cleared_by = WRITES,
     .is_per_producer = true,
     .is_in_matrix_pipe = true,
     .must_end_before_call = true,
     .longest = longest_after_result},
    {.kind = MFMA_ADDEND,
     .note = "the MFMA",
     .left_by = {.any = IS_MFMA, .without = IS_DGEMM},
     .operands = SOURCE_2,
     .registers = VECTORS,
     .cleared_by = WRITES,
     .is_per_producer = true,
     .is_in_matrix_pipe = true,
     .must_end_before_call = true,
     .longest = states_before_addend_overwrite},
    {.kind = DGEMM_ISSUED, .note = "the MFMA", .left_by = {.any = IS_DGEMM}},
    {.kind = DOT_RESULT,
     .note = "written here",
     .left_by = {.any = IS_DOT},
     .operands = WRITES,
     .registers = VGPRS,
     .cleared_by = WRITES,
     .is_per_producer = true},
    {.kind = ACCVGPR_WRITTEN,
     .note = "written here",
     .left_by = {.any = IS_ACCVGPR_WRITE},
     .operands = WRITES,
     .registers = VECTORS},
    {.kind = ACCVGPR_READ_RESULT,
     .note = "written here",
     .left_by = {.any = IS_ACCVGPR_READ},
     .operands = WRITES,
     .registers = VGPRS},
    {.kind = INTERLOCK_LOST,
     .note = "this hides the write before it from the hardware's interlock"},
};

static bool first_is_not_dot(const HazardQuery *query)
{
    return !(query->first->flags & INST_DOT);
}

static bool first_wrote_vgpr(const HazardQuery *query)
{
    return query->threat->first < REG_A0;
}

static const HazardRule rules[] = {
    {.families = CDNA,
     .threat = MFMA_RESULT,
     .second = {.any = IS_MFMA},
     .operands = SOURCE_2,
     .within = LONGEST_WAIT,
     .within_for = states_before_addend,
     .text = "an MFMA reads $ as C too soon after another wrote it"},
    {.families = FAMILY(GFX942),
     .threat = MFMA_RESULT,
     .second = {.any = IS_MFMA},
     .operands = SOURCE_2,
     .within = LONGEST_WAIT,
     .within_for = manual_states_before_addend,
     .verdict = VERDICT_DISPUTED,
     .text = "an MFMA reads $ as C too soon after another wrote it"},
    {.families = CDNA,
     .threat = MFMA_RESULT,
     .second = {.any = IS_MFMA},
     .operands = MATRIX_FACTORS,
     .within = LONGEST_WAIT,
     .within_for = states_before_factor,
     .text = "an MFMA reads $ as A or B too soon after another wrote it"},
    {.families = CDNA,
     .threat = MFMA_RESULT,
     .second = {.any = IS_VALU | MEMORY, .without = IS_MFMA},
     .operands = READS,
     .within = LONGEST_WAIT,
     .within_for = states_before_read,
     .text = "$ is read before the MFMA has written it"},
    {.families = CDNA,
     .threat = MFMA_RESULT,
     .second = {.any = IS_VALU | MEMORY, .without = IS_MFMA},
     .operands = WRITES,
     .within = LONGEST_WAIT,
     .within_for = states_before_overwrite,
     .text = "$ is overwritten before the MFMA has written it"},
    // The CDNA4 manual gives the f64 16x16x4 as long before a write as before a read; LLVM 11.
    {.families = FAMILY(GFX950),
     .threat = MFMA_RESULT,
     .second = {.any = IS_VALU, .without = IS_MFMA},
     .operands = WRITES,
     .within = LONGEST_WAIT,
     .within_for = states_before_read,
     .verdict = VERDICT_DISPUTED,
     .text = "$ is overwritten before the MFMA has written it"},
    {.families = CDNA,
     .threat = MFMA_ADDEND,
     .second = {.any = IS_VALU | MEMORY, .without = IS_MFMA},
     .operands = WRITES,
     .within = 15,
     .within_for = states_before_addend_overwrite,
     .text = "$ is overwritten before the MFMA has read it as C"},

    {.families = FAMILY(GFX908),
     .threat = VALU_WROTE_VECTOR,
     .second = {.any = IS_MFMA | IS_ACCVGPR_WRITE},
     .operands = READS,
     .within = 2,
     .only_after = first_wrote_vgpr,
     .text = "the matrix unit reads $ too soon after a VALU wrote it"},
    {.families = CDNA2_UP,
     .threat = VALU_WROTE_VECTOR,
     .second = {.any = IS_MFMA},
     .operands = READS,
     .within = 2,
     .only_after = first_is_not_dot,
     .text = "an MFMA reads $ too soon after a VALU wrote it"},
    {.families = CDNA,
     .threat = VALU_WROTE_EXEC,
     .second = {.any = IS_MFMA},
     .within = 4,
     .text = "an MFMA comes too soon after a VALU wrote EXEC"},

    {.families = FAMILY(GFX908),
     .threat = VALU_WROTE_EXEC,
     .second = {.any = IS_ACCVGPR_WRITE},
     .within = 4,
     .text = "v_accvgpr_write comes too soon after a VALU wrote EXEC"},
    {.families = FAMILY(GFX908),
     .threat = ACCVGPR_WRITTEN,
     .second = {.any = IS_MFMA},
     .operands = SOURCE_2,
     .within = 1,
     .text = "an MFMA reads $ as C too soon after v_accvgpr_write"},
    {.families = FAMILY(GFX908),
     .threat = ACCVGPR_WRITTEN,
     .second = {.any = IS_MFMA | IS_ACCVGPR_READ},
     .operands = SOURCE_0 | SOURCE_1,
     .within = 3,
     .text = "$ is read too soon after v_accvgpr_write"},
    // The next four are LLVM's alone, and MIOpen ships without the first.
    {.families = FAMILY(GFX908),
     .threat = ACCVGPR_READ_RESULT,
     .second = {.any = IS_VMEM | IS_DS},
     .operands = READS,
     .within = 2,
     .verdict = VERDICT_DISPUTED,
     .text = "a memory instruction reads $ too soon after v_accvgpr_read"},
    {.families = FAMILY(GFX908),
     .threat = VALU_WROTE_VECTOR,
     .second = {.any = IS_ACCVGPR_READ | IS_ACCVGPR_WRITE},
     .within = 1,
     .only_after = first_is_plain_valu,
     .leads_to = INTERLOCK_LOST,
     .blames_second = true},
    {.families = FAMILY(GFX90A),
     .threat = VALU_WROTE_VECTOR,
     .second = {.any = IS_DGEMM},
     .within = 1,
     .leads_to = INTERLOCK_LOST,
     .blames_second = true},
    {.families = FAMILIES(GFX908, GFX90A),
     .threat = INTERLOCK_LOST,
     .second = {.any = IS_VMEM | IS_DS},
     .operands = READS,
     .within = 1,
     .text =
         "a memory instruction reads $ too soon after a VALU wrote it and the matrix unit started"},

    {.families = CDNA2_UP,
     .threat = DOT_RESULT,
     .second = {.any = IS_VALU | MEMORY, .without = IS_MFMA},
     .operands = READS | WRITES,
     .within = 3,
     .only_if = opcodes_differ,
     .text = "$ is used too soon after a dot product wrote it"},
    {.families = CDNA2_UP,
     .threat = DOT_RESULT,
     .second = {.any = IS_DOT},
     .operands = SOURCE_0 | SOURCE_1,
     .within = 3,
     .text = "$ is multiplied too soon after a dot product wrote it"},
    // The manuals ask for this; LLVM does not pad it.
    {.families = CDNA2_UP,
     .threat = DOT_RESULT,
     .second = {.any = IS_MFMA},
     .operands = READS | WRITES,
     .within = 3,
     .verdict = VERDICT_DISPUTED,
     .text = "$ is used too soon after a dot product wrote it"},
    // LLVM's alone.
    {.families = CDNA2_UP,
     .threat = DGEMM_ISSUED,
     .second = {.any = IS_FMA_F64},
     .within = 2,
     .text = "v_fma_f64 comes too soon after an f64 MFMA"},
};

const HazardTable mfma_table = HAZARD_TABLE(RULE_WAIT_STATES, threats, rules);
