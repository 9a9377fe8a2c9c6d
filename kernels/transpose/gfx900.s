	.file	1 "." "transpose.hip"
	.amdgcn_target "amdgcn-amd-amdhsa--gfx900"
	.amdhsa_code_object_version 6
	.text
	.protected	transpose               ; -- Begin function transpose
	.globl	transpose
	.p2align	8
	.type	transpose,@function
transpose:                              ; @transpose
.Lfunc_begin0:
	.cfi_sections .debug_frame
	.cfi_startproc
; %bb.0:
	.loc	1 9 14 prologue_end             ; transpose.hip:9:14 @[ transpose.hip:21:5 ]
	s_load_dword s8, s[4:5], 0x10
	;DEBUG_VALUE: transpose:n <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
.Ltmp0:
	;DEBUG_VALUE: transpose_tile:n <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: transpose:out <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: transpose_tile:out <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: transpose:in <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: transpose_tile:in <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	s_load_dwordx4 s[0:3], s[4:5], 0x0
	s_lshl_b32 s7, s7, 5
.Ltmp1:
	;DEBUG_VALUE: transpose_tile:y <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr1
	.loc	1 0 14 is_stmt 0                ; transpose.hip:0:14
	v_add_u32_e32 v2, s7, v1
.Ltmp2:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	s_lshl_b32 s4, s6, 5
.Ltmp3:
	.loc	1 11 69 is_stmt 1               ; transpose.hip:11:69 @[ transpose.hip:21:5 ]
	s_waitcnt lgkmcnt(0)
	v_mul_lo_u32 v2, v2, s8
.Ltmp4:
	;DEBUG_VALUE: transpose_tile:tile <- undef
	;DEBUG_VALUE: transpose_tile:pitch <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 32
	;DEBUG_VALUE: transpose_tile:x <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr0
	.loc	1 11 39 is_stmt 0               ; transpose.hip:11:39 @[ transpose.hip:21:5 ]
	v_mov_b32_e32 v3, 0
	.loc	1 11 69                         ; transpose.hip:11:69 @[ transpose.hip:21:5 ]
	s_lshl_b32 s5, s8, 3
	.loc	1 11 39                         ; transpose.hip:11:39 @[ transpose.hip:21:5 ]
	v_mov_b32_e32 v6, s3
	.loc	1 11 90                         ; transpose.hip:11:90 @[ transpose.hip:21:5 ]
	v_add3_u32 v2, s4, v0, v2
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	.loc	1 11 39                         ; transpose.hip:11:39 @[ transpose.hip:21:5 ]
	v_lshlrev_b64 v[4:5], 2, v[2:3]
	.loc	1 11 90                         ; transpose.hip:11:90 @[ transpose.hip:21:5 ]
	v_add_u32_e32 v2, s5, v2
	.loc	1 11 39                         ; transpose.hip:11:39 @[ transpose.hip:21:5 ]
	v_add_co_u32_e32 v4, vcc, s2, v4
	v_addc_co_u32_e32 v5, vcc, v6, v5, vcc
	v_lshlrev_b64 v[6:7], 2, v[2:3]
	v_mov_b32_e32 v8, s3
	v_add_co_u32_e32 v6, vcc, s2, v6
	.loc	1 11 90                         ; transpose.hip:11:90 @[ transpose.hip:21:5 ]
	v_add_u32_e32 v2, s5, v2
	.loc	1 11 39                         ; transpose.hip:11:39 @[ transpose.hip:21:5 ]
	v_addc_co_u32_e32 v7, vcc, v8, v7, vcc
	v_lshlrev_b64 v[8:9], 2, v[2:3]
	v_mov_b32_e32 v10, s3
	v_add_co_u32_e32 v8, vcc, s2, v8
	.loc	1 11 90                         ; transpose.hip:11:90 @[ transpose.hip:21:5 ]
	v_add_u32_e32 v2, s5, v2
	.loc	1 11 39                         ; transpose.hip:11:39 @[ transpose.hip:21:5 ]
	v_addc_co_u32_e32 v9, vcc, v10, v9, vcc
	v_lshlrev_b64 v[10:11], 2, v[2:3]
	v_mov_b32_e32 v2, s3
	v_add_co_u32_e32 v10, vcc, s2, v10
	v_addc_co_u32_e32 v11, vcc, v2, v11, vcc
	global_load_dword v12, v[4:5], off
	global_load_dword v13, v[6:7], off
	global_load_dword v14, v[8:9], off
.Ltmp5:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 24
	global_load_dword v15, v[10:11], off
	v_lshlrev_b32_e32 v4, 7, v0
	.loc	1 11 9                          ; transpose.hip:11:9 @[ transpose.hip:21:5 ]
	v_lshlrev_b32_e32 v2, 7, v1
	v_lshl_add_u32 v10, v1, 2, v4
	v_add_u32_e32 v1, s4, v1
.Ltmp6:
	.loc	1 14 40 is_stmt 1               ; transpose.hip:14:40 @[ transpose.hip:21:5 ]
	v_mul_lo_u32 v1, v1, s8
.Ltmp7:
	.loc	1 11 9                          ; transpose.hip:11:9 @[ transpose.hip:21:5 ]
	v_lshl_add_u32 v8, v0, 2, v2
.Ltmp8:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 8
	.loc	1 14 9                          ; transpose.hip:14:9 @[ transpose.hip:21:5 ]
	v_mov_b32_e32 v6, s1
	v_mov_b32_e32 v9, s1
	.loc	1 14 61 is_stmt 0               ; transpose.hip:14:61 @[ transpose.hip:21:5 ]
	v_add3_u32 v2, s7, v0, v1
	.loc	1 14 9                          ; transpose.hip:14:9 @[ transpose.hip:21:5 ]
	v_lshlrev_b64 v[0:1], 2, v[2:3]
