; Fills the first n elements of a buffer.
    .amdgcn_target "amdgcn-amd-amdhsa--gfx1030"
    s_load_dwordx2 s[8:9], s[0:1], 0
    s_load_dword s10, s[0:1], 8
    v_lshlrev_b32 v1, 2, v0
    s_waitcnt lgkmcnt(0)
    v_cmpx_gt_u32 s10, v0
    global_store_dword v1, v0, s[8:9]
    s_endpgm
