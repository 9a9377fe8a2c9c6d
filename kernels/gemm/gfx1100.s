	.file	1 "." "gemm.hip"
	.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"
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
	s_clause 0x2
	s_load_b32 s2, s[0:1], 0x18
	; meta instruction
	s_load_b128 s[4:7], s[0:1], 0x0
	s_load_b64 s[0:1], s[0:1], 0x10
	s_lshl_b32 s3, s15, 5
	s_mov_b32 s8, 0
	;DEBUG_VALUE: gemm:a <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: gemm:b <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
.Ltmp0:
	;DEBUG_VALUE: k <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	s_waitcnt lgkmcnt(0)
	s_cmp_lg_u32 s2, 0
.Ltmp1:
	;DEBUG_VALUE: gemm:c <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	.loc	1 31 5 is_stmt 0                ; gemm.hip:31:5
	s_cbranch_scc0 .LBB0_6
.Ltmp2:
; %bb.1:
	;DEBUG_VALUE: k <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	.loc	1 0 5                           ; gemm.hip:0:5
	v_dual_mov_b32 v34, 0 :: v_dual_and_b32 v1, 15, v0
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_lshl_or_b32 v36, s14, 5, v1
	v_dual_mov_b32 v26, v34 :: v_dual_add_nc_u32 v1, s3, v1
	v_mov_b32_e32 v25, v34
	v_mov_b32_e32 v27, v34
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_or_b32_e32 v35, 16, v36
	.loc	1 31 5                          ; gemm.hip:31:5
	v_add_nc_u32_e32 v2, 16, v1
	v_mul_lo_u32 v37, s2, v36
	v_mul_lo_u32 v38, s2, v1
	v_mov_b32_e32 v28, v34
	v_mul_lo_u32 v39, s2, v35
	v_mul_lo_u32 v40, s2, v2
	v_mov_b32_e32 v29, v34
	v_mov_b32_e32 v30, v34
	v_mov_b32_e32 v31, v34
	v_mov_b32_e32 v32, v34
	v_mov_b32_e32 v17, v34
	v_mov_b32_e32 v18, v34
	v_mov_b32_e32 v19, v34
	v_mov_b32_e32 v20, v34
	v_mov_b32_e32 v21, v34
	v_mov_b32_e32 v22, v34
	v_mov_b32_e32 v23, v34
	v_mov_b32_e32 v24, v34
	v_mov_b32_e32 v9, v34
	v_mov_b32_e32 v10, v34
	v_mov_b32_e32 v11, v34
	v_mov_b32_e32 v12, v34
	v_mov_b32_e32 v13, v34
	v_mov_b32_e32 v14, v34
	v_mov_b32_e32 v15, v34
	v_mov_b32_e32 v16, v34
	v_mov_b32_e32 v1, v34
	v_mov_b32_e32 v2, v34
	v_mov_b32_e32 v3, v34
	v_mov_b32_e32 v4, v34
	v_mov_b32_e32 v5, v34
	v_mov_b32_e32 v6, v34
	v_mov_b32_e32 v7, v34
	v_mov_b32_e32 v8, v34
