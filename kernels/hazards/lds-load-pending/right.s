; Sums eight tiles through two LDS buffers, fetching the next while it reads one.
; vmcnt(1) leaves only the next tile in flight.
    .amdgcn_target "amdgcn-amd-amdhsa--gfx942"
    s_load_dwordx4 s[8:11], s[0:1], 0
    v_lshlrev_b32 v1, 2, v0
    v_mov_b32 v2, v1
    v_mov_b32 v4, 0
    s_mov_b32 s12, 0
    s_mov_b32 m0, 0
    s_waitcnt lgkmcnt(0)
    global_load_lds_dword v1, s[8:9]
.Ltile:
    s_xor_b32 m0, m0, 256
    v_add_u32 v1, 256, v1
    global_load_lds_dword v1, s[8:9]
    s_waitcnt vmcnt(1)
    ds_read_b32 v3, v2
    v_xor_b32 v2, 256, v2
    s_add_u32 s12, s12, 1
    s_cmp_lt_u32 s12, 8
    s_waitcnt lgkmcnt(0)
    v_add_u32 v4, v4, v3
    s_cbranch_scc1 .Ltile
    v_mov_b32 v1, 0
    global_store_dword v1, v4, s[10:11]
    s_endpgm
