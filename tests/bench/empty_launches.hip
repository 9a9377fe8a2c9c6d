#include "empty_launches.hpp"

#include <hip/hip_runtime.h>

__global__ void empty() {}

int main()
{
    hipError_t error = hipSuccess;
    print_times([] { empty<<<1, 64>>>(); }, [&] { error = hipDeviceSynchronize(); });
    return error != hipSuccess;
}
