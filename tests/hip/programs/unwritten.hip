// Device memory that was never written.
#include "scenario.h"

template <class T = int> static T *unwritten(size_t count)
{
    T *pointer;
    OK(hipMalloc(&pointer, count * sizeof(T)));
    return pointer;
}

template <class T> static void fetch_all(const T *pointer, size_t count)
{
    std::vector<T> values(count);
    size_t bytes = count * sizeof(T);
    hipMemcpy(values.data(), pointer, bytes, hipMemcpyDeviceToHost); // here: input total moved
}

__device__ unsigned item()
{
    return blockIdx.x * blockDim.x + threadIdx.x;
}

__global__ void look_up(int *out, const int *table, const int *indices)
{
    int index = indices[item()] & 15;
    out[item()] = table[index]; // here: short_fill through_kernel through_copy spread spoilt
}

static void use_as_indices(const int *indices, unsigned groups = 1)
{
    int *out = device_array(64 * groups), *table = device_array(16);
    look_up<<<groups, 64>>>(out, table, indices);
    OK(hipDeviceSynchronize());
}

__global__ void copy(int *to, const int *from)
{
    to[item()] = from[item()];
}

__global__ void number(int *to)
{
    to[item()] = item();
}

SCENARIO(short_fill)
{
    int *indices = unwritten(64);
    OK(hipMemset(indices, 0, 64));
    use_as_indices(indices);
}

SCENARIO(through_kernel)
{
    int *source = unwritten(64), *indices = device_array(64);
    copy<<<1, 64>>>(indices, source);
    OK(hipFree(source));
    use_as_indices(indices);
}

SCENARIO(through_copy)
{
    int *source = unwritten(20000), *middle = device_array(20000), *indices = device_array(64);
    OK(hipMemset(source, 0, 4 * 10007));
    OK(hipMemcpy(middle + 3, source, 4 * 19000, hipMemcpyDeviceToDevice));
    OK(hipMemcpy(indices, middle + 10000, 256, hipMemcpyDeviceToDevice));
    use_as_indices(indices);
}

// Many workgroups, whose garbage has two origins in each line.
__global__ void interleave(int *to, const int *even, const int *odd)
{
    to[threadIdx.x * gridDim.x + blockIdx.x] = (blockIdx.x % 2 ? odd : even)[item()];
}

SCENARIO(spread)
{
    int *even = unwritten(64 * 200), *odd = unwritten(64 * 200), *indices = unwritten(64 * 200);
    number<<<1, 64>>>(even);
    interleave<<<200, 64>>>(indices, even, odd);
    use_as_indices(indices, 200);
}

// Stores that agree are no race, but they send the launch back to one thread.
__global__ void move_and_clear(int *to, int *from, int *flag)
{
    to[item()] = from[item()];
    from[item()] = 0;
    *flag = 1;
}

SCENARIO(after_race)
{
    int *source = unwritten(64 * 8), *indices = unwritten(64 * 8);
    move_and_clear<<<8, 64>>>(indices, source, device_array(1));
    use_as_indices(source, 8);
    use_as_indices(indices, 8);
}

__global__ void replace(int *to, int *from, const int *garbage, int *flag)
{
    to[item()] = from[item()];
    from[item()] = garbage[item()];
    *flag = 1;
}

SCENARIO(defined_before_race)
{
    int *indices = unwritten(64 * 8);
    replace<<<8, 64>>>(indices, device_array(64 * 8), unwritten(64 * 8), device_array(1));
    use_as_indices(indices, 8);
}

struct Range {
    int first, last;
};

__global__ void read_last(int *out, const int *__restrict__ table, const Range *__restrict__ range)
{
    out[item()] = table[(range->first + range->last) & 15]; // here: scalar
}

SCENARIO(scalar)
{
    Range *range = unwritten<Range>(1);
    OK(hipMemset(range, 0, sizeof(int)));
    read_last<<<1, 64>>>(device_array(64), device_array(16), range);
    OK(hipDeviceSynchronize());
}

__global__ void append(int *list, int *length)
{
    list[atomicAdd(length, 1)] = 1; // here: counter
}

SCENARIO(counter)
{
    int *length = unwritten(1);
    append<<<1, 64>>>(device_array(64), length);
    OK(hipDeviceSynchronize());
}

__global__ void count_in_lds(int *out, const int *values)
{
    __shared__ int bins[64];
    bins[threadIdx.x] = 0;
    __syncthreads();
    atomicAdd(&bins[values[item()] & 63], 1); // here: lds_address
    __syncthreads();
    out[item()] = bins[threadIdx.x];
}

SCENARIO(lds_address)
{
    int *values = unwritten(64);
    count_in_lds<<<1, 64>>>(device_array(64), values);
    OK(hipDeviceSynchronize());
}

__global__ void mark_sevens(int *out, const int *values)
{
    if (values[item()] == 7) // here: branch
        out[item()] = 1;
}

SCENARIO(branch)
{
    int *values = unwritten(64);
    mark_sevens<<<1, 64>>>(device_array(64), values);
    OK(hipDeviceSynchronize());
}

__global__ void scale(float *to, const float *from)
{
    to[item()] = 3 * from[item()]; // here: managed_result
}

SCENARIO(managed_result)
{
    float *from = unwritten<float>(64), *to;
    OK(hipMallocManaged(&to, 256));
    scale<<<1, 64>>>(to, from);
    OK(hipDeviceSynchronize());
}

SCENARIO(written_in_each_way)
{
    int *filled = unwritten(64), *uploaded = unwritten(64), *stored = unwritten(64);
    int *copied = unwritten(64), zeros[64] = {};
    for (int *indices : {filled, uploaded, stored, copied})
        copy<<<1, 64>>>(indices, unwritten(64));
    OK(hipMemset(filled, 0, 256));
    OK(hipMemcpy(uploaded, zeros, 256, hipMemcpyHostToDevice));
    number<<<1, 64>>>(stored);
    OK(hipMemcpy(copied, stored, 256, hipMemcpyDeviceToDevice));
    for (int *indices : {filled, uploaded, stored, copied})
        use_as_indices(indices);
}

struct alignas(16) Padded {
    char index;
    double weight;
};

__global__ void set_members(Padded *all)
{
    all[item()].index = item() % 16;
    all[item()].weight = 1;
}

__global__ void copy_whole(Padded *to, const Padded *from)
{
    to[item()] = from[item()];
}

__global__ void use_members(int *out, const int *table, const Padded *all)
{
    Padded one = all[item()];
    out[item()] = table[one.index] * one.weight;
}

SCENARIO(padding)
{
    Padded *first = unwritten<Padded>(128), *second = unwritten<Padded>(128), *managed;
    OK(hipMallocManaged(&managed, 128 * sizeof(Padded)));
    set_members<<<1, 64>>>(first);
    copy_whole<<<2, 64>>>(second, first);
    copy_whole<<<2, 64>>>(managed, second);
    use_members<<<1, 64>>>(device_array(64), device_array(16), second);
    fetch_all(second, 128);
}

__global__ void set_low_bits(int *words, int bits, bool atomically)
{
    if (atomically) {
        atomicAnd(&words[item()], ~bits);
        atomicOr(&words[item()], item() & bits);
    } else {
        words[item()] = (words[item()] & ~bits) | (item() & bits);
    }
}

SCENARIO(bit_fields)
{
    for (bool atomically : {false, true}) {
        int *words = unwritten(64), *copied = unwritten(64);
        set_low_bits<<<1, 64>>>(words, 15, atomically);
        OK(hipMemcpy(copied, words, 256, hipMemcpyDeviceToDevice));
        use_as_indices(copied);
        fetch_all(words, 64);
    }
}

// Three lanes contend for each word, as where a byte's atomic is made from that of a word.
__global__ void swap_in_bytes(unsigned *words)
{
    unsigned *word = &words[item() / 3], shift = item() % 3 * 8;
    unsigned seen = atomicOr(word, 0), expected;
    do {
        expected = seen;
        seen = atomicCAS(word, expected, (expected & ~(255u << shift)) | 5 << shift);
    } while (seen != expected);
}

SCENARIO(swapped_bytes)
{
    unsigned *words = unwritten<unsigned>(64);
    OK(hipMemset2D(words, 4, 0, 3, 64));
    swap_in_bytes<<<3, 64>>>(words);
    use_as_indices((int *)words);
}

__global__ void sum_valid(float *total, const float *values, unsigned count)
{
    float value = 2 * values[item()];
    atomicAdd(total, item() < count ? value : 0);
}

SCENARIO(partial_tile)
{
    float *values = unwritten<float>(64), *total = device_array<float>(1);
    OK(hipMemset(values, 0, 4 * 50));
    sum_valid<<<1, 64>>>(total, values, 50);
    EXPECT(fetch(total) == 0);
    fetch_all(values, 64);
    fetch_all(unwritten(64), 64);
}

// Both buffers were wholly written first.
SCENARIO(spoilt)
{
    int *indices = unwritten(64 * 100), *garbage = unwritten(64), *other = device_array(64 * 100);
    number<<<100, 64>>>(indices);
    use_as_indices(indices, 100);
    copy<<<1, 1>>>(other + 5000, garbage);
    OK(hipMemcpy(indices, other, 256 * 100, hipMemcpyDeviceToDevice));
    use_as_indices(indices, 100);
}

SCENARIO(input)
{
    float *from = unwritten<float>(64), *to = device_array<float>(128);
    scale<<<1, 64>>>(to + 64, from);
    fetch_all(to, 128);
}

__global__ void add_items(int *total)
{
    atomicAdd(total, item());
}

SCENARIO(total)
{
    int *sum = unwritten(1);
    add_items<<<4, 64>>>(sum);
    fetch_all(sum, 1);
}

SCENARIO(moved)
{
    int *from = unwritten(64), *to = unwritten(64);
    copy<<<1, 64>>>(to, from);
    fetch_all(to, 64);
}

// As in a radix sort, each item past the end adds 0 to the counter that its garbage picks.
__global__ void count_digits(int *counters, const int *keys, unsigned count)
{
    int key;
    asm volatile("v_mov_b32 %0, v40" : "=v"(key) : : "v40");
    if (item() < count)
        key = keys[item()];
    atomicAdd(&counters[key & 15], item() < count);
}

SCENARIO(spare_items)
{
    int *counters = device_array(16);
    count_digits<<<1, 64>>>(counters, device_array(50), 50);
    EXPECT(fetch(counters) == 50);
}
