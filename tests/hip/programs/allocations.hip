// Wrong uses of memory that only a whole program shows.
#include "scenario.h"

__global__ void store(int *to)
{
    to[threadIdx.x] = 1; // here: use_after_free use_after_reuse host_pointer unregistered
}

SCENARIO(use_after_free)
{
    int *a = device_array(64);
    OK(hipFree(a));
    store<<<1, 64>>>(a);
}

// On a GPU the second allocation would take the place of the first, and hide the fault.
SCENARIO(use_after_reuse)
{
    int *a = device_array(64);
    OK(hipFree(a));
    device_array(64);
    store<<<1, 64>>>(a);
}

SCENARIO(host_pointer)
{
    std::vector<int> host(64);
    store<<<1, 64>>>(host.data());
    hipDeviceSynchronize();
    EXPECT(host[0] == 0);
}

SCENARIO(unregistered)
{
    std::vector<int> host(64);
    OK(hipHostRegister(host.data(), 256, 0));
    store<<<1, 64>>>(host.data());
    OK(hipDeviceSynchronize());
    EXPECT(host[63] == 1);
    OK(hipHostUnregister(host.data()));
    store<<<1, 64>>>(host.data());
}

SCENARIO(copy_too_long)
{
    int host[65] = {}, *a = device_array(64);
    EXPECT(hipMemcpy(a, host, 257, hipMemcpyHostToDevice) != hipSuccess); // here: copy_too_long
}

SCENARIO(fill_after_free)
{
    int *a = device_array(64);
    OK(hipFree(a));
    EXPECT(hipMemset(a, 0, 4) != hipSuccess); // here: fill_after_free
}

SCENARIO(freed_twice)
{
    int *a = device_array(64);
    OK(hipFree(a));
    EXPECT(hipFree(a) != hipSuccess); // here: freed_twice
}

SCENARIO(many_allocations)
{
    for (int i = 0; i < 5000; i++) {
        int *a;
        OK(hipMalloc(&a, 256));
        store<<<1, 64>>>(a);
        OK(hipFree(a));
    }
}
