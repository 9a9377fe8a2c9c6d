// Runs the commands that the manual shows.
#include "tests/support/cli.h"

#include <criterion/criterion.h>
#include <glob.h>

// A block may show a command that fails on purpose, which it marks with "# exits N".
static char *script_of(const char *block)
{
    g_autoptr(GRegex) failing =
        g_regex_new("^(.*\\S) +# exits (\\d).*$", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *commands = g_regex_replace(
        failing, block, -1, 0, "status=0; \\1 || status=$?; test $status = \\2", 0, NULL);
    return g_strconcat("set -e\nbuild=$(dirname \"$WAVESIM\")\n"
                       "PATH=$build:$build/tests/bin:$PATH\n"
                       "export PKG_CONFIG_PATH=$build/lib/pkgconfig\n"
                       "unset DISPLAY WAYLAND_DISPLAY\n",
                       commands, NULL);
}

// The blocks of a page share a folder, with copies of the examples. Returns how many ran.
static uint32_t run_page(const char *page)
{
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(page, &text, NULL, NULL));
    g_autofree char *root = g_get_current_dir();
    g_autofree char *quoted_root = g_shell_quote(root);
    g_autoptr(Folder) folder = folder_new();
    prepare_with_shell(folder, "cp -r %s/kernels %s/traces .", quoted_root, quoted_root);

    g_autoptr(GRegex) blocks =
        g_regex_new("^```sh\n(.*?)^```", G_REGEX_MULTILINE | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    uint32_t count = 0;
    for (g_regex_match(blocks, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL), count++) {
        g_autofree char *block = g_match_info_fetch(match, 1);
        g_autofree char *script = script_of(block);
        g_autoptr(Outcome) outcome = run_shell(folder, "%s", script);
        cr_expect_eq(outcome->status, 0, "%s:\n%s%s", page, block, outcome->err);
    }
    return count;
}

Test(manual, its_commands_work)
{
    glob_t pages;
    cr_assert_eq(glob("{README.md,docs/*.md}", GLOB_BRACE, NULL, &pages), 0);
    uint32_t count = 0;
    for (size_t i = 0; i < pages.gl_pathc; i++)
        count += run_page(pages.gl_pathv[i]);
    globfree(&pages);
    cr_assert_gt(count, 0);
}
