#include "tests/api/gpu.h"

// Adds one to `counter`, which it reaches through each kind of relocation in turn.
static const char *const WAYS[] = {
    "s_getpc_b64 s[12:13]\n s_add_u32 s12, s12, counter@rel32@lo+4\n"
    "s_addc_u32 s13, s13, counter@rel32@hi+12\n",
    "s_mov_b32 s12, counter@abs32@lo\n s_mov_b32 s13, counter@abs32@hi\n",
    "s_getpc_b64 s[14:15]\n s_add_u32 s14, s14, counter@gotpcrel32@lo+4\n"
    "s_addc_u32 s15, s15, counter@gotpcrel32@hi+12\n s_load_dwordx2 s[12:13], s[14:15], 0\n",
    "s_getpc_b64 s[14:15]\n s_add_u32 s14, s14, pointer@rel32@lo+4\n"
    "s_addc_u32 s15, s15, pointer@rel32@hi+12\n s_load_dwordx2 s[12:13], s[14:15], 0\n"};
static const char DATA[] = ".data\n.p2align 3\npointer: .quad counter\n"
                           ".globl counter\n.type counter,@object\ncounter: .long 5\n"
                           ".size counter, 4\n";

static wavesim_kernel *counting_kernel(wavesim_context *gpu, const char *way,
                                       wavesim_module **module)
{
    g_autofree char *body =
        g_strconcat(way,
                    "s_waitcnt lgkmcnt(0)\n s_mov_b64 exec, 1\n v_mov_b32 v2, 1\n"
                    "global_atomic_add v1, v2, s[12:13]",
                    NULL);
    return gpu_kernel(gpu, body, DATA, module);
}

static uint64_t counter_of(const wavesim_module *module)
{
    uint64_t address;
    uint64_t size;
    MUST(wavesim_module_variable(module, "counter", &address, &size));
    cr_assert_eq(size, 4);
    return address;
}

Test(api_module, each_load_has_its_own_variables_which_outlive_a_launch)
{
    g_autoptr(wavesim_context) gpu = gpu_new(WAVESIM_TIMING, 1);
    wavesim_module *modules[G_N_ELEMENTS(WAYS)];
    wavesim_kernel *kernels[G_N_ELEMENTS(WAYS)];
    for (uint32_t i = 0; i < G_N_ELEMENTS(WAYS); i++)
        kernels[i] = counting_kernel(gpu, WAYS[i], &modules[i]);
    for (uint32_t i = 0; i < G_N_ELEMENTS(WAYS); i++)
        for (uint32_t times = 0; times <= i; times++)
            expect_finding(gpu_launch(kernels[i], 1, 0, 0), NULL);
    for (uint32_t i = 0; i < G_N_ELEMENTS(WAYS); i++)
        cr_expect_eq(gpu_word(gpu, counter_of(modules[i])), 5 + i + 1);
}

Test(api_module, an_unloaded_one_is_refused_and_its_variables_are_gone)
{
    g_autoptr(wavesim_context) gpu = gpu_new(WAVESIM_TIMING, 1);
    wavesim_module *module;
    wavesim_kernel *kernel = counting_kernel(gpu, WAYS[0], &module);
    expect_finding(gpu_launch(kernel, 1, 0, 0), NULL);
    uint64_t counter = counter_of(module);
    MUST(wavesim_module_unload(module));
    wavesim_report *report;
    EXPECT_REFUSAL(wavesim_launch(kernel, &(wavesim_launch_config){0}, &report), WAVESIM_BAD_INPUT,
                   "unloaded");
    EXPECT_REFUSAL(wavesim_module_unload(module), WAVESIM_BAD_INPUT, "unloaded");
    expect_finding(
        gpu_launch(gpu_kernel(gpu, "s_load_dword s12, s[8:9], 0", NULL, NULL), 1, counter, 0),
        "freed at wavesim_module_unload");
}

Test(api_module, says_what_is_wrong_with_a_source_or_a_name)
{
    g_autoptr(wavesim_context) gpu = gpu_new(0, 1);
    wavesim_module *module;
    wavesim_kernel *kernel;
    EXPECT_REFUSAL(wavesim_module_load(gpu, &(wavesim_source){0}, &module), WAVESIM_BAD_INPUT,
                   "path");
    EXPECT_REFUSAL(wavesim_module_load(gpu, &(wavesim_source){.path = "absent.s"}, &module),
                   WAVESIM_BAD_INPUT, "absent.s");
    cr_expect_neq(
        wavesim_module_load(gpu, &(wavesim_source){.path = "kernels/saxpy/gfx1100.s"}, &module),
        WAVESIM_OK);
    cr_expect_not_null(strstr(wavesim_message(), "gfx1100"), "%s", wavesim_message());
    MUST(wavesim_module_load(gpu, &(wavesim_source){.path = "kernels/saxpy/gfx900.s"}, &module));
    EXPECT_REFUSAL(wavesim_module_kernel(module, "saxby", &kernel), WAVESIM_NOT_FOUND, "'saxpy'");
    MUST(wavesim_module_kernel(module, "saxpy", &kernel));
    wavesim_kernel_info info;
    MUST(wavesim_kernel_describe(kernel, &info));
    cr_assert_eq(info.parameter_count, 4);
    cr_expect(info.parameters[1].kind == WAVESIM_POINTER && info.parameters[3].offset == 20);
}
