; Workgroup 1 sends a message to workgroup 0, which polls a flag.
; The chain is complete: write-back, wait, flag, wait, invalidate.
    .amdgcn_target "amdgcn-amd-amdhsa--gfx942"
    s_load_dwordx4 s[8:11], s[0:1], 0
    s_cmp_eq_u32 s2, 0
    s_waitcnt lgkmcnt(0)
    s_cbranch_scc1 .Lpoll
    v_mov_b32 v1, 42
    global_store_dword v0, v1, s[8:9]
    buffer_wbl2 sc1
    s_waitcnt vmcnt(0)
    global_store_dword v0, v1, s[10:11] sc1
    s_endpgm
.Lpoll:
    global_load_dword v1, v0, s[10:11] sc1
    s_waitcnt vmcnt(0)
    v_cmp_eq_u32 vcc, 0, v1
    s_cbranch_vccnz .Lpoll
    buffer_inv sc1
    global_load_dword v1, v0, s[8:9]
    s_waitcnt vmcnt(0)
    global_store_dword v0, v1, s[8:9] offset:4
    s_endpgm
