// With C++ linkage, the names carry the parameters' types.
#include "../../kernels/prelude.h"

#define TYPED __attribute__((global)) void
#define INDEX (GROUP_X * 64 + LOCAL_X)

TYPED scale(float *to, const float *from, float factor, int n)
{
    if ((int)INDEX < n)
        to[INDEX] = factor * from[INDEX];
}

TYPED gather(float *to, const float *from, long stride)
{
    to[LOCAL_X] = from[LOCAL_X * stride];
}

TYPED widen(double *to, bool a, signed char b, unsigned short c, int d, unsigned long e, _Float16 f, __bf16 g,
            float h, double i)
{
    to[0] = a, to[1] = b, to[2] = c, to[3] = d, to[4] = e, to[5] = f, to[6] = (float)g, to[7] = h, to[8] = i;
}

struct Job {
    const float *from;
    float offset;
    int count;
};

TYPED run_job(float *to, Job job)
{
    if ((int)LOCAL_X < job.count)
        to[LOCAL_X] = job.from[LOCAL_X] + job.offset;
}

TYPED addresses(unsigned long *to, const void *first, const void *second)
{
    to[0] = (unsigned long)first, to[1] = (unsigned long)second;
}

TYPED reverse(int *values)
{
    extern __shared__ int staged[];
    staged[LOCAL_X] = values[LOCAL_X];
    LDS_BARRIER();
    values[LOCAL_X] = staged[127 - LOCAL_X];
}

__attribute__((device)) int totals[4] = {1, 2, 3, 4};

TYPED count(int step)
{
    totals[LOCAL_X] += step;
}

TYPED spin(int *started, unsigned long trips)
{
    __scoped_atomic_store_n(started, 1, __ATOMIC_RELAXED, __MEMORY_SCOPE_SYSTEM);
    for (unsigned long i = 0; i < trips; i++)
        asm volatile("s_nop 0");
}
