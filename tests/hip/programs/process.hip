// The ways in which a process starts, ends and has children.
#include "scenario.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

__global__ void store(int *to, int value)
{
    to[threadIdx.x] = value; // here: overruns overruns_and_crashes
}

__global__ void wave_size(int *to)
{
    atomicMax(to, __popcll(__ballot(1)));
}

__global__ void count(volatile int *started, unsigned long long steps)
{
    *started = 1;
    for (unsigned long long i = 0; i < steps; i++)
        asm volatile("s_nop 0");
}

SCENARIO(launches)
{
    int *a = device_array(64);
    store<<<1, 64>>>(a, 7);
    EXPECT(fetch(a + 63) == 7);
}

SCENARIO(copies_input)
{
    launches();
    for (int c; (c = getchar()) != EOF;)
        putchar(c);
    exit(42);
}

SCENARIO(prints_target)
{
    hipDeviceProp_t properties;
    OK(hipGetDeviceProperties(&properties, 0));
    int *a = device_array(1);
    wave_size<<<1, 64>>>(a);
    EXPECT(fetch(a) == properties.warpSize);
    printf("%s %d\n", properties.gcnArchName, properties.warpSize);
}

SCENARIO(overruns)
{
    store<<<1, 64>>>(device_array(63), 7);
    EXPECT(hipDeviceSynchronize() == hipErrorIllegalAddress);
}

SCENARIO(crashes)
{
    launches();
    raise(SIGKILL);
}

SCENARIO(overruns_and_crashes)
{
    overruns();
    raise(SIGKILL);
}

SCENARIO(forks)
{
    launches();
    if (fork() == 0) {
        overruns();
        _exit(0);
    }
    wait(nullptr);
}

SCENARIO(closes_its_files_and_moves)
{
    launches();
    closefrom(3);
    EXPECT(chdir("/") == 0);
    overruns();
}

SCENARIO(is_interrupted_in_a_kernel)
{
    int *started;
    OK(hipHostMalloc(&started, sizeof *started));
    *started = 0;
    std::thread([=] {
        while (*(volatile int *)started == 0)
            usleep(1000);
        kill(getppid(), SIGTERM);
    }).detach();
    count<<<1, 1>>>(started, 1ULL << 60);
    hipDeviceSynchronize();
}

SCENARIO(launches_from_threads)
{
    std::vector<std::thread> threads;
    for (int t = 0; t < 4; t++)
        threads.emplace_back([t] {
            hipStream_t stream = new_stream();
            int *a = device_array(64);
            for (int i = 0; i <= 50; i++)
                store<<<1, 64, 0, stream>>>(a, t + i);
            EXPECT(fetch(a) == t + 50);
        });
    for (std::thread &thread : threads)
        thread.join();
}

SCENARIO(calls_what_is_missing)
{
    EXPECT(hipDestroyExternalMemory(nullptr) != hipSuccess); // here: calls_what_is_missing
}

// Reads v[2 + index] while a load to v10 is in flight.
__global__ void pick(int *from, int index)
{
#ifdef __gfx1030__
    asm volatile("s_mov_b32 m0, %1\n"
                 "global_load_dword v10, %0, off\n"
                 "v_movrels_b32 v11, v2\n"
                 "s_waitcnt vmcnt(0)" ::"v"(from),
                 "s"(index)
                 : "v2", "v10", "v11");
#endif
}

SCENARIO(picks_a_ready_register)
{
    pick<<<1, 1>>>(device_array(1), 0);
}

SCENARIO(picks_a_pending_register)
{
    pick<<<1, 1>>>(device_array(1), 8);
}
