; Adds two loads, but waits only for the first.
    .amdgcn_target "amdgcn-amd-amdhsa--gfx900"
    s_load_dwordx2 s[8:9], s[0:1], 0
    v_lshlrev_b32 v1, 2, v0
    s_waitcnt lgkmcnt(0)
    global_load_dword v2, v1, s[8:9]
    global_load_dword v3, v1, s[8:9] offset:16
    s_waitcnt vmcnt(1)
    v_add_u32 v2, v2, v3
    global_store_dword v1, v2, s[8:9]
    s_endpgm
