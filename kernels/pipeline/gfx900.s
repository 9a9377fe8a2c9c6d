	.file	1 "." "pipeline.hip"
	.file	2 "." "./../prelude.h"
	.amdgcn_target "amdgcn-amd-amdhsa--gfx900"
	.amdhsa_code_object_version 6
	.text
	.protected	pipeline                ; -- Begin function pipeline
	.globl	pipeline
	.p2align	8
	.type	pipeline,@function
pipeline:                               ; @pipeline
.Lfunc_begin0:
	.cfi_sections .debug_frame
	.cfi_startproc
; %bb.0:
	.loc	1 28 18 prologue_end            ; pipeline.hip:28:18 @[ pipeline.hip:44:5 ]
	s_load_dword s11, s[4:5], 0x10
	;DEBUG_VALUE: pipeline:rows <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
.Ltmp0:
	;DEBUG_VALUE: hash_rows<0>:rows <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: pipeline:values <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: hash_rows<0>:values <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	s_load_dwordx4 s[0:3], s[4:5], 0x0
	.loc	1 28 26 is_stmt 0               ; pipeline.hip:28:26 @[ pipeline.hip:44:5 ]
	s_lshl_b32 s10, s6, 6
	.loc	1 28 33                         ; pipeline.hip:28:33 @[ pipeline.hip:44:5 ]
	s_waitcnt lgkmcnt(0)
	s_mul_i32 s8, s10, s11
	.loc	1 28 16                         ; pipeline.hip:28:16 @[ pipeline.hip:44:5 ]
	s_mov_b32 s9, 0
	s_lshl_b64 s[4:5], s[8:9], 2
	s_add_u32 s4, s2, s4
	s_addc_u32 s2, s3, s5
	.loc	1 28 58                         ; pipeline.hip:28:58 @[ pipeline.hip:44:5 ]
	s_lshl_b32 s6, s11, 8
	.loc	1 27 33 is_stmt 1               ; pipeline.hip:27:33 @[ pipeline.hip:44:5 ]
	s_and_b32 s5, s2, 0xffff
.Ltmp1:
	;DEBUG_VALUE: hash_rows<0>:in <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment 0 64] undef
	;DEBUG_VALUE: fetch:in <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment 0 64] undef
	.loc	1 0 33 is_stmt 0                ; pipeline.hip:0:33
	s_mov_b32 s7, 0x27000
.Ltmp2:
	;DEBUG_VALUE: hash_rows<0>:in <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment 64 64] undef
	;DEBUG_VALUE: fetch:in <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment 64 64] undef
	;DEBUG_VALUE: hash_rows<0>:hash <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	;DEBUG_VALUE: fetch:slot <- undef
	;DEBUG_VALUE: fetch:row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	.loc	1 10 79 is_stmt 1               ; pipeline.hip:10:79 @[ pipeline.hip:30:5 @[ pipeline.hip:44:5 ] ]
	v_lshlrev_b32_e32 v3, 2, v0
	.loc	1 10 5 is_stmt 0                ; pipeline.hip:10:5 @[ pipeline.hip:30:5 @[ pipeline.hip:44:5 ] ]
	s_mov_b32 m0, 0
.Ltmp3:
	.loc	1 32 28 is_stmt 1               ; pipeline.hip:32:28 @[ pipeline.hip:44:5 ]
	s_cmp_eq_u32 s11, 0
.Ltmp4:
	;DEBUG_VALUE: pipeline:out <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: hash_rows<0>:out <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	.loc	1 10 5                          ; pipeline.hip:10:5 @[ pipeline.hip:30:5 @[ pipeline.hip:44:5 ] ]
	buffer_load_dword v3, s[4:7], 0 offen lds
.Ltmp5:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	.loc	1 32 5                          ; pipeline.hip:32:5 @[ pipeline.hip:44:5 ]
	s_cbranch_scc1 .LBB0_3
.Ltmp6:
; %bb.1:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	;DEBUG_VALUE: fetch:row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	;DEBUG_VALUE: hash_rows<0>:hash <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	;DEBUG_VALUE: hash_rows<0>:in <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment 0 64] undef
	;DEBUG_VALUE: fetch:in <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment 0 64] undef
	;DEBUG_VALUE: hash_rows<0>:in <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment 64 64] undef
	;DEBUG_VALUE: fetch:in <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment 64 64] undef
	.loc	1 0 5 is_stmt 0                 ; pipeline.hip:0:5
	v_sub_u32_e32 v4, 0, v3
	s_movk_i32 s2, 0x200
	v_mov_b32_e32 v1, 0
.Ltmp7:
.LBB0_2:                                ; =>This Inner Loop Header: Depth=1
	;DEBUG_VALUE: hash_rows<0>:hash <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr1
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: fetch:slot <- undef
	;DEBUG_VALUE: fetch:row <- [DW_OP_constu 1, DW_OP_or, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	.loc	1 10 5 is_stmt 1                ; pipeline.hip:10:5 @[ pipeline.hip:33:9 @[ pipeline.hip:44:5 ] ]
	s_add_i32 s3, s2, 0xffffff00
	s_movk_i32 m0, 0x100
.Ltmp8:
	.loc	1 35 33                         ; pipeline.hip:35:33 @[ pipeline.hip:44:5 ]
	s_add_i32 s9, s9, 2
.Ltmp9:
	;DEBUG_VALUE: fetch:row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	.loc	1 10 5                          ; pipeline.hip:10:5 @[ pipeline.hip:33:9 @[ pipeline.hip:44:5 ] ]
	buffer_load_dword v3, s[4:7], s3 offen lds
.Ltmp10:
	;DEBUG_VALUE: mix<0>:hash <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr1
	;DEBUG_VALUE: mix<0>:slot <- undef
	.loc	1 16 5                          ; pipeline.hip:16:5 @[ pipeline.hip:34:16 @[ pipeline.hip:44:5 ] ]
	;;#ASMSTART
	s_waitcnt vmcnt(0)
	;;#ASMEND
	.loc	1 17 24                         ; pipeline.hip:17:24 @[ pipeline.hip:34:16 @[ pipeline.hip:44:5 ] ]
	ds_read_b32 v2, v4 offset:252
.Ltmp11:
	.loc	1 10 5                          ; pipeline.hip:10:5 @[ pipeline.hip:35:9 @[ pipeline.hip:44:5 ] ]
	s_mov_b32 m0, 0
.Ltmp12:
	.loc	1 17 22                         ; pipeline.hip:17:22 @[ pipeline.hip:34:16 @[ pipeline.hip:44:5 ] ]
	s_waitcnt lgkmcnt(0)
	v_mad_u64_u32 v[1:2], s[12:13], v1, 31, v[2:3]
.Ltmp13:
	;DEBUG_VALUE: mix<0>:hash <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr1
	.loc	1 19 5                          ; pipeline.hip:19:5 @[ pipeline.hip:34:16 @[ pipeline.hip:44:5 ] ]
	;;#ASMSTART
	;;#ASMEND
.Ltmp14:
	;DEBUG_VALUE: mix<0>:hash <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr1
	;DEBUG_VALUE: hash_rows<0>:hash <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr1
	;DEBUG_VALUE: fetch:slot <- undef
	.loc	1 10 5                          ; pipeline.hip:10:5 @[ pipeline.hip:35:9 @[ pipeline.hip:44:5 ] ]
	buffer_load_dword v3, s[4:7], s2 offen lds
.Ltmp15:
	;DEBUG_VALUE: mix<0>:hash <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr1
	;DEBUG_VALUE: mix<0>:slot <- undef
	.loc	1 16 5                          ; pipeline.hip:16:5 @[ pipeline.hip:36:16 @[ pipeline.hip:44:5 ] ]
	;;#ASMSTART
	s_waitcnt vmcnt(0)
	;;#ASMEND
	.loc	1 17 24                         ; pipeline.hip:17:24 @[ pipeline.hip:36:16 @[ pipeline.hip:44:5 ] ]
	ds_read_b32 v2, v4 offset:508
.Ltmp16:
	.loc	1 32 28                         ; pipeline.hip:32:28 @[ pipeline.hip:44:5 ]
	s_addk_i32 s2, 0x200
	s_cmp_lt_u32 s9, s11
.Ltmp17:
	.loc	1 17 22                         ; pipeline.hip:17:22 @[ pipeline.hip:36:16 @[ pipeline.hip:44:5 ] ]
	s_waitcnt lgkmcnt(0)
	v_mad_u64_u32 v[1:2], s[12:13], v1, 31, v[2:3]
.Ltmp18:
	;DEBUG_VALUE: mix<0>:hash <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr1
	.loc	1 19 5                          ; pipeline.hip:19:5 @[ pipeline.hip:36:16 @[ pipeline.hip:44:5 ] ]
	;;#ASMSTART
	;;#ASMEND
.Ltmp19:
	;DEBUG_VALUE: hash_rows<0>:hash <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr1
	;DEBUG_VALUE: mix<0>:hash <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr1
	.loc	1 32 5                          ; pipeline.hip:32:5 @[ pipeline.hip:44:5 ]
	s_cbranch_scc1 .LBB0_2
	s_branch .LBB0_4
.Ltmp20:
.LBB0_3:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	;DEBUG_VALUE: fetch:row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	;DEBUG_VALUE: hash_rows<0>:hash <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	.loc	1 0 5 is_stmt 0                 ; pipeline.hip:0:5
	v_mov_b32_e32 v1, 0
.Ltmp21:
.LBB0_4:
	.loc	1 38 25 is_stmt 1               ; pipeline.hip:38:25 @[ pipeline.hip:44:5 ]
	v_add_u32_e32 v2, s10, v0
	.loc	1 38 5 is_stmt 0                ; pipeline.hip:38:5 @[ pipeline.hip:44:5 ]
	v_mov_b32_e32 v3, 0
	v_lshlrev_b64 v[2:3], 2, v[2:3]
	v_mov_b32_e32 v0, s1
	v_add_co_u32_e32 v2, vcc, s0, v2
	v_addc_co_u32_e32 v3, vcc, v0, v3, vcc
	.loc	1 38 36                         ; pipeline.hip:38:36 @[ pipeline.hip:44:5 ]
	global_store_dword v[2:3], v1, off
.Ltmp22:
	.loc	1 45 1 is_stmt 1                ; pipeline.hip:45:1
	s_endpgm
.Ltmp23:
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel pipeline
		.amdhsa_group_segment_fixed_size 512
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
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 5
		.amdhsa_next_free_sgpr 14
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
	.size	pipeline, .Lfunc_end0-pipeline
	.cfi_endproc
                                        ; -- End function
	.set pipeline.num_vgpr, 5
	.set pipeline.num_agpr, 0
	.set pipeline.numbered_sgpr, 14
	.set pipeline.num_named_barrier, 0
	.set pipeline.private_seg_size, 0
	.set pipeline.uses_vcc, 1
	.set pipeline.uses_flat_scratch, 0
	.set pipeline.has_dyn_sized_stack, 0
	.set pipeline.has_recursion, 0
	.set pipeline.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 252
; TotalNumSgprs: 18
; NumVgprs: 5
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 512 bytes/workgroup (compile time only)
; SGPRBlocks: 2
; VGPRBlocks: 1
; NumSGPRsForWavesPerEU: 18
; NumVGPRsForWavesPerEU: 5
; Occupancy: 10
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 6
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
	.text
	.protected	pipeline_overlapped     ; -- Begin function pipeline_overlapped
	.globl	pipeline_overlapped
	.p2align	8
	.type	pipeline_overlapped,@function
pipeline_overlapped:                    ; @pipeline_overlapped
.Lfunc_begin1:
	.cfi_startproc
; %bb.0:
	.loc	1 28 18 prologue_end            ; pipeline.hip:28:18 @[ pipeline.hip:50:5 ]
	s_load_dword s11, s[4:5], 0x10
	;DEBUG_VALUE: pipeline_overlapped:rows <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
.Ltmp24:
	;DEBUG_VALUE: hash_rows<1>:rows <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: pipeline_overlapped:values <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: hash_rows<1>:values <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	s_load_dwordx4 s[0:3], s[4:5], 0x0
	.loc	1 28 26 is_stmt 0               ; pipeline.hip:28:26 @[ pipeline.hip:50:5 ]
	s_lshl_b32 s10, s6, 6
	.loc	1 28 33                         ; pipeline.hip:28:33 @[ pipeline.hip:50:5 ]
	s_waitcnt lgkmcnt(0)
	s_mul_i32 s8, s10, s11
	.loc	1 28 16                         ; pipeline.hip:28:16 @[ pipeline.hip:50:5 ]
	s_mov_b32 s9, 0
	s_lshl_b64 s[4:5], s[8:9], 2
	s_add_u32 s4, s2, s4
	s_addc_u32 s2, s3, s5
	.loc	1 28 58                         ; pipeline.hip:28:58 @[ pipeline.hip:50:5 ]
	s_lshl_b32 s6, s11, 8
	.loc	1 27 33 is_stmt 1               ; pipeline.hip:27:33 @[ pipeline.hip:50:5 ]
	s_and_b32 s5, s2, 0xffff
.Ltmp25:
	;DEBUG_VALUE: hash_rows<1>:in <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment 0 64] undef
	;DEBUG_VALUE: fetch:in <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment 0 64] undef
	.loc	1 0 33 is_stmt 0                ; pipeline.hip:0:33
	s_mov_b32 s7, 0x27000
.Ltmp26:
	;DEBUG_VALUE: hash_rows<1>:in <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment 64 64] undef
	;DEBUG_VALUE: fetch:in <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment 64 64] undef
	;DEBUG_VALUE: hash_rows<1>:hash <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	;DEBUG_VALUE: fetch:slot <- undef
	;DEBUG_VALUE: fetch:row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	.loc	1 10 79 is_stmt 1               ; pipeline.hip:10:79 @[ pipeline.hip:30:5 @[ pipeline.hip:50:5 ] ]
	v_lshlrev_b32_e32 v3, 2, v0
	.loc	1 10 5 is_stmt 0                ; pipeline.hip:10:5 @[ pipeline.hip:30:5 @[ pipeline.hip:50:5 ] ]
	s_mov_b32 m0, 0
.Ltmp27:
	.loc	1 32 28 is_stmt 1               ; pipeline.hip:32:28 @[ pipeline.hip:50:5 ]
	s_cmp_eq_u32 s11, 0
.Ltmp28:
	;DEBUG_VALUE: pipeline_overlapped:out <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: hash_rows<1>:out <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	.loc	1 10 5                          ; pipeline.hip:10:5 @[ pipeline.hip:30:5 @[ pipeline.hip:50:5 ] ]
	buffer_load_dword v3, s[4:7], 0 offen lds
.Ltmp29:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	.loc	1 32 5                          ; pipeline.hip:32:5 @[ pipeline.hip:50:5 ]
	s_cbranch_scc1 .LBB1_3
.Ltmp30:
; %bb.1:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	;DEBUG_VALUE: fetch:row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	;DEBUG_VALUE: hash_rows<1>:hash <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	;DEBUG_VALUE: hash_rows<1>:in <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment 0 64] undef
	;DEBUG_VALUE: fetch:in <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment 0 64] undef
	;DEBUG_VALUE: hash_rows<1>:in <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment 64 64] undef
	;DEBUG_VALUE: fetch:in <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_LLVM_fragment 64 64] undef
	.loc	1 0 5 is_stmt 0                 ; pipeline.hip:0:5
	v_sub_u32_e32 v4, 0, v3
	s_movk_i32 s2, 0x200
	v_mov_b32_e32 v1, 0
.Ltmp31:
.LBB1_2:                                ; =>This Inner Loop Header: Depth=1
	;DEBUG_VALUE: hash_rows<1>:hash <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr1
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	;DEBUG_VALUE: fetch:slot <- undef
	;DEBUG_VALUE: fetch:row <- [DW_OP_constu 1, DW_OP_or, DW_OP_constu 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value] undef
	.loc	1 10 5 is_stmt 1                ; pipeline.hip:10:5 @[ pipeline.hip:33:9 @[ pipeline.hip:50:5 ] ]
	s_add_i32 s3, s2, 0xffffff00
	s_movk_i32 m0, 0x100
.Ltmp32:
	.loc	1 35 33                         ; pipeline.hip:35:33 @[ pipeline.hip:50:5 ]
	s_add_i32 s9, s9, 2
.Ltmp33:
	;DEBUG_VALUE: fetch:row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] undef
	.loc	1 10 5                          ; pipeline.hip:10:5 @[ pipeline.hip:33:9 @[ pipeline.hip:50:5 ] ]
	buffer_load_dword v3, s[4:7], s3 offen lds
.Ltmp34:
	;DEBUG_VALUE: mix<1>:hash <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr1
	;DEBUG_VALUE: mix<1>:slot <- undef
	.loc	1 16 5                          ; pipeline.hip:16:5 @[ pipeline.hip:34:16 @[ pipeline.hip:50:5 ] ]
	;;#ASMSTART
	s_waitcnt vmcnt(1)
	;;#ASMEND
	.loc	1 17 24                         ; pipeline.hip:17:24 @[ pipeline.hip:34:16 @[ pipeline.hip:50:5 ] ]
	ds_read_b32 v2, v4 offset:252
.Ltmp35:
	.loc	1 10 5                          ; pipeline.hip:10:5 @[ pipeline.hip:35:9 @[ pipeline.hip:50:5 ] ]
	s_mov_b32 m0, 0
.Ltmp36:
	.loc	1 17 22                         ; pipeline.hip:17:22 @[ pipeline.hip:34:16 @[ pipeline.hip:50:5 ] ]
	s_waitcnt lgkmcnt(0)
	v_mad_u64_u32 v[1:2], s[12:13], v1, 31, v[2:3]
.Ltmp37:
	;DEBUG_VALUE: mix<1>:hash <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr1
	.loc	1 19 5                          ; pipeline.hip:19:5 @[ pipeline.hip:34:16 @[ pipeline.hip:50:5 ] ]
	;;#ASMSTART
	;;#ASMEND
.Ltmp38:
	;DEBUG_VALUE: mix<1>:hash <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr1
	;DEBUG_VALUE: hash_rows<1>:hash <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr1
	;DEBUG_VALUE: fetch:slot <- undef
	.loc	1 10 5                          ; pipeline.hip:10:5 @[ pipeline.hip:35:9 @[ pipeline.hip:50:5 ] ]
	buffer_load_dword v3, s[4:7], s2 offen lds
.Ltmp39:
	;DEBUG_VALUE: mix<1>:hash <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr1
	;DEBUG_VALUE: mix<1>:slot <- undef
	.loc	1 16 5                          ; pipeline.hip:16:5 @[ pipeline.hip:36:16 @[ pipeline.hip:50:5 ] ]
	;;#ASMSTART
	s_waitcnt vmcnt(1)
	;;#ASMEND
	.loc	1 17 24                         ; pipeline.hip:17:24 @[ pipeline.hip:36:16 @[ pipeline.hip:50:5 ] ]
	ds_read_b32 v2, v4 offset:508
.Ltmp40:
	.loc	1 32 28                         ; pipeline.hip:32:28 @[ pipeline.hip:50:5 ]
	s_addk_i32 s2, 0x200
	s_cmp_lt_u32 s9, s11
.Ltmp41:
	.loc	1 17 22                         ; pipeline.hip:17:22 @[ pipeline.hip:36:16 @[ pipeline.hip:50:5 ] ]
	s_waitcnt lgkmcnt(0)
	v_mad_u64_u32 v[1:2], s[12:13], v1, 31, v[2:3]
.Ltmp42:
	;DEBUG_VALUE: mix<1>:hash <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr1
	.loc	1 19 5                          ; pipeline.hip:19:5 @[ pipeline.hip:36:16 @[ pipeline.hip:50:5 ] ]
	;;#ASMSTART
	;;#ASMEND
.Ltmp43:
	;DEBUG_VALUE: hash_rows<1>:hash <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr1
	;DEBUG_VALUE: mix<1>:hash <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] $vgpr1
	.loc	1 32 5                          ; pipeline.hip:32:5 @[ pipeline.hip:50:5 ]
	s_cbranch_scc1 .LBB1_2
	s_branch .LBB1_4
.Ltmp44:
.LBB1_3:
	;DEBUG_VALUE: row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	;DEBUG_VALUE: fetch:row <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	;DEBUG_VALUE: hash_rows<1>:hash <- [DW_OP_constu 1, DW_OP_swap, DW_OP_xderef] 0
	.loc	1 0 5 is_stmt 0                 ; pipeline.hip:0:5
	v_mov_b32_e32 v1, 0
.Ltmp45:
.LBB1_4:
	.loc	1 38 25 is_stmt 1               ; pipeline.hip:38:25 @[ pipeline.hip:50:5 ]
	v_add_u32_e32 v2, s10, v0
	.loc	1 38 5 is_stmt 0                ; pipeline.hip:38:5 @[ pipeline.hip:50:5 ]
	v_mov_b32_e32 v3, 0
	v_lshlrev_b64 v[2:3], 2, v[2:3]
	v_mov_b32_e32 v0, s1
	v_add_co_u32_e32 v2, vcc, s0, v2
	v_addc_co_u32_e32 v3, vcc, v0, v3, vcc
	.loc	1 38 36                         ; pipeline.hip:38:36 @[ pipeline.hip:50:5 ]
	global_store_dword v[2:3], v1, off
.Ltmp46:
	.loc	1 51 1 is_stmt 1                ; pipeline.hip:51:1
	s_endpgm
.Ltmp47:
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel pipeline_overlapped
		.amdhsa_group_segment_fixed_size 512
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
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 5
		.amdhsa_next_free_sgpr 14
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
	.size	pipeline_overlapped, .Lfunc_end1-pipeline_overlapped
	.cfi_endproc
                                        ; -- End function
	.set pipeline_overlapped.num_vgpr, 5
	.set pipeline_overlapped.num_agpr, 0
	.set pipeline_overlapped.numbered_sgpr, 14
	.set pipeline_overlapped.num_named_barrier, 0
	.set pipeline_overlapped.private_seg_size, 0
	.set pipeline_overlapped.uses_vcc, 1
	.set pipeline_overlapped.uses_flat_scratch, 0
	.set pipeline_overlapped.has_dyn_sized_stack, 0
	.set pipeline_overlapped.has_recursion, 0
	.set pipeline_overlapped.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 252
; TotalNumSgprs: 18
; NumVgprs: 5
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 512 bytes/workgroup (compile time only)
; SGPRBlocks: 2
; VGPRBlocks: 1
; NumSGPRsForWavesPerEU: 18
; NumVGPRsForWavesPerEU: 5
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
	.quad	.Ltmp2-.Lfunc_begin0
	.quad	.Ltmp7-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	48                              ; DW_OP_lit0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp7-.Lfunc_begin0
	.quad	.Ltmp13-.Lfunc_begin0
	.short	7                               ; Loc expr size
	.byte	146                             ; DW_OP_bregx
	.byte	129                             ; 2561
	.byte	20                              ; 
	.byte	0                               ; 0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.quad	.Ltmp14-.Lfunc_begin0
	.quad	.Ltmp18-.Lfunc_begin0
	.short	7                               ; Loc expr size
	.byte	146                             ; DW_OP_bregx
	.byte	129                             ; 2561
	.byte	20                              ; 
	.byte	0                               ; 0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.quad	.Ltmp19-.Lfunc_begin0
	.quad	.Ltmp20-.Lfunc_begin0
	.short	7                               ; Loc expr size
	.byte	146                             ; DW_OP_bregx
	.byte	129                             ; 2561
	.byte	20                              ; 
	.byte	0                               ; 0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.quad	.Ltmp20-.Lfunc_begin0
	.quad	.Ltmp21-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	48                              ; DW_OP_lit0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	0
	.quad	0
.Ldebug_loc1:
	.quad	.Ltmp5-.Lfunc_begin0
	.quad	.Ltmp7-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	48                              ; DW_OP_lit0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	0
	.quad	0
.Ldebug_loc2:
	.quad	.Ltmp26-.Lfunc_begin0
	.quad	.Ltmp31-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	48                              ; DW_OP_lit0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	.Ltmp31-.Lfunc_begin0
	.quad	.Ltmp37-.Lfunc_begin0
	.short	7                               ; Loc expr size
	.byte	146                             ; DW_OP_bregx
	.byte	129                             ; 2561
	.byte	20                              ; 
	.byte	0                               ; 0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.quad	.Ltmp38-.Lfunc_begin0
	.quad	.Ltmp42-.Lfunc_begin0
	.short	7                               ; Loc expr size
	.byte	146                             ; DW_OP_bregx
	.byte	129                             ; 2561
	.byte	20                              ; 
	.byte	0                               ; 0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.quad	.Ltmp43-.Lfunc_begin0
	.quad	.Ltmp44-.Lfunc_begin0
	.short	7                               ; Loc expr size
	.byte	146                             ; DW_OP_bregx
	.byte	129                             ; 2561
	.byte	20                              ; 
	.byte	0                               ; 0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.quad	.Ltmp44-.Lfunc_begin0
	.quad	.Ltmp45-.Lfunc_begin0
	.short	5                               ; Loc expr size
	.byte	48                              ; DW_OP_lit0
	.byte	49                              ; DW_OP_lit1
	.byte	22                              ; DW_OP_swap
	.byte	24                              ; DW_OP_xderef
	.byte	159                             ; DW_OP_stack_value
	.quad	0
	.quad	0
.Ldebug_loc3:
	.quad	.Ltmp29-.Lfunc_begin0
	.quad	.Ltmp31-.Lfunc_begin0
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
	.byte	3                               ; Abbreviation Code
	.byte	48                              ; DW_TAG_template_value_parameter
	.byte	0                               ; DW_CHILDREN_no
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	3                               ; DW_AT_name
	.byte	14                              ; DW_FORM_strp
	.byte	28                              ; DW_AT_const_value
	.byte	13                              ; DW_FORM_sdata
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	4                               ; Abbreviation Code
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
	.byte	5                               ; Abbreviation Code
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
	.byte	6                               ; Abbreviation Code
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
	.byte	7                               ; Abbreviation Code
	.byte	11                              ; DW_TAG_lexical_block
	.byte	1                               ; DW_CHILDREN_yes
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	8                               ; Abbreviation Code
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
	.byte	11                              ; DW_FORM_data1
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	11                              ; Abbreviation Code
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
	.byte	15                              ; DW_TAG_pointer_type
	.byte	0                               ; DW_CHILDREN_no
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	51                              ; DW_AT_address_class
	.byte	6                               ; DW_FORM_data4
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	14                              ; Abbreviation Code
	.byte	22                              ; DW_TAG_typedef
	.byte	0                               ; DW_CHILDREN_no
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	3                               ; DW_AT_name
	.byte	14                              ; DW_FORM_strp
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	15                              ; Abbreviation Code
	.byte	19                              ; DW_TAG_structure_type
	.byte	0                               ; DW_CHILDREN_no
	.byte	3                               ; DW_AT_name
	.byte	14                              ; DW_FORM_strp
	.byte	60                              ; DW_AT_declaration
	.byte	25                              ; DW_FORM_flag_present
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
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	32                              ; DW_AT_inline
	.byte	11                              ; DW_FORM_data1
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	17                              ; Abbreviation Code
	.byte	38                              ; DW_TAG_const_type
	.byte	0                               ; DW_CHILDREN_no
	.byte	73                              ; DW_AT_type
	.byte	19                              ; DW_FORM_ref4
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	18                              ; Abbreviation Code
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
	.byte	19                              ; Abbreviation Code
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
	.byte	20                              ; Abbreviation Code
	.byte	52                              ; DW_TAG_variable
	.byte	0                               ; DW_CHILDREN_no
	.byte	2                               ; DW_AT_location
	.byte	23                              ; DW_FORM_sec_offset
	.byte	49                              ; DW_AT_abstract_origin
	.byte	19                              ; DW_FORM_ref4
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	21                              ; Abbreviation Code
	.byte	29                              ; DW_TAG_inlined_subroutine
	.byte	1                               ; DW_CHILDREN_yes
	.byte	49                              ; DW_AT_abstract_origin
	.byte	19                              ; DW_FORM_ref4
	.byte	85                              ; DW_AT_ranges
	.byte	23                              ; DW_FORM_sec_offset
	.byte	88                              ; DW_AT_call_file
	.byte	11                              ; DW_FORM_data1
	.byte	89                              ; DW_AT_call_line
	.byte	11                              ; DW_FORM_data1
	.byte	87                              ; DW_AT_call_column
	.byte	11                              ; DW_FORM_data1
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	22                              ; Abbreviation Code
	.byte	5                               ; DW_TAG_formal_parameter
	.byte	0                               ; DW_CHILDREN_no
	.byte	2                               ; DW_AT_location
	.byte	24                              ; DW_FORM_exprloc
	.byte	49                              ; DW_AT_abstract_origin
	.byte	19                              ; DW_FORM_ref4
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	23                              ; Abbreviation Code
	.byte	11                              ; DW_TAG_lexical_block
	.byte	1                               ; DW_CHILDREN_yes
	.byte	85                              ; DW_AT_ranges
	.byte	23                              ; DW_FORM_sec_offset
	.byte	49                              ; DW_AT_abstract_origin
	.byte	19                              ; DW_FORM_ref4
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	24                              ; Abbreviation Code
	.byte	29                              ; DW_TAG_inlined_subroutine
	.byte	0                               ; DW_CHILDREN_no
	.byte	49                              ; DW_AT_abstract_origin
	.byte	19                              ; DW_FORM_ref4
	.byte	85                              ; DW_AT_ranges
	.byte	23                              ; DW_FORM_sec_offset
	.byte	88                              ; DW_AT_call_file
	.byte	11                              ; DW_FORM_data1
	.byte	89                              ; DW_AT_call_line
	.byte	11                              ; DW_FORM_data1
	.byte	87                              ; DW_AT_call_column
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
	.byte	1                               ; Abbrev [1] 0xb:0x37b DW_TAG_compile_unit
	.long	.Linfo_string0                  ; DW_AT_producer
	.short	33                              ; DW_AT_language
	.long	.Linfo_string1                  ; DW_AT_name
	.long	.Lline_table_start0             ; DW_AT_stmt_list
	.long	.Linfo_string2                  ; DW_AT_comp_dir
	.quad	.Lfunc_begin0                   ; DW_AT_low_pc
	.long	.Lfunc_end1-.Lfunc_begin0       ; DW_AT_high_pc
	.byte	2                               ; Abbrev [2] 0x2a:0x66 DW_TAG_subprogram
	.long	.Linfo_string5                  ; DW_AT_linkage_name
	.long	.Linfo_string6                  ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	24                              ; DW_AT_decl_line
	.byte	1                               ; DW_AT_inline
	.byte	3                               ; Abbrev [3] 0x36:0xa DW_TAG_template_value_parameter
	.long	144                             ; DW_AT_type
	.long	.Linfo_string4                  ; DW_AT_name
	.byte	0                               ; DW_AT_const_value
	.byte	4                               ; Abbrev [4] 0x40:0xb DW_TAG_variable
	.long	.Linfo_string7                  ; DW_AT_name
	.long	151                             ; DW_AT_type
	.byte	1                               ; DW_AT_decl_file
	.byte	26                              ; DW_AT_decl_line
	.byte	5                               ; Abbrev [5] 0x4b:0xb DW_TAG_formal_parameter
	.long	.Linfo_string14                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	24                              ; DW_AT_decl_line
	.long	316                             ; DW_AT_type
	.byte	5                               ; Abbrev [5] 0x56:0xb DW_TAG_formal_parameter
	.long	.Linfo_string15                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	24                              ; DW_AT_decl_line
	.long	316                             ; DW_AT_type
	.byte	5                               ; Abbrev [5] 0x61:0xb DW_TAG_formal_parameter
	.long	.Linfo_string16                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	24                              ; DW_AT_decl_line
	.long	169                             ; DW_AT_type
	.byte	6                               ; Abbrev [6] 0x6c:0xb DW_TAG_variable
	.long	.Linfo_string17                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	29                              ; DW_AT_decl_line
	.long	169                             ; DW_AT_type
	.byte	6                               ; Abbrev [6] 0x77:0xb DW_TAG_variable
	.long	.Linfo_string18                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	27                              ; DW_AT_decl_line
	.long	325                             ; DW_AT_type
	.byte	7                               ; Abbrev [7] 0x82:0xd DW_TAG_lexical_block
	.byte	6                               ; Abbrev [6] 0x83:0xb DW_TAG_variable
	.long	.Linfo_string20                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	32                              ; DW_AT_decl_line
	.long	169                             ; DW_AT_type
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
	.byte	8                               ; Abbrev [8] 0x90:0x7 DW_TAG_base_type
	.long	.Linfo_string3                  ; DW_AT_name
	.byte	5                               ; DW_AT_encoding
	.byte	4                               ; DW_AT_byte_size
	.byte	9                               ; Abbrev [9] 0x97:0x12 DW_TAG_array_type
	.long	169                             ; DW_AT_type
	.byte	10                              ; Abbrev [10] 0x9c:0x6 DW_TAG_subrange_type
	.long	187                             ; DW_AT_type
	.byte	2                               ; DW_AT_count
	.byte	10                              ; Abbrev [10] 0xa2:0x6 DW_TAG_subrange_type
	.long	187                             ; DW_AT_type
	.byte	64                              ; DW_AT_count
	.byte	0                               ; End Of Children Mark
	.byte	11                              ; Abbrev [11] 0xa9:0xb DW_TAG_typedef
	.long	180                             ; DW_AT_type
	.long	.Linfo_string9                  ; DW_AT_name
	.byte	2                               ; DW_AT_decl_file
	.byte	19                              ; DW_AT_decl_line
	.byte	8                               ; Abbrev [8] 0xb4:0x7 DW_TAG_base_type
	.long	.Linfo_string8                  ; DW_AT_name
	.byte	7                               ; DW_AT_encoding
	.byte	4                               ; DW_AT_byte_size
	.byte	12                              ; Abbrev [12] 0xbb:0x7 DW_TAG_base_type
	.long	.Linfo_string10                 ; DW_AT_name
	.byte	8                               ; DW_AT_byte_size
	.byte	7                               ; DW_AT_encoding
	.byte	2                               ; Abbrev [2] 0xc2:0x66 DW_TAG_subprogram
	.long	.Linfo_string11                 ; DW_AT_linkage_name
	.long	.Linfo_string12                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	24                              ; DW_AT_decl_line
	.byte	1                               ; DW_AT_inline
	.byte	3                               ; Abbrev [3] 0xce:0xa DW_TAG_template_value_parameter
	.long	144                             ; DW_AT_type
	.long	.Linfo_string4                  ; DW_AT_name
	.byte	1                               ; DW_AT_const_value
	.byte	4                               ; Abbrev [4] 0xd8:0xb DW_TAG_variable
	.long	.Linfo_string7                  ; DW_AT_name
	.long	151                             ; DW_AT_type
	.byte	1                               ; DW_AT_decl_file
	.byte	26                              ; DW_AT_decl_line
	.byte	5                               ; Abbrev [5] 0xe3:0xb DW_TAG_formal_parameter
	.long	.Linfo_string14                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	24                              ; DW_AT_decl_line
	.long	316                             ; DW_AT_type
	.byte	5                               ; Abbrev [5] 0xee:0xb DW_TAG_formal_parameter
	.long	.Linfo_string15                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	24                              ; DW_AT_decl_line
	.long	316                             ; DW_AT_type
	.byte	5                               ; Abbrev [5] 0xf9:0xb DW_TAG_formal_parameter
	.long	.Linfo_string16                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	24                              ; DW_AT_decl_line
	.long	169                             ; DW_AT_type
	.byte	6                               ; Abbrev [6] 0x104:0xb DW_TAG_variable
	.long	.Linfo_string17                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	29                              ; DW_AT_decl_line
	.long	169                             ; DW_AT_type
	.byte	6                               ; Abbrev [6] 0x10f:0xb DW_TAG_variable
	.long	.Linfo_string18                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	27                              ; DW_AT_decl_line
	.long	325                             ; DW_AT_type
	.byte	7                               ; Abbrev [7] 0x11a:0xd DW_TAG_lexical_block
	.byte	6                               ; Abbrev [6] 0x11b:0xb DW_TAG_variable
	.long	.Linfo_string20                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	32                              ; DW_AT_decl_line
	.long	169                             ; DW_AT_type
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
	.byte	11                              ; Abbrev [11] 0x128:0xb DW_TAG_typedef
	.long	307                             ; DW_AT_type
	.long	.Linfo_string13                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	6                               ; DW_AT_decl_line
	.byte	13                              ; Abbrev [13] 0x133:0x9 DW_TAG_pointer_type
	.long	169                             ; DW_AT_type
	.long	3                               ; DW_AT_address_class
	.byte	13                              ; Abbrev [13] 0x13c:0x9 DW_TAG_pointer_type
	.long	169                             ; DW_AT_type
	.long	1                               ; DW_AT_address_class
	.byte	14                              ; Abbrev [14] 0x145:0x9 DW_TAG_typedef
	.long	334                             ; DW_AT_type
	.long	.Linfo_string19                 ; DW_AT_name
	.byte	15                              ; Abbrev [15] 0x14e:0x5 DW_TAG_structure_type
	.long	.Linfo_string19                 ; DW_AT_name
                                        ; DW_AT_declaration
	.byte	2                               ; Abbrev [2] 0x153:0x2e DW_TAG_subprogram
	.long	.Linfo_string21                 ; DW_AT_linkage_name
	.long	.Linfo_string22                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	8                               ; DW_AT_decl_line
	.byte	1                               ; DW_AT_inline
	.byte	5                               ; Abbrev [5] 0x15f:0xb DW_TAG_formal_parameter
	.long	.Linfo_string18                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	8                               ; DW_AT_decl_line
	.long	325                             ; DW_AT_type
	.byte	5                               ; Abbrev [5] 0x16a:0xb DW_TAG_formal_parameter
	.long	.Linfo_string23                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	8                               ; DW_AT_decl_line
	.long	316                             ; DW_AT_type
	.byte	5                               ; Abbrev [5] 0x175:0xb DW_TAG_formal_parameter
	.long	.Linfo_string20                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	8                               ; DW_AT_decl_line
	.long	169                             ; DW_AT_type
	.byte	0                               ; End Of Children Mark
	.byte	16                              ; Abbrev [16] 0x181:0x31 DW_TAG_subprogram
	.long	.Linfo_string24                 ; DW_AT_linkage_name
	.long	.Linfo_string25                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	14                              ; DW_AT_decl_line
	.long	169                             ; DW_AT_type
	.byte	1                               ; DW_AT_inline
	.byte	3                               ; Abbrev [3] 0x191:0xa DW_TAG_template_value_parameter
	.long	144                             ; DW_AT_type
	.long	.Linfo_string4                  ; DW_AT_name
	.byte	0                               ; DW_AT_const_value
	.byte	5                               ; Abbrev [5] 0x19b:0xb DW_TAG_formal_parameter
	.long	.Linfo_string17                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	14                              ; DW_AT_decl_line
	.long	169                             ; DW_AT_type
	.byte	5                               ; Abbrev [5] 0x1a6:0xb DW_TAG_formal_parameter
	.long	.Linfo_string23                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	14                              ; DW_AT_decl_line
	.long	434                             ; DW_AT_type
	.byte	0                               ; End Of Children Mark
	.byte	13                              ; Abbrev [13] 0x1b2:0x9 DW_TAG_pointer_type
	.long	443                             ; DW_AT_type
	.long	1                               ; DW_AT_address_class
	.byte	17                              ; Abbrev [17] 0x1bb:0x5 DW_TAG_const_type
	.long	169                             ; DW_AT_type
	.byte	18                              ; Abbrev [18] 0x1c0:0xca DW_TAG_subprogram
	.quad	.Lfunc_begin0                   ; DW_AT_low_pc
	.long	.Lfunc_end0-.Lfunc_begin0       ; DW_AT_high_pc
                                        ; DW_AT_GNU_all_call_sites
	.long	.Linfo_string28                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	42                              ; DW_AT_decl_line
                                        ; DW_AT_external
	.byte	5                               ; Abbrev [5] 0x1d3:0xb DW_TAG_formal_parameter
	.long	.Linfo_string14                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	42                              ; DW_AT_decl_line
	.long	316                             ; DW_AT_type
	.byte	5                               ; Abbrev [5] 0x1de:0xb DW_TAG_formal_parameter
	.long	.Linfo_string15                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	42                              ; DW_AT_decl_line
	.long	316                             ; DW_AT_type
	.byte	5                               ; Abbrev [5] 0x1e9:0xb DW_TAG_formal_parameter
	.long	.Linfo_string16                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	42                              ; DW_AT_decl_line
	.long	169                             ; DW_AT_type
	.byte	19                              ; Abbrev [19] 0x1f4:0x95 DW_TAG_inlined_subroutine
	.long	42                              ; DW_AT_abstract_origin
	.quad	.Lfunc_begin0                   ; DW_AT_low_pc
	.long	.Ltmp22-.Lfunc_begin0           ; DW_AT_high_pc
	.byte	1                               ; DW_AT_call_file
	.byte	44                              ; DW_AT_call_line
	.byte	5                               ; DW_AT_call_column
	.byte	20                              ; Abbrev [20] 0x208:0x9 DW_TAG_variable
	.long	.Ldebug_loc0                    ; DW_AT_location
	.long	108                             ; DW_AT_abstract_origin
	.byte	21                              ; Abbrev [21] 0x211:0x18 DW_TAG_inlined_subroutine
	.long	339                             ; DW_AT_abstract_origin
	.long	.Ldebug_ranges0                 ; DW_AT_ranges
	.byte	1                               ; DW_AT_call_file
	.byte	30                              ; DW_AT_call_line
	.byte	5                               ; DW_AT_call_column
	.byte	22                              ; Abbrev [22] 0x21d:0xb DW_TAG_formal_parameter
	.byte	5                               ; DW_AT_location
	.byte	48
	.byte	49
	.byte	22
	.byte	24
	.byte	159
	.long	373                             ; DW_AT_abstract_origin
	.byte	0                               ; End Of Children Mark
	.byte	23                              ; Abbrev [23] 0x229:0x5f DW_TAG_lexical_block
	.long	.Ldebug_ranges1                 ; DW_AT_ranges
	.long	130                             ; DW_AT_abstract_origin
	.byte	20                              ; Abbrev [20] 0x232:0x9 DW_TAG_variable
	.long	.Ldebug_loc1                    ; DW_AT_location
	.long	131                             ; DW_AT_abstract_origin
	.byte	24                              ; Abbrev [24] 0x23b:0xc DW_TAG_inlined_subroutine
	.long	339                             ; DW_AT_abstract_origin
	.long	.Ldebug_ranges2                 ; DW_AT_ranges
	.byte	1                               ; DW_AT_call_file
	.byte	33                              ; DW_AT_call_line
	.byte	9                               ; DW_AT_call_column
	.byte	21                              ; Abbrev [21] 0x247:0x1a DW_TAG_inlined_subroutine
	.long	385                             ; DW_AT_abstract_origin
	.long	.Ldebug_ranges3                 ; DW_AT_ranges
	.byte	1                               ; DW_AT_call_file
	.byte	34                              ; DW_AT_call_line
	.byte	16                              ; DW_AT_call_column
	.byte	22                              ; Abbrev [22] 0x253:0xd DW_TAG_formal_parameter
	.byte	7                               ; DW_AT_location
	.byte	146
	.ascii	"\201\024"
	.byte	0
	.byte	49
	.byte	22
	.byte	24
	.long	411                             ; DW_AT_abstract_origin
	.byte	0                               ; End Of Children Mark
	.byte	24                              ; Abbrev [24] 0x261:0xc DW_TAG_inlined_subroutine
	.long	339                             ; DW_AT_abstract_origin
	.long	.Ldebug_ranges4                 ; DW_AT_ranges
	.byte	1                               ; DW_AT_call_file
	.byte	35                              ; DW_AT_call_line
	.byte	9                               ; DW_AT_call_column
	.byte	21                              ; Abbrev [21] 0x26d:0x1a DW_TAG_inlined_subroutine
	.long	385                             ; DW_AT_abstract_origin
	.long	.Ldebug_ranges5                 ; DW_AT_ranges
	.byte	1                               ; DW_AT_call_file
	.byte	36                              ; DW_AT_call_line
	.byte	16                              ; DW_AT_call_column
	.byte	22                              ; Abbrev [22] 0x279:0xd DW_TAG_formal_parameter
	.byte	7                               ; DW_AT_location
	.byte	146
	.ascii	"\201\024"
	.byte	0
	.byte	49
	.byte	22
	.byte	24
	.long	411                             ; DW_AT_abstract_origin
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
	.byte	16                              ; Abbrev [16] 0x28a:0x31 DW_TAG_subprogram
	.long	.Linfo_string26                 ; DW_AT_linkage_name
	.long	.Linfo_string27                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	14                              ; DW_AT_decl_line
	.long	169                             ; DW_AT_type
	.byte	1                               ; DW_AT_inline
	.byte	3                               ; Abbrev [3] 0x29a:0xa DW_TAG_template_value_parameter
	.long	144                             ; DW_AT_type
	.long	.Linfo_string4                  ; DW_AT_name
	.byte	1                               ; DW_AT_const_value
	.byte	5                               ; Abbrev [5] 0x2a4:0xb DW_TAG_formal_parameter
	.long	.Linfo_string17                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	14                              ; DW_AT_decl_line
	.long	169                             ; DW_AT_type
	.byte	5                               ; Abbrev [5] 0x2af:0xb DW_TAG_formal_parameter
	.long	.Linfo_string23                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	14                              ; DW_AT_decl_line
	.long	434                             ; DW_AT_type
	.byte	0                               ; End Of Children Mark
	.byte	18                              ; Abbrev [18] 0x2bb:0xca DW_TAG_subprogram
	.quad	.Lfunc_begin1                   ; DW_AT_low_pc
	.long	.Lfunc_end1-.Lfunc_begin1       ; DW_AT_high_pc
                                        ; DW_AT_GNU_all_call_sites
	.long	.Linfo_string29                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	48                              ; DW_AT_decl_line
                                        ; DW_AT_external
	.byte	5                               ; Abbrev [5] 0x2ce:0xb DW_TAG_formal_parameter
	.long	.Linfo_string14                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	48                              ; DW_AT_decl_line
	.long	316                             ; DW_AT_type
	.byte	5                               ; Abbrev [5] 0x2d9:0xb DW_TAG_formal_parameter
	.long	.Linfo_string15                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	48                              ; DW_AT_decl_line
	.long	316                             ; DW_AT_type
	.byte	5                               ; Abbrev [5] 0x2e4:0xb DW_TAG_formal_parameter
	.long	.Linfo_string16                 ; DW_AT_name
	.byte	1                               ; DW_AT_decl_file
	.byte	48                              ; DW_AT_decl_line
	.long	169                             ; DW_AT_type
	.byte	19                              ; Abbrev [19] 0x2ef:0x95 DW_TAG_inlined_subroutine
	.long	194                             ; DW_AT_abstract_origin
	.quad	.Lfunc_begin1                   ; DW_AT_low_pc
	.long	.Ltmp46-.Lfunc_begin1           ; DW_AT_high_pc
	.byte	1                               ; DW_AT_call_file
	.byte	50                              ; DW_AT_call_line
	.byte	5                               ; DW_AT_call_column
	.byte	20                              ; Abbrev [20] 0x303:0x9 DW_TAG_variable
	.long	.Ldebug_loc2                    ; DW_AT_location
	.long	260                             ; DW_AT_abstract_origin
	.byte	21                              ; Abbrev [21] 0x30c:0x18 DW_TAG_inlined_subroutine
	.long	339                             ; DW_AT_abstract_origin
	.long	.Ldebug_ranges6                 ; DW_AT_ranges
	.byte	1                               ; DW_AT_call_file
	.byte	30                              ; DW_AT_call_line
	.byte	5                               ; DW_AT_call_column
	.byte	22                              ; Abbrev [22] 0x318:0xb DW_TAG_formal_parameter
	.byte	5                               ; DW_AT_location
	.byte	48
	.byte	49
	.byte	22
	.byte	24
	.byte	159
	.long	373                             ; DW_AT_abstract_origin
	.byte	0                               ; End Of Children Mark
	.byte	23                              ; Abbrev [23] 0x324:0x5f DW_TAG_lexical_block
	.long	.Ldebug_ranges7                 ; DW_AT_ranges
	.long	282                             ; DW_AT_abstract_origin
	.byte	20                              ; Abbrev [20] 0x32d:0x9 DW_TAG_variable
	.long	.Ldebug_loc3                    ; DW_AT_location
	.long	283                             ; DW_AT_abstract_origin
	.byte	24                              ; Abbrev [24] 0x336:0xc DW_TAG_inlined_subroutine
	.long	339                             ; DW_AT_abstract_origin
	.long	.Ldebug_ranges8                 ; DW_AT_ranges
	.byte	1                               ; DW_AT_call_file
	.byte	33                              ; DW_AT_call_line
	.byte	9                               ; DW_AT_call_column
	.byte	21                              ; Abbrev [21] 0x342:0x1a DW_TAG_inlined_subroutine
	.long	650                             ; DW_AT_abstract_origin
	.long	.Ldebug_ranges9                 ; DW_AT_ranges
	.byte	1                               ; DW_AT_call_file
	.byte	34                              ; DW_AT_call_line
	.byte	16                              ; DW_AT_call_column
	.byte	22                              ; Abbrev [22] 0x34e:0xd DW_TAG_formal_parameter
	.byte	7                               ; DW_AT_location
	.byte	146
	.ascii	"\201\024"
	.byte	0
	.byte	49
	.byte	22
	.byte	24
	.long	676                             ; DW_AT_abstract_origin
	.byte	0                               ; End Of Children Mark
	.byte	24                              ; Abbrev [24] 0x35c:0xc DW_TAG_inlined_subroutine
	.long	339                             ; DW_AT_abstract_origin
	.long	.Ldebug_ranges10                ; DW_AT_ranges
	.byte	1                               ; DW_AT_call_file
	.byte	35                              ; DW_AT_call_line
	.byte	9                               ; DW_AT_call_column
	.byte	21                              ; Abbrev [21] 0x368:0x1a DW_TAG_inlined_subroutine
	.long	650                             ; DW_AT_abstract_origin
	.long	.Ldebug_ranges11                ; DW_AT_ranges
	.byte	1                               ; DW_AT_call_file
	.byte	36                              ; DW_AT_call_line
	.byte	16                              ; DW_AT_call_column
	.byte	22                              ; Abbrev [22] 0x374:0xd DW_TAG_formal_parameter
	.byte	7                               ; DW_AT_location
	.byte	146
	.ascii	"\201\024"
	.byte	0
	.byte	49
	.byte	22
	.byte	24
	.long	676                             ; DW_AT_abstract_origin
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
.Ldebug_info_end0:
	.section	.debug_ranges,"",@progbits
.Ldebug_ranges0:
	.quad	.Ltmp2-.Lfunc_begin0
	.quad	.Ltmp3-.Lfunc_begin0
	.quad	.Ltmp4-.Lfunc_begin0
	.quad	.Ltmp5-.Lfunc_begin0
	.quad	0
	.quad	0
.Ldebug_ranges1:
	.quad	.Ltmp3-.Lfunc_begin0
	.quad	.Ltmp4-.Lfunc_begin0
	.quad	.Ltmp5-.Lfunc_begin0
	.quad	.Ltmp20-.Lfunc_begin0
	.quad	0
	.quad	0
.Ldebug_ranges2:
	.quad	.Ltmp7-.Lfunc_begin0
	.quad	.Ltmp8-.Lfunc_begin0
	.quad	.Ltmp9-.Lfunc_begin0
	.quad	.Ltmp10-.Lfunc_begin0
	.quad	0
	.quad	0
.Ldebug_ranges3:
	.quad	.Ltmp10-.Lfunc_begin0
	.quad	.Ltmp11-.Lfunc_begin0
	.quad	.Ltmp12-.Lfunc_begin0
	.quad	.Ltmp14-.Lfunc_begin0
	.quad	0
	.quad	0
.Ldebug_ranges4:
	.quad	.Ltmp11-.Lfunc_begin0
	.quad	.Ltmp12-.Lfunc_begin0
	.quad	.Ltmp14-.Lfunc_begin0
	.quad	.Ltmp15-.Lfunc_begin0
	.quad	0
	.quad	0
.Ldebug_ranges5:
	.quad	.Ltmp15-.Lfunc_begin0
	.quad	.Ltmp16-.Lfunc_begin0
	.quad	.Ltmp17-.Lfunc_begin0
	.quad	.Ltmp19-.Lfunc_begin0
	.quad	0
	.quad	0
.Ldebug_ranges6:
	.quad	.Ltmp26-.Lfunc_begin0
	.quad	.Ltmp27-.Lfunc_begin0
	.quad	.Ltmp28-.Lfunc_begin0
	.quad	.Ltmp29-.Lfunc_begin0
	.quad	0
	.quad	0
.Ldebug_ranges7:
	.quad	.Ltmp27-.Lfunc_begin0
	.quad	.Ltmp28-.Lfunc_begin0
	.quad	.Ltmp29-.Lfunc_begin0
	.quad	.Ltmp44-.Lfunc_begin0
	.quad	0
	.quad	0
.Ldebug_ranges8:
	.quad	.Ltmp31-.Lfunc_begin0
	.quad	.Ltmp32-.Lfunc_begin0
	.quad	.Ltmp33-.Lfunc_begin0
	.quad	.Ltmp34-.Lfunc_begin0
	.quad	0
	.quad	0
.Ldebug_ranges9:
	.quad	.Ltmp34-.Lfunc_begin0
	.quad	.Ltmp35-.Lfunc_begin0
	.quad	.Ltmp36-.Lfunc_begin0
	.quad	.Ltmp38-.Lfunc_begin0
	.quad	0
	.quad	0
.Ldebug_ranges10:
	.quad	.Ltmp35-.Lfunc_begin0
	.quad	.Ltmp36-.Lfunc_begin0
	.quad	.Ltmp38-.Lfunc_begin0
	.quad	.Ltmp39-.Lfunc_begin0
	.quad	0
	.quad	0
.Ldebug_ranges11:
	.quad	.Ltmp39-.Lfunc_begin0
	.quad	.Ltmp40-.Lfunc_begin0
	.quad	.Ltmp41-.Lfunc_begin0
	.quad	.Ltmp43-.Lfunc_begin0
	.quad	0
	.quad	0
	.section	.debug_str,"MS",@progbits,1
.Linfo_string0:
	.byte	0                               ; string offset=0
.Linfo_string1:
	.asciz	"pipeline.hip"                  ; string offset=1
.Linfo_string2:
	.asciz	"."                             ; string offset=14
.Linfo_string3:
	.asciz	"int"                           ; string offset=16
.Linfo_string4:
	.asciz	"loads_left_in_flight"          ; string offset=20
.Linfo_string5:
	.asciz	"_ZL9hash_rowsILi0EEvPjS0_j"    ; string offset=41
.Linfo_string6:
	.asciz	"hash_rows<0>"                  ; string offset=68
.Linfo_string7:
	.asciz	"slots"                         ; string offset=81
.Linfo_string8:
	.asciz	"unsigned int"                  ; string offset=87
.Linfo_string9:
	.asciz	"uint"                          ; string offset=100
.Linfo_string10:
	.asciz	"__ARRAY_SIZE_TYPE__"           ; string offset=105
.Linfo_string11:
	.asciz	"_ZL9hash_rowsILi1EEvPjS0_j"    ; string offset=125
.Linfo_string12:
	.asciz	"hash_rows<1>"                  ; string offset=152
.Linfo_string13:
	.asciz	"LdsPointer"                    ; string offset=165
.Linfo_string14:
	.asciz	"out"                           ; string offset=176
.Linfo_string15:
	.asciz	"values"                        ; string offset=180
.Linfo_string16:
	.asciz	"rows"                          ; string offset=187
.Linfo_string17:
	.asciz	"hash"                          ; string offset=192
.Linfo_string18:
	.asciz	"in"                            ; string offset=197
.Linfo_string19:
	.asciz	"__amdgpu_buffer_rsrc_t"        ; string offset=200
.Linfo_string20:
	.asciz	"row"                           ; string offset=223
.Linfo_string21:
	.asciz	"_ZL5fetchu22__amdgpu_buffer_rsrc_tPjj" ; string offset=227
.Linfo_string22:
	.asciz	"fetch"                         ; string offset=265
.Linfo_string23:
	.asciz	"slot"                          ; string offset=271
.Linfo_string24:
	.asciz	"_ZL3mixILi0EEjjPKj"            ; string offset=276
.Linfo_string25:
	.asciz	"mix<0>"                        ; string offset=295
.Linfo_string26:
	.asciz	"_ZL3mixILi1EEjjPKj"            ; string offset=302
.Linfo_string27:
	.asciz	"mix<1>"                        ; string offset=321
.Linfo_string28:
	.asciz	"pipeline"                      ; string offset=328
.Linfo_string29:
	.asciz	"pipeline_overlapped"           ; string offset=337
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
    .group_segment_fixed_size: 512
    .kernarg_segment_align: 8
    .kernarg_segment_size: 20
    .max_flat_workgroup_size: 64
    .name:           pipeline
    .private_segment_fixed_size: 0
    .sgpr_count:     18
    .sgpr_spill_count: 0
    .symbol:         pipeline.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     5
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
    .group_segment_fixed_size: 512
    .kernarg_segment_align: 8
    .kernarg_segment_size: 20
    .max_flat_workgroup_size: 64
    .name:           pipeline_overlapped
    .private_segment_fixed_size: 0
    .sgpr_count:     18
    .sgpr_spill_count: 0
    .symbol:         pipeline_overlapped.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     5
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