.Ltmp9:
	.loc	1 14 61                         ; transpose.hip:14:61 @[ transpose.hip:21:5 ]
	v_add_u32_e32 v2, s5, v2
	.loc	1 14 9                          ; transpose.hip:14:9 @[ transpose.hip:21:5 ]
	v_lshlrev_b64 v[4:5], 2, v[2:3]
	v_add_co_u32_e32 v0, vcc, s0, v0
	.loc	1 14 61                         ; transpose.hip:14:61 @[ transpose.hip:21:5 ]
	v_add_u32_e32 v2, s5, v2
	.loc	1 14 9                          ; transpose.hip:14:9 @[ transpose.hip:21:5 ]
	v_addc_co_u32_e32 v1, vcc, v6, v1, vcc
.Ltmp10:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	v_lshlrev_b64 v[6:7], 2, v[2:3]
	v_add_co_u32_e32 v4, vcc, s0, v4
	v_addc_co_u32_e32 v5, vcc, v9, v5, vcc
	v_mov_b32_e32 v11, s1
	v_add_co_u32_e32 v6, vcc, s0, v6
	v_addc_co_u32_e32 v7, vcc, v11, v7, vcc
	.loc	1 14 61                         ; transpose.hip:14:61 @[ transpose.hip:21:5 ]
	v_add_u32_e32 v2, s5, v2
	.loc	1 14 9                          ; transpose.hip:14:9 @[ transpose.hip:21:5 ]
	v_lshlrev_b64 v[2:3], 2, v[2:3]
	v_mov_b32_e32 v16, s1
	v_add_co_u32_e32 v2, vcc, s0, v2
	v_addc_co_u32_e32 v3, vcc, v16, v3, vcc
.Ltmp11:
	.loc	1 11 37 is_stmt 1               ; transpose.hip:11:37 @[ transpose.hip:21:5 ]
	s_waitcnt vmcnt(2)
	ds_write2st64_b32 v8, v12, v13 offset1:4
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 8
.Ltmp12:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 16
	s_waitcnt vmcnt(0)
	ds_write2st64_b32 v8, v14, v15 offset0:8 offset1:12
.Ltmp13:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 32
	.loc	1 12 5                          ; transpose.hip:12:5 @[ transpose.hip:21:5 ]
	s_waitcnt lgkmcnt(0)
	s_barrier
.Ltmp14:
	.loc	1 14 68                         ; transpose.hip:14:68 @[ transpose.hip:21:5 ]
	ds_read2_b32 v[8:9], v10 offset1:8
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
.Ltmp15:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 8
	ds_read2_b32 v[10:11], v10 offset0:16 offset1:24
	.loc	1 14 66 is_stmt 0               ; transpose.hip:14:66 @[ transpose.hip:21:5 ]
	s_waitcnt lgkmcnt(1)
	global_store_dword v[0:1], v8, off
	global_store_dword v[4:5], v9, off
.Ltmp16:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 16
	s_waitcnt lgkmcnt(0)
	global_store_dword v[6:7], v10, off
.Ltmp17:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 24
	global_store_dword v[2:3], v11, off
.Ltmp18:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 32
	.loc	1 22 1 is_stmt 1                ; transpose.hip:22:1
	s_endpgm
.Ltmp19:
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel transpose
		.amdhsa_group_segment_fixed_size 4096
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 20
		.amdhsa_user_sgpr_count 6
		.amdhsa_user_sgpr_private_segment_buffer 1
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_flat_scratch_init 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_system_sgpr_private_segment_wavefront_offset 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 1
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 1
		.amdhsa_next_free_vgpr 17
		.amdhsa_next_free_sgpr 9
		.amdhsa_reserve_vcc 1
		.amdhsa_reserve_flat_scratch 0
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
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
	.size	transpose, .Lfunc_end0-transpose
	.cfi_endproc
	.file	2 "." "./../prelude.h"
                                        ; -- End function
	.set transpose.num_vgpr, 17
	.set transpose.num_agpr, 0
	.set transpose.numbered_sgpr, 9
	.set transpose.num_named_barrier, 0
	.set transpose.private_seg_size, 0
	.set transpose.uses_vcc, 1
	.set transpose.uses_flat_scratch, 0
	.set transpose.has_dyn_sized_stack, 0
	.set transpose.has_recursion, 0
	.set transpose.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 408
; TotalNumSgprs: 13
; NumVgprs: 17
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 4096 bytes/workgroup (compile time only)
; SGPRBlocks: 1
; VGPRBlocks: 4
; NumSGPRsForWavesPerEU: 13
; NumVGPRsForWavesPerEU: 17
; Occupancy: 10
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 6
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 1
	.text
	.protected	transpose_padded        ; -- Begin function transpose_padded
	.globl	transpose_padded
	.p2align	8
	.type	transpose_padded,@function
transpose_padded:                       ; @transpose_padded
.Lfunc_begin1:
	.cfi_startproc
; %bb.0:
	.loc	1 9 14 prologue_end             ; transpose.hip:9:14 @[ transpose.hip:28:5 ]
	s_load_dword s8, s[4:5], 0x10
	;DEBUG_VALUE: transpose_padded:n <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
.Ltmp20:
	;DEBUG_VALUE: transpose_tile:n <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: transpose_padded:out <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: transpose_tile:out <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: transpose_padded:in <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: transpose_tile:in <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	s_load_dwordx4 s[0:3], s[4:5], 0x0
	s_lshl_b32 s7, s7, 5
.Ltmp21:
	;DEBUG_VALUE: transpose_tile:y <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr1
	.loc	1 0 14 is_stmt 0                ; transpose.hip:0:14
	v_add_u32_e32 v2, s7, v1
.Ltmp22:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	s_lshl_b32 s4, s6, 5
.Ltmp23:
	.loc	1 11 69 is_stmt 1               ; transpose.hip:11:69 @[ transpose.hip:28:5 ]
	s_waitcnt lgkmcnt(0)
	v_mul_lo_u32 v2, v2, s8
