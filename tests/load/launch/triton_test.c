#include "sim/model/address_space.h"
#include "tests/load/launch/plans.h"

// A cache entry as Triton lays it out. The kernel's last two arguments are its launcher's.
static Folder *triton_cache(void)
{
    Folder *folder = folder_new();
    folder_write(folder, "HASH/add.llir",
                 "define amdgpu_kernel void @add(ptr addrspace(1) %x, i32 %n, ptr addrspace(1) %g, "
                 "ptr addrspace(1) %p) #0 { store i32 %n, ptr addrspace(1) %x ret void }\n"
                 "attributes #0 = { \"amdgpu-flat-work-group-size\"=\"1,256\" }\n");
    folder_write(folder, "HASH/add.json",
                 "{\"name\": \"add\", \"num_warps\": 4, \"shared\": 2048, \"warp_size\": 64, "
                 "\"global_scratch_size\": null, \"profile_scratch_size\": 32}");
    prepare_with_shell(
        folder, "cd HASH && llc-22 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 add.llir -o add.amdgcn");
    return folder;
}

Test(load_triton, the_json_beside_a_kernel_completes_its_launch)
{
    g_autoptr(Folder) folder = triton_cache();
    g_autoptr(Plan) plan = plan_of(folder, "'code': 'HASH/add.amdgcn', 'grid': 3, 'args': "
                                           "[{'buffer': 'i32', 'count': 1}, {'i32': 5}]");
    cr_expect(launch_at(plan, 0)->block[0] == 256 && launch_at(plan, 0)->lds_bytes == 2048);
    cr_expect_eq(argument_at(plan, 16, 8), 0);
    cr_expect_eq(argument_at(plan, 24, 8), buffer_address(1));
    cr_expect_eq(buffer_at(plan, 1)->size, 3 * 32);

    g_autoptr(Outcome) info = run_wavesim(folder, "info", "HASH/add.amdgcn", NULL);
    EXPECT_MENTIONS(info->out, "0 bytes, and 2048 dynamic");
}

Test(load_triton, mistakes_are_explained_in_its_terms)
{
    g_autoptr(Folder) folder = triton_cache();
    expect_plan_refused(folder, "'code': 'HASH/add.amdgcn', 'grid': 1, 'block': 64",
                        "for a block of 256 only");
    expect_plan_refused(folder, "'code': 'HASH/add.amdgcn', 'grid': 1", "takes 2 arguments");
    EXPECT_REFUSED(run_wavesim(folder, "run", "HASH/add.json", NULL), 2, "is Triton's metadata");
}
