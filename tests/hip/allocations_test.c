#include "tests/hip/programs.h"

#include <criterion/criterion.h>

Test(hip_allocations, a_freed_range_is_a_fault_that_names_where_it_was_freed)
{
    expect_found("allocations", "use_after_free", "memory-fault", "freed at allocations.hip:12");
    expect_found("allocations", "use_after_reuse", "memory-fault", "freed at allocations.hip:20");
    expect_found("allocations", "fill_after_free", "memory-fault", "freed at");
    expect_found("allocations", "freed_twice", "memory-fault", "freed at");
}

Test(hip_allocations, a_kernel_reaches_host_memory_only_while_that_is_registered)
{
    expect_found("allocations", "host_pointer", "memory-fault", "writes");
    expect_found("allocations", "unregistered", "memory-fault", "writes");
}

Test(hip_allocations, a_copy_is_checked_to_the_byte)
{
    expect_found("allocations", "copy_too_long", "memory-fault", "257 bytes");
}

Test(hip_allocations, there_may_be_thousands)
{
    expect_clean("allocations", "many_allocations");
}
