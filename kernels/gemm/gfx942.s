	.file	1 "." "gemm.hip"
	.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
	.amdhsa_code_object_version 6
	.text
	.protected	gemm                    ; -- Begin function gemm
	.globl	gemm
	.p2align	8
	.type	gemm,@function
gemm:                                   ; @gemm
.Lfunc_begin0:
	.cfi_sections .debug_frame
	.cfi_startproc
; %bb.0:
	.loc	1 31 24 prologue_end            ; gemm.hip:31:24
	s_load_dword s10, s[0:1], 0x18
	;DEBUG_VALUE: gemm:n <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	s_load_dwordx4 s[4:7], s[0:1], 0x0
	s_load_dwordx2 s[8:9], s[0:1], 0x10
	s_lshl_b32 s3, s3, 5
	s_mov_b32 s0, 0
	;DEBUG_VALUE: gemm:a <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: gemm:b <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
.Ltmp0:
	;DEBUG_VALUE: k <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	s_waitcnt lgkmcnt(0)
	s_cmp_lg_u32 s10, 0
	;DEBUG_VALUE: gemm:c <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	v_lshrrev_b32_e32 v30, 2, v0
.Ltmp1:
	.loc	1 31 5 is_stmt 0                ; gemm.hip:31:5
	s_cbranch_scc0 .LBB0_6
.Ltmp2:
; %bb.1:
	;DEBUG_VALUE: k <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	.loc	1 0 5                           ; gemm.hip:0:5
	v_and_b32_e32 v2, 15, v0
	v_lshl_or_b32 v19, s2, 5, v2
	.loc	1 31 5                          ; gemm.hip:31:5
	v_add_u32_e32 v2, s3, v2
	v_and_b32_e32 v18, 12, v30
	v_or_b32_e32 v1, 16, v19
	v_add_u32_e32 v3, 16, v2
	v_mad_u64_u32 v[20:21], s[12:13], s10, v1, v[18:19]
	v_mad_u64_u32 v[22:23], s[12:13], s10, v19, v[18:19]
	v_mad_u64_u32 v[24:25], s[12:13], s10, v3, v[18:19]
	v_mad_u64_u32 v[26:27], s[12:13], s10, v2, v[18:19]
	v_mov_b32_e32 v29, 0
	v_mov_b32_e32 v14, 0
	v_mov_b32_e32 v15, 0
	v_mov_b32_e32 v16, 0
	v_mov_b32_e32 v17, 0
	v_mov_b32_e32 v10, 0
	v_mov_b32_e32 v11, 0
	v_mov_b32_e32 v12, 0
	v_mov_b32_e32 v13, 0
	v_mov_b32_e32 v6, 0
	v_mov_b32_e32 v7, 0
	v_mov_b32_e32 v8, 0
	v_mov_b32_e32 v9, 0
	v_mov_b32_e32 v2, 0
	v_mov_b32_e32 v3, 0
	v_mov_b32_e32 v4, 0
	v_mov_b32_e32 v5, 0
.Ltmp3:
.LBB0_2:                                ; =>This Inner Loop Header: Depth=1
	;DEBUG_VALUE: k <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: y <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	.loc	1 24 31 is_stmt 1               ; gemm.hip:24:31 @[ gemm.hip:35:43 ]
	v_add_u32_e32 v28, s0, v22
	v_lshl_add_u64 v[32:33], v[28:29], 1, s[8:9]
	v_add_u32_e32 v28, s0, v26
	v_lshl_add_u64 v[34:35], v[28:29], 1, s[6:7]
	v_add_u32_e32 v28, s0, v20
	.loc	1 24 12 is_stmt 0               ; gemm.hip:24:12 @[ gemm.hip:35:43 ]
	global_load_dwordx2 v[36:37], v[32:33], off
	.loc	1 24 31                         ; gemm.hip:24:31 @[ gemm.hip:35:43 ]
	v_lshl_add_u64 v[32:33], v[28:29], 1, s[8:9]
	v_add_u32_e32 v28, s0, v24
	.loc	1 24 12                         ; gemm.hip:24:12 @[ gemm.hip:35:43 ]
	global_load_dwordx2 v[38:39], v[32:33], off
	v_lshl_add_u64 v[32:33], v[28:29], 1, s[6:7]
	global_load_dwordx2 v[34:35], v[34:35], off