.Ltmp24:
	;DEBUG_VALUE: transpose_tile:tile <- undef
	;DEBUG_VALUE: transpose_tile:pitch <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 33
	;DEBUG_VALUE: transpose_tile:x <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr0
	.loc	1 11 39 is_stmt 0               ; transpose.hip:11:39 @[ transpose.hip:28:5 ]
	v_mov_b32_e32 v3, 0
	.loc	1 11 69                         ; transpose.hip:11:69 @[ transpose.hip:28:5 ]
	s_lshl_b32 s5, s8, 3
	.loc	1 11 39                         ; transpose.hip:11:39 @[ transpose.hip:28:5 ]
	v_mov_b32_e32 v6, s3
	.loc	1 11 90                         ; transpose.hip:11:90 @[ transpose.hip:28:5 ]
	v_add3_u32 v2, s4, v0, v2
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	.loc	1 11 39                         ; transpose.hip:11:39 @[ transpose.hip:28:5 ]
	v_lshlrev_b64 v[4:5], 2, v[2:3]
	.loc	1 11 90                         ; transpose.hip:11:90 @[ transpose.hip:28:5 ]
	v_add_u32_e32 v2, s5, v2
	.loc	1 11 39                         ; transpose.hip:11:39 @[ transpose.hip:28:5 ]
	v_add_co_u32_e32 v4, vcc, s2, v4
	v_addc_co_u32_e32 v5, vcc, v6, v5, vcc
	v_lshlrev_b64 v[6:7], 2, v[2:3]
	v_mov_b32_e32 v8, s3
	v_add_co_u32_e32 v6, vcc, s2, v6
	.loc	1 11 90                         ; transpose.hip:11:90 @[ transpose.hip:28:5 ]
	v_add_u32_e32 v2, s5, v2
	.loc	1 11 39                         ; transpose.hip:11:39 @[ transpose.hip:28:5 ]
	v_addc_co_u32_e32 v7, vcc, v8, v7, vcc
	v_lshlrev_b64 v[8:9], 2, v[2:3]
	v_mov_b32_e32 v10, s3
	v_add_co_u32_e32 v8, vcc, s2, v8
	.loc	1 11 90                         ; transpose.hip:11:90 @[ transpose.hip:28:5 ]
	v_add_u32_e32 v2, s5, v2
	.loc	1 11 39                         ; transpose.hip:11:39 @[ transpose.hip:28:5 ]
	v_addc_co_u32_e32 v9, vcc, v10, v9, vcc
	v_lshlrev_b64 v[10:11], 2, v[2:3]
	v_mov_b32_e32 v2, s3
	v_add_co_u32_e32 v10, vcc, s2, v10
	v_addc_co_u32_e32 v11, vcc, v2, v11, vcc
	global_load_dword v12, v[4:5], off
	global_load_dword v13, v[6:7], off
	global_load_dword v14, v[8:9], off
	global_load_dword v15, v[10:11], off
	v_mul_u32_u24_e32 v4, 0x84, v0
	.loc	1 11 9                          ; transpose.hip:11:9 @[ transpose.hip:28:5 ]
	v_mul_u32_u24_e32 v2, 0x84, v1
	v_lshl_add_u32 v10, v1, 2, v4
	v_add_u32_e32 v1, s4, v1
.Ltmp25:
	.loc	1 14 40 is_stmt 1               ; transpose.hip:14:40 @[ transpose.hip:28:5 ]
	v_mul_lo_u32 v1, v1, s8
.Ltmp26:
	.loc	1 11 9                          ; transpose.hip:11:9 @[ transpose.hip:28:5 ]
	v_lshl_add_u32 v8, v0, 2, v2
.Ltmp27:
	.loc	1 14 9                          ; transpose.hip:14:9 @[ transpose.hip:28:5 ]
	v_mov_b32_e32 v6, s1
	v_mov_b32_e32 v9, s1
	.loc	1 14 61 is_stmt 0               ; transpose.hip:14:61 @[ transpose.hip:28:5 ]
	v_add3_u32 v2, s7, v0, v1
	.loc	1 14 9                          ; transpose.hip:14:9 @[ transpose.hip:28:5 ]
	v_lshlrev_b64 v[0:1], 2, v[2:3]
.Ltmp28:
	.loc	1 14 61                         ; transpose.hip:14:61 @[ transpose.hip:28:5 ]
	v_add_u32_e32 v2, s5, v2
	.loc	1 14 9                          ; transpose.hip:14:9 @[ transpose.hip:28:5 ]
	v_lshlrev_b64 v[4:5], 2, v[2:3]
	v_add_co_u32_e32 v0, vcc, s0, v0
	.loc	1 14 61                         ; transpose.hip:14:61 @[ transpose.hip:28:5 ]
	v_add_u32_e32 v2, s5, v2
	.loc	1 14 9                          ; transpose.hip:14:9 @[ transpose.hip:28:5 ]
	v_addc_co_u32_e32 v1, vcc, v6, v1, vcc
.Ltmp29:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	v_lshlrev_b64 v[6:7], 2, v[2:3]
	v_add_co_u32_e32 v4, vcc, s0, v4
	v_addc_co_u32_e32 v5, vcc, v9, v5, vcc
	v_mov_b32_e32 v11, s1
	v_add_co_u32_e32 v6, vcc, s0, v6
	v_addc_co_u32_e32 v7, vcc, v11, v7, vcc
	.loc	1 14 61                         ; transpose.hip:14:61 @[ transpose.hip:28:5 ]
	v_add_u32_e32 v2, s5, v2
	.loc	1 14 9                          ; transpose.hip:14:9 @[ transpose.hip:28:5 ]
	v_lshlrev_b64 v[2:3], 2, v[2:3]
	v_mov_b32_e32 v16, s1
	v_add_co_u32_e32 v2, vcc, s0, v2
	v_addc_co_u32_e32 v3, vcc, v16, v3, vcc
.Ltmp30:
	.loc	1 11 37 is_stmt 1               ; transpose.hip:11:37 @[ transpose.hip:28:5 ]
	s_waitcnt vmcnt(3)
	ds_write_b32 v8, v12
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
.Ltmp31:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 8
	s_waitcnt vmcnt(2)
	ds_write_b32 v8, v13 offset:1056
.Ltmp32:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 16
	s_waitcnt vmcnt(1)
	ds_write_b32 v8, v14 offset:2112
