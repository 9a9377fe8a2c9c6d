#include "../prelude.h"

#define TILE 32
#define ROWS 8

// pitch is the length of a row of the tile in LDS.
static __device__ void transpose_tile(float *out, const float *in, uint n, float *tile, uint pitch)
{
    uint x = LOCAL_X, y = LOCAL_Y;
    for (uint row = 0; row < TILE; row += ROWS)
        tile[(y + row) * pitch + x] = in[(GROUP_Y * TILE + y + row) * n + GROUP_X * TILE + x];
    LDS_BARRIER();
    for (uint row = 0; row < TILE; row += ROWS)
        out[(GROUP_X * TILE + y + row) * n + GROUP_Y * TILE + x] = tile[x * pitch + y + row];
}

// A column of the tile lies in one LDS bank, so the lanes that read it take turns.
KERNEL(TILE * ROWS) transpose(float *out, const float *in, uint n)
{
    __shared__ float tile[TILE * TILE];
    transpose_tile(out, in, n, tile, TILE);
}

// One more element in each row spreads a column over all the banks.
KERNEL(TILE * ROWS) transpose_padded(float *out, const float *in, uint n)
{
    __shared__ float tile[TILE * (TILE + 1)];
    transpose_tile(out, in, n, tile, TILE + 1);
}
