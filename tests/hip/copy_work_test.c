#include "tests/hip/programs.h"

#include <criterion/criterion.h>

Test(hip_copies, parts_of_arrays_and_pitched_memory_arrive)
{
    expect_clean("api", "array_copies");
    expect_clean("api", "driver_copies");
}

Test(hip_copies, an_array_has_only_the_shapes_of_amds_runtime)
{
    expect_clean("api", "array_shapes");
}

Test(hip_copies, a_copy_beyond_a_row_of_an_array_is_a_fault)
{
    expect_found("api", "beyond_an_array_row", "memory-fault",
                 "reads 32 x 1 x 1 bytes at (4, 0, 0) of an array that has only 32 x 4 x 1");
}

Test(hip_copies, a_range_that_the_host_lacks_is_a_fault_and_no_crash)
{
    expect_found("api", "copy_from_a_hole", "memory-fault", "reads 8192 bytes of the host's");
}

Test(hip_copies, later_releases_have_their_own_layouts)
{
    expect_clean("newer_rocm", "rocm_6");
    expect_clean("newer_rocm", "rocm_7");
}
