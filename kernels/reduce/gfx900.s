	.file	1 "." "./../prelude.h"
	.file	2 "." "reduce.hip"
	.amdgcn_target "amdgcn-amd-amdhsa--gfx900"
	.amdhsa_code_object_version 6
	.text
	.protected	reduce                  ; -- Begin function reduce
	.globl	reduce
	.p2align	8
	.type	reduce,@function
reduce:                                 ; @reduce
.Lfunc_begin0:
	.cfi_sections .debug_frame
	.cfi_startproc
; %bb.0:
	.loc	2 9 14 prologue_end             ; reduce.hip:9:14
	s_load_dwordx4 s[0:3], s[4:5], 0x0
	;DEBUG_VALUE: reduce:values <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
.Ltmp0:
	;DEBUG_VALUE: reduce:i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr0
	.loc	2 10 41                         ; reduce.hip:10:41
	v_lshl_or_b32 v1, s6, 8, v0
	.loc	2 10 18 is_stmt 0               ; reduce.hip:10:18
	v_mov_b32_e32 v2, 0
	v_lshlrev_b64 v[1:2], 2, v[1:2]
	s_waitcnt lgkmcnt(0)
	v_mov_b32_e32 v3, s3
	v_add_co_u32_e32 v1, vcc, s2, v1
	v_addc_co_u32_e32 v2, vcc, v3, v2, vcc
	global_load_dword v2, v[1:2], off
	s_movk_i32 s2, 0x80
	.loc	2 10 5                          ; reduce.hip:10:5
	v_lshlrev_b32_e32 v1, 2, v0
.Ltmp1:
	.loc	2 13 15 is_stmt 1               ; reduce.hip:13:15
	v_cmp_gt_u32_e32 vcc, s2, v0
.Ltmp2:
	;DEBUG_VALUE: reduce:total <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	.loc	2 10 16                         ; reduce.hip:10:16
	s_waitcnt vmcnt(0)
	ds_write_b32 v1, v2
.Ltmp3:
	;DEBUG_VALUE: width <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 128
	.loc	2 12 9                          ; reduce.hip:12:9
	s_waitcnt lgkmcnt(0)
	s_barrier
.Ltmp4:
	.loc	2 13 15                         ; reduce.hip:13:15
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .LBB0_2
.Ltmp5:
; %bb.1:
	;DEBUG_VALUE: width <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 128
	;DEBUG_VALUE: reduce:i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr0
	.loc	2 14 0                          ; reduce.hip:14
	ds_read2st64_b32 v[2:3], v1 offset1:2
	.loc	2 14 24 is_stmt 0               ; reduce.hip:14:24
	s_waitcnt lgkmcnt(0)
	v_add_u32_e32 v2, v2, v3
	ds_write_b32 v1, v2
.Ltmp6:
.LBB0_2:
	;DEBUG_VALUE: width <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 128
	;DEBUG_VALUE: reduce:i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr0
	.loc	2 0 24                          ; reduce.hip:0:24
	s_or_b64 exec, exec, s[2:3]
.Ltmp7:
	;DEBUG_VALUE: width <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 64
	.loc	2 13 15 is_stmt 1               ; reduce.hip:13:15
	v_cmp_gt_u32_e32 vcc, 64, v0
.Ltmp8:
	.loc	2 12 9                          ; reduce.hip:12:9
	s_waitcnt lgkmcnt(0)
	s_barrier
.Ltmp9:
	.loc	2 13 15                         ; reduce.hip:13:15
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .LBB0_4
.Ltmp10:
; %bb.3:
	;DEBUG_VALUE: width <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 64
	;DEBUG_VALUE: reduce:i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr0
	.loc	2 14 0                          ; reduce.hip:14
	ds_read2st64_b32 v[2:3], v1 offset1:1
	.loc	2 14 24 is_stmt 0               ; reduce.hip:14:24
	s_waitcnt lgkmcnt(0)
	v_add_u32_e32 v2, v2, v3
	ds_write_b32 v1, v2
.Ltmp11:
.LBB0_4:
	;DEBUG_VALUE: width <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 64
	;DEBUG_VALUE: reduce:i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr0
	.loc	2 0 24                          ; reduce.hip:0:24
	s_or_b64 exec, exec, s[2:3]
.Ltmp12:
	;DEBUG_VALUE: width <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 32
	.loc	2 13 15 is_stmt 1               ; reduce.hip:13:15
	v_cmp_gt_u32_e32 vcc, 32, v0
.Ltmp13:
	.loc	2 12 9                          ; reduce.hip:12:9
	s_waitcnt lgkmcnt(0)
	s_barrier
.Ltmp14:
	.loc	2 13 15                         ; reduce.hip:13:15
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .LBB0_6
.Ltmp15:
; %bb.5:
	;DEBUG_VALUE: width <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 32
	;DEBUG_VALUE: reduce:i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr0
	.loc	2 14 0                          ; reduce.hip:14
	ds_read2_b32 v[2:3], v1 offset1:32
	.loc	2 14 24 is_stmt 0               ; reduce.hip:14:24
	s_waitcnt lgkmcnt(0)
	v_add_u32_e32 v2, v2, v3
	ds_write_b32 v1, v2
.Ltmp16:
.LBB0_6:
	;DEBUG_VALUE: width <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 32
	;DEBUG_VALUE: reduce:i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr0
	.loc	2 0 24                          ; reduce.hip:0:24
	s_or_b64 exec, exec, s[2:3]
.Ltmp17:
	;DEBUG_VALUE: width <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 16
	.loc	2 13 15 is_stmt 1               ; reduce.hip:13:15
	v_cmp_gt_u32_e32 vcc, 16, v0
.Ltmp18:
	.loc	2 12 9                          ; reduce.hip:12:9
	s_waitcnt lgkmcnt(0)
	s_barrier
.Ltmp19:
	.loc	2 13 15                         ; reduce.hip:13:15
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .LBB0_8
.Ltmp20:
; %bb.7:
	;DEBUG_VALUE: width <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 16
	;DEBUG_VALUE: reduce:i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr0
	.loc	2 14 0                          ; reduce.hip:14
	ds_read2_b32 v[2:3], v1 offset1:16
	.loc	2 14 24 is_stmt 0               ; reduce.hip:14:24
	s_waitcnt lgkmcnt(0)
	v_add_u32_e32 v2, v2, v3
	ds_write_b32 v1, v2
.Ltmp21:
.LBB0_8:
	;DEBUG_VALUE: width <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 16
	;DEBUG_VALUE: reduce:i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr0
	.loc	2 0 24                          ; reduce.hip:0:24
	s_or_b64 exec, exec, s[2:3]
.Ltmp22:
	;DEBUG_VALUE: width <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 8
	.loc	2 13 15 is_stmt 1               ; reduce.hip:13:15
	v_cmp_gt_u32_e32 vcc, 8, v0
.Ltmp23:
	.loc	2 12 9                          ; reduce.hip:12:9
	s_waitcnt lgkmcnt(0)
	s_barrier
.Ltmp24:
	.loc	2 13 15                         ; reduce.hip:13:15
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .LBB0_10
.Ltmp25:
; %bb.9:
	;DEBUG_VALUE: width <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 8
	;DEBUG_VALUE: reduce:i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr0
	.loc	2 14 0                          ; reduce.hip:14
	ds_read2_b32 v[2:3], v1 offset1:8
	.loc	2 14 24 is_stmt 0               ; reduce.hip:14:24
	s_waitcnt lgkmcnt(0)
	v_add_u32_e32 v2, v2, v3
	ds_write_b32 v1, v2
.Ltmp26:
.LBB0_10:
	;DEBUG_VALUE: width <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 8
	;DEBUG_VALUE: reduce:i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr0
	.loc	2 0 24                          ; reduce.hip:0:24
	s_or_b64 exec, exec, s[2:3]
.Ltmp27:
	;DEBUG_VALUE: width <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 4
	.loc	2 13 15 is_stmt 1               ; reduce.hip:13:15
	v_cmp_gt_u32_e32 vcc, 4, v0
.Ltmp28:
	.loc	2 12 9                          ; reduce.hip:12:9
	s_waitcnt lgkmcnt(0)
	s_barrier
.Ltmp29:
	.loc	2 13 15                         ; reduce.hip:13:15
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .LBB0_12
.Ltmp30:
; %bb.11:
	;DEBUG_VALUE: width <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 4
	;DEBUG_VALUE: reduce:i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr0
	.loc	2 14 0                          ; reduce.hip:14
	ds_read2_b32 v[2:3], v1 offset1:4
	.loc	2 14 24 is_stmt 0               ; reduce.hip:14:24
	s_waitcnt lgkmcnt(0)
	v_add_u32_e32 v2, v2, v3
	ds_write_b32 v1, v2
.Ltmp31:
.LBB0_12:
	;DEBUG_VALUE: width <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 4
	;DEBUG_VALUE: reduce:i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr0
	.loc	2 0 24                          ; reduce.hip:0:24
	s_or_b64 exec, exec, s[2:3]
.Ltmp32:
	;DEBUG_VALUE: width <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 2
	.loc	2 13 15 is_stmt 1               ; reduce.hip:13:15
	v_cmp_gt_u32_e32 vcc, 2, v0
.Ltmp33:
	.loc	2 12 9                          ; reduce.hip:12:9
	s_waitcnt lgkmcnt(0)
	s_barrier
.Ltmp34:
	.loc	2 13 15                         ; reduce.hip:13:15
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .LBB0_14
.Ltmp35:
; %bb.13:
	;DEBUG_VALUE: width <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 2
	;DEBUG_VALUE: reduce:i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr0
	.loc	2 14 0                          ; reduce.hip:14
	ds_read2_b32 v[2:3], v1 offset1:2
	.loc	2 14 24 is_stmt 0               ; reduce.hip:14:24
	s_waitcnt lgkmcnt(0)
	v_add_u32_e32 v2, v2, v3
	ds_write_b32 v1, v2
.Ltmp36:
.LBB0_14:
	;DEBUG_VALUE: width <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 2
	;DEBUG_VALUE: reduce:i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr0
	.loc	2 0 24                          ; reduce.hip:0:24
	s_or_b64 exec, exec, s[2:3]
.Ltmp37:
	;DEBUG_VALUE: width <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 1
	.loc	2 13 15 is_stmt 1               ; reduce.hip:13:15
	v_cmp_eq_u32_e32 vcc, 0, v0
.Ltmp38:
	.loc	2 12 9                          ; reduce.hip:12:9
	s_waitcnt lgkmcnt(0)
	s_barrier
.Ltmp39:
	.loc	2 13 15                         ; reduce.hip:13:15
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .LBB0_17
.Ltmp40:
; %bb.15:
	;DEBUG_VALUE: width <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 1
	;DEBUG_VALUE: reduce:i <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr0
	.loc	2 14 24                         ; reduce.hip:14:24
	ds_read2_b32 v[2:3], v1 offset1:1
.Ltmp41:
	.loc	2 17 9                          ; reduce.hip:17:9
	s_mov_b64 s[2:3], exec
	v_mbcnt_lo_u32_b32 v0, s2, 0
.Ltmp42:
	v_mbcnt_hi_u32_b32 v0, s3, v0
	v_cmp_eq_u32_e32 vcc, 0, v0
.Ltmp43:
	.loc	2 14 24                         ; reduce.hip:14:24
	s_waitcnt lgkmcnt(0)
	v_add_u32_e32 v2, v2, v3
.Ltmp44:
	.loc	2 17 9                          ; reduce.hip:17:9
	s_and_b64 s[4:5], exec, vcc
.Ltmp45:
	.loc	2 14 24                         ; reduce.hip:14:24
	ds_write_b32 v1, v2
.Ltmp46:
	;DEBUG_VALUE: width <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	.loc	2 17 9                          ; reduce.hip:17:9
	s_mov_b64 exec, s[4:5]
	s_cbranch_execz .LBB0_17
.Ltmp47:
; %bb.16:
	.loc	2 9 14                          ; reduce.hip:9:14
	v_mov_b32_e32 v0, 0
.Ltmp48:
	.loc	2 17 42                         ; reduce.hip:17:42
	ds_read_b32 v1, v0
	.loc	2 17 9 is_stmt 0                ; reduce.hip:17:9
	s_bcnt1_i32_b64 s2, s[2:3]
	s_waitcnt lgkmcnt(0)
	v_mul_lo_u32 v1, v1, s2
	global_atomic_add v0, v1, s[0:1]
.Ltmp49:
.LBB0_17:
	.loc	2 18 1 is_stmt 1                ; reduce.hip:18:1
	s_endpgm
.Ltmp50:
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel reduce
		.amdhsa_group_segment_fixed_size 1024
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 16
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
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 4
		.amdhsa_next_free_sgpr 7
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
	.size	reduce, .Lfunc_end0-reduce
	.cfi_endproc
                                        ; -- End function
	.set reduce.num_vgpr, 4
	.set reduce.num_agpr, 0
	.set reduce.numbered_sgpr, 7
	.set reduce.num_named_barrier, 0
	.set reduce.private_seg_size, 0
	.set reduce.uses_vcc, 1
	.set reduce.uses_flat_scratch, 0
	.set reduce.has_dyn_sized_stack, 0
	.set reduce.has_recursion, 0
	.set reduce.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 528
; TotalNumSgprs: 11
; NumVgprs: 4
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 1024 bytes/workgroup (compile time only)
; SGPRBlocks: 1
; VGPRBlocks: 0
; NumSGPRsForWavesPerEU: 11
; NumVGPRsForWavesPerEU: 4
; Occupancy: 10
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 6
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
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
	.quad	.Ltmp0-.Lfunc_begin0
	.quad	.Ltmp42-.Lfunc_begin0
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
.Ldebug_loc1:
	.quad	.Ltmp3-.Lfunc_begin0
	.quad	.Ltmp7-.Lfunc_begin0
	.short	7                               ; Loc expr size
	.byte	16                              ; DW_OP_constu
	.byte	128                             ; 128
	.byte	1                               ; 
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp7-.Lfunc_begin0
	.quad	.Ltmp12-.Lfunc_begin0
	.short	6                               ; Loc expr size
	.byte	16                              ; DW_OP_constu
	.byte	64                              ; 64
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp12-.Lfunc_begin0
	.quad	.Ltmp17-.Lfunc_begin0
	.short	6                               ; Loc expr size
	.byte	16                              ; DW_OP_constu
	.byte	32                              ; 32
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp17-.Lfunc_begin0
	.quad	.Ltmp22-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	64                              ; DW_OP_lit16
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp22-.Lfunc_begin0
	.quad	.Ltmp27-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	56                              ; DW_OP_lit8
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp27-.Lfunc_begin0
	.quad	.Ltmp32-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	52                              ; DW_OP_lit4
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp32-.Lfunc_begin0
	.quad	.Ltmp37-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	50                              ; DW_OP_lit2
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp37-.Lfunc_begin0
	.quad	.Ltmp46-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	49                              ; DW_OP_lit1
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp46-.Lfunc_begin0
	.quad	.Ltmp47-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	48                              ; DW_OP_lit0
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
	.byte	6                               ; Abbreviation Code
	.byte	11                              ; DW_TAG_lexical_block
	.byte	1                               ; DW_CHILDREN_yes
	.byte	85                              ; DW_AT_ranges
	.byte	23                              ; DW_FORM_sec_offset
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	7                               ; Abbreviation Code
	.byte	1                               ; DW_TAG_array_type
	.byte	1                               ; DW_CHILDREN_yes
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	8                               ; Abbreviation Code
	.byte	33                              ; DW_TAG_subrange_type
	.byte	0                               ; DW_CHILDREN_no
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	55                              ; DW_AT_count
	.byte	5                               ; DW_FORM_data2
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	9                               ; Abbreviation Code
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
	.byte	10                              ; Abbreviation Code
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
	.byte	11                              ; Abbreviation Code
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
	.byte	12                              ; Abbreviation Code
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
	.byte	13                              ; Abbreviation Code
	.byte	33                              ; DW_TAG_subrange_type
	.byte	0                               ; DW_CHILDREN_no
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	55                              ; DW_AT_count
	.byte	11                              ; DW_FORM_data1
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	14                              ; Abbreviation Code
	.byte	38                              ; DW_TAG_const_type
	.byte	0                               ; DW_CHILDREN_no
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	15                              ; Abbreviation Code
	.byte	15                              ; DW_TAG_pointer_type
	.byte	0                               ; DW_CHILDREN_no
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	51                              ; DW_AT_address_class
	.byte	6                               ; DW_FORM_data4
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
	.byte	1                               ; Abbrev [1] 0xb:0xe8 DW_TAG_compile_unit
	.long	.Linfo_string0                  ; DW_AT_producer
	.short	33                              ; DW_AT_language
	.long	.Linfo_string1                  ; DW_AT_name
	.long	.Lline_table_start0             ; DW_AT_stmt_list
	.long	.Linfo_string2                  ; DW_AT_comp_dir
	.quad	.Lfunc_begin0                   ; DW_AT_low_pc
	.long	.Lfunc_end0-.Lfunc_begin0       ; DW_AT_high_pc
	.byte	2                               ; Abbrev [2] 0x2a:0x59 DW_TAG_subprogram
	.quad	.Lfunc_begin0                   ; DW_AT_low_pc
	.long	.Lfunc_end0-.Lfunc_begin0       ; DW_AT_high_pc
                                        ; DW_AT_GNU_all_call_sites
	.long	.Linfo_string8                  ; DW_AT_name
	.byte	2                               ; DW_AT_decl_file
	.byte	6                               ; DW_AT_decl_line
                                        ; DW_AT_external
	.byte	3                               ; Abbrev [3] 0x3d:0xb DW_TAG_variable
	.long	.Linfo_string3                  ; DW_AT_name
	.long	131                             ; DW_AT_type
	.byte	2                               ; DW_AT_decl_file
	.byte	8                               ; DW_AT_decl_line
	.byte	4                               ; Abbrev [4] 0x48:0xb DW_TAG_formal_parameter
	.long	.Linfo_string11                 ; DW_AT_name
	.byte	2                               ; DW_AT_decl_file
	.byte	6                               ; DW_AT_decl_line
	.long	219                             ; DW_AT_type
	.byte	4                               ; Abbrev [4] 0x53:0xb DW_TAG_formal_parameter
	.long	.Linfo_string12                 ; DW_AT_name
	.byte	2                               ; DW_AT_decl_file
	.byte	6                               ; DW_AT_decl_line
	.long	228                             ; DW_AT_type
	.byte	5                               ; Abbrev [5] 0x5e:0xf DW_TAG_variable
	.long	.Ldebug_loc0                    ; DW_AT_location
	.long	.Linfo_string9                  ; DW_AT_name
	.byte	2                               ; DW_AT_decl_file
	.byte	9                               ; DW_AT_decl_line
	.long	144                             ; DW_AT_type
	.byte	6                               ; Abbrev [6] 0x6d:0x15 DW_TAG_lexical_block
	.long	.Ldebug_ranges0                 ; DW_AT_ranges
	.byte	5                               ; Abbrev [5] 0x72:0xf DW_TAG_variable
	.long	.Ldebug_loc1                    ; DW_AT_location
	.long	.Linfo_string10                 ; DW_AT_name
	.byte	2                               ; DW_AT_decl_file
	.byte	11                              ; DW_AT_decl_line
	.long	144                             ; DW_AT_type
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
	.byte	7                               ; Abbrev [7] 0x83:0xd DW_TAG_array_type
	.long	144                             ; DW_AT_type
	.byte	8                               ; Abbrev [8] 0x88:0x7 DW_TAG_subrange_type
	.long	162                             ; DW_AT_type
	.short	256                             ; DW_AT_count
	.byte	0                               ; End Of Children Mark
	.byte	9                               ; Abbrev [9] 0x90:0xb DW_TAG_typedef
	.long	155                             ; DW_AT_type
	.long	.Linfo_string5                  ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	19                              ; DW_AT_decl_line
	.byte	10                              ; Abbrev [10] 0x9b:0x7 DW_TAG_base_type
	.long	.Linfo_string4                  ; DW_AT_name
	.byte	7                               ; DW_AT_encoding
	.byte	4                               ; DW_AT_byte_size
	.byte	11                              ; Abbrev [11] 0xa2:0x7 DW_TAG_base_type
	.long	.Linfo_string6                  ; DW_AT_name
	.byte	8                               ; DW_AT_byte_size
	.byte	7                               ; DW_AT_encoding
	.byte	12                              ; Abbrev [12] 0xa9:0x7 DW_TAG_variable
	.long	176                             ; DW_AT_type
	.byte	2                               ; DW_AT_decl_file
	.byte	12                              ; DW_AT_decl_line
	.byte	7                               ; Abbrev [7] 0xb0:0xc DW_TAG_array_type
	.long	188                             ; DW_AT_type
	.byte	13                              ; Abbrev [13] 0xb5:0x6 DW_TAG_subrange_type
	.long	162                             ; DW_AT_type
	.byte	10                              ; DW_AT_count
	.byte	0                               ; End Of Children Mark
	.byte	14                              ; Abbrev [14] 0xbc:0x5 DW_TAG_const_type
	.long	193                             ; DW_AT_type
	.byte	10                              ; Abbrev [10] 0xc1:0x7 DW_TAG_base_type
	.long	.Linfo_string7                  ; DW_AT_name
	.byte	6                               ; DW_AT_encoding
	.byte	1                               ; DW_AT_byte_size
	.byte	12                              ; Abbrev [12] 0xc8:0x7 DW_TAG_variable
	.long	207                             ; DW_AT_type
	.byte	2                               ; DW_AT_decl_file
	.byte	12                              ; DW_AT_decl_line
	.byte	7                               ; Abbrev [7] 0xcf:0xc DW_TAG_array_type
	.long	188                             ; DW_AT_type
	.byte	13                              ; Abbrev [13] 0xd4:0x6 DW_TAG_subrange_type
	.long	162                             ; DW_AT_type
	.byte	6                               ; DW_AT_count
	.byte	0                               ; End Of Children Mark
	.byte	15                              ; Abbrev [15] 0xdb:0x9 DW_TAG_pointer_type
	.long	144                             ; DW_AT_type
	.long	1                               ; DW_AT_address_class
	.byte	15                              ; Abbrev [15] 0xe4:0x9 DW_TAG_pointer_type
	.long	237                             ; DW_AT_type
	.long	1                               ; DW_AT_address_class
	.byte	14                              ; Abbrev [14] 0xed:0x5 DW_TAG_const_type
	.long	144                             ; DW_AT_type
	.byte	0                               ; End Of Children Mark
.Ldebug_info_end0:
	.section	.debug_ranges,"",@progbits
.Ldebug_ranges0:
	.quad	.Ltmp1-.Lfunc_begin0
	.quad	.Ltmp2-.Lfunc_begin0
	.quad	.Ltmp3-.Lfunc_begin0
	.quad	.Ltmp41-.Lfunc_begin0
	.quad	.Ltmp43-.Lfunc_begin0
	.quad	.Ltmp44-.Lfunc_begin0
	.quad	.Ltmp45-.Lfunc_begin0
	.quad	.Ltmp46-.Lfunc_begin0
	.quad	0
	.quad	0
	.section	.debug_str,"MS",@progbits,1
.Linfo_string0:
	.byte	0                               ; string offset=0
.Linfo_string1:
	.asciz	"reduce.hip"                    ; string offset=1
.Linfo_string2:
	.asciz	"."                             ; string offset=12
.Linfo_string3:
	.asciz	"partial"                       ; string offset=14
.Linfo_string4:
	.asciz	"unsigned int"                  ; string offset=22
.Linfo_string5:
	.asciz	"uint"                          ; string offset=35
.Linfo_string6:
	.asciz	"__ARRAY_SIZE_TYPE__"           ; string offset=40
.Linfo_string7:
	.asciz	"char"                          ; string offset=60
.Linfo_string8:
	.asciz	"reduce"                        ; string offset=65
.Linfo_string9:
	.asciz	"i"                             ; string offset=72
.Linfo_string10:
	.asciz	"width"                         ; string offset=74
.Linfo_string11:
	.asciz	"total"                         ; string offset=80
.Linfo_string12:
	.asciz	"values"                        ; string offset=86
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
    .group_segment_fixed_size: 1024
    .kernarg_segment_align: 8
    .kernarg_segment_size: 16
    .max_flat_workgroup_size: 256
    .name:           reduce
    .private_segment_fixed_size: 0
    .sgpr_count:     11
    .sgpr_spill_count: 0
    .symbol:         reduce.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     4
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
