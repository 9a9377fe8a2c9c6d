// Short forms of wavesim.h for tests. A failed call fails the test.
#pragma once

#include "sim/api/wavesim.h"

#include <criterion/criterion.h>
#include <glib.h>

#define MUST(call) cr_assert_eq(call, WAVESIM_OK, "%s", wavesim_message())
#define EXPECT_REFUSAL(call, status, words)                                            \
    do {                                                                               \
        cr_expect_eq(call, status, "%s", wavesim_message());                           \
        cr_expect_not_null(strstr(wavesim_message(), words), "%s", wavesim_message()); \
    } while (0)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(wavesim_context, wavesim_context_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(wavesim_report, wavesim_report_free)

wavesim_context *gpu_new(uint32_t flags, uint32_t threads); // a gfx900
uint64_t gpu_allocate(wavesim_context *gpu, uint64_t size, uint32_t flags, const char *name);
uint32_t gpu_word(const wavesim_context *gpu, uint64_t address);

// The body finds its two pointers in s[8:9] and s[10:11], the workgroup in s2 and four times the
// lane in v1. `data` follows the kernel, and may be NULL.
wavesim_kernel *gpu_kernel(wavesim_context *gpu, const char *body, const char *data,
                           wavesim_module **module);
wavesim_report *gpu_launch(wavesim_kernel *kernel, uint32_t groups, uint64_t first,
                           uint64_t second);

// With these words in its message, or for NULL, none. Frees the report.
void expect_finding(wavesim_report *report, const char *words);
