// The name of each kernel of idioms.cl says whether an old value can do it harm.
#include "tests/support/cli.h"

#include <criterion/criterion.h>

static void verify_kernel(const Folder *folder, const char *flags, const char *kernel, int writer)
{
    g_autoptr(Outcome) run = run_shell(folder,
                                       "$WAVESIM run k.o --no-timing --kernel %s --grid 1 --block "
                                       "128 --arg 'i32[256]' --arg i32=%d --arg i32=100000",
                                       kernel, writer);
    bool is_right = g_str_has_prefix(kernel, "right")
                        ? run->status == 0 && strstr(run->out, "-race]") == NULL
                        : run->status == 1 && (strstr(run->out, "-race]") != NULL ||
                                               strstr(run->out, "[scalar-cache-stale]") != NULL);
    cr_expect(is_right, "%s with %s, writer %d: %.300s%s", kernel, flags, writer, run->out,
              run->err);
}

static void verify_all(const char *flags)
{
    g_autoptr(Folder) folder = folder_new();
    g_autofree char *path = g_canonicalize_filename("tests/monitor/idioms/idioms.cl", NULL);
    g_autofree char *source = NULL;
    cr_assert(g_file_get_contents(path, &source, NULL, NULL));
    prepare_with_shell(folder, "clang-22 -w --target=amdgcn-amd-amdhsa -nogpulib %s -c '%s' -o k.o",
                       flags, path);
    g_autoptr(GRegex) names = g_regex_new("(right|wrong)_\\w+", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    cr_assert(g_regex_match(names, source, 0, &match));
    do {
        g_autofree char *kernel = g_match_info_fetch(match, 0);
        verify_kernel(folder, flags, kernel, 0);
        verify_kernel(folder, flags, kernel, 64);
    } while (g_match_info_next(match, NULL));
}

Test(monitor_idioms, polls_and_first_guesses_on_gcn_and_cdna)
{
    verify_all("-mcpu=gfx700 -O2");
    verify_all("-mcpu=gfx900 -O1");
    verify_all("-mcpu=gfx942 -O2");
}

Test(monitor_idioms, polls_and_first_guesses_on_rdna)
{
    verify_all("-mcpu=gfx1030 -O2 -mcumode");
    verify_all("-mcpu=gfx1201 -O2 -mcumode");
}

Test(monitor_idioms, polls_and_first_guesses_unoptimised)
{
    verify_all("-mcpu=gfx900 -O0");
    verify_all("-mcpu=gfx1100 -O0 -mcumode");
}
