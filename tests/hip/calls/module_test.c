#include "tests/hip/programs.h"

#include <criterion/criterion.h>

Test(hip_module, a_managed_variable_is_shared_with_the_host)
{
    g_autoptr(Folder) folder = folder_new();
    prepare_with_shell(
        folder, "printf '#include <hip/hip_runtime.h>\\n"
                "__managed__ int values[] = {5, 6, 7};\\n"
                "extern \"C\" __global__ void triple() { values[threadIdx.x] *= 3; }' "
                ">managed.hip && hipcc --offload-arch=gfx90a --genco managed.hip -o managed.co");
    g_autoptr(Outcome) outcome =
        run_shell(folder, EXEC " --mcpu gfx90a -- " PROGRAM("api") " module_with_managed_variable");
    cr_expect_eq(outcome->status, 0, "%s", outcome->err);
}