.Ltmp33:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 24
	s_waitcnt vmcnt(0)
	ds_write_b32 v8, v15 offset:3168
.Ltmp34:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 32
	.loc	1 12 5                          ; transpose.hip:12:5 @[ transpose.hip:28:5 ]
	s_waitcnt lgkmcnt(0)
	s_barrier
.Ltmp35:
	.loc	1 14 68                         ; transpose.hip:14:68 @[ transpose.hip:28:5 ]
	ds_read2_b32 v[8:9], v10 offset1:8
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
.Ltmp36:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 8
	ds_read2_b32 v[10:11], v10 offset0:16 offset1:24
	.loc	1 14 66 is_stmt 0               ; transpose.hip:14:66 @[ transpose.hip:28:5 ]
	s_waitcnt lgkmcnt(1)
	global_store_dword v[0:1], v8, off
	global_store_dword v[4:5], v9, off
.Ltmp37:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 16
	s_waitcnt lgkmcnt(0)
	global_store_dword v[6:7], v10, off
.Ltmp38:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 24
	global_store_dword v[2:3], v11, off
.Ltmp39:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 32
	.loc	1 29 1 is_stmt 1                ; transpose.hip:29:1
	s_endpgm
.Ltmp40:
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel transpose_padded
		.amdhsa_group_segment_fixed_size 4224
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 20
		.amdhsa_user_sgpr_count 6
		.amdhsa_user_sgpr_private_segment_buffer 1
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_flat_scratch_init 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_system_sgpr_private_segment_wavefront_offset 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 1
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 1
		.amdhsa_next_free_vgpr 17
		.amdhsa_next_free_sgpr 9
		.amdhsa_reserve_vcc 1
		.amdhsa_reserve_flat_scratch 0
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel
	.text
.Lfunc_end1:
	.size	transpose_padded, .Lfunc_end1-transpose_padded
	.cfi_endproc
                                        ; -- End function
	.set transpose_padded.num_vgpr, 17
	.set transpose_padded.num_agpr, 0
	.set transpose_padded.numbered_sgpr, 9
	.set transpose_padded.num_named_barrier, 0
	.set transpose_padded.private_seg_size, 0
	.set transpose_padded.uses_vcc, 1
	.set transpose_padded.uses_flat_scratch, 0
	.set transpose_padded.has_dyn_sized_stack, 0
	.set transpose_padded.has_recursion, 0
	.set transpose_padded.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 440
; TotalNumSgprs: 13
; NumVgprs: 17
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 4224 bytes/workgroup (compile time only)
; SGPRBlocks: 1
; VGPRBlocks: 4
; NumSGPRsForWavesPerEU: 13
; NumVGPRsForWavesPerEU: 17
; Occupancy: 10
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 6
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 1
	.section	.AMDGPU.gpr_maximums,"",@progbits
	.set amdgpu.max_num_vgpr, 0
	.set amdgpu.max_num_agpr, 0
	.set amdgpu.max_num_sgpr, 0
	.set amdgpu.max_num_named_barrier, 0
	.section	.AMDGPU.csdata,"",@progbits
	.type	__hip_cuid_,@object             ; @__hip_cuid_
	.section	.bss,"aw",@nobits
	.globl	__hip_cuid_
__hip_cuid_:
	.byte	0                               ; 0x0
	.size	__hip_cuid_, 1

	.section	.debug_loc,"",@progbits
.Ldebug_loc0:
	.quad	.Ltmp1-.Lfunc_begin0
	.quad	.Ltmp6-.Lfunc_begin0
	.short	7                               ; Loc expr size
	.byte	146                             ; DW_OP_bregx
	.byte	129                             ; 2561
	.byte	20                              ; 
	.byte	0                               ; 0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.quad	0
	.quad	0
.Ldebug_loc1:
	.quad	.Ltmp2-.Lfunc_begin0
	.quad	.Ltmp5-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	48                              ; DW_OP_lit0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp5-.Lfunc_begin0
	.quad	.Ltmp8-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	72                              ; DW_OP_lit24
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp8-.Lfunc_begin0
	.quad	.Ltmp12-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	56                              ; DW_OP_lit8
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp12-.Lfunc_begin0
	.quad	.Ltmp13-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	64                              ; DW_OP_lit16
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp13-.Lfunc_begin0
	.quad	.Lfunc_end0-.Lfunc_begin0
	.short	6                               ; Loc expr size
	.byte	16                              ; DW_OP_constu
	.byte	32                              ; 32
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	0
	.quad	0
.Ldebug_loc2:
	.quad	.Ltmp4-.Lfunc_begin0
	.quad	.Lfunc_end0-.Lfunc_begin0
	.short	6                               ; Loc expr size
	.byte	16                              ; DW_OP_constu
	.byte	32                              ; 32
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	0
	.quad	0
.Ldebug_loc3:
	.quad	.Ltmp4-.Lfunc_begin0
	.quad	.Ltmp9-.Lfunc_begin0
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
	.quad	.Ltmp10-.Lfunc_begin0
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
	.byte	56                              ; DW_OP_lit8
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp16-.Lfunc_begin0
	.quad	.Ltmp17-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	64                              ; DW_OP_lit16
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp17-.Lfunc_begin0
	.quad	.Ltmp18-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	72                              ; DW_OP_lit24
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp18-.Lfunc_begin0
	.quad	.Lfunc_end0-.Lfunc_begin0
	.short	6                               ; Loc expr size
	.byte	16                              ; DW_OP_constu
	.byte	32                              ; 32
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	0
	.quad	0
.Ldebug_loc5:
	.quad	.Ltmp21-.Lfunc_begin0
	.quad	.Ltmp25-.Lfunc_begin0
	.short	7                               ; Loc expr size
	.byte	146                             ; DW_OP_bregx
	.byte	129                             ; 2561
	.byte	20                              ; 
	.byte	0                               ; 0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.quad	0
	.quad	0
.Ldebug_loc6:
	.quad	.Ltmp22-.Lfunc_begin0
	.quad	.Ltmp31-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	48                              ; DW_OP_lit0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp31-.Lfunc_begin0
	.quad	.Ltmp32-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	56                              ; DW_OP_lit8
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp32-.Lfunc_begin0
	.quad	.Ltmp33-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	64                              ; DW_OP_lit16
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp33-.Lfunc_begin0
	.quad	.Ltmp34-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	72                              ; DW_OP_lit24
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp34-.Lfunc_begin0
	.quad	.Lfunc_end1-.Lfunc_begin0
	.short	6                               ; Loc expr size
	.byte	16                              ; DW_OP_constu
	.byte	32                              ; 32
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	0
	.quad	0
.Ldebug_loc7:
	.quad	.Ltmp24-.Lfunc_begin0
	.quad	.Lfunc_end1-.Lfunc_begin0
	.short	6                               ; Loc expr size
	.byte	16                              ; DW_OP_constu
	.byte	33                              ; 33
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	0
	.quad	0
.Ldebug_loc8:
	.quad	.Ltmp24-.Lfunc_begin0
	.quad	.Ltmp28-.Lfunc_begin0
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
.Ldebug_loc9:
	.quad	.Ltmp29-.Lfunc_begin0
	.quad	.Ltmp36-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	48                              ; DW_OP_lit0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp36-.Lfunc_begin0
	.quad	.Ltmp37-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	56                              ; DW_OP_lit8
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp37-.Lfunc_begin0
	.quad	.Ltmp38-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	64                              ; DW_OP_lit16
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp38-.Lfunc_begin0
	.quad	.Ltmp39-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	72                              ; DW_OP_lit24
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp39-.Lfunc_begin0
	.quad	.Lfunc_end1-.Lfunc_begin0
	.short	6                               ; Loc expr size
	.byte	16                              ; DW_OP_constu
	.byte	32                              ; 32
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
	.byte	3                               ; Abbreviation Code
	.byte	52                              ; DW_TAG_variable
	.byte	0                               ; DW_CHILDREN_no
	.byte	3                               ; DW_AT_name
	.byte	14                              ; DW_FORM_strp
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	58                              ; DW_AT_decl_file
	.byte	11                              ; DW_FORM_data1
	.byte	59                              ; DW_AT_decl_line
	.byte	11                              ; DW_FORM_data1
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	4                               ; Abbreviation Code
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
	.byte	5                               ; Abbreviation Code
	.byte	29                              ; DW_TAG_inlined_subroutine
	.byte	1                               ; DW_CHILDREN_yes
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
	.byte	6                               ; Abbreviation Code
	.byte	5                               ; DW_TAG_formal_parameter
	.byte	0                               ; DW_CHILDREN_no
	.byte	2                               ; DW_AT_location
	.byte	23                              ; DW_FORM_sec_offset
	.byte	49                              ; DW_AT_abstract_origin
	.byte	19                              ; DW_FORM_ref4
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	7                               ; Abbreviation Code
	.byte	52                              ; DW_TAG_variable
	.byte	0                               ; DW_CHILDREN_no
	.byte	2                               ; DW_AT_location
	.byte	23                              ; DW_FORM_sec_offset
	.byte	49                              ; DW_AT_abstract_origin
	.byte	19                              ; DW_FORM_ref4
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	8                               ; Abbreviation Code
	.byte	11                              ; DW_TAG_lexical_block
	.byte	1                               ; DW_CHILDREN_yes
	.byte	85                              ; DW_AT_ranges
	.byte	23                              ; DW_FORM_sec_offset
	.byte	49                              ; DW_AT_abstract_origin
	.byte	19                              ; DW_FORM_ref4
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	9                               ; Abbreviation Code
	.byte	1                               ; DW_TAG_array_type
	.byte	1                               ; DW_CHILDREN_yes
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	10                              ; Abbreviation Code
	.byte	33                              ; DW_TAG_subrange_type
	.byte	0                               ; DW_CHILDREN_no
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	55                              ; DW_AT_count
	.byte	5                               ; DW_FORM_data2
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	11                              ; Abbreviation Code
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
	.byte	12                              ; Abbreviation Code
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
	.byte	13                              ; Abbreviation Code
	.byte	52                              ; DW_TAG_variable
	.byte	0                               ; DW_CHILDREN_no
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	58                              ; DW_AT_decl_file
	.byte	11                              ; DW_FORM_data1
	.byte	59                              ; DW_AT_decl_line
	.byte	11                              ; DW_FORM_data1
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	14                              ; Abbreviation Code
	.byte	33                              ; DW_TAG_subrange_type
	.byte	0                               ; DW_CHILDREN_no
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	55                              ; DW_AT_count
	.byte	11                              ; DW_FORM_data1
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	15                              ; Abbreviation Code
	.byte	38                              ; DW_TAG_const_type
	.byte	0                               ; DW_CHILDREN_no
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	16                              ; Abbreviation Code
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
	.byte	32                              ; DW_AT_inline
	.byte	11                              ; DW_FORM_data1
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	17                              ; Abbreviation Code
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
	.byte	18                              ; Abbreviation Code
	.byte	11                              ; DW_TAG_lexical_block
	.byte	1                               ; DW_CHILDREN_yes
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	19                              ; Abbreviation Code
	.byte	15                              ; DW_TAG_pointer_type
	.byte	0                               ; DW_CHILDREN_no
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	51                              ; DW_AT_address_class
	.byte	6                               ; DW_FORM_data4
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	20                              ; Abbreviation Code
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
	.byte	0                               ; EOM(3)
	.section	.debug_info,"",@progbits
.Lcu_begin0:
	.long	.Ldebug_info_end0-.Ldebug_info_start0 ; Length of Unit
