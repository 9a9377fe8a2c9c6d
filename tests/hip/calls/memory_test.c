#include "tests/hip/programs.h"

#include <criterion/criterion.h>

Test(hip_memory, registered_memory_and_signals_are_the_hosts)
{
    expect_clean("api", "host_memory");
}

Test(hip_memory, a_pool_counts_what_it_would_keep)
{
    expect_clean("api", "pool_counts");
}

Test(hip_memory, mappings_join_and_keep_their_contents)
{
    expect_clean("api", "virtual_memory");
}

Test(hip_memory, reserved_addresses_without_a_mapping_are_a_fault)
{
    expect_found("api", "kernel_after_unmap", "memory-fault", "which has only 4096 bytes");
    expect_found("api", "copy_to_reserved", "memory-fault", "at offset 16384");
}

Test(hip_memory, sharing_between_processes_is_incomplete)
{
    expect_found("api", "handle_in_a_child", "incomplete", "hipIpcOpenMemHandle");
}
