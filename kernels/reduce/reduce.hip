#include "../prelude.h"

#define BLOCK 256

// A tree in LDS sums each workgroup's values, and an atomic adds the workgroups' sums.
KERNEL(BLOCK) reduce(uint *total, const uint *values)
{
    __shared__ uint partial[BLOCK];
    uint i = LOCAL_X;
    partial[i] = values[GROUP_X * BLOCK + i];
    for (uint width = BLOCK / 2; width > 0; width /= 2) {
        LDS_BARRIER();
        if (i < width)
            partial[i] += partial[i + width];
    }
    if (i == 0)
        __scoped_atomic_fetch_add(total, partial[0], __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
}
