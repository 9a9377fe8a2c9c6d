#include "../prelude.h"

#define TILE 16

// c = a * b for n by n matrices, a tile of each in LDS at a time.
KERNEL(TILE * TILE) matmul(float *c, const float *a, const float *b, uint n)
{
    __shared__ float a_tile[TILE][TILE], b_tile[TILE][TILE];
    uint x = LOCAL_X, y = LOCAL_Y;
    uint column = GROUP_X * TILE + x, row = GROUP_Y * TILE + y;
    float sum = 0;
    for (uint start = 0; start < n; start += TILE) {
        a_tile[y][x] = a[row * n + start + x];
        b_tile[y][x] = b[(start + y) * n + column];
        LDS_BARRIER();
        for (uint k = 0; k < TILE; k++)
            sum += a_tile[y][k] * b_tile[k][x];
        LDS_BARRIER();
    }
    c[row * n + column] = sum;
}
