; Two waves swap their work-item ids through LDS.
; Each waits for its own store before the barrier.
    .amdgcn_target "amdgcn-amd-amdhsa--gfx1100"
    s_load_b64 s[8:9], s[0:1], 0
    v_lshlrev_b32 v1, 2, v0
    v_xor_b32 v2, 128, v1
    ds_store_b32 v1, v0
    s_waitcnt lgkmcnt(0)
    s_barrier
    ds_load_b32 v3, v2
    s_waitcnt lgkmcnt(0)
    global_store_b32 v1, v3, s[8:9]
    s_endpgm