.Ltmp3:
.LBB0_2:                                ; =>This Inner Loop Header: Depth=1
	;DEBUG_VALUE: k <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: y <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	.loc	1 24 31 is_stmt 1               ; gemm.hip:24:31 @[ gemm.hip:35:43 ]
	v_add_nc_u32_e32 v33, s8, v37
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_lshlrev_b64 v[41:42], 1, v[33:34]
	v_add_nc_u32_e32 v33, s8, v38
	v_lshlrev_b64 v[43:44], 1, v[33:34]
	v_add_nc_u32_e32 v33, s8, v39
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_co_u32 v41, vcc_lo, s0, v41
	v_add_co_ci_u32_e64 v42, null, s1, v42, vcc_lo
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_2) | instid1(VALU_DEP_1)
	v_lshlrev_b64 v[57:58], 1, v[33:34]
	v_add_nc_u32_e32 v33, s8, v40
	v_add_co_u32 v49, vcc_lo, s6, v43
	v_add_co_ci_u32_e64 v50, null, s7, v44, vcc_lo
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_lshlrev_b64 v[59:60], 1, v[33:34]
	v_add_co_u32 v57, vcc_lo, s0, v57
	v_add_co_ci_u32_e64 v58, null, s1, v58, vcc_lo
	.loc	1 24 12 is_stmt 0               ; gemm.hip:24:12 @[ gemm.hip:35:43 ]
	s_clause 0x1
	global_load_b128 v[45:48], v[41:42], off offset:16
	global_load_b128 v[41:44], v[41:42], off
	v_add_co_u32 v65, vcc_lo, s6, v59
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v66, null, s7, v60, vcc_lo
	s_clause 0x1
	global_load_b128 v[53:56], v[49:50], off offset:16
	global_load_b128 v[49:52], v[49:50], off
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
	s_clause 0x1
	global_load_b128 v[61:64], v[57:58], off offset:16
	global_load_b128 v[57:60], v[57:58], off
	s_clause 0x1
	global_load_b128 v[69:72], v[65:66], off offset:16
	global_load_b128 v[65:68], v[65:66], off
.Ltmp5:
	;DEBUG_VALUE: factors:tile <- [DW_OP_LLVM_arg 0, DW_OP_constu 1, DW_OP_shl, DW_OP_LLVM_arg 0, DW_OP_or, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: factors:tile <- [DW_OP_LLVM_arg 0, DW_OP_constu 1, DW_OP_shl, DW_OP_LLVM_arg 0, DW_OP_or, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	.loc	1 31 31 is_stmt 1               ; gemm.hip:31:31
	s_add_i32 s8, s8, 16
	s_delay_alu instid0(SALU_CYCLE_1)
	.loc	1 31 24 is_stmt 0               ; gemm.hip:31:24
	s_cmp_lt_u32 s8, s2
.Ltmp6:
	.loc	1 34 30 is_stmt 1               ; gemm.hip:34:30
	s_waitcnt vmcnt(4)
	v_wmma_f32_16x16x16_f16 v[25:32], v[49:56], v[41:48], v[25:32]
.Ltmp7:
	;DEBUG_VALUE: x <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 1
	;DEBUG_VALUE: factors:tile <- [DW_OP_LLVM_arg 0, DW_OP_constu 1, DW_OP_shl, DW_OP_LLVM_arg 0, DW_OP_or, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	s_waitcnt vmcnt(2)
	v_wmma_f32_16x16x16_f16 v[17:24], v[49:56], v[57:64], v[17:24]
.Ltmp8:
	;DEBUG_VALUE: y <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 1
	;DEBUG_VALUE: x <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 2
	s_waitcnt vmcnt(0)
	v_wmma_f32_16x16x16_f16 v[9:16], v[65:72], v[41:48], v[9:16]
.Ltmp9:
	;DEBUG_VALUE: x <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 1
	;DEBUG_VALUE: factors:tile <- [DW_OP_LLVM_arg 0, DW_OP_constu 1, DW_OP_shl, DW_OP_LLVM_arg 0, DW_OP_or, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	v_wmma_f32_16x16x16_f16 v[1:8], v[65:72], v[57:64], v[1:8]
.Ltmp10:
	;DEBUG_VALUE: y <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 2
	;DEBUG_VALUE: x <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 2
	.loc	1 31 5                          ; gemm.hip:31:5
	s_cbranch_scc1 .LBB0_2
.Ltmp11:
; %bb.3:
	;DEBUG_VALUE: y <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 2
	;DEBUG_VALUE: x <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 2
	.loc	1 0 5 is_stmt 0                 ; gemm.hip:0:5
	s_branch .LBB0_5
.LBB0_4:
	;DEBUG_VALUE: k <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	s_lshl_b32 s0, s14, 5
	v_mov_b32_e32 v25, 0
	v_and_or_b32 v36, v0, 15, s0
	s_delay_alu instid0(VALU_DEP_2)
	v_mov_b32_e32 v26, v25
	v_mov_b32_e32 v27, v25
	v_mov_b32_e32 v28, v25
	v_mov_b32_e32 v29, v25
	v_or_b32_e32 v35, 16, v36
	v_mov_b32_e32 v30, v25
	v_mov_b32_e32 v31, v25
	v_mov_b32_e32 v32, v25
	v_mov_b32_e32 v17, v25
	v_mov_b32_e32 v18, v25
	v_mov_b32_e32 v19, v25
	v_mov_b32_e32 v20, v25
	v_mov_b32_e32 v21, v25
	v_mov_b32_e32 v22, v25
	v_mov_b32_e32 v23, v25
	v_mov_b32_e32 v24, v25
	v_mov_b32_e32 v9, v25
	v_mov_b32_e32 v10, v25
	v_mov_b32_e32 v11, v25
	v_mov_b32_e32 v12, v25
	v_mov_b32_e32 v13, v25
	v_mov_b32_e32 v14, v25
	v_mov_b32_e32 v15, v25
	v_mov_b32_e32 v16, v25
	v_mov_b32_e32 v1, v25
	v_mov_b32_e32 v2, v25
	v_mov_b32_e32 v3, v25
	v_mov_b32_e32 v4, v25
	v_mov_b32_e32 v5, v25
	v_mov_b32_e32 v6, v25
	v_mov_b32_e32 v7, v25
	v_mov_b32_e32 v8, v25
.LBB0_5:
	v_lshrrev_b32_e32 v0, 4, v0
.Ltmp12:
	.loc	1 41 23 is_stmt 1               ; gemm.hip:41:23
	s_lshl_b32 s0, s2, 1
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_nc_u32_e32 v0, s3, v0
.Ltmp13:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr0
	;DEBUG_VALUE: y <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	;DEBUG_VALUE: x <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	v_mul_lo_u32 v0, v0, s2
.Ltmp14:
	.loc	1 0 23 is_stmt 0                ; gemm.hip:0:23
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	.loc	1 41 17                         ; gemm.hip:41:17
	v_dual_mov_b32 v34, 0 :: v_dual_add_nc_u32 v33, v36, v0
	.loc	1 41 23                         ; gemm.hip:41:23
	v_add_nc_u32_e32 v43, s0, v0
	.loc	1 41 17                         ; gemm.hip:41:17
	v_lshlrev_b64 v[37:38], 2, v[33:34]
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v36, v43
	.loc	1 41 23                         ; gemm.hip:41:23
	v_add_nc_u32_e32 v44, s0, v43
	.loc	1 41 17                         ; gemm.hip:41:17
	v_lshlrev_b64 v[39:40], 2, v[33:34]
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_2) | instid1(VALU_DEP_1)
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v36, v44
	.loc	1 41 23                         ; gemm.hip:41:23
	v_add_nc_u32_e32 v45, s0, v44
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v37, vcc_lo, s4, v37
	v_add_co_ci_u32_e64 v38, null, s5, v38, vcc_lo
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_lshlrev_b64 v[41:42], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v36, v45
	.loc	1 41 23                         ; gemm.hip:41:23
	v_add_nc_u32_e32 v46, s0, v45
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v39, vcc_lo, s4, v39
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v40, null, s5, v40, vcc_lo
	.loc	1 41 72                         ; gemm.hip:41:72
	global_store_b32 v[37:38], v25, off
.Ltmp15:
	;DEBUG_VALUE: row <- [DW_OP_plus_uconst 2, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 1
	.loc	1 41 17                         ; gemm.hip:41:17
	v_lshlrev_b64 v[37:38], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v36, v46
	.loc	1 41 23                         ; gemm.hip:41:23
	v_add_nc_u32_e32 v47, s0, v46
	.loc	1 41 72                         ; gemm.hip:41:72
	global_store_b32 v[39:40], v26, off
.Ltmp16:
	;DEBUG_VALUE: row <- [DW_OP_plus_uconst 4, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 2
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v25, vcc_lo, s4, v41
	v_lshlrev_b64 v[39:40], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v36, v47
	.loc	1 41 23                         ; gemm.hip:41:23
	v_add_nc_u32_e32 v48, s0, v47
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_ci_u32_e64 v26, null, s5, v42, vcc_lo
	v_add_co_u32 v37, vcc_lo, s4, v37
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_lshlrev_b64 v[41:42], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v36, v48
	.loc	1 41 23                         ; gemm.hip:41:23
	v_add_nc_u32_e32 v49, s0, v48
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_ci_u32_e64 v38, null, s5, v38, vcc_lo
	.loc	1 41 72                         ; gemm.hip:41:72
	s_clause 0x1
	global_store_b32 v[25:26], v27, off
	; meta instruction
	; meta instruction
	global_store_b32 v[37:38], v28, off
.Ltmp17:
	;DEBUG_VALUE: row <- [DW_OP_plus_uconst 8, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 4
	.loc	1 41 17                         ; gemm.hip:41:17
	v_lshlrev_b64 v[25:26], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v36, v49
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v39, vcc_lo, s4, v39
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_add_co_ci_u32_e64 v40, null, s5, v40, vcc_lo
	v_lshlrev_b64 v[37:38], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v35, v0
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v27, vcc_lo, s4, v41
	.loc	1 41 72                         ; gemm.hip:41:72
	global_store_b32 v[39:40], v29, off
.Ltmp18:
	;DEBUG_VALUE: row <- [DW_OP_plus_uconst 10, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 5
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_ci_u32_e64 v28, null, s5, v42, vcc_lo
	v_lshlrev_b64 v[39:40], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v35, v43
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v25, vcc_lo, s4, v25
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_add_co_ci_u32_e64 v26, null, s5, v26, vcc_lo
	v_lshlrev_b64 v[41:42], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v35, v44
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v37, vcc_lo, s4, v37
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_add_co_ci_u32_e64 v38, null, s5, v38, vcc_lo
	v_add_co_u32 v39, vcc_lo, s4, v39
	v_add_co_ci_u32_e64 v40, null, s5, v40, vcc_lo
	.loc	1 41 72                         ; gemm.hip:41:72
	s_clause 0x3
	global_store_b32 v[27:28], v30, off
	; meta instruction
	; meta instruction
	global_store_b32 v[25:26], v31, off
	; meta instruction
	; meta instruction
	global_store_b32 v[37:38], v32, off
	; meta instruction
	; meta instruction
	; meta instruction
	global_store_b32 v[39:40], v17, off
.Ltmp19:
	;DEBUG_VALUE: row <- [DW_OP_plus_uconst 2, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 1
	.loc	1 41 17                         ; gemm.hip:41:17
	v_lshlrev_b64 v[25:26], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v35, v45
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v27, vcc_lo, s4, v41
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_add_co_ci_u32_e64 v28, null, s5, v42, vcc_lo
	v_lshlrev_b64 v[29:30], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v35, v46
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v25, vcc_lo, s4, v25
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_add_co_ci_u32_e64 v26, null, s5, v26, vcc_lo
	v_lshlrev_b64 v[31:32], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v35, v47
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v29, vcc_lo, s4, v29
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_add_co_ci_u32_e64 v30, null, s5, v30, vcc_lo
	v_lshlrev_b64 v[37:38], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v35, v48
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v31, vcc_lo, s4, v31
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v32, null, s5, v32, vcc_lo
	.loc	1 41 72                         ; gemm.hip:41:72
	s_clause 0x3
	global_store_b32 v[27:28], v18, off
	; meta instruction
	; meta instruction
	global_store_b32 v[25:26], v19, off
	; meta instruction
	; meta instruction
	global_store_b32 v[29:30], v20, off
	; meta instruction
	; meta instruction
	global_store_b32 v[31:32], v21, off
.Ltmp20:
	;DEBUG_VALUE: row <- [DW_OP_plus_uconst 10, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 5
	.loc	1 41 17                         ; gemm.hip:41:17
	v_lshlrev_b64 v[17:18], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v35, v49
	.loc	1 41 23                         ; gemm.hip:41:23
	v_add_nc_u32_e32 v0, s0, v49
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v19, vcc_lo, s4, v37
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_co_ci_u32_e64 v20, null, s5, v38, vcc_lo
	v_lshlrev_b64 v[25:26], 2, v[33:34]
	s_delay_alu instid0(VALU_DEP_4) | instskip(SKIP_2) | instid1(VALU_DEP_1)
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v36, v0
	.loc	1 41 23                         ; gemm.hip:41:23
	v_add_nc_u32_e32 v29, s0, v0
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v17, vcc_lo, s4, v17
	v_add_co_ci_u32_e64 v18, null, s5, v18, vcc_lo
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_lshlrev_b64 v[27:28], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v36, v29
	.loc	1 41 23                         ; gemm.hip:41:23
	v_add_nc_u32_e32 v30, s0, v29
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v25, vcc_lo, s4, v25
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v26, null, s5, v26, vcc_lo
	.loc	1 41 72                         ; gemm.hip:41:72
	s_clause 0x2
	global_store_b32 v[19:20], v22, off
	; meta instruction
	; meta instruction
	global_store_b32 v[17:18], v23, off
	; meta instruction
	; meta instruction
	global_store_b32 v[25:26], v24, off
.Ltmp21:
	;DEBUG_VALUE: row <- [DW_OP_plus_uconst 16, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: y <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 1
	;DEBUG_VALUE: x <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	.loc	1 41 17                         ; gemm.hip:41:17
	v_lshlrev_b64 v[17:18], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v36, v30
	.loc	1 41 23                         ; gemm.hip:41:23
	v_add_nc_u32_e32 v25, s0, v30
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v19, vcc_lo, s4, v27
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_co_ci_u32_e64 v20, null, s5, v28, vcc_lo
	v_lshlrev_b64 v[21:22], 2, v[33:34]
	s_delay_alu instid0(VALU_DEP_4) | instskip(SKIP_2) | instid1(VALU_DEP_1)
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v36, v25
	.loc	1 41 23                         ; gemm.hip:41:23
	v_add_nc_u32_e32 v26, s0, v25
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v17, vcc_lo, s4, v17
	v_add_co_ci_u32_e64 v18, null, s5, v18, vcc_lo
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_lshlrev_b64 v[23:24], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v36, v26
	.loc	1 41 23                         ; gemm.hip:41:23
	v_add_nc_u32_e32 v27, s0, v26
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v21, vcc_lo, s4, v21
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v22, null, s5, v22, vcc_lo
	.loc	1 41 72                         ; gemm.hip:41:72
	s_clause 0x2
	global_store_b32 v[19:20], v9, off
	; meta instruction
	; meta instruction
	global_store_b32 v[17:18], v10, off
	; meta instruction
	; meta instruction
	global_store_b32 v[21:22], v11, off
.Ltmp22:
	;DEBUG_VALUE: row <- [DW_OP_plus_uconst 22, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 3
	.loc	1 41 17                         ; gemm.hip:41:17
	v_lshlrev_b64 v[9:10], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v36, v27
	.loc	1 41 23                         ; gemm.hip:41:23
	v_add_nc_u32_e32 v28, s0, v27
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v17, vcc_lo, s4, v23
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_co_ci_u32_e64 v18, null, s5, v24, vcc_lo
	v_lshlrev_b64 v[19:20], 2, v[33:34]
	s_delay_alu instid0(VALU_DEP_4) | instskip(SKIP_2) | instid1(VALU_DEP_1)
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v36, v28
	.loc	1 41 23                         ; gemm.hip:41:23
	v_add_nc_u32_e32 v31, s0, v28
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v9, vcc_lo, s4, v9
	v_add_co_ci_u32_e64 v10, null, s5, v10, vcc_lo
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_lshlrev_b64 v[21:22], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v36, v31
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v19, vcc_lo, s4, v19
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_add_co_ci_u32_e64 v20, null, s5, v20, vcc_lo
	v_lshlrev_b64 v[23:24], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v35, v0
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v21, vcc_lo, s4, v21
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v22, null, s5, v22, vcc_lo
	.loc	1 41 72                         ; gemm.hip:41:72
	s_clause 0x3
	global_store_b32 v[17:18], v12, off
	; meta instruction
	; meta instruction
	global_store_b32 v[9:10], v13, off
	; meta instruction
	; meta instruction
	global_store_b32 v[19:20], v14, off
	; meta instruction
	; meta instruction
	global_store_b32 v[21:22], v15, off
.Ltmp23:
	;DEBUG_VALUE: row <- [DW_OP_plus_uconst 30, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 7
	.loc	1 41 17                         ; gemm.hip:41:17
	v_lshlrev_b64 v[9:10], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v35, v29
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v11, vcc_lo, s4, v23
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_add_co_ci_u32_e64 v12, null, s5, v24, vcc_lo
	v_lshlrev_b64 v[13:14], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v35, v30
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v9, vcc_lo, s4, v9
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_add_co_ci_u32_e64 v10, null, s5, v10, vcc_lo
	v_lshlrev_b64 v[17:18], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v35, v25
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v13, vcc_lo, s4, v13
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_add_co_ci_u32_e64 v14, null, s5, v14, vcc_lo
	v_lshlrev_b64 v[19:20], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v35, v26
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v17, vcc_lo, s4, v17
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v18, null, s5, v18, vcc_lo
	.loc	1 41 72                         ; gemm.hip:41:72
	s_clause 0x3
	global_store_b32 v[11:12], v16, off
	; meta instruction
	; meta instruction
	; meta instruction
	global_store_b32 v[9:10], v1, off
	; meta instruction
	; meta instruction
	global_store_b32 v[13:14], v2, off
	; meta instruction
	; meta instruction
	global_store_b32 v[17:18], v3, off
.Ltmp24:
	;DEBUG_VALUE: row <- [DW_OP_plus_uconst 22, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 3
	.loc	1 41 17                         ; gemm.hip:41:17
	v_lshlrev_b64 v[0:1], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v35, v27
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v2, vcc_lo, s4, v19
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_add_co_ci_u32_e64 v3, null, s5, v20, vcc_lo
	v_lshlrev_b64 v[9:10], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v35, v28
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v0, vcc_lo, s4, v0
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_add_co_ci_u32_e64 v1, null, s5, v1, vcc_lo
	v_lshlrev_b64 v[11:12], 2, v[33:34]
	.loc	1 41 56                         ; gemm.hip:41:56
	v_add_nc_u32_e32 v33, v35, v31
	.loc	1 41 17                         ; gemm.hip:41:17
	v_add_co_u32 v9, vcc_lo, s4, v9
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_add_co_ci_u32_e64 v10, null, s5, v10, vcc_lo
	v_lshlrev_b64 v[13:14], 2, v[33:34]
	v_add_co_u32 v11, vcc_lo, s4, v11
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_add_co_ci_u32_e64 v12, null, s5, v12, vcc_lo
	v_add_co_u32 v13, vcc_lo, s4, v13
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v14, null, s5, v14, vcc_lo
	.loc	1 41 72                         ; gemm.hip:41:72
	s_clause 0x4
	global_store_b32 v[2:3], v4, off
	; meta instruction
	; meta instruction
	global_store_b32 v[0:1], v5, off
	; meta instruction
	; meta instruction
	global_store_b32 v[9:10], v6, off
	; meta instruction
	; meta instruction
	global_store_b32 v[11:12], v7, off
	; meta instruction
	; meta instruction
	global_store_b32 v[13:14], v8, off
.Ltmp25:
	;DEBUG_VALUE: y <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 2
	;DEBUG_VALUE: x <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 2
	;DEBUG_VALUE: i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 8
	.loc	1 43 1 is_stmt 1                ; gemm.hip:43:1
	s_endpgm
.Ltmp26:
.LBB0_6:
	;DEBUG_VALUE: k <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
                                        ; implicit-def: $vgpr8
                                        ; implicit-def: $vgpr16
                                        ; implicit-def: $vgpr24
                                        ; implicit-def: $vgpr32
                                        ; implicit-def: $vgpr36
                                        ; implicit-def: $vgpr35
	.loc	1 0 1 is_stmt 0                 ; gemm.hip:0:1
	s_cbranch_execnz .LBB0_4
	s_branch .LBB0_5
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel gemm
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 28
		.amdhsa_user_sgpr_count 14
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_wavefront_size32 1
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 1
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 73
		.amdhsa_next_free_sgpr 16
		.amdhsa_reserve_vcc 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_workgroup_processor_mode 1
		.amdhsa_memory_ordered 1
		.amdhsa_forward_progress 1
		.amdhsa_shared_vgpr_count 0
		.amdhsa_inst_pref_size 17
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
	.set gemm.num_vgpr, 73
	.set gemm.num_agpr, 0
	.set gemm.numbered_sgpr, 16
	.set gemm.num_named_barrier, 0
	.set gemm.private_seg_size, 0
	.set gemm.uses_vcc, 1
	.set gemm.uses_flat_scratch, 0
	.set gemm.has_dyn_sized_stack, 0
	.set gemm.has_recursion, 0
	.set gemm.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 2092
; TotalNumSgprs: 18
; NumVgprs: 73
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 9
; NumSGPRsForWavesPerEU: 18
; NumVGPRsForWavesPerEU: 73
; Occupancy: 16
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 14
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
	.text
	.p2alignl 7, 3214868480
	.fill 96, 4, 3214868480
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
	.quad	.Ltmp8-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	48                              ; DW_OP_lit0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp8-.Lfunc_begin0
	.quad	.Ltmp10-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	49                              ; DW_OP_lit1
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp10-.Lfunc_begin0
	.quad	.Ltmp11-.Lfunc_begin0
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
	.quad	.Ltmp7-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	48                              ; DW_OP_lit0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp7-.Lfunc_begin0
	.quad	.Ltmp8-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	49                              ; DW_OP_lit1
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp8-.Lfunc_begin0
	.quad	.Ltmp9-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	50                              ; DW_OP_lit2
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp9-.Lfunc_begin0
	.quad	.Ltmp10-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	49                              ; DW_OP_lit1
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp10-.Lfunc_begin0
	.quad	.Ltmp11-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	50                              ; DW_OP_lit2
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	0
	.quad	0
.Ldebug_loc3:
	.quad	.Ltmp13-.Lfunc_begin0
	.quad	.Ltmp14-.Lfunc_begin0
	.short	7                               ; Loc expr size
	.byte	146                             ; DW_OP_bregx
	.byte	128                             ; 1536
	.byte	12                              ; 
	.byte	0                               ; 0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.quad	0
	.quad	0
.Ldebug_loc4:
	.quad	.Ltmp13-.Lfunc_begin0
	.quad	.Ltmp21-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	48                              ; DW_OP_lit0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp21-.Lfunc_begin0
	.quad	.Ltmp25-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	49                              ; DW_OP_lit1
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp25-.Lfunc_begin0
	.quad	.Ltmp26-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	50                              ; DW_OP_lit2
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	0
	.quad	0
.Ldebug_loc5:
	.quad	.Ltmp13-.Lfunc_begin0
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
	.byte	50                              ; DW_OP_lit2
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	0
	.quad	0
.Ldebug_loc6:
	.quad	.Ltmp13-.Lfunc_begin0
	.quad	.Ltmp15-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	48                              ; DW_OP_lit0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp15-.Lfunc_begin0
	.quad	.Ltmp16-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	49                              ; DW_OP_lit1
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp16-.Lfunc_begin0
	.quad	.Ltmp17-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	50                              ; DW_OP_lit2
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp17-.Lfunc_begin0
	.quad	.Ltmp18-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	52                              ; DW_OP_lit4
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp18-.Lfunc_begin0
	.quad	.Ltmp19-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	53                              ; DW_OP_lit5
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp19-.Lfunc_begin0
	.quad	.Ltmp20-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	49                              ; DW_OP_lit1
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp20-.Lfunc_begin0
	.quad	.Ltmp21-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	53                              ; DW_OP_lit5
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp21-.Lfunc_begin0
	.quad	.Ltmp22-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	48                              ; DW_OP_lit0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp22-.Lfunc_begin0
	.quad	.Ltmp23-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	51                              ; DW_OP_lit3
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp23-.Lfunc_begin0
	.quad	.Ltmp24-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	55                              ; DW_OP_lit7
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp24-.Lfunc_begin0
	.quad	.Ltmp25-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	51                              ; DW_OP_lit3
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp25-.Lfunc_begin0
	.quad	.Ltmp26-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	56                              ; DW_OP_lit8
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
	.byte	6                               ; DW_AT_decl_line
	.byte	5                               ; Abbrev [5] 0x43:0xc DW_TAG_array_type
                                        ; DW_AT_GNU_vector
	.long	79                              ; DW_AT_type
	.byte	6                               ; Abbrev [6] 0x48:0x6 DW_TAG_subrange_type
	.long	86                              ; DW_AT_type
	.byte	16                              ; DW_AT_count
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
	.long	.Ltmp11-.Lfunc_begin0           ; DW_AT_high_pc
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
	.long	.Ltmp5-.Ltmp3                   ; DW_AT_high_pc
	.byte	1                               ; DW_AT_call_file
	.byte	35                              ; DW_AT_call_line
	.byte	43                              ; DW_AT_call_column
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
	.byte	13                              ; Abbrev [13] 0x15f:0x74 DW_TAG_lexical_block
	.quad	.Ltmp12                         ; DW_AT_low_pc
	.long	.Ltmp25-.Ltmp12                 ; DW_AT_high_pc
	.byte	14                              ; Abbrev [14] 0x16c:0xf DW_TAG_variable
	.long	.Ldebug_loc4                    ; DW_AT_location
	.long	.Linfo_string15                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	37                              ; DW_AT_decl_line
	.long	168                             ; DW_AT_type
	.byte	13                              ; Abbrev [13] 0x17b:0x57 DW_TAG_lexical_block
	.quad	.Ltmp12                         ; DW_AT_low_pc
	.long	.Ltmp25-.Ltmp12                 ; DW_AT_high_pc
	.byte	14                              ; Abbrev [14] 0x188:0xf DW_TAG_variable
	.long	.Ldebug_loc5                    ; DW_AT_location
	.long	.Linfo_string16                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	38                              ; DW_AT_decl_line
	.long	168                             ; DW_AT_type
	.byte	13                              ; Abbrev [13] 0x197:0x3a DW_TAG_lexical_block
	.quad	.Ltmp12                         ; DW_AT_low_pc
	.long	.Ltmp25-.Ltmp12                 ; DW_AT_high_pc
	.byte	14                              ; Abbrev [14] 0x1a4:0xf DW_TAG_variable
	.long	.Ldebug_loc6                    ; DW_AT_location
	.long	.Linfo_string18                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	39                              ; DW_AT_decl_line
	.long	168                             ; DW_AT_type
	.byte	13                              ; Abbrev [13] 0x1b3:0x1d DW_TAG_lexical_block
	.quad	.Ltmp12                         ; DW_AT_low_pc
	.long	.Ltmp25-.Ltmp12                 ; DW_AT_high_pc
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
	.byte	7                               ; DW_AT_decl_line
	.byte	5                               ; Abbrev [5] 0x201:0xc DW_TAG_array_type
                                        ; DW_AT_GNU_vector
	.long	477                             ; DW_AT_type
	.byte	6                               ; Abbrev [6] 0x206:0x6 DW_TAG_subrange_type
	.long	86                              ; DW_AT_type
	.byte	8                               ; DW_AT_count
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
.Ldebug_info_end0:
	.section	.debug_ranges,"",@progbits
.Ldebug_ranges0:
	.quad	.Ltmp3-.Lfunc_begin0
	.quad	.Ltmp5-.Lfunc_begin0
	.quad	.Ltmp6-.Lfunc_begin0
	.quad	.Ltmp10-.Lfunc_begin0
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
  - .args:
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
    .max_flat_workgroup_size: 32
    .name:           gemm
    .private_segment_fixed_size: 0
    .sgpr_count:     18
    .sgpr_spill_count: 0
    .symbol:         gemm.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     73
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
amdhsa.target:   amdgcn-amd-amdhsa--gfx1100
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
	.section	.debug_line,"",@progbits
.Lline_table_start0:
