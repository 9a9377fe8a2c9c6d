// The spacing that GCN and CDNA need, matrix instructions aside. Unless a row says otherwise, it
// is in "Manually Inserted Wait States" of the Vega and CDNA manuals, and in LLVM's
// GCNHazardRecognizer or ACO's aco_insert_NOPs.
#include "isa/encoding.h"
#include "sim/rules/hazards/modes.h"

#define GCN FAMILIES(GFX6, GFX950)
#define GFX6_7 FAMILIES(GFX6, GFX7)
#define GFX8_9 FAMILIES(GFX8, GFX950)
#define GFX9 FAMILIES(GFX9, GFX950)
#define GFX94X FAMILIES(GFX942, GFX950)

#define ANY_LANE_ACCESS (IS_READLANE | IS_READFIRSTLANE | IS_WRITELANE)
// The VALU's result is then no longer what is read. hipBLASLt and MIOpen rely on that; LLVM pads.
#define REPLACES_EXEC                                \
    {                                                \
        .by = {.any = IS_SALU, .with = WRITES_EXEC } \
    }

enum { HW_REG_TRAPSTS = 3, VGPR_GROUP = 8 };

static bool name_one_register(const HazardQuery *query)
{
    return inst_hardware_field(query->first).id == inst_hardware_field(query->second).id;
}

static bool first_sets_trapsts(const HazardQuery *query)
{
    return inst_hardware_field(query->first).id == HW_REG_TRAPSTS;
}

static bool first_sets_vskip(const HazardQuery *query)
{
    return sets_vskip(query->target, query->first);
}

static bool second_gets_mode(const HazardQuery *query)
{
    return inst_hardware_field(query->second).id == HARDWARE_REGISTER_MODE;
}

static bool second_is_no_buffer_load(const HazardQuery *query)
{
    return query->second->op != OP_LOAD_TO_LDS || query->second->memory.segment != SEGMENT_BUFFER;
}

static bool first_shifts_result(const HazardQuery *query)
{
    const AluFields *alu = &query->first->alu;
    return alu->variant != VARIANT_SDWA ||
           (alu->sdwa.dst_sel != SDWA_BYTE_0 && alu->sdwa.dst_sel != SDWA_WORD_0);
}

// The manuals exempt images with a 256-bit descriptor, and buffers with an SGPR offset. But
// gfx950 was seen to corrupt the latter without one state (LLVM pull request 197267).
static uint32_t states_after_wide_store(const HazardQuery *query)
{
    const Inst *store = query->first;
    uint32_t extra = target_has(query->target, FEATURE_LATE_STORE_DATA);
    if (store->memory.segment == SEGMENT_IMAGE && store->src[SRC_BASE].dwords > 4)
        return 0;
    bool has_scalar_offset =
        store->memory.segment == SEGMENT_BUFFER && store->src[SRC_SOFFSET].kind == OPERAND_REGISTER;
    return extra + !has_scalar_offset;
}

// Only a kernel's descriptor says how many registers there are.
static bool shifts_by_last_register(const HazardQuery *query)
{
    const Function *function = query->model->function;
    const Descriptor *descriptor = &function->descriptor;
    const Operand *amount = &query->second->src[0];
    if (!function->is_kernel || !operand_is_vector(amount) ||
        amount->reg % VGPR_GROUP != VGPR_GROUP - 1)
        return false;
    return amount->reg - REG_V0 + 1 >= descriptor->vgprs + descriptor->agprs;
}

static bool subtracts_from_scalar_address(const HazardQuery *query)
{
    return query->second->memory.offset < 0 &&
           operand_is_scalar_register(&query->second->src[SRC_BASE]);
}

