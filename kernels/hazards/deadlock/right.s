; Wave 0 polls a flag that wave 1 sets.
    .amdgcn_target "amdgcn-amd-amdhsa--gfx900"
    s_load_dwordx2 s[8:9], s[0:1], 0
    v_readfirstlane_b32 s10, v0
    v_mov_b32 v1, 0
    v_mov_b32 v2, 1
    s_cmp_eq_u32 s10, 0
    s_waitcnt lgkmcnt(0)
    s_cbranch_scc1 .Lpoll
    global_store_dword v1, v2, s[8:9]
    s_barrier
    s_endpgm
.Lpoll:
    global_load_dword v2, v1, s[8:9] glc
    s_waitcnt vmcnt(0)
    v_cmp_eq_u32 vcc, 0, v2
    s_cbranch_vccnz .Lpoll
    s_barrier
    s_endpgm