.Ltmp4:
	;DEBUG_VALUE: x <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	;DEBUG_VALUE: factors:matrix <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: factors:n <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: factors:tile <- [DW_OP_LLVM_arg 0, DW_OP_constu 1, DW_OP_shl, DW_OP_LLVM_arg 0, DW_OP_or, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: factors:k <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: factors:matrix <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: factors:n <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: factors:tile <- [DW_OP_LLVM_arg 0, DW_OP_constu 1, DW_OP_shl, DW_OP_LLVM_arg 0, DW_OP_or, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: factors:k <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	.loc	1 31 31 is_stmt 1               ; gemm.hip:31:31
	s_add_i32 s0, s0, 16
	global_load_dwordx2 v[32:33], v[32:33], off
	;DEBUG_VALUE: x <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	;DEBUG_VALUE: factors:tile <- [DW_OP_LLVM_arg 0, DW_OP_constu 1, DW_OP_shl, DW_OP_LLVM_arg 0, DW_OP_or, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: factors:tile <- [DW_OP_LLVM_arg 0, DW_OP_constu 1, DW_OP_shl, DW_OP_LLVM_arg 0, DW_OP_or, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	.loc	1 31 24 is_stmt 0               ; gemm.hip:31:24
	s_cmp_lt_u32 s0, s10
.Ltmp5:
	.loc	1 34 30 is_stmt 1               ; gemm.hip:34:30
	s_waitcnt vmcnt(1)
	v_mfma_f32_16x16x16_f16 v[14:17], v[34:35], v[36:37], v[14:17]
.Ltmp6:
	;DEBUG_VALUE: x <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 1
	;DEBUG_VALUE: factors:tile <- [DW_OP_LLVM_arg 0, DW_OP_constu 1, DW_OP_shl, DW_OP_LLVM_arg 0, DW_OP_or, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	v_mfma_f32_16x16x16_f16 v[10:13], v[34:35], v[38:39], v[10:13]
.Ltmp7:
	;DEBUG_VALUE: y <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 1
	;DEBUG_VALUE: x <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 2
	s_waitcnt vmcnt(0)
	v_mfma_f32_16x16x16_f16 v[6:9], v[32:33], v[36:37], v[6:9]
.Ltmp8:
	;DEBUG_VALUE: x <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 1
	;DEBUG_VALUE: factors:tile <- [DW_OP_LLVM_arg 0, DW_OP_constu 1, DW_OP_shl, DW_OP_LLVM_arg 0, DW_OP_or, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	v_mfma_f32_16x16x16_f16 v[2:5], v[32:33], v[38:39], v[2:5]
.Ltmp9:
	;DEBUG_VALUE: y <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 2
	;DEBUG_VALUE: x <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 2
	.loc	1 31 5                          ; gemm.hip:31:5
	s_cbranch_scc1 .LBB0_2
.Ltmp10:
; %bb.3:
	;DEBUG_VALUE: y <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 2
	;DEBUG_VALUE: x <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 2
	.loc	1 0 5 is_stmt 0                 ; gemm.hip:0:5
	s_branch .LBB0_5
.LBB0_4:
	;DEBUG_VALUE: k <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	s_lshl_b32 s0, s2, 5
	v_and_or_b32 v19, v0, 15, s0
	v_and_b32_e32 v18, 12, v30
	v_or_b32_e32 v1, 16, v19
	v_mov_b32_e32 v14, 0
	v_mov_b32_e32 v15, 0
	v_mov_b32_e32 v16, 0
	v_mov_b32_e32 v17, 0
	v_mov_b32_e32 v10, 0
	v_mov_b32_e32 v11, 0
	v_mov_b32_e32 v12, 0
	v_mov_b32_e32 v13, 0
	v_mov_b32_e32 v6, 0
	v_mov_b32_e32 v7, 0
	v_mov_b32_e32 v8, 0
	v_mov_b32_e32 v9, 0
	v_mov_b32_e32 v2, 0
	v_mov_b32_e32 v3, 0
	v_mov_b32_e32 v4, 0
	v_mov_b32_e32 v5, 0
.LBB0_5:
	v_add_u32_e32 v0, s3, v18
.Ltmp11:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr0
	;DEBUG_VALUE: y <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	;DEBUG_VALUE: x <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	.loc	1 41 23 is_stmt 1               ; gemm.hip:41:23
	v_mul_lo_u32 v0, v0, s10
.Ltmp12:
	.loc	1 41 56 is_stmt 0               ; gemm.hip:41:56
	v_add_u32_e32 v20, v19, v0
	.loc	1 41 17                         ; gemm.hip:41:17
	v_mov_b32_e32 v21, 0
	v_lshl_add_u64 v[22:23], v[20:21], 2, s[4:5]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_u32_e32 v20, s10, v20
	.loc	1 41 72                         ; gemm.hip:41:72
	global_store_dword v[22:23], v14, off
.Ltmp13:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_or, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 1
	.loc	1 41 17                         ; gemm.hip:41:17
	v_lshl_add_u64 v[22:23], v[20:21], 2, s[4:5]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_u32_e32 v20, s10, v20
	.loc	1 41 72                         ; gemm.hip:41:72
	global_store_dword v[22:23], v15, off
.Ltmp14:
	;DEBUG_VALUE: row <- [DW_OP_constu 2, DW_OP_or, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 2
	.loc	1 41 17                         ; gemm.hip:41:17
	v_lshl_add_u64 v[14:15], v[20:21], 2, s[4:5]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_u32_e32 v20, s10, v20
	.loc	1 41 72                         ; gemm.hip:41:72
	global_store_dword v[14:15], v16, off
.Ltmp15:
	;DEBUG_VALUE: row <- [DW_OP_constu 3, DW_OP_or, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 3
	.loc	1 41 17                         ; gemm.hip:41:17
	v_lshl_add_u64 v[14:15], v[20:21], 2, s[4:5]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_u32_e32 v20, v1, v0
	.loc	1 41 72                         ; gemm.hip:41:72
	global_store_dword v[14:15], v17, off
.Ltmp16:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: x <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 1
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	.loc	1 41 17                         ; gemm.hip:41:17
	v_lshl_add_u64 v[14:15], v[20:21], 2, s[4:5]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_u32_e32 v20, s10, v20
	.loc	1 41 72                         ; gemm.hip:41:72
	global_store_dword v[14:15], v10, off
.Ltmp17:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_or, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 1
	.loc	1 41 17                         ; gemm.hip:41:17
	v_lshl_add_u64 v[14:15], v[20:21], 2, s[4:5]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_u32_e32 v20, s10, v20
	.loc	1 41 72                         ; gemm.hip:41:72
	global_store_dword v[14:15], v11, off
.Ltmp18:
	;DEBUG_VALUE: row <- [DW_OP_constu 2, DW_OP_or, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 2
	.loc	1 41 17                         ; gemm.hip:41:17
	v_lshl_add_u64 v[10:11], v[20:21], 2, s[4:5]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_u32_e32 v20, s10, v20
	.loc	1 41 23                         ; gemm.hip:41:23
	v_lshl_add_u32 v0, s10, 4, v0
	.loc	1 41 72                         ; gemm.hip:41:72
	global_store_dword v[10:11], v12, off
.Ltmp19:
	;DEBUG_VALUE: row <- [DW_OP_constu 3, DW_OP_or, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 3
	.loc	1 41 17                         ; gemm.hip:41:17
	v_lshl_add_u64 v[10:11], v[20:21], 2, s[4:5]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_u32_e32 v20, v19, v0
	.loc	1 41 72                         ; gemm.hip:41:72
	global_store_dword v[10:11], v13, off
.Ltmp20:
	;DEBUG_VALUE: row <- [DW_OP_plus_uconst 16, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: y <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 1
	;DEBUG_VALUE: x <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	.loc	1 41 17                         ; gemm.hip:41:17
	v_lshl_add_u64 v[10:11], v[20:21], 2, s[4:5]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_u32_e32 v20, s10, v20
	.loc	1 41 72                         ; gemm.hip:41:72
	global_store_dword v[10:11], v6, off
.Ltmp21:
	;DEBUG_VALUE: row <- [DW_OP_plus_uconst 17, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 1
	.loc	1 41 17                         ; gemm.hip:41:17
	v_lshl_add_u64 v[10:11], v[20:21], 2, s[4:5]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_u32_e32 v20, s10, v20
	.loc	1 41 72                         ; gemm.hip:41:72
	global_store_dword v[10:11], v7, off
.Ltmp22:
	;DEBUG_VALUE: row <- [DW_OP_plus_uconst 18, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 2
	.loc	1 41 17                         ; gemm.hip:41:17
	v_lshl_add_u64 v[6:7], v[20:21], 2, s[4:5]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_u32_e32 v20, s10, v20
	.loc	1 41 72                         ; gemm.hip:41:72
	global_store_dword v[6:7], v8, off
.Ltmp23:
	;DEBUG_VALUE: row <- [DW_OP_plus_uconst 19, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 3
	.loc	1 41 17                         ; gemm.hip:41:17
	v_lshl_add_u64 v[6:7], v[20:21], 2, s[4:5]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_u32_e32 v20, v1, v0
	.loc	1 41 17                         ; gemm.hip:41:17
	v_lshl_add_u64 v[0:1], v[20:21], 2, s[4:5]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_u32_e32 v20, s10, v20
	.loc	1 41 72                         ; gemm.hip:41:72
	global_store_dword v[6:7], v9, off
.Ltmp24:
	;DEBUG_VALUE: row <- [DW_OP_plus_uconst 16, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: x <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 1
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	global_store_dword v[0:1], v2, off
.Ltmp25:
	;DEBUG_VALUE: row <- [DW_OP_plus_uconst 17, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 1
	.loc	1 41 17                         ; gemm.hip:41:17
	v_lshl_add_u64 v[0:1], v[20:21], 2, s[4:5]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_u32_e32 v20, s10, v20
	.loc	1 41 72                         ; gemm.hip:41:72
	global_store_dword v[0:1], v3, off
.Ltmp26:
	;DEBUG_VALUE: row <- [DW_OP_plus_uconst 18, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 2
	.loc	1 41 17                         ; gemm.hip:41:17
	v_lshl_add_u64 v[0:1], v[20:21], 2, s[4:5]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_u32_e32 v20, s10, v20
	.loc	1 41 72                         ; gemm.hip:41:72
	global_store_dword v[0:1], v4, off
.Ltmp27:
	;DEBUG_VALUE: row <- [DW_OP_plus_uconst 19, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 3
	.loc	1 41 17                         ; gemm.hip:41:17
	v_lshl_add_u64 v[0:1], v[20:21], 2, s[4:5]
	.loc	1 41 72                         ; gemm.hip:41:72
	global_store_dword v[0:1], v5, off
.Ltmp28:
	;DEBUG_VALUE: y <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 2
	;DEBUG_VALUE: x <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 2
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 4
	.loc	1 43 1 is_stmt 1                ; gemm.hip:43:1
	s_endpgm
.Ltmp29:
.LBB0_6:
	;DEBUG_VALUE: k <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
                                        ; implicit-def: $vgpr5
                                        ; implicit-def: $vgpr9
                                        ; implicit-def: $vgpr13
                                        ; implicit-def: $vgpr17
                                        ; implicit-def: $vgpr18
                                        ; implicit-def: $vgpr19
                                        ; implicit-def: $vgpr1
	.loc	1 0 1 is_stmt 0                 ; gemm.hip:0:1
	s_cbranch_execnz .LBB0_4
	s_branch .LBB0_5
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel gemm
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 28
		.amdhsa_user_sgpr_count 2
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_kernarg_preload_length 0
		.amdhsa_user_sgpr_kernarg_preload_offset 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 1
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 40
		.amdhsa_next_free_sgpr 14
		.amdhsa_accum_offset 40
		.amdhsa_reserve_vcc 0
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_tg_split 0
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel
	.text
.Lfunc_end0:
	.size	gemm, .Lfunc_end0-gemm
	.cfi_endproc
	.file	2 "." "./../prelude.h"
                                        ; -- End function
	.set gemm.num_vgpr, 40
	.set gemm.num_agpr, 0
	.set gemm.numbered_sgpr, 14
	.set gemm.num_named_barrier, 0
	.set gemm.private_seg_size, 0
	.set gemm.uses_vcc, 0
	.set gemm.uses_flat_scratch, 0
	.set gemm.has_dyn_sized_stack, 0
	.set gemm.has_recursion, 0
	.set gemm.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 752
; TotalNumSgprs: 20
; NumVgprs: 40
; NumAgprs: 0
; TotalNumVgprs: 40
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 2
; VGPRBlocks: 4
; NumSGPRsForWavesPerEU: 20
; NumVGPRsForWavesPerEU: 40
; AccumOffset: 40
; Occupancy: 8
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 2
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
; COMPUTE_PGM_RSRC3_GFX90A:ACCUM_OFFSET: 9
; COMPUTE_PGM_RSRC3_GFX90A:TG_SPLIT: 0
	.text
	.p2alignl 6, 3212836864
	.fill 256, 4, 3212836864
	.section	.AMDGPU.gpr_maximums,"",@progbits
	.set amdgpu.max_num_vgpr, 0
	.set amdgpu.max_num_agpr, 0
	.set amdgpu.max_num_sgpr, 0
	.set amdgpu.max_num_named_barrier, 0
	.text
	.type	__hip_cuid_,@object             ; @__hip_cuid_
	.section	.bss,"aw",@nobits
	.globl	__hip_cuid_
__hip_cuid_:
	.byte	0                               ; 0x0
	.size	__hip_cuid_, 1

	.section	.debug_loc,"",@progbits
.Ldebug_loc0:
	.quad	.Ltmp0-.Lfunc_begin0
	.quad	.Ltmp3-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	48                              ; DW_OP_lit0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	0
	.quad	0
.Ldebug_loc1:
	.quad	.Ltmp3-.Lfunc_begin0
	.quad	.Ltmp7-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	48                              ; DW_OP_lit0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp7-.Lfunc_begin0
	.quad	.Ltmp9-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	49                              ; DW_OP_lit1
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp9-.Lfunc_begin0
	.quad	.Ltmp10-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	50                              ; DW_OP_lit2
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	0
	.quad	0
.Ldebug_loc2:
	.quad	.Ltmp4-.Lfunc_begin0
	.quad	.Ltmp6-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	48                              ; DW_OP_lit0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp6-.Lfunc_begin0
	.quad	.Ltmp7-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	49                              ; DW_OP_lit1
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp7-.Lfunc_begin0
	.quad	.Ltmp8-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	50                              ; DW_OP_lit2
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp8-.Lfunc_begin0
	.quad	.Ltmp9-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	49                              ; DW_OP_lit1
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp9-.Lfunc_begin0
	.quad	.Ltmp10-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	50                              ; DW_OP_lit2
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	0
	.quad	0
.Ldebug_loc3:
	.quad	.Ltmp11-.Lfunc_begin0
	.quad	.Ltmp12-.Lfunc_begin0
	.short	7                               ; Loc expr size
	.byte	146                             ; DW_OP_bregx
	.byte	128                             ; 2560
	.byte	20                              ; 
	.byte	0                               ; 0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.quad	0
	.quad	0
.Ldebug_loc4:
	.quad	.Ltmp11-.Lfunc_begin0
	.quad	.Ltmp20-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	48                              ; DW_OP_lit0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp20-.Lfunc_begin0
	.quad	.Ltmp28-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	49                              ; DW_OP_lit1
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp28-.Lfunc_begin0
	.quad	.Ltmp29-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	50                              ; DW_OP_lit2
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	0
	.quad	0
.Ldebug_loc5:
	.quad	.Ltmp11-.Lfunc_begin0
	.quad	.Ltmp16-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	48                              ; DW_OP_lit0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp16-.Lfunc_begin0
	.quad	.Ltmp20-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	49                              ; DW_OP_lit1
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp20-.Lfunc_begin0
	.quad	.Ltmp24-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	48                              ; DW_OP_lit0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp24-.Lfunc_begin0
	.quad	.Ltmp28-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	49                              ; DW_OP_lit1
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp28-.Lfunc_begin0
	.quad	.Ltmp29-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	50                              ; DW_OP_lit2
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	0
	.quad	0
.Ldebug_loc6:
	.quad	.Ltmp11-.Lfunc_begin0
	.quad	.Ltmp13-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	48                              ; DW_OP_lit0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp13-.Lfunc_begin0
	.quad	.Ltmp14-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	49                              ; DW_OP_lit1
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp14-.Lfunc_begin0
	.quad	.Ltmp15-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	50                              ; DW_OP_lit2
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp15-.Lfunc_begin0
	.quad	.Ltmp16-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	51                              ; DW_OP_lit3
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp16-.Lfunc_begin0
	.quad	.Ltmp17-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	48                              ; DW_OP_lit0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp17-.Lfunc_begin0
	.quad	.Ltmp18-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	49                              ; DW_OP_lit1
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp18-.Lfunc_begin0
	.quad	.Ltmp19-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	50                              ; DW_OP_lit2
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp19-.Lfunc_begin0
	.quad	.Ltmp20-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	51                              ; DW_OP_lit3
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp20-.Lfunc_begin0
	.quad	.Ltmp21-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	48                              ; DW_OP_lit0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp21-.Lfunc_begin0
	.quad	.Ltmp22-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	49                              ; DW_OP_lit1
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp22-.Lfunc_begin0
	.quad	.Ltmp23-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	50                              ; DW_OP_lit2
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp23-.Lfunc_begin0
	.quad	.Ltmp24-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	51                              ; DW_OP_lit3
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp24-.Lfunc_begin0
	.quad	.Ltmp25-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	48                              ; DW_OP_lit0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp25-.Lfunc_begin0
	.quad	.Ltmp26-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	49                              ; DW_OP_lit1
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp26-.Lfunc_begin0
	.quad	.Ltmp27-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	50                              ; DW_OP_lit2
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp27-.Lfunc_begin0
	.quad	.Ltmp28-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	51                              ; DW_OP_lit3
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp28-.Lfunc_begin0
	.quad	.Ltmp29-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	52                              ; DW_OP_lit4
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	0
	.quad	0
	.section	.debug_abbrev,"",@progbits
	.byte	1                               ; Abbreviation Code
	.byte	17                              ; DW_TAG_compile_unit
	.byte	1                               ; DW_CHILDREN_yes
	.byte	37                              ; DW_AT_producer
	.byte	14                              ; DW_FORM_strp
	.byte	19                              ; DW_AT_language
	.byte	5                               ; DW_FORM_data2
	.byte	3                               ; DW_AT_name
	.byte	14                              ; DW_FORM_strp
	.byte	16                              ; DW_AT_stmt_list
	.byte	23                              ; DW_FORM_sec_offset
	.byte	27                              ; DW_AT_comp_dir
	.byte	14                              ; DW_FORM_strp
	.byte	17                              ; DW_AT_low_pc
	.byte	1                               ; DW_FORM_addr
	.byte	18                              ; DW_AT_high_pc
	.byte	6                               ; DW_FORM_data4
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	2                               ; Abbreviation Code
	.byte	15                              ; DW_TAG_pointer_type
	.byte	0                               ; DW_CHILDREN_no
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	51                              ; DW_AT_address_class
	.byte	6                               ; DW_FORM_data4
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	3                               ; Abbreviation Code
	.byte	38                              ; DW_TAG_const_type
	.byte	0                               ; DW_CHILDREN_no
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	4                               ; Abbreviation Code
	.byte	22                              ; DW_TAG_typedef
	.byte	0                               ; DW_CHILDREN_no
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	3                               ; DW_AT_name
	.byte	14                              ; DW_FORM_strp
	.byte	58                              ; DW_AT_decl_file
	.byte	11                              ; DW_FORM_data1
	.byte	59                              ; DW_AT_decl_line
	.byte	11                              ; DW_FORM_data1
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	5                               ; Abbreviation Code
	.byte	1                               ; DW_TAG_array_type
	.byte	1                               ; DW_CHILDREN_yes
	.ascii	"\207B"                         ; DW_AT_GNU_vector
	.byte	25                              ; DW_FORM_flag_present
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	6                               ; Abbreviation Code
	.byte	33                              ; DW_TAG_subrange_type
	.byte	0                               ; DW_CHILDREN_no
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	55                              ; DW_AT_count
	.byte	11                              ; DW_FORM_data1
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	7                               ; Abbreviation Code
	.byte	36                              ; DW_TAG_base_type
	.byte	0                               ; DW_CHILDREN_no
	.byte	3                               ; DW_AT_name
	.byte	14                              ; DW_FORM_strp
	.byte	62                              ; DW_AT_encoding
	.byte	11                              ; DW_FORM_data1
	.byte	11                              ; DW_AT_byte_size
	.byte	11                              ; DW_FORM_data1
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	8                               ; Abbreviation Code
	.byte	36                              ; DW_TAG_base_type
	.byte	0                               ; DW_CHILDREN_no
	.byte	3                               ; DW_AT_name
	.byte	14                              ; DW_FORM_strp
	.byte	11                              ; DW_AT_byte_size
	.byte	11                              ; DW_FORM_data1
	.byte	62                              ; DW_AT_encoding
	.byte	11                              ; DW_FORM_data1
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	9                               ; Abbreviation Code
	.byte	46                              ; DW_TAG_subprogram
	.byte	1                               ; DW_CHILDREN_yes
	.byte	110                             ; DW_AT_linkage_name
	.byte	14                              ; DW_FORM_strp
	.byte	3                               ; DW_AT_name
	.byte	14                              ; DW_FORM_strp
	.byte	58                              ; DW_AT_decl_file
	.byte	11                              ; DW_FORM_data1
	.byte	59                              ; DW_AT_decl_line
	.byte	11                              ; DW_FORM_data1
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	32                              ; DW_AT_inline
	.byte	11                              ; DW_FORM_data1
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	10                              ; Abbreviation Code
	.byte	5                               ; DW_TAG_formal_parameter
	.byte	0                               ; DW_CHILDREN_no
	.byte	3                               ; DW_AT_name
	.byte	14                              ; DW_FORM_strp
	.byte	58                              ; DW_AT_decl_file
	.byte	11                              ; DW_FORM_data1
	.byte	59                              ; DW_AT_decl_line
	.byte	11                              ; DW_FORM_data1
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	11                              ; Abbreviation Code
	.byte	46                              ; DW_TAG_subprogram
	.byte	1                               ; DW_CHILDREN_yes
	.byte	17                              ; DW_AT_low_pc
	.byte	1                               ; DW_FORM_addr
	.byte	18                              ; DW_AT_high_pc
	.byte	6                               ; DW_FORM_data4
	.ascii	"\227B"                         ; DW_AT_GNU_all_call_sites
	.byte	25                              ; DW_FORM_flag_present
	.byte	3                               ; DW_AT_name
	.byte	14                              ; DW_FORM_strp
	.byte	58                              ; DW_AT_decl_file
	.byte	11                              ; DW_FORM_data1
	.byte	59                              ; DW_AT_decl_line
	.byte	11                              ; DW_FORM_data1
	.byte	63                              ; DW_AT_external
	.byte	25                              ; DW_FORM_flag_present
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	12                              ; Abbreviation Code
	.byte	52                              ; DW_TAG_variable
	.byte	0                               ; DW_CHILDREN_no
	.byte	3                               ; DW_AT_name
	.byte	14                              ; DW_FORM_strp
	.byte	58                              ; DW_AT_decl_file
	.byte	11                              ; DW_FORM_data1
	.byte	59                              ; DW_AT_decl_line
	.byte	11                              ; DW_FORM_data1
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	13                              ; Abbreviation Code
	.byte	11                              ; DW_TAG_lexical_block
	.byte	1                               ; DW_CHILDREN_yes
	.byte	17                              ; DW_AT_low_pc
	.byte	1                               ; DW_FORM_addr
	.byte	18                              ; DW_AT_high_pc
	.byte	6                               ; DW_FORM_data4
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	14                              ; Abbreviation Code
	.byte	52                              ; DW_TAG_variable
	.byte	0                               ; DW_CHILDREN_no
	.byte	2                               ; DW_AT_location
	.byte	23                              ; DW_FORM_sec_offset
	.byte	3                               ; DW_AT_name
	.byte	14                              ; DW_FORM_strp
	.byte	58                              ; DW_AT_decl_file
	.byte	11                              ; DW_FORM_data1
	.byte	59                              ; DW_AT_decl_line
	.byte	11                              ; DW_FORM_data1
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	15                              ; Abbreviation Code
	.byte	11                              ; DW_TAG_lexical_block
	.byte	1                               ; DW_CHILDREN_yes
	.byte	85                              ; DW_AT_ranges
	.byte	23                              ; DW_FORM_sec_offset
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	16                              ; Abbreviation Code
	.byte	29                              ; DW_TAG_inlined_subroutine
	.byte	0                               ; DW_CHILDREN_no
	.byte	49                              ; DW_AT_abstract_origin
	.byte	19                              ; DW_FORM_ref4
	.byte	17                              ; DW_AT_low_pc
	.byte	1                               ; DW_FORM_addr
	.byte	18                              ; DW_AT_high_pc
	.byte	6                               ; DW_FORM_data4
	.byte	88                              ; DW_AT_call_file
	.byte	11                              ; DW_FORM_data1
	.byte	89                              ; DW_AT_call_line
	.byte	11                              ; DW_FORM_data1
	.byte	87                              ; DW_AT_call_column
	.byte	11                              ; DW_FORM_data1
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	17                              ; Abbreviation Code
	.byte	1                               ; DW_TAG_array_type
	.byte	1                               ; DW_CHILDREN_yes
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	0                               ; EOM(3)
	.section	.debug_info,"",@progbits
.Lcu_begin0:
	.long	.Ldebug_info_end0-.Ldebug_info_start0 ; Length of Unit
.Ldebug_info_start0:
	.short	4                               ; DWARF version number
	.long	.debug_abbrev                   ; Offset Into Abbrev. Section
	.byte	8                               ; Address Size (in bytes)
	.byte	1                               ; Abbrev [1] 0xb:0x203 DW_TAG_compile_unit
	.long	.Linfo_string0                  ; DW_AT_producer
	.short	33                              ; DW_AT_language
	.long	.Linfo_string1                  ; DW_AT_name
	.long	.Lline_table_start0             ; DW_AT_stmt_list
	.long	.Linfo_string2                  ; DW_AT_comp_dir
	.quad	.Lfunc_begin0                   ; DW_AT_low_pc
	.long	.Lfunc_end0-.Lfunc_begin0       ; DW_AT_high_pc
	.byte	2                               ; Abbrev [2] 0x2a:0x9 DW_TAG_pointer_type
	.long	51                              ; DW_AT_type
	.long	1                               ; DW_AT_address_class
	.byte	3                               ; Abbrev [3] 0x33:0x5 DW_TAG_const_type
	.long	56                              ; DW_AT_type
	.byte	4                               ; Abbrev [4] 0x38:0xb DW_TAG_typedef
	.long	67                              ; DW_AT_type
	.long	.Linfo_string5                  ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	13                              ; DW_AT_decl_line
	.byte	5                               ; Abbrev [5] 0x43:0xc DW_TAG_array_type
                                        ; DW_AT_GNU_vector
	.long	79                              ; DW_AT_type
	.byte	6                               ; Abbrev [6] 0x48:0x6 DW_TAG_subrange_type
	.long	86                              ; DW_AT_type
	.byte	4                               ; DW_AT_count
	.byte	0                               ; End Of Children Mark
	.byte	7                               ; Abbrev [7] 0x4f:0x7 DW_TAG_base_type
	.long	.Linfo_string3                  ; DW_AT_name
	.byte	4                               ; DW_AT_encoding
	.byte	2                               ; DW_AT_byte_size
	.byte	8                               ; Abbrev [8] 0x56:0x7 DW_TAG_base_type
	.long	.Linfo_string4                  ; DW_AT_name
	.byte	8                               ; DW_AT_byte_size
	.byte	7                               ; DW_AT_encoding
	.byte	9                               ; Abbrev [9] 0x5d:0x3d DW_TAG_subprogram
	.long	.Linfo_string6                  ; DW_AT_linkage_name
	.long	.Linfo_string7                  ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	22                              ; DW_AT_decl_line
	.long	56                              ; DW_AT_type
	.byte	1                               ; DW_AT_inline
	.byte	10                              ; Abbrev [10] 0x6d:0xb DW_TAG_formal_parameter
	.long	.Linfo_string8                  ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	22                              ; DW_AT_decl_line
	.long	154                             ; DW_AT_type
	.byte	10                              ; Abbrev [10] 0x78:0xb DW_TAG_formal_parameter
	.long	.Linfo_string9                  ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	22                              ; DW_AT_decl_line
	.long	168                             ; DW_AT_type
	.byte	10                              ; Abbrev [10] 0x83:0xb DW_TAG_formal_parameter
	.long	.Linfo_string12                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	22                              ; DW_AT_decl_line
	.long	168                             ; DW_AT_type
	.byte	10                              ; Abbrev [10] 0x8e:0xb DW_TAG_formal_parameter
	.long	.Linfo_string13                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	22                              ; DW_AT_decl_line
	.long	168                             ; DW_AT_type
	.byte	0                               ; End Of Children Mark
	.byte	2                               ; Abbrev [2] 0x9a:0x9 DW_TAG_pointer_type
	.long	163                             ; DW_AT_type
	.long	1                               ; DW_AT_address_class
	.byte	3                               ; Abbrev [3] 0xa3:0x5 DW_TAG_const_type
	.long	79                              ; DW_AT_type
	.byte	4                               ; Abbrev [4] 0xa8:0xb DW_TAG_typedef
	.long	179                             ; DW_AT_type
	.long	.Linfo_string11                 ; DW_AT_name
	.byte	2                               ; DW_AT_decl_file
	.byte	19                              ; DW_AT_decl_line
	.byte	7                               ; Abbrev [7] 0xb3:0x7 DW_TAG_base_type
	.long	.Linfo_string10                 ; DW_AT_name
	.byte	7                               ; DW_AT_encoding
	.byte	4                               ; DW_AT_byte_size
	.byte	11                              ; Abbrev [11] 0xba:0x11a DW_TAG_subprogram
	.quad	.Lfunc_begin0                   ; DW_AT_low_pc
	.long	.Lfunc_end0-.Lfunc_begin0       ; DW_AT_high_pc
                                        ; DW_AT_GNU_all_call_sites
	.long	.Linfo_string14                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	28                              ; DW_AT_decl_line
                                        ; DW_AT_external
	.byte	10                              ; Abbrev [10] 0xcd:0xb DW_TAG_formal_parameter
	.long	.Linfo_string19                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	28                              ; DW_AT_decl_line
	.long	468                             ; DW_AT_type
	.byte	10                              ; Abbrev [10] 0xd8:0xb DW_TAG_formal_parameter
	.long	.Linfo_string21                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	28                              ; DW_AT_decl_line
	.long	154                             ; DW_AT_type
	.byte	10                              ; Abbrev [10] 0xe3:0xb DW_TAG_formal_parameter
	.long	.Linfo_string22                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	28                              ; DW_AT_decl_line
	.long	154                             ; DW_AT_type
	.byte	10                              ; Abbrev [10] 0xee:0xb DW_TAG_formal_parameter
	.long	.Linfo_string9                  ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	28                              ; DW_AT_decl_line
	.long	168                             ; DW_AT_type
	.byte	12                              ; Abbrev [12] 0xf9:0xb DW_TAG_variable
	.long	.Linfo_string23                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	30                              ; DW_AT_decl_line
	.long	484                             ; DW_AT_type
	.byte	13                              ; Abbrev [13] 0x104:0x5b DW_TAG_lexical_block
	.quad	.Lfunc_begin0                   ; DW_AT_low_pc
	.long	.Ltmp10-.Lfunc_begin0           ; DW_AT_high_pc
	.byte	14                              ; Abbrev [14] 0x111:0xf DW_TAG_variable
	.long	.Ldebug_loc0                    ; DW_AT_location
	.long	.Linfo_string13                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	31                              ; DW_AT_decl_line
	.long	168                             ; DW_AT_type
	.byte	15                              ; Abbrev [15] 0x120:0x3e DW_TAG_lexical_block
	.long	.Ldebug_ranges0                 ; DW_AT_ranges
	.byte	14                              ; Abbrev [14] 0x125:0xf DW_TAG_variable
	.long	.Ldebug_loc1                    ; DW_AT_location
	.long	.Linfo_string15                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	32                              ; DW_AT_decl_line
	.long	168                             ; DW_AT_type
	.byte	15                              ; Abbrev [15] 0x134:0x29 DW_TAG_lexical_block
	.long	.Ldebug_ranges0                 ; DW_AT_ranges
	.byte	14                              ; Abbrev [14] 0x139:0xf DW_TAG_variable
	.long	.Ldebug_loc2                    ; DW_AT_location
	.long	.Linfo_string16                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	33                              ; DW_AT_decl_line
	.long	168                             ; DW_AT_type
	.byte	16                              ; Abbrev [16] 0x148:0x14 DW_TAG_inlined_subroutine
	.long	93                              ; DW_AT_abstract_origin
	.quad	.Ltmp3                          ; DW_AT_low_pc
	.long	.Ltmp4-.Ltmp3                   ; DW_AT_high_pc
	.byte	1                               ; DW_AT_call_file
	.byte	35                              ; DW_AT_call_line
	.byte	43                              ; DW_AT_call_column
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
	.byte	13                              ; Abbrev [13] 0x15f:0x74 DW_TAG_lexical_block
	.quad	.Ltmp11                         ; DW_AT_low_pc
	.long	.Ltmp28-.Ltmp11                 ; DW_AT_high_pc
	.byte	14                              ; Abbrev [14] 0x16c:0xf DW_TAG_variable
	.long	.Ldebug_loc4                    ; DW_AT_location
	.long	.Linfo_string15                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	37                              ; DW_AT_decl_line
	.long	168                             ; DW_AT_type
	.byte	13                              ; Abbrev [13] 0x17b:0x57 DW_TAG_lexical_block
	.quad	.Ltmp11                         ; DW_AT_low_pc
	.long	.Ltmp28-.Ltmp11                 ; DW_AT_high_pc
	.byte	14                              ; Abbrev [14] 0x188:0xf DW_TAG_variable
	.long	.Ldebug_loc5                    ; DW_AT_location
	.long	.Linfo_string16                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	38                              ; DW_AT_decl_line
	.long	168                             ; DW_AT_type
	.byte	13                              ; Abbrev [13] 0x197:0x3a DW_TAG_lexical_block
	.quad	.Ltmp11                         ; DW_AT_low_pc
	.long	.Ltmp28-.Ltmp11                 ; DW_AT_high_pc
	.byte	14                              ; Abbrev [14] 0x1a4:0xf DW_TAG_variable
	.long	.Ldebug_loc6                    ; DW_AT_location
	.long	.Linfo_string18                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	39                              ; DW_AT_decl_line
	.long	168                             ; DW_AT_type
	.byte	13                              ; Abbrev [13] 0x1b3:0x1d DW_TAG_lexical_block
	.quad	.Ltmp11                         ; DW_AT_low_pc
	.long	.Ltmp28-.Ltmp11                 ; DW_AT_high_pc
	.byte	14                              ; Abbrev [14] 0x1c0:0xf DW_TAG_variable
	.long	.Ldebug_loc3                    ; DW_AT_location
	.long	.Linfo_string17                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	40                              ; DW_AT_decl_line
	.long	168                             ; DW_AT_type
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
	.byte	2                               ; Abbrev [2] 0x1d4:0x9 DW_TAG_pointer_type
	.long	477                             ; DW_AT_type
	.long	1                               ; DW_AT_address_class
	.byte	7                               ; Abbrev [7] 0x1dd:0x7 DW_TAG_base_type
	.long	.Linfo_string20                 ; DW_AT_name
	.byte	4                               ; DW_AT_encoding
	.byte	4                               ; DW_AT_byte_size
	.byte	17                              ; Abbrev [17] 0x1e4:0x12 DW_TAG_array_type
	.long	502                             ; DW_AT_type
	.byte	6                               ; Abbrev [6] 0x1e9:0x6 DW_TAG_subrange_type
	.long	86                              ; DW_AT_type
	.byte	2                               ; DW_AT_count
	.byte	6                               ; Abbrev [6] 0x1ef:0x6 DW_TAG_subrange_type
	.long	86                              ; DW_AT_type
	.byte	2                               ; DW_AT_count
	.byte	0                               ; End Of Children Mark
	.byte	4                               ; Abbrev [4] 0x1f6:0xb DW_TAG_typedef
	.long	513                             ; DW_AT_type
	.long	.Linfo_string24                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	14                              ; DW_AT_decl_line
	.byte	5                               ; Abbrev [5] 0x201:0xc DW_TAG_array_type
                                        ; DW_AT_GNU_vector
	.long	477                             ; DW_AT_type
	.byte	6                               ; Abbrev [6] 0x206:0x6 DW_TAG_subrange_type
	.long	86                              ; DW_AT_type
	.byte	4                               ; DW_AT_count
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
.Ldebug_info_end0:
	.section	.debug_ranges,"",@progbits
.Ldebug_ranges0:
	.quad	.Ltmp3-.Lfunc_begin0
	.quad	.Ltmp4-.Lfunc_begin0
	.quad	.Ltmp5-.Lfunc_begin0
	.quad	.Ltmp9-.Lfunc_begin0
	.quad	0
	.quad	0
	.section	.debug_str,"MS",@progbits,1
.Linfo_string0:
	.byte	0                               ; string offset=0
.Linfo_string1:
	.asciz	"gemm.hip"                      ; string offset=1
.Linfo_string2:
	.asciz	"."                             ; string offset=10
.Linfo_string3:
	.asciz	"_Float16"                      ; string offset=12
.Linfo_string4:
	.asciz	"__ARRAY_SIZE_TYPE__"           ; string offset=21
.Linfo_string5:
	.asciz	"Factors"                       ; string offset=41
.Linfo_string6:
	.asciz	"_ZL7factorsPKDF16_jjj"         ; string offset=49
.Linfo_string7:
	.asciz	"factors"                       ; string offset=71
.Linfo_string8:
	.asciz	"matrix"                        ; string offset=79
.Linfo_string9:
	.asciz	"n"                             ; string offset=86
.Linfo_string10:
	.asciz	"unsigned int"                  ; string offset=88
.Linfo_string11:
	.asciz	"uint"                          ; string offset=101
.Linfo_string12:
	.asciz	"tile"                          ; string offset=106
.Linfo_string13:
	.asciz	"k"                             ; string offset=111
.Linfo_string14:
	.asciz	"gemm"                          ; string offset=113
.Linfo_string15:
	.asciz	"y"                             ; string offset=118
.Linfo_string16:
	.asciz	"x"                             ; string offset=120
.Linfo_string17:
	.asciz	"row"                           ; string offset=122
.Linfo_string18:
	.asciz	"i"                             ; string offset=126
.Linfo_string19:
	.asciz	"c"                             ; string offset=128
.Linfo_string20:
	.asciz	"float"                         ; string offset=130
.Linfo_string21:
	.asciz	"a"                             ; string offset=136
.Linfo_string22:
	.asciz	"b"                             ; string offset=138
.Linfo_string23:
	.asciz	"sums"                          ; string offset=140
.Linfo_string24:
	.asciz	"Sums"                          ; string offset=145
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym __hip_cuid_
	.amdgpu_metadata
---
amdhsa.kernels:
  - .agpr_count:     0
    .args:
      - .address_space:  global
        .offset:         0
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         8
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         16
        .size:           8
        .value_kind:     global_buffer
      - .offset:         24
        .size:           4
        .value_kind:     by_value
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 28
    .max_flat_workgroup_size: 64
    .name:           gemm
    .private_segment_fixed_size: 0
    .sgpr_count:     20
    .sgpr_spill_count: 0
    .symbol:         gemm.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     40
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx942
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
	.section	.debug_line,"",@progbits
.Lline_table_start0:
