// As much of HIP as these kernels use, so that they compile without ROCm.
#define __device__ __attribute__((device, always_inline))
#define __shared__ __attribute__((shared))
#define KERNEL(block_size)                                                                         \
    extern "C" __attribute__((global, amdgpu_flat_work_group_size(block_size, block_size))) void

#define LOCAL_X __builtin_amdgcn_workitem_id_x()
#define LOCAL_Y __builtin_amdgcn_workitem_id_y()
#define GROUP_X __builtin_amdgcn_workgroup_id_x()
#define GROUP_Y __builtin_amdgcn_workgroup_id_y()

#define LDS_BARRIER()                                                                              \
    do {                                                                                           \
        __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup", "local");                            \
        __builtin_amdgcn_s_barrier();                                                              \
        __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup", "local");                            \
    } while (0)

typedef unsigned int uint;