static const ThreatRow threats[] = {
    {.kind = VALU_WROTE_SCALAR,
     .note = "written here",
     .left_by = {.any = IS_VALU, .with = WRITES_SCALAR},
     .operands = WRITES,
     .registers = SCALARS,
     .cleared_by = WRITES},
    {.kind = VALU_WROTE_VECTOR,
     .note = "written here",
     .left_by = {.any = IS_VALU, .with = WRITES_VECTOR, .without = IS_MFMA},
     .operands = WRITES,
     .registers = VECTORS},
    {.kind = VALU_WROTE_VCC,
     .note = "VCC is written here",
     .left_by = {.any = IS_VALU, .with = WRITES_VCC}},
    {.kind = VALU_WROTE_EXEC,
     .note = "EXEC is written here",
     .left_by = {.any = IS_VALU, .with = WRITES_EXEC},
     .disputed_cure = REPLACES_EXEC},
    {.kind = CMPX_WROTE_EXEC,
     .note = "EXEC is written here",
     .left_by = {.any = IS_CMPX},
     .disputed_cure = REPLACES_EXEC},
    {.kind = SALU_WROTE_SCALAR,
     .note = "written here",
     .left_by = {.any = IS_SALU, .with = WRITES_SCALAR},
     .operands = WRITES,
     .registers = SCALARS,
     .cleared_by = WRITES},
    {.kind = SALU_WROTE_M0,
     .note = "M0 is written here",
     .left_by = {.any = IS_SALU | IS_CONTROL, .with = WRITES_M0}},
    {.kind = REGISTER_SET,
     .note = "set here",
     .left_by = {.any = IS_SETREG},
     .is_per_producer = true},
    {.kind = VSKIP_SET, .note = "set here", .left_by = {.any = IS_SETVSKIP}},
    {.kind = WIDE_DATA_SENT,
     .note = "the store",
     .left_by = {.any = IS_VMEM, .with = SENDS_WIDE_DATA},
     .operands = SENT_DATA,
     .registers = VECTORS,
     .is_per_producer = true,
     .longest = states_after_wide_store},
    {.kind = INTERP_RESULT,
     .note = "written here",
     .left_by = {.any = IS_INTERP},
     .operands = WRITES,
     .registers = VGPRS},
    {.kind = UNFORWARDED_RESULT,
     .note = "written here",
     .left_by = {.any = IS_TRANSCENDENTAL},
     .operands = WRITES,
     .registers = VGPRS},
    {.kind = PARTIAL_RESULT,
     .note = "partly written here",
     .left_by = {.any = WRITES_PART},
     .operands = WRITES,
     .registers = VGPRS,
     .is_per_producer = true},
};

static const HazardRule rules[] = {
    {.families = GFX8_9,
     .threat = VALU_WROTE_SCALAR,
     .second = {.any = IS_VMEM},
     .operands = READS,
     .within = 5,
     .text = "a vector memory instruction reads $ too soon after a VALU wrote it"},
    // ACO pads this; LLVM does not.
    {.families = GFX6_7,
     .threat = VALU_WROTE_SCALAR,
     .second = {.any = IS_VMEM},
     .operands = READS,
     .within = 5,
     .verdict = VERDICT_DISPUTED,
     .text = "a vector memory instruction reads $ too soon after a VALU wrote it"},
    // LLVM pads this; ACO does not.
    {.families = GFX8_9,
     .threat = VALU_WROTE_EXEC,
     .second = {.any = IS_VMEM, .with = READS_EXEC},
     .within = 5,
     .verdict = VERDICT_DISPUTED,
     .text = "a vector memory instruction comes too soon after a VALU wrote EXEC"},
    {.families = FAMILY(GFX6),
     .threat = VALU_WROTE_SCALAR,
     .second = {.any = IS_SMEM},
     .operands = READS,
     .within = 4,
     .text = "a scalar load reads $ too soon after a VALU wrote it"},
    // Undocumented: the count is the guess of both compilers. ACO leaves out the offset.
    {.families = FAMILY(GFX6),
     .threat = SALU_WROTE_SCALAR,
     .second = {.any = IS_SMEM, .with = IS_BUFFER},
     .operands = SOURCE_0 << SRC_BASE,
     .within = 4,
     .text = "s_buffer_load reads $ of its descriptor too soon after an SALU wrote it"},
    {.families = FAMILY(GFX6),
     .threat = SALU_WROTE_SCALAR,
     .second = {.any = IS_SMEM, .with = IS_BUFFER},
     .operands = SOURCE_0 << SRC_SOFFSET,
     .within = 4,
     .verdict = VERDICT_DISPUTED,
     .text = "s_buffer_load reads its offset $ too soon after an SALU wrote it"},
    {.families = GCN,
     .threat = VALU_WROTE_SCALAR,
     .second = {.any = IS_READLANE | IS_WRITELANE},
     .operands = SOURCE_1,
     .within = 4,
     .text = "$ selects a lane too soon after a VALU wrote it"},
    {.families = GCN,
     .threat = VALU_WROTE_VCC,
     .second = {.any = IS_DIV_FMAS},
     .within = 4,
     .text = "v_div_fmas reads VCC too soon after a VALU wrote it"},
    {.families = GFX8_9,
     .threat = VALU_WROTE_VECTOR,
     .second = {.any = IS_DPP},
     .operands = SOURCE_0,
     .within = 2,
     .text = "DPP reads $ too soon after a VALU wrote it"},
    // LLVM covers every operand, ACO only the one that crosses lanes.
    {.families = GFX8_9,
     .threat = VALU_WROTE_VECTOR,
     .second = {.any = IS_DPP},
     .operands = READS | WRITES,
     .within = 2,
     .verdict = VERDICT_DISPUTED,
     .text = "a DPP instruction uses $ too soon after a VALU wrote it"},
    {.families = GFX8_9,
     .threat = VALU_WROTE_EXEC,
     .second = {.any = IS_DPP},
     .within = 5,
     .text = "DPP comes too soon after a VALU wrote EXEC"},
    {.families = GCN,
     .threat = VALU_WROTE_VCC,
     .second = {.any = READS_VCCZ},
     .within = 5,
     .text = "vccz is read as data too soon after a VALU wrote VCC"},
    {.families = GCN,
     .threat = VALU_WROTE_EXEC,
     .second = {.any = READS_EXECZ},
     .within = 5,
     .text = "execz is read as data too soon after a VALU wrote EXEC"},

    {.families = GCN,
     .threat = REGISTER_SET,
     .second = {.any = IS_GETREG},
     .within = 2,
     .only_if = name_one_register,
     .text = "s_getreg comes too soon after s_setreg of that register"},
    {.families = GFX8_9,
     .threat = REGISTER_SET,
     .second = {.any = IS_SETREG},
     .within = 2,
     .only_if = name_one_register,
     .text = "s_setreg comes too soon after another of that register"},
    // LLVM gives it 1, and ACO 2.
    {.families = GFX6_7,
     .threat = REGISTER_SET,
     .second = {.any = IS_SETREG},
     .within = 1,
     .only_if = name_one_register,
     .text = "s_setreg comes too soon after another of that register"},
    // The RDNA2 manual asks for this under S_SETREG_B32, and says elsewhere that no s_nop is
    // needed.
    {.families = FAMILIES(GFX10_1, GFX10_3),
     .threat = REGISTER_SET,
     .second = {.any = IS_SETREG},
     .within = 1,
     .only_if = name_one_register,
     .verdict = VERDICT_DISPUTED,
     .text = "s_setreg comes too soon after another of that register"},
    {.families = GFX8_9,
     .threat = REGISTER_SET,
     .second = {.any = IS_RFE},
     .within = 1,
     .only_after = first_sets_trapsts,
     .text = "s_rfe comes too soon after s_setreg of TRAPSTS"},
    {.families = GCN,
     .threat = REGISTER_SET,
     .second = {.any = IS_VECTOR},
     .within = 2,
     .only_after = first_sets_vskip,
     .text = "a vector instruction comes too soon after s_setreg of MODE.vskip"},
    {.families = GCN,
     .threat = VSKIP_SET,
     .second = {.any = IS_GETREG},
     .within = 2,
     .only_if = second_gets_mode,
     .text = "s_getreg of MODE comes too soon after s_setvskip"},

    {.families = FAMILIES(GFX7, GFX950),
     .threat = WIDE_DATA_SENT,
     .second = {.any = IS_VALU},
     .operands = WRITES,
     .within = 2,
     .within_for = states_after_wide_store,
     .text = "$ is overwritten before a store of over 64 bits has read it"},

    {.families = GFX8_9,
     .threat = SALU_WROTE_M0,
     .second = {.any = SENDS_M0},
     .within = 1,
     .text = "a message or GDS access reads M0 too soon after an SALU wrote it"},
    // ACO pads this; LLVM does not.
    {.families = GFX6_7,
     .threat = SALU_WROTE_M0,
     .second = {.any = SENDS_M0},
     .within = 1,
     .verdict = VERDICT_DISPUTED,
     .text = "a message or GDS access reads M0 too soon after an SALU wrote it"},
    {.families = GFX9,
     .threat = SALU_WROTE_M0,
     .second = {.any = ADDRESSES_BY_M0},
     .within = 1,
     .only_if = second_is_no_buffer_load,
     .text = "M0 serves as an address too soon after an SALU wrote it"},
    // LLVM pads a buffer load to LDS too. The manuals and ACO leave it out, and aiter's kernels
    // rely on that.
    {.families = GFX9,
     .threat = SALU_WROTE_M0,
     .second = {.any = IS_LDS_DMA, .with = IS_BUFFER},
     .within = 1,
     .verdict = VERDICT_DISPUTED,
     .text = "M0 serves as an address too soon after an SALU wrote it"},
    // Only ACO knows this one, as the cause of hangs.
    {.families = FAMILY(GFX6),
     .threat = INTERP_RESULT,
     .second = {.any = IS_READLANE | IS_READFIRSTLANE},
     .operands = SOURCE_0,
     .within = 1,
     .verdict = VERDICT_DISPUTED,
     .text = "a lane of $ is read too soon after v_interp wrote it"},

    // CDNA3 and CDNA4 run VALU instructions side by side. The manuals exempt a carry-in, and
    // leave it open whether a v_cndmask mask is one. The constant bus allows neither another SGPR.
    {.families = GFX94X,
     .threat = VALU_WROTE_SCALAR,
     .second = {.any = IS_VALU, .without = IS_CARRY_IN | IS_CNDMASK},
     .operands = READS,
     .within = 2,
     .text = "a VALU reads $ too soon after another wrote it"},
    {.families = GFX94X,
     .threat = VALU_WROTE_SCALAR,
     .second = {.any = IS_CNDMASK},
     .operands = SOURCE_2,
     .within = 2,
     .verdict = VERDICT_DISPUTED,
     .text = "v_cndmask reads its mask $ too soon after a VALU wrote it"},
    {.families = GFX94X,
     .threat = VALU_WROTE_EXEC,
     .second = {.any = ANY_LANE_ACCESS},
     .within = 4,
     .text = "a single lane is accessed too soon after a VALU wrote EXEC"},
    {.families = GFX94X,
     .threat = VALU_WROTE_VECTOR,
     .second = {.any = IS_READLANE | IS_READFIRSTLANE},
     .operands = SOURCE_0,
     .within = 1,
     .text = "a lane of $ is read too soon after a VALU wrote it"},
    {.families = GFX94X,
     .threat = UNFORWARDED_RESULT,
     .second = {.any = IS_VALU, .without = IS_TRANSCENDENTAL},
     .operands = READS,
     .within = 1,
     .text = "$ is read too soon after a transcendental wrote it"},
    {.families = GFX94X,
     .threat = PARTIAL_RESULT,
     .second = {.any = IS_VALU},
     .operands = READS | WRITES,
     .within = 1,
     .only_after = first_shifts_result,
     .text = "$ is used too soon after a write to part of it"},
    // LLVM also pads an SDWA result that stays at bit 0. The manuals and hipBLASLt do not.
    {.families = GFX94X,
     .threat = PARTIAL_RESULT,
     .second = {.any = IS_VALU},
     .operands = READS | WRITES,
     .within = 1,
     .verdict = VERDICT_DISPUTED,
     .text = "$ is used too soon after a write to part of it"},
    {.families = FAMILY(GFX950),
     .threat = CMPX_WROTE_EXEC,
     .second = {.any = IS_PERMLANE},
     .within = 4,
     .text = "v_permlane comes too soon after v_cmpx"},
    {.families = FAMILY(GFX950),
     .threat = VALU_WROTE_VECTOR,
     .second = {.any = IS_PERMLANE},
     .operands = READS,
     .within = 2,
     .text = "v_permlane reads $ too soon after a VALU wrote it"},

    // NegativeScratchOffsetBug, of LLVM's AMDGPU.td.
    {.families = GFX9,
     .second = {.any = IS_SCRATCH},
     .only_if = subtracts_from_scalar_address,
     .verdict = VERDICT_WARNING,
     .repair = REPAIR_NONE,
     .text = "a negative offset from an SGPR makes a scratch access fault on gfx9; subtract it "
             "from the register"},
    // LLVM's fixShift64HighRegBug.
    {.families = FAMILY(GFX90A),
     .second = {.any = IS_SHIFT_64},
     .only_if = shifts_by_last_register,
     .repair = REPAIR_NONE,
     .text = "gfx90a misreads a 64-bit shift amount in the last allocated VGPR; use another"},
};

const HazardTable wait_state_table = HAZARD_TABLE(RULE_WAIT_STATES, threats, rules);
