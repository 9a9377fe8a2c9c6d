; Stores a value with a vector instruction, and loads it back with a scalar one.
; The scalar cache is invalidated once the store is complete.
    .amdgcn_target "amdgcn-amd-amdhsa--gfx900"
    s_load_dwordx2 s[8:9], s[0:1], 0
    v_mov_b32 v1, 7
    s_waitcnt lgkmcnt(0)
    global_store_dword v0, v1, s[8:9]
    s_waitcnt vmcnt(0)
    s_dcache_inv
    s_waitcnt lgkmcnt(0)
    s_load_dword s10, s[8:9], 0
    s_waitcnt lgkmcnt(0)
    v_mov_b32 v2, s10
    global_store_dword v0, v2, s[8:9] offset:4
    s_endpgm
