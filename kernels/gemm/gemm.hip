#include "../prelude.h"

// One matrix instruction multiplies two 16 by 16 tiles. These give the part that a lane holds.
#ifdef __GFX11__
#define LANES 32
typedef _Float16 Factors __attribute__((ext_vector_type(16)));
typedef float Sums __attribute__((ext_vector_type(8)));
#define FIRST_K 0
#define ROW_OF_SUM(i) (2 * (i) + LOCAL_X / 16)
#define MULTIPLY_ADD(a, b, c) __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a, b, c)
#else
#define LANES 64
typedef _Float16 Factors __attribute__((ext_vector_type(4)));
typedef float Sums __attribute__((ext_vector_type(4)));
#define FIRST_K (LOCAL_X / 16 * 4)
#define ROW_OF_SUM(i) (LOCAL_X / 16 * 4 + (i))
#define MULTIPLY_ADD(a, b, c) __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, 0, 0, 0)
#endif

#define TILES 2

static __device__ Factors factors(const _Float16 *matrix, uint n, uint tile, uint k)
{
    return *(const Factors *)&matrix[(tile * 16 + LOCAL_X % 16) * n + k + FIRST_K];
}

// c = a * transpose(b) for n by n matrices on the matrix cores. A wave makes 32 by 32 of c.
KERNEL(LANES) gemm(float *c, const _Float16 *a, const _Float16 *b, uint n)
{
    Sums sums[TILES][TILES] = {};
    for (uint k = 0; k < n; k += 16)
        for (uint y = 0; y < TILES; y++)
            for (uint x = 0; x < TILES; x++)
                sums[y][x] = MULTIPLY_ADD(factors(a, n, GROUP_Y * TILES + y, k),
                                          factors(b, n, GROUP_X * TILES + x, k), sums[y][x]);

    for (uint y = 0; y < TILES; y++)
        for (uint x = 0; x < TILES; x++)
            for (uint i = 0; i < sizeof(Sums) / sizeof(float); i++) {
                uint row = (GROUP_Y * TILES + y) * 16 + ROW_OF_SUM(i);
                c[row * n + (GROUP_X * TILES + x) * 16 + LOCAL_X % 16] = sums[y][x][i];
            }
}
