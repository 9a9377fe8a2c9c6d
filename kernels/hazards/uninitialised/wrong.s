; Stores 1 for the first two work-items, and 0 for the rest.
; The others' lanes of v5 are never written: a GPU has there what the last wave left.
    .amdgcn_target "amdgcn-amd-amdhsa--gfx1030"
    s_load_dwordx2 s[8:9], s[0:1], 0
    v_lshlrev_b32 v1, 2, v0
    v_cmp_gt_u32 vcc_lo, 2, v0
    s_and_saveexec_b32 s10, vcc_lo
    v_mov_b32 v5, 1
    s_mov_b32 exec_lo, s10
    s_waitcnt lgkmcnt(0)
    global_store_dword v1, v5, s[8:9]
    s_endpgm
