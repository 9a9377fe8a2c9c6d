// A whole HIP program with a porting bug. Its last steps rely on 64 lanes running in step, so it is
// right on CDNA. On RDNA those lanes are two waves, and it is right only most of the time.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <vector>

__global__ void sum(int *total, const int *values)
{
    __shared__ volatile int part[128];
    unsigned t = threadIdx.x;
    part[t] = values[blockIdx.x * 128 + t];
    __syncthreads();
    if (t < 64)
        for (unsigned step = 64; step > 0; step /= 2)
            part[t] += part[t + step];
    if (t == 0)
        atomicAdd(total, part[0]);
}

int main()
{
    std::vector<int> ones(4096, 1);
    int *values, *total, result = 0;
    hipMalloc(&values, 4096 * sizeof(int));
    hipMalloc(&total, sizeof(int));
    hipMemcpy(values, ones.data(), 4096 * sizeof(int), hipMemcpyHostToDevice);
    hipMemset(total, 0, sizeof(int));
    sum<<<32, 128>>>(total, values);
    hipMemcpy(&result, total, sizeof(int), hipMemcpyDeviceToHost);
    printf("The sum is %d.\n", result);
    return result != 4096;
}
