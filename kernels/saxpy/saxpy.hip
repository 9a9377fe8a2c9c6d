#include "../prelude.h"

KERNEL(64) saxpy(float *y, const float *x, float a, uint n)
{
    uint i = GROUP_X * 64 + LOCAL_X;
    if (i < n)
        y[i] = a * x[i] + y[i];
}
