#include "../prelude.h"

#define LANES 64
#define RAW_DWORD_BUFFER 0x27000

typedef __attribute__((address_space(3))) uint *LdsPointer;

static __device__ void fetch(__amdgpu_buffer_rsrc_t in, uint *slot, uint row)
{
    __builtin_amdgcn_raw_ptr_buffer_load_lds(in, (LdsPointer)slot, 4, LOCAL_X * 4, row * LANES * 4, 0, 0);
}

// Each lane takes the element of the lane opposite, which is why the row goes through LDS.
template <int loads_left_in_flight> static __device__ uint mix(uint hash, const uint *slot)
{
    asm volatile("s_waitcnt vmcnt(%0)" ::"n"(loads_left_in_flight) : "memory");
    hash = hash * 31 + slot[LANES - 1 - LOCAL_X];
    // The slot is refilled next, so its read must have finished.
    asm volatile("" : "+v"(hash)::"memory");
    return hash;
}

// Hashes an even number of rows, fetching one into LDS while it works on the one before.
template <int loads_left_in_flight> static __device__ void hash_rows(uint *out, uint *values, uint rows)
{
    __shared__ uint slots[2][LANES];
    __amdgpu_buffer_rsrc_t in = __builtin_amdgcn_make_buffer_rsrc(
        values + GROUP_X * rows * LANES, 0, rows * LANES * 4, RAW_DWORD_BUFFER);
    uint hash = 0;
    fetch(in, slots[0], 0);
#pragma nounroll
    for (uint row = 0; row < rows; row += 2) {
        fetch(in, slots[1], row + 1);
        hash = mix<loads_left_in_flight>(hash, slots[0]);
        fetch(in, slots[0], row + 2);
        hash = mix<loads_left_in_flight>(hash, slots[1]);
    }
    out[GROUP_X * LANES + LOCAL_X] = hash;
}

// Waits for both slots before it reads one, so nothing overlaps. wavesim notes the over-waits.
KERNEL(LANES) pipeline(uint *out, uint *values, uint rows)
{
    hash_rows<0>(out, values, rows);
}

// Waits only for the slot that it reads.
KERNEL(LANES) pipeline_overlapped(uint *out, uint *values, uint rows)
{
    hash_rows<1>(out, values, rows);
}
