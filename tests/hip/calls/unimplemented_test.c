// Keeps docs/hip-calls.md true. `make pages` writes it again.
#include "tests/support/cli.h"
#include "tests/support/pages.h"

#include <criterion/criterion.h>

static void append_calls(GString *page, const char *heading, const char *objects)
{
    g_autoptr(Outcome) names = run_shell(
        NULL,
        "cd \"${WAVESIM%%/*}/sim/hip/calls\" && nm --demangle --extern-only --defined-only %s | "
        "sed -n 's/^[0-9a-f]* T \\(_*hip[A-Za-z0-9_:]*\\).*/\\1/p' | grep -v '_spt$' | "
        "LC_ALL=C sort -u | xargs | fold -s -w 110 | sed 's/ $//'",
        objects);
    cr_assert_not_null(strstr(names->out, "hip"), "%s", names->err);
    g_string_append_printf(page, "\n## %s\n\n```text\n%s```\n", heading, names->out);
}

Test(hip_calls, the_page_lists_what_is_implemented)
{
    g_autoptr(GString) page = g_string_new(
        "# HIP calls\n\n"
        "Under [`exec`](exec.md), a call that is not implemented fails, names itself and makes the "
        "run incomplete.\nA call's `_spt` form, for per-thread streams, goes with it. `make pages` "
        "generates this page.\n");
    append_calls(page, "Implemented", "$(ls *.o | grep -v unimplemented)");
    append_calls(page, "Not implemented", "unimplemented.o");
    expect_page("docs/hip-calls.md", page->str);
}
