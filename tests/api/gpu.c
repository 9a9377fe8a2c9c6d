#include "tests/api/gpu.h"

#include "tests/support/program.h"

wavesim_context *gpu_new(uint32_t flags, uint32_t threads)
{
    wavesim_context *gpu;
    MUST(wavesim_context_create(
        &(wavesim_options){.target = "gfx900", .flags = flags, .threads = threads}, &gpu));
    return gpu;
}

uint64_t gpu_allocate(wavesim_context *gpu, uint64_t size, uint32_t flags, const char *name)
{
    uint64_t address;
    MUST(wavesim_allocate(gpu, size, flags, name, &address));
    return address;
}

uint32_t gpu_word(const wavesim_context *gpu, uint64_t address)
{
    uint32_t word;
    MUST(wavesim_read(gpu, address, &word, sizeof word));
    return word;
}

wavesim_kernel *gpu_kernel(wavesim_context *gpu, const char *body, const char *data,
                           wavesim_module **module)
{
    g_autofree char *whole = g_strconcat("s_load_dwordx4 s[8:11], s[0:1], 0\n"
                                         "v_lshlrev_b32 v1, 2, v0\n"
                                         "s_waitcnt lgkmcnt(0)\n",
                                         body, "\ns_endpgm", NULL);
    g_autofree char *code = kernel_text("gfx900", 0, whole, NULL);
    g_autofree char *text = g_strconcat(code, "\n", data, NULL);
    wavesim_module *loaded;
    wavesim_kernel *kernel;
    MUST(wavesim_module_load(gpu, &(wavesim_source){.bytes = text, .size = strlen(text)}, &loaded));
    MUST(wavesim_module_kernel(loaded, "k", &kernel));
    if (module != NULL)
        *module = loaded;
    return kernel;
}

wavesim_report *gpu_launch(wavesim_kernel *kernel, uint32_t groups, uint64_t first, uint64_t second)
{
    const uint64_t pointers[] = {first, second};
    wavesim_launch_config config = {
        .grid = {groups}, .block = {64}, .packed = pointers, .packed_size = sizeof pointers};
    wavesim_report *report;
    MUST(wavesim_launch(kernel, &config, &report));
    return report;
}

void expect_finding(wavesim_report *report, const char *words)
{
    const char *text = wavesim_report_render(report, WAVESIM_TEXT);
    const wavesim_finding *finding = wavesim_report_finding(report, 0);
    if (words == NULL)
        cr_expect(finding == NULL && wavesim_report_verdict(report) == WAVESIM_CLEAN, "%s", text);
    else
        cr_expect(finding != NULL && strstr(finding->message, words) != NULL &&
                      wavesim_report_verdict(report) == WAVESIM_HAZARD,
                  "no '%s' in:\n%s", words, text);
    wavesim_report_free(report);
}