.Ldebug_info_start0:
	.short	4                               ; DWARF version number
	.long	.debug_abbrev                   ; Offset Into Abbrev. Section
	.byte	8                               ; Address Size (in bytes)
	.byte	1                               ; Abbrev [1] 0xb:0x243 DW_TAG_compile_unit
	.long	.Linfo_string0                  ; DW_AT_producer
	.short	33                              ; DW_AT_language
	.long	.Linfo_string1                  ; DW_AT_name
	.long	.Lline_table_start0             ; DW_AT_stmt_list
	.long	.Linfo_string2                  ; DW_AT_comp_dir
	.quad	.Lfunc_begin0                   ; DW_AT_low_pc
	.long	.Lfunc_end1-.Lfunc_begin0       ; DW_AT_high_pc
	.byte	2                               ; Abbrev [2] 0x2a:0x96 DW_TAG_subprogram
	.quad	.Lfunc_begin0                   ; DW_AT_low_pc
	.long	.Lfunc_end0-.Lfunc_begin0       ; DW_AT_high_pc
                                        ; DW_AT_GNU_all_call_sites
	.long	.Linfo_string18                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	18                              ; DW_AT_decl_line
                                        ; DW_AT_external
	.byte	3                               ; Abbrev [3] 0x3d:0xb DW_TAG_variable
	.long	.Linfo_string3                  ; DW_AT_name
	.long	192                             ; DW_AT_type
	.byte	1                               ; DW_AT_decl_file
	.byte	20                              ; DW_AT_decl_line
	.byte	4                               ; Abbrev [4] 0x48:0xb DW_TAG_formal_parameter
	.long	.Linfo_string9                  ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	18                              ; DW_AT_decl_line
	.long	548                             ; DW_AT_type
	.byte	4                               ; Abbrev [4] 0x53:0xb DW_TAG_formal_parameter
	.long	.Linfo_string10                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	18                              ; DW_AT_decl_line
	.long	557                             ; DW_AT_type
	.byte	4                               ; Abbrev [4] 0x5e:0xb DW_TAG_formal_parameter
	.long	.Linfo_string11                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	18                              ; DW_AT_decl_line
	.long	571                             ; DW_AT_type
	.byte	5                               ; Abbrev [5] 0x69:0x56 DW_TAG_inlined_subroutine
	.long	432                             ; DW_AT_abstract_origin
	.quad	.Lfunc_begin0                   ; DW_AT_low_pc
	.long	.Ltmp18-.Lfunc_begin0           ; DW_AT_high_pc
	.byte	1                               ; DW_AT_call_file
	.byte	21                              ; DW_AT_call_line
	.byte	5                               ; DW_AT_call_column
	.byte	6                               ; Abbrev [6] 0x7d:0x9 DW_TAG_formal_parameter
	.long	.Ldebug_loc2                    ; DW_AT_location
	.long	488                             ; DW_AT_abstract_origin
	.byte	7                               ; Abbrev [7] 0x86:0x9 DW_TAG_variable
	.long	.Ldebug_loc0                    ; DW_AT_location
	.long	499                             ; DW_AT_abstract_origin
	.byte	7                               ; Abbrev [7] 0x8f:0x9 DW_TAG_variable
	.long	.Ldebug_loc3                    ; DW_AT_location
	.long	510                             ; DW_AT_abstract_origin
	.byte	8                               ; Abbrev [8] 0x98:0x13 DW_TAG_lexical_block
	.long	.Ldebug_ranges0                 ; DW_AT_ranges
	.long	521                             ; DW_AT_abstract_origin
	.byte	7                               ; Abbrev [7] 0xa1:0x9 DW_TAG_variable
	.long	.Ldebug_loc1                    ; DW_AT_location
	.long	522                             ; DW_AT_abstract_origin
	.byte	0                               ; End Of Children Mark
	.byte	8                               ; Abbrev [8] 0xab:0x13 DW_TAG_lexical_block
	.long	.Ldebug_ranges1                 ; DW_AT_ranges
	.long	534                             ; DW_AT_abstract_origin
	.byte	7                               ; Abbrev [7] 0xb4:0x9 DW_TAG_variable
	.long	.Ldebug_loc4                    ; DW_AT_location
	.long	535                             ; DW_AT_abstract_origin
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
	.byte	9                               ; Abbrev [9] 0xc0:0xd DW_TAG_array_type
	.long	205                             ; DW_AT_type
	.byte	10                              ; Abbrev [10] 0xc5:0x7 DW_TAG_subrange_type
	.long	212                             ; DW_AT_type
	.short	1024                            ; DW_AT_count
	.byte	0                               ; End Of Children Mark
	.byte	11                              ; Abbrev [11] 0xcd:0x7 DW_TAG_base_type
	.long	.Linfo_string4                  ; DW_AT_name
	.byte	4                               ; DW_AT_encoding
	.byte	4                               ; DW_AT_byte_size
	.byte	12                              ; Abbrev [12] 0xd4:0x7 DW_TAG_base_type
	.long	.Linfo_string5                  ; DW_AT_name
	.byte	8                               ; DW_AT_byte_size
	.byte	7                               ; DW_AT_encoding
	.byte	2                               ; Abbrev [2] 0xdb:0x96 DW_TAG_subprogram
	.quad	.Lfunc_begin1                   ; DW_AT_low_pc
	.long	.Lfunc_end1-.Lfunc_begin1       ; DW_AT_high_pc
                                        ; DW_AT_GNU_all_call_sites
	.long	.Linfo_string19                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	25                              ; DW_AT_decl_line
                                        ; DW_AT_external
	.byte	3                               ; Abbrev [3] 0xee:0xb DW_TAG_variable
	.long	.Linfo_string3                  ; DW_AT_name
	.long	369                             ; DW_AT_type
	.byte	1                               ; DW_AT_decl_file
	.byte	27                              ; DW_AT_decl_line
	.byte	4                               ; Abbrev [4] 0xf9:0xb DW_TAG_formal_parameter
	.long	.Linfo_string9                  ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	25                              ; DW_AT_decl_line
	.long	548                             ; DW_AT_type
	.byte	4                               ; Abbrev [4] 0x104:0xb DW_TAG_formal_parameter
	.long	.Linfo_string10                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	25                              ; DW_AT_decl_line
	.long	557                             ; DW_AT_type
	.byte	4                               ; Abbrev [4] 0x10f:0xb DW_TAG_formal_parameter
	.long	.Linfo_string11                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	25                              ; DW_AT_decl_line
	.long	571                             ; DW_AT_type
	.byte	5                               ; Abbrev [5] 0x11a:0x56 DW_TAG_inlined_subroutine
	.long	432                             ; DW_AT_abstract_origin
	.quad	.Lfunc_begin1                   ; DW_AT_low_pc
	.long	.Ltmp39-.Lfunc_begin1           ; DW_AT_high_pc
	.byte	1                               ; DW_AT_call_file
	.byte	28                              ; DW_AT_call_line
	.byte	5                               ; DW_AT_call_column
	.byte	6                               ; Abbrev [6] 0x12e:0x9 DW_TAG_formal_parameter
	.long	.Ldebug_loc7                    ; DW_AT_location
	.long	488                             ; DW_AT_abstract_origin
	.byte	7                               ; Abbrev [7] 0x137:0x9 DW_TAG_variable
	.long	.Ldebug_loc5                    ; DW_AT_location
	.long	499                             ; DW_AT_abstract_origin
	.byte	7                               ; Abbrev [7] 0x140:0x9 DW_TAG_variable
	.long	.Ldebug_loc8                    ; DW_AT_location
	.long	510                             ; DW_AT_abstract_origin
	.byte	8                               ; Abbrev [8] 0x149:0x13 DW_TAG_lexical_block
	.long	.Ldebug_ranges2                 ; DW_AT_ranges
	.long	521                             ; DW_AT_abstract_origin
	.byte	7                               ; Abbrev [7] 0x152:0x9 DW_TAG_variable
	.long	.Ldebug_loc6                    ; DW_AT_location
	.long	522                             ; DW_AT_abstract_origin
	.byte	0                               ; End Of Children Mark
	.byte	8                               ; Abbrev [8] 0x15c:0x13 DW_TAG_lexical_block
	.long	.Ldebug_ranges3                 ; DW_AT_ranges
	.long	534                             ; DW_AT_abstract_origin
	.byte	7                               ; Abbrev [7] 0x165:0x9 DW_TAG_variable
	.long	.Ldebug_loc9                    ; DW_AT_location
	.long	535                             ; DW_AT_abstract_origin
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
	.byte	9                               ; Abbrev [9] 0x171:0xd DW_TAG_array_type
	.long	205                             ; DW_AT_type
	.byte	10                              ; Abbrev [10] 0x176:0x7 DW_TAG_subrange_type
	.long	212                             ; DW_AT_type
	.short	1056                            ; DW_AT_count
	.byte	0                               ; End Of Children Mark
	.byte	13                              ; Abbrev [13] 0x17e:0x7 DW_TAG_variable
	.long	389                             ; DW_AT_type
	.byte	1                               ; DW_AT_decl_file
	.byte	12                              ; DW_AT_decl_line
	.byte	9                               ; Abbrev [9] 0x185:0xc DW_TAG_array_type
	.long	401                             ; DW_AT_type
	.byte	14                              ; Abbrev [14] 0x18a:0x6 DW_TAG_subrange_type
	.long	212                             ; DW_AT_type
	.byte	10                              ; DW_AT_count
	.byte	0                               ; End Of Children Mark
	.byte	15                              ; Abbrev [15] 0x191:0x5 DW_TAG_const_type
	.long	406                             ; DW_AT_type
	.byte	11                              ; Abbrev [11] 0x196:0x7 DW_TAG_base_type
	.long	.Linfo_string6                  ; DW_AT_name
	.byte	6                               ; DW_AT_encoding
	.byte	1                               ; DW_AT_byte_size
	.byte	13                              ; Abbrev [13] 0x19d:0x7 DW_TAG_variable
	.long	420                             ; DW_AT_type
	.byte	1                               ; DW_AT_decl_file
	.byte	12                              ; DW_AT_decl_line
	.byte	9                               ; Abbrev [9] 0x1a4:0xc DW_TAG_array_type
	.long	401                             ; DW_AT_type
	.byte	14                              ; Abbrev [14] 0x1a9:0x6 DW_TAG_subrange_type
	.long	212                             ; DW_AT_type
	.byte	6                               ; DW_AT_count
	.byte	0                               ; End Of Children Mark
	.byte	16                              ; Abbrev [16] 0x1b0:0x74 DW_TAG_subprogram
	.long	.Linfo_string7                  ; DW_AT_linkage_name
	.long	.Linfo_string8                  ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	7                               ; DW_AT_decl_line
	.byte	1                               ; DW_AT_inline
	.byte	4                               ; Abbrev [4] 0x1bc:0xb DW_TAG_formal_parameter
	.long	.Linfo_string9                  ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	7                               ; DW_AT_decl_line
	.long	548                             ; DW_AT_type
	.byte	4                               ; Abbrev [4] 0x1c7:0xb DW_TAG_formal_parameter
	.long	.Linfo_string10                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	7                               ; DW_AT_decl_line
	.long	557                             ; DW_AT_type
	.byte	4                               ; Abbrev [4] 0x1d2:0xb DW_TAG_formal_parameter
	.long	.Linfo_string11                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	7                               ; DW_AT_decl_line
	.long	571                             ; DW_AT_type
	.byte	4                               ; Abbrev [4] 0x1dd:0xb DW_TAG_formal_parameter
	.long	.Linfo_string3                  ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	7                               ; DW_AT_decl_line
	.long	548                             ; DW_AT_type
	.byte	4                               ; Abbrev [4] 0x1e8:0xb DW_TAG_formal_parameter
	.long	.Linfo_string14                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	7                               ; DW_AT_decl_line
	.long	571                             ; DW_AT_type
	.byte	17                              ; Abbrev [17] 0x1f3:0xb DW_TAG_variable
	.long	.Linfo_string15                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	9                               ; DW_AT_decl_line
	.long	571                             ; DW_AT_type
	.byte	17                              ; Abbrev [17] 0x1fe:0xb DW_TAG_variable
	.long	.Linfo_string16                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	9                               ; DW_AT_decl_line
	.long	571                             ; DW_AT_type
	.byte	18                              ; Abbrev [18] 0x209:0xd DW_TAG_lexical_block
	.byte	17                              ; Abbrev [17] 0x20a:0xb DW_TAG_variable
	.long	.Linfo_string17                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	10                              ; DW_AT_decl_line
	.long	571                             ; DW_AT_type
	.byte	0                               ; End Of Children Mark
	.byte	18                              ; Abbrev [18] 0x216:0xd DW_TAG_lexical_block
	.byte	17                              ; Abbrev [17] 0x217:0xb DW_TAG_variable
	.long	.Linfo_string17                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	13                              ; DW_AT_decl_line
	.long	571                             ; DW_AT_type
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
	.byte	19                              ; Abbrev [19] 0x224:0x9 DW_TAG_pointer_type
	.long	205                             ; DW_AT_type
	.long	1                               ; DW_AT_address_class
	.byte	19                              ; Abbrev [19] 0x22d:0x9 DW_TAG_pointer_type
	.long	566                             ; DW_AT_type
	.long	1                               ; DW_AT_address_class
	.byte	15                              ; Abbrev [15] 0x236:0x5 DW_TAG_const_type
	.long	205                             ; DW_AT_type
	.byte	20                              ; Abbrev [20] 0x23b:0xb DW_TAG_typedef
	.long	582                             ; DW_AT_type
	.long	.Linfo_string13                 ; DW_AT_name
	.byte	2                               ; DW_AT_decl_file
	.byte	19                              ; DW_AT_decl_line
	.byte	11                              ; Abbrev [11] 0x246:0x7 DW_TAG_base_type
	.long	.Linfo_string12                 ; DW_AT_name
	.byte	7                               ; DW_AT_encoding
	.byte	4                               ; DW_AT_byte_size
	.byte	0                               ; End Of Children Mark
.Ldebug_info_end0:
	.section	.debug_ranges,"",@progbits
.Ldebug_ranges0:
	.quad	.Ltmp3-.Lfunc_begin0
	.quad	.Ltmp6-.Lfunc_begin0
	.quad	.Ltmp7-.Lfunc_begin0
	.quad	.Ltmp8-.Lfunc_begin0
	.quad	.Ltmp11-.Lfunc_begin0
	.quad	.Ltmp13-.Lfunc_begin0
	.quad	0
	.quad	0
.Ldebug_ranges1:
	.quad	.Ltmp6-.Lfunc_begin0
	.quad	.Ltmp7-.Lfunc_begin0
	.quad	.Ltmp8-.Lfunc_begin0
	.quad	.Ltmp11-.Lfunc_begin0
	.quad	.Ltmp14-.Lfunc_begin0
	.quad	.Ltmp18-.Lfunc_begin0
	.quad	0
	.quad	0
.Ldebug_ranges2:
	.quad	.Ltmp23-.Lfunc_begin0
	.quad	.Ltmp25-.Lfunc_begin0
	.quad	.Ltmp26-.Lfunc_begin0
	.quad	.Ltmp27-.Lfunc_begin0
	.quad	.Ltmp30-.Lfunc_begin0
	.quad	.Ltmp34-.Lfunc_begin0
	.quad	0
	.quad	0
