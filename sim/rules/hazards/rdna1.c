// The errata of gfx10, most of them of gfx10.1 alone. No manual lists them: each row bears the
// name that it has in LLVM's GCNHazardRecognizer and ACO's aco_insert_NOPs, and accepts the
// cures of both.
#include "sim/rules/hazards/tables.h"

#define RDNA1 FAMILY(GFX10_1)

#define ENDS_ACCESS {.by = {.any = IS_VMEM | IS_DS}, .waits = WAITS_FOR_ZERO(COUNTER_STORE)}
#define ENDS_EXEC_READ {.by = {.any = IS_VALU, .with = WRITES_SCALAR}, .waits = WAITS_SA_SDST}
// The compilers class FLAT and LDS DMA differently.
#define PLAIN_VMEM {.any = IS_VMEM, .without = IS_GENERIC_FLAT | IS_LDS_DMA}

enum { LONG_NSA_BYTES = 16, FAULTY_BRANCH_OFFSET = 0x3f, LONGEST_CLAUSE = 64 };

static bool offset_follows_long_nsa(const HazardQuery *query)
{
    return query->first->size >= LONG_NSA_BYTES && (query->second->memory.offset & 6) != 0;
}

static uint32_t clause_length(const HazardQuery *query)
{
    return query->first->simm16 % LONGEST_CLAUSE + 1;
}

static bool has_faulty_branch_offset(const HazardQuery *query)
{
    return query->second->simm16 == FAULTY_BRANCH_OFFSET;
}

static bool has_offset(const HazardQuery *query)
{
    return query->second->memory.offset != 0;
}

static bool subtracts_part_of_a_dword(const HazardQuery *query)
{
    int32_t offset = query->second->memory.offset;
    return offset < 0 && offset % 4 != 0 && operand_is_vector(&query->second->src[SRC_ADDRESS]);
}

static const ThreatRow threats[] = {
    // LLVM counts LDS DMA as a VALU.
    {.kind = MEMORY_READ_SCALAR,
     .note = "read here",
     .left_by = {.any = IS_VMEM | IS_DS},
     .operands = READS | IMPLIED_EXEC,
     .registers = SCALARS,
     .clock = CLOCK_STOPPED,
     .cure = {.by = {.any = IS_VALU}, .waits = WAITS_VM_VSRC},
     .disputed_cure = {.by = {.any = IS_LDS_DMA}},
     .is_cured_by_own_count = true},
    {.kind = SMEM_READ_SCALAR,
     .note = "read here",
     .left_by = {.any = IS_SMEM},
     .operands = READS,
     .registers = SCALARS,
     .clock = CLOCK_STOPPED,
     .cure = {.by = {.any = IS_SALU}, .waits = WAITS_FOR_ZERO(COUNTER_LGKM)}},
    {.kind = SALU_READ_EXEC,
     .note = "EXEC is read here",
     .left_by = {.any = IS_SALU, .with = READS_EXEC},
     .clock = CLOCK_STOPPED,
     .cure = ENDS_EXEC_READ},
    {.kind = OTHER_READ_EXEC,
     .note = "EXEC is read here",
     .left_by = {.any = READS_EXEC, .without = IS_VALU | IS_SALU},
     .clock = CLOCK_STOPPED,
     .cure = ENDS_EXEC_READ},
    {.kind = LDS_ACCESSED, .left_by = {.any = IS_DS}, .clock = CLOCK_STOPPED, .cure = ENDS_ACCESS},
    {.kind = LDS_THEN_BRANCH,
     .note = "the access before the branch",
     .clock = CLOCK_STOPPED,
     .cure = ENDS_ACCESS},
    {.kind = VMEM_ACCESSED, .left_by = PLAIN_VMEM, .clock = CLOCK_STOPPED, .cure = ENDS_ACCESS},
    {.kind = VMEM_THEN_BRANCH,
     .note = "the access before the branch",
     .clock = CLOCK_STOPPED,
     .cure = ENDS_ACCESS},
    {.kind = NSA_ISSUED,
     .note = "the image instruction",
     .left_by = {.any = IS_NSA},
     .is_per_producer = true},
    {.kind = WRITELANE_ISSUED, .note = "the v_writelane", .left_by = {.any = IS_WRITELANE}},
    {.kind = CLAUSE_OPENED,
     .note = "the clause starts here",
     .left_by = {.any = IS_CLAUSE},
     .is_per_producer = true},
    {.kind = FLOAT_ATOMIC_ISSUED,
     .note = "the atomic",
     .left_by = {.any = IS_VMEM, .with = IS_FLOAT_ATOMIC},
     .cure = {.by = {.any = IS_VALU}, .waits = WAITS_ON_COUNTER}},
    // gfx10.1 discards a v_nop before it can help.
    {.kind = CMPX_ISSUED,
     .note = "EXEC is written here",
     .left_by = {.any = IS_CMPX},
     .clock = CLOCK_STOPPED,
     .cure = {.by = {.any = IS_VALU, .without = IS_V_NOP}}},
};

