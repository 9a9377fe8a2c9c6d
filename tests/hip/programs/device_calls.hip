// Kernels that call printf, assert and malloc, and that meet at a barrier for the whole grid.
#include "scenario.h"

#include <hip/hip_cooperative_groups.h>

#include <cassert>

#pragma clang diagnostic ignored "-Wformat"

static __device__ int item()
{
    return blockIdx.x * blockDim.x + threadIdx.x;
}

// ---- printf ----

#define EACH_FORMAT(X)                                                           \
    X("plain, 100%%\n");                                                         \
    X("%d %5i %-5u| %05x %#o %+d % d\n", -1, 2, 3u, 0xabu, 8u, 4, 5);            \
    X("%hhd %hu %ld %llX %zu\n", 0x1ff, 0x12345, -(1l << 40), ~0ull, size_t(7)); \
    X("%f %.0f %10.3e %G %a\n", 1.5f, 2.5, 12345.678, 1e-10, 0.75);              \
    X("%c|%10s|%-4s|%.2s|%s|%d\n", 'x', "right", "l", "cut", "", 9);             \
    X("%*d|%*d|%.*f|%p\n", 4, 1, -4, 2, 1, 0.25, reinterpret_cast<void *>(0x1234))

__global__ void print_formats(int *length)
{
#define ON_DEVICE(...) *length += printf(__VA_ARGS__)
    EACH_FORMAT(ON_DEVICE);
}

// The host's own printf then gives the same lines again.
SCENARIO(formats)
{
    int *length = device_array(1), expected = 0;
    print_formats<<<1, 1>>>(length);
    OK(hipDeviceSynchronize());
#define ON_HOST(...) expected += printf(__VA_ARGS__)
    EACH_FORMAT(ON_HOST);
    EXPECT(fetch(length) == expected);
}

// Lanes diverge, and their strings take from one packet to several.
__global__ void print_tails(const char *text, int length, int *shared)
{
    if (shared != nullptr && threadIdx.x == 0)
        *shared = blockIdx.x;
    if (item() % 3 == 0)
        printf("%d %s\n", item(), text + item() * 7 % length);
    else
        printf("%d\n", item());
}

static void tails(int *shared)
{
    std::string text(200, 'x');
    char *copy = device_array<char>(text.size() + 1);
    OK(hipMemcpy(copy, text.c_str(), text.size(), hipMemcpyHostToDevice));
    print_tails<<<8, 128>>>(copy, text.size(), shared);
    OK(hipDeviceSynchronize());
}

SCENARIO(many_lines)
{
    tails(nullptr);
}

SCENARIO(many_lines_and_a_race)
{
    tails(device_array(1));
}

extern "C" __device__ uint64_t __ockl_call_host_function(uint64_t, uint64_t, uint64_t, uint64_t,
                                                         uint64_t, uint64_t, uint64_t, uint64_t);

__global__ void continue_message(uint64_t id)
{
    __ockl_fprintf_append_args(id << 8, 1, 0, 0, 0, 0, 0, 0, 0, true);
}

SCENARIO(unknown_message)
{
    continue_message<<<1, 1>>>(1000);
}

__global__ void call_host()
{
    __ockl_call_host_function(0, 0, 0, 0, 0, 0, 0, 0);
}

SCENARIO(unknown_service)
{
    call_host<<<1, 1>>>();
}

// ---- assert ----

__global__ void require_below(int limit)
{
    assert(limit > 0);
    assert(item() < limit); // here: failed_assertion
}

SCENARIO(failed_assertion)
{
    require_below<<<4, 64>>>(256);
    OK(hipDeviceSynchronize());
    require_below<<<4, 64>>>(255);
    EXPECT(hipDeviceSynchronize() == hipErrorLaunchFailure);
}

// ---- malloc ----

__global__ void make_rows(int **rows, int count, int *shared)
{
    if (shared != nullptr && threadIdx.x == 0)
        *shared = blockIdx.x;
    free(rows[item()]);
    rows[item()] = static_cast<int *>(malloc((count + item() % 3 * 4) * sizeof(int)));
    for (int i = 0; i < count; i++)
        rows[item()][i] = item();
}

__global__ void sum_rows(int **rows, int count, int *sum)
{
    atomicAdd(sum, rows[item()][count - 1]); // here: small_after_free large_after_free
}

__global__ void free_rows(int **rows)
{
    free(rows[item()]);
}

// Each launch frees the rows of the last. It prints where the last row lies.
static void remake_rows(int *shared)
{
    constexpr int GROUPS = 4, BLOCK = 96, ITEMS = GROUPS * BLOCK;
    int **rows = device_array<int *>(ITEMS);
    for (int count : {2, 800, 30}) {
        int *sum = device_array(1);
        make_rows<<<GROUPS, BLOCK>>>(rows, count, shared);
        sum_rows<<<GROUPS, BLOCK>>>(rows, count, sum);
        EXPECT(fetch(sum) == ITEMS * (ITEMS - 1) / 2);
        printf("%p\n", fetch(rows + ITEMS - 1));
    }
    free_rows<<<GROUPS, BLOCK>>>(rows);
    OK(hipDeviceSynchronize());
}

SCENARIO(rows)
{
    remake_rows(nullptr);
}

SCENARIO(rows_and_a_race)
{
    remake_rows(device_array(1));
}

// A slab has few blocks of this size, so workgroups get those that others have freed.
__global__ void churn(int *sum)
{
    for (int round = 0; round < 8; round++) {
        int *block = new int[600];
        block[0] = round;
        __threadfence_block();
        asm volatile("" : : "v"(block) : "memory");
        atomicAdd(sum, block[0]);
        delete[] block;
    }
}

SCENARIO(reused_blocks)
{
    int *sum = device_array(1);
    churn<<<16, 16>>>(sum);
    EXPECT(fetch(sum) == 16 * 16 * 28);
}

__global__ void ask_for(size_t size, void **result)
{
    *result = malloc(size);
}

SCENARIO(too_much)
{
    void **result = device_array<void *>(1);
    for (size_t size : {size_t(1) << 50, ~size_t(0)}) {
        ask_for<<<1, 1>>>(size, result);
        EXPECT(fetch(result) == nullptr);
    }
}

static int **freed_row(int count)
{
    int **rows = device_array<int *>(1);
    make_rows<<<1, 1>>>(rows, count, nullptr);
    free_rows<<<1, 1>>>(rows);
    return rows;
}

SCENARIO(small_after_free)
{
    sum_rows<<<1, 1>>>(freed_row(4), 4, device_array(1));
}

SCENARIO(large_after_free)
{
    sum_rows<<<1, 1>>>(freed_row(1000), 1000, device_array(1));
}

SCENARIO(small_freed_twice)
{
    free_rows<<<1, 1>>>(freed_row(4));
}

SCENARIO(large_freed_twice)
{
    free_rows<<<1, 1>>>(freed_row(1000));
}

__global__ void overwrite(int **rows)
{
    rows[0][0] = blockIdx.x; // here: race_in_a_block
}

SCENARIO(race_in_a_block)
{
    int **rows = device_array<int *>(1);
    make_rows<<<1, 1>>>(rows, 4, nullptr);
    overwrite<<<2, 1>>>(rows);
}

// ---- Cooperative launches ----

constexpr int GRID = 24, SIDE = 128, ROUNDS = 3;

__global__ void rotate(int *data, int absent)
{
    cooperative_groups::grid_group grid = cooperative_groups::this_grid();
    if (blockIdx.x == absent)
        return;
    for (int round = 0; round < ROUNDS; round++) {
        int value = data[(item() + SIDE) % (GRID * SIDE)];
        grid.sync();
        data[item()] = value + item();
        grid.sync();
        __threadfence(); // ROCm's sync has no acquire after its barrier.
    }
}

static int *launch_rotate(int absent)
{
    int *data = device_array(GRID * SIDE);
    void *arguments[] = {&data, &absent};
    OK(hipLaunchCooperativeKernel(reinterpret_cast<void *>(rotate), GRID, SIDE, arguments, 0,
                                  nullptr));
    return data;
}

SCENARIO(grid_sync)
{
    for (int launch = 0; launch < 2; launch++)
        EXPECT(fetch(launch_rotate(-1) + 1) == 1 + (1 + SIDE) + (1 + 2 * SIDE));
}

SCENARIO(grid_sync_with_one_absent)
{
    launch_rotate(5);
}

SCENARIO(grid_sync_in_a_plain_launch)
{
    rotate<<<GRID, SIDE>>>(device_array(GRID * SIDE), -1);
}
