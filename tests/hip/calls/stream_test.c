#include "tests/hip/programs.h"

#include <criterion/criterion.h>

Test(hip_stream, a_kernel_seems_to_run_until_the_host_has_waited_or_polled, .timeout = 120)
{
    expect_clean("api", "queries");
}

Test(hip_stream, it_keeps_its_mask_of_units)
{
    expect_clean("api", "cu_masks");
}
