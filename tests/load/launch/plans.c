#include "tests/load/launch/plans.h"

#include "sim/load/bytes.h"

Folder *folder_with_kernels(void)
{
    Folder *folder = folder_new();
    folder_write(folder, "k.cl",
                 "global int table[4];\n"
                 "typedef struct { char a; long b; } S;\n"
                 "kernel void plain(global float *y, uint n) { y[0] = table[n]; }\n"
                 "kernel void mixed(char c, global int *p, double d, local int *l, float3 v, S s)\n"
                 "{ *p = __builtin_amdgcn_workgroup_size_x(); }\n"
                 "kernel __attribute__((reqd_work_group_size(8, 4, 1))) void fixed(global int *p)\n"
                 "{ volatile local int a[16]; *p = a[*p]; }\n");
    prepare_with_shell(folder, "clang-22 -O2 -cl-std=CL2.0 -cl-kernel-arg-info -nogpulib -c k.cl "
                               "--target=amdgcn-amd-amdhsa -mcpu=gfx900");
    folder_write_bytes(folder, "raw.bin", (const uint32_t[]){0xbf810000}, 4);
    return folder;
}

static Plan *try_plan(const Folder *folder, const char *members, GError **error)
{
    g_autofree char *text = g_strdelimit(g_strconcat("{", members, "}", NULL), "'", '"');
    g_autofree char *path = folder_path(folder, "l.json");
    folder_write(folder, "l.json", text);
    g_autoptr(FileUses) uses = file_uses_new();
    return load_plan(path, &(LoadOptions){.uses = uses}, NULL, error);
}

Plan *plan_of(const Folder *folder, const char *members)
{
    g_autoptr(GError) error = NULL;
    Plan *plan = try_plan(folder, members, &error);
    cr_assert_not_null(plan, "%s", error ? error->message : "");
    return plan;
}

void expect_plan_refused(const Folder *folder, const char *members, const char *part)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Plan) plan = try_plan(folder, members, &error);
    cr_expect_null(plan, "%s is accepted", members);
    if (error)
        EXPECT_MENTIONS(error->message, part);
}

uint64_t argument_at(const Plan *plan, uint32_t offset, uint32_t size)
{
    size_t total;
    const uint8_t *bytes = g_bytes_get_data(launch_at(plan, 0)->kernarg, &total);
    cr_assert_leq(offset + size, total);
    return read_unsigned(bytes + offset, size);
}

void *contents_of(const Plan *plan, uint32_t index)
{
    uint8_t *memory = g_malloc0(buffer_at(plan, index)->size);
    buffer_fill(buffer_at(plan, index), memory);
    return memory;
}
