// Three kinds of kernel, in OpenCL so that the peers can run them too.
#ifdef __AMDGCN__
#define get_local_id(d) ((d) ? __builtin_amdgcn_workitem_id_y() : __builtin_amdgcn_workitem_id_x())
#define get_group_id(d) ((d) ? __builtin_amdgcn_workgroup_id_y() : __builtin_amdgcn_workgroup_id_x())
#define barrier(flags)                                          \
    do {                                                        \
        __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");  \
        __builtin_amdgcn_s_barrier();                           \
        __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");  \
    } while (0)
#endif

#define KERNEL(width, height) kernel __attribute__((reqd_work_group_size(width, height, 1))) void
#define TILE 16

// Bound by memory, in waves of a few instructions.
KERNEL(256, 1) triad(global float *out, global const float *a, global const float *b, uint n)
{
    uint i = get_group_id(0) * 256 + get_local_id(0);
    if (i < n)
        out[i] = a[i] + 3 * b[i];
}

// LDS traffic and barriers.
KERNEL(TILE, TILE) matmul(global float *out, global const float *a, global const float *b, uint n)
{
    local float a_tile[TILE][TILE], b_tile[TILE][TILE];
    uint x = get_local_id(0), y = get_local_id(1);
    uint column = get_group_id(0) * TILE + x, row = get_group_id(1) * TILE + y;
    float sum = 0;
    for (uint start = 0; start < n; start += TILE) {
        a_tile[y][x] = a[row * n + start + x];
        b_tile[y][x] = b[(start + y) * n + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint k = 0; k < TILE; k++)
            sum += a_tile[y][k] * b_tile[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[row * n + column] = sum;
}

// Integer arithmetic in a loop that lanes leave at different times.
KERNEL(256, 1) collatz(global float *out, global const float *a, global const float *b, uint n)
{
    uint i = get_group_id(0) * 256 + get_local_id(0);
    uint steps = 0;
    for (uint value = i + n; value > 1 && steps < 500; steps++)
        value = value & 1 ? 3 * value + 1 : value / 2;
    out[i] = steps + a[i] + b[i];
}
