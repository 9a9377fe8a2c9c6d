// What a launch costs beside memory and code that it does not touch.
#include "sim/api/wavesim.h"

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { LAUNCHES = 10000, DEAD_INSTRUCTIONS = 30000, TRIES = 5 };

static void must(wavesim_status status)
{
    if (status != WAVESIM_OK) {
        fprintf(stderr, "%s\n", wavesim_message());
        exit(1);
    }
}

// The dead instructions are the kernel's own, behind a branch that is never taken.
static wavesim_kernel *load(wavesim_context *gpu, uint32_t dead_instructions)
{
    g_autofree char *text = g_strdup_printf(
        "s_load_dwordx2 s[8:9], s[0:1], 0\n v_lshlrev_b32 v1, 2, v0\n s_waitcnt lgkmcnt(0)\n"
        "s_cmp_eq_u64 s[8:9], 0\n s_cbranch_scc1 dead\n"
        "global_load_dword v2, v1, s[8:9]\n s_waitcnt vmcnt(0)\n v_add_u32 v2, 1, v2\n"
        "global_store_dword v1, v2, s[8:9]\n s_endpgm\n"
        "dead:\n .rept %u\n v_add_u32 v2, 1, v2\n .endr\n s_endpgm\n",
        dead_instructions);
    wavesim_module *module;
    wavesim_kernel *kernel;
    must(wavesim_module_load(gpu, &(wavesim_source){.bytes = text, .size = strlen(text)}, &module));
    must(wavesim_module_kernel(module, NULL, &kernel));
    return kernel;
}

// The first launch, which decodes the kernel, is counted too. The launches write the large buffer.
static double seconds_for(uint32_t flags, bool has_ballast)
{
    wavesim_context *gpu;
    uint64_t buffer;
    must(wavesim_context_create(&(wavesim_options){.target = "gfx942", .flags = flags}, &gpu));
    must(wavesim_allocate(gpu, has_ballast ? UINT64_C(4) << 30 : 256, 0, NULL, &buffer));
    wavesim_kernel *kernel = load(gpu, has_ballast ? DEAD_INSTRUCTIONS : 0);
    wavesim_launch_config config = {
        .grid = {1}, .block = {64}, .packed = &buffer, .packed_size = sizeof buffer};
    clock_t start = clock();
    for (uint32_t i = 0; i < LAUNCHES; i++) {
        wavesim_report *report;
        must(wavesim_launch(kernel, &config, &report));
        g_assert(wavesim_report_verdict(report) == WAVESIM_CLEAN);
        wavesim_report_free(report);
    }
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    uint32_t count;
    must(wavesim_read(gpu, buffer, &count, sizeof count));
    g_assert(count == LAUNCHES);
    wavesim_context_destroy(gpu);
    return seconds;
}

static void print_row(const char *name, uint32_t flags)
{
    double least[2] = {G_MAXDOUBLE, G_MAXDOUBLE};
    for (uint32_t i = 0; i < 2 * TRIES; i++) {
        double seconds = seconds_for(flags, i % 2);
        least[i % 2] = MIN(least[i % 2], seconds);
    }
    printf("| %s | %.1f | %.1f | %.2f |\n", name, least[0] * 1e6 / LAUNCHES,
           least[1] * 1e6 / LAUNCHES, least[1] / least[0]);
}

int main(void)
{
    puts("| one-wave launch | alone, us | beside 4 GiB and 30,000 instructions, us | ratio |\n"
         "|---|---|---|---|");
    print_row("checked", 0);
    print_row("timed and checked", WAVESIM_TIMING);
    return 0;
}