.Ldebug_ranges3:
	.quad	.Ltmp25-.Lfunc_begin0
	.quad	.Ltmp26-.Lfunc_begin0
	.quad	.Ltmp27-.Lfunc_begin0
	.quad	.Ltmp30-.Lfunc_begin0
	.quad	.Ltmp35-.Lfunc_begin0
	.quad	.Ltmp39-.Lfunc_begin0
	.quad	0
	.quad	0
	.section	.debug_str,"MS",@progbits,1
.Linfo_string0:
	.byte	0                               ; string offset=0
.Linfo_string1:
	.asciz	"transpose.hip"                 ; string offset=1
.Linfo_string2:
	.asciz	"."                             ; string offset=15
.Linfo_string3:
	.asciz	"tile"                          ; string offset=17
.Linfo_string4:
	.asciz	"float"                         ; string offset=22
.Linfo_string5:
	.asciz	"__ARRAY_SIZE_TYPE__"           ; string offset=28
.Linfo_string6:
	.asciz	"char"                          ; string offset=48
.Linfo_string7:
	.asciz	"_ZL14transpose_tilePfPKfjS_j"  ; string offset=53
.Linfo_string8:
	.asciz	"transpose_tile"                ; string offset=82
.Linfo_string9:
	.asciz	"out"                           ; string offset=97
.Linfo_string10:
	.asciz	"in"                            ; string offset=101
.Linfo_string11:
	.asciz	"n"                             ; string offset=104
.Linfo_string12:
	.asciz	"unsigned int"                  ; string offset=106
.Linfo_string13:
	.asciz	"uint"                          ; string offset=119
.Linfo_string14:
	.asciz	"pitch"                         ; string offset=124
.Linfo_string15:
	.asciz	"y"                             ; string offset=130
.Linfo_string16:
	.asciz	"x"                             ; string offset=132
.Linfo_string17:
	.asciz	"row"                           ; string offset=134
.Linfo_string18:
	.asciz	"transpose"                     ; string offset=138
.Linfo_string19:
	.asciz	"transpose_padded"              ; string offset=148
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
      - .offset:         16
        .size:           4
        .value_kind:     by_value
    .group_segment_fixed_size: 4096
    .kernarg_segment_align: 8
    .kernarg_segment_size: 20
    .max_flat_workgroup_size: 256
    .name:           transpose
    .private_segment_fixed_size: 0
    .sgpr_count:     13
    .sgpr_spill_count: 0
    .symbol:         transpose.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     17
    .vgpr_spill_count: 0
    .wavefront_size: 64
  - .args:
      - .address_space:  global
        .offset:         0
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         8
        .size:           8
        .value_kind:     global_buffer
      - .offset:         16
        .size:           4
        .value_kind:     by_value
    .group_segment_fixed_size: 4224
    .kernarg_segment_align: 8
    .kernarg_segment_size: 20
    .max_flat_workgroup_size: 256
    .name:           transpose_padded
    .private_segment_fixed_size: 0
    .sgpr_count:     13
    .sgpr_spill_count: 0
    .symbol:         transpose_padded.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     17
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx900
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
	.section	.debug_line,"",@progbits
.Lline_table_start0:
