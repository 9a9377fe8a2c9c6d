// Source: the "Memory Model" sections of LLVM's AMDGPUUsage, and the code that llc makes of them.
#include "sim/rules/scopes.h"

static Scope scope_of_sc_bits(const Inst *inst)
{
    bool sc0 = (inst->memory.policy & POLICY_GLC) != 0;
    bool sc1 = (inst->memory.policy & POLICY_SCC) != 0;
    // On an atomic, sc0 asks for the old value.
    if (inst->op == OP_ATOMIC)
        return sc1 ? SCOPE_SYSTEM : SCOPE_DEVICE;
    if (sc1)
        return sc0 ? SCOPE_SYSTEM : SCOPE_DEVICE;
    return sc0 ? SCOPE_WORKGROUP : SCOPE_CU;
}

Scope access_scope(const Target *target, const Inst *inst)
{
    if (target_in(target, FAMILY(GFX12)))
        return (Scope)inst->memory.scope;
    if (target_in(target, FAMILIES(GFX942, GFX950)) && inst->unit == UNIT_VMEM)
        return scope_of_sc_bits(inst);
    if (inst->op == OP_ATOMIC)
        return SCOPE_DEVICE;
    if (!(inst->memory.policy & POLICY_GLC))
        return SCOPE_CU;
    // On gfx10 a load needs dlc too, to pass the shader array's cache.
    bool stops_at_array = target_in(target, FAMILIES(GFX10_1, GFX10_3)) && inst->op != OP_STORE &&
                          !(inst->memory.policy & POLICY_DLC);
    return stops_at_array ? SCOPE_WORKGROUP : SCOPE_DEVICE;
}

bool access_synchronises(const Target *target, const Inst *inst)
{
    if (inst->unit != UNIT_VMEM && inst->unit != UNIT_SMEM)
        return false;
    if (inst->memory.segment == SEGMENT_SCRATCH)
        return false;
    bool moves_data = inst->op == OP_LOAD || inst->op == OP_STORE || inst->op == OP_LOAD_TO_LDS;
    return inst->op == OP_ATOMIC || (moves_data && access_scope(target, inst) != SCOPE_CU);
}

bool group_shares_vector_cache(const Target *target, const Descriptor *descriptor)
{
    return target_has(target, FEATURE_WAVE32) ? !descriptor->wgp_mode : !descriptor->tg_split;
}