static const HazardRule rules[] = {
    // VMEMtoScalarWriteHazard. LLVM overlooks the EXEC write of s_*_saveexec.
    {.families = RDNA1,
     .threat = MEMORY_READ_SCALAR,
     .second = {.any = IS_SALU | IS_SMEM},
     .operands = NAMED_WRITES,
     .repair = REPAIR_VM_VSRC,
     .text = "$ is overwritten before a memory instruction has read it"},
    {.families = RDNA1,
     .threat = MEMORY_READ_SCALAR,
     .second = {.any = IS_SALU},
     .operands = IMPLIED_WRITES,
     .verdict = VERDICT_DISPUTED,
     .repair = REPAIR_VM_VSRC,
     .text = "$ is overwritten before a memory instruction has read it"},
    // SMEMtoVectorWriteHazard.
    {.families = RDNA1,
     .threat = SMEM_READ_SCALAR,
     .second = {.any = IS_VALU},
     .operands = WRITES,
     .repair = REPAIR_SALU,
     .text = "a VALU overwrites $ before a scalar memory instruction has read it"},
    // VcmpxExecWARHazard. ACO counts only the SALU as a reader.
    {.families = RDNA1,
     .threat = SALU_READ_EXEC,
     .second = {.any = IS_VALU, .with = WRITES_EXEC},
     .repair = REPAIR_SA_SDST,
     .text = "a VALU overwrites EXEC before an SALU has read it"},
    {.families = RDNA1,
     .threat = OTHER_READ_EXEC,
     .second = {.any = IS_VALU, .with = WRITES_EXEC},
     .verdict = VERDICT_DISPUTED,
     .repair = REPAIR_SA_SDST,
     .text = "a VALU overwrites EXEC before another unit has read it"},
    // LdsBranchVmemWARHazard.
    {.families = RDNA1,
     .threat = LDS_ACCESSED,
     .second = {.any = IS_BRANCH},
     .leads_to = LDS_THEN_BRANCH},
    {.families = RDNA1,
     .threat = VMEM_ACCESSED,
     .second = {.any = IS_BRANCH},
     .leads_to = VMEM_THEN_BRANCH},
    {.families = RDNA1,
     .threat = LDS_THEN_BRANCH,
     .second = PLAIN_VMEM,
     .repair = REPAIR_VSCNT,
     .text = "a vector memory access follows an LDS access and a branch with no wait on vscnt"},
    {.families = RDNA1,
     .threat = VMEM_THEN_BRANCH,
     .second = {.any = IS_DS},
     .repair = REPAIR_VSCNT,
     .text = "an LDS access follows a vector memory access and a branch with no wait on vscnt"},
    // NSAtoVMEMBug.
    {.families = RDNA1,
     .threat = NSA_ISSUED,
     .second = {.any = IS_VMEM, .with = IS_BUFFER},
     .within = 1,
     .only_if = offset_follows_long_nsa,
     .text = "a buffer offset with bit 1 or 2 set directly follows a long NSA instruction"},
    // waNsaCannotFollowWritelane, which only ACO has.
    {.families = RDNA1,
     .threat = WRITELANE_ISSUED,
     .second = {.any = IS_NSA},
     .within = 1,
     .verdict = VERDICT_DISPUTED,
     .text = "an NSA instruction directly follows v_writelane"},
    // FPAtomicToDenormModeHazard, which ACO has only after Mesa 25.0.
    {.families = FAMILIES(GFX10_1, GFX10_3),
     .threat = FLOAT_ATOMIC_ISSUED,
     .second = {.any = IS_DENORM_MODE},
     .within = 3,
     .verdict = VERDICT_DISPUTED,
     .text = "s_denorm_mode comes too soon after a float atomic"},
    // VcmpxPermlaneHazard.
    {.families = RDNA1,
     .threat = CMPX_ISSUED,
     .second = {.any = IS_PERMLANE},
     .repair = REPAIR_VALU,
     .text = "v_permlane is the first VALU after v_cmpx"},

    // NSAClauseBug, Offset3fBug, InstFwdPrefetchBug and FlatSegmentOffsetBug, of LLVM's AMDGPU.td.
    {.families = RDNA1,
     .threat = CLAUSE_OPENED,
     .second = {.any = IS_NSA},
     .within = LONGEST_CLAUSE,
     .within_for = clause_length,
     .repair = REPAIR_NONE,
     .text = "an NSA instruction inside s_clause can hang gfx10.1; end the clause before it"},
    {.families = RDNA1,
     .second = {.any = IS_BRANCH},
     .only_if = has_faulty_branch_offset,
     .repair = REPAIR_NONE,
     .text = "gfx10.1 mishandles a branch offset of 0x3f; put an s_nop after the branch"},
    {.families = RDNA1,
     .second = {.any = IS_INST_PREFETCH},
     .repair = REPAIR_NONE,
     .text = "s_inst_prefetch can hang gfx10.1; remove it"},
    {.families = RDNA1,
     .second = {.any = IS_GENERIC_FLAT},
     .only_if = has_offset,
     .repair = REPAIR_NONE,
     .text = "gfx10.1 ignores the offset of a FLAT access to global memory; add it to the address"},
    // NegativeUnalignedScratchOffsetBug.
    {.families = RDNA1,
     .second = {.any = IS_SCRATCH},
     .only_if = subtracts_part_of_a_dword,
     .verdict = VERDICT_WARNING,
     .repair = REPAIR_NONE,
     .text = "gfx10.1 misplaces a scratch access whose offset from a VGPR is negative and no "
             "multiple of 4; subtract it from the register"},
};

const HazardTable rdna1_table = HAZARD_TABLE(RULE_ALU_HAZARD, threats, rules);
