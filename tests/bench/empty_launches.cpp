#include "empty_launches.hpp"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

int main()
{
    cl_platform_id platform = nullptr;
    cl_device_id device = nullptr;
    clGetPlatformIDs(1, &platform, nullptr);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, nullptr);
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
    const char *source = "kernel void empty() {}";
    cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
    clBuildProgram(program, 1, &device, "", nullptr, nullptr);
    cl_kernel kernel = clCreateKernel(program, "empty", nullptr);

    const size_t items = 64;
    cl_int errors = CL_SUCCESS;
    print_times(
        [&] {
            errors |= clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, &items, 0, nullptr,
                                             nullptr);
        },
        [&] { errors |= clFinish(queue); });
    return errors != CL_SUCCESS;
}
