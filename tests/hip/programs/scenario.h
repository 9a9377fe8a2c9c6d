// A program is a set of scenarios, of which its first argument picks one. Compiling is slow.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

#define EXPECT(condition)                                           \
    do {                                                            \
        if (!(condition)) {                                         \
            fprintf(stderr, "line %d: %s\n", __LINE__, #condition); \
            exit(9);                                                \
        }                                                           \
    } while (0)
#define OK(call) EXPECT((call) == hipSuccess)
#define FAILS(call, error) EXPECT((call) == (error))

inline std::map<std::string, void (*)()> &scenarios()
{
    static std::map<std::string, void (*)()> all;
    return all;
}

#define SCENARIO(name)                                    \
    static void name();                                   \
    static bool has_##name = (scenarios()[#name] = name); \
    static void name()

// Zeros.
template <class T = int> T *device_array(size_t count)
{
    T *pointer;
    OK(hipMalloc(&pointer, count * sizeof(T)));
    OK(hipMemset(pointer, 0, count * sizeof(T)));
    OK(hipDeviceSynchronize());
    return pointer;
}

template <class T> T fetch(const T *pointer)
{
    T value;
    OK(hipMemcpy(&value, pointer, sizeof value, hipMemcpyDeviceToHost));
    return value;
}

inline hipStream_t new_stream(unsigned flags = hipStreamDefault)
{
    hipStream_t stream;
    OK(hipStreamCreateWithFlags(&stream, flags));
    return stream;
}

int main(int argc, char **argv)
{
    EXPECT(argc >= 2);
    scenarios().at(argv[1])();
}
