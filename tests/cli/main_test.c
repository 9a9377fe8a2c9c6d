#include "sim/model/version.h"
#include "tests/load/inputs.h"

Test(cli_main, version_and_help_go_to_standard_output)
{
    g_autoptr(Outcome) version = run_wavesim(NULL, "--version", NULL);
    cr_expect(version->status == 0 && strcmp(version->out, "wavesim " WAVESIM_VERSION "\n") == 0);
    g_autoptr(Outcome) help = run_wavesim(NULL, "--help", NULL);
    cr_expect(help->status == 0 && !*help->err);
    EXPECT_REFUSED(run_wavesim(NULL, NULL), 2, help->out);
}

Test(cli_main, each_command_has_help_with_examples_in_any_locale)
{
    g_autoptr(Outcome) list =
        run_shell(NULL, "$WAVESIM --help | awk '/^Commands:/, /^$/ { if (/^  /) print $1 }'");
    g_auto(GStrv) commands = g_strsplit(g_strchomp(list->out), "\n", -1);
    cr_assert_geq(g_strv_length(commands), 6);
    for (char **command = commands; *command; command++) {
        g_autoptr(Outcome) help = run_shell(NULL, "LC_ALL=C $WAVESIM %s --help", *command);
        g_autoptr(Outcome) other = run_wavesim(NULL, "help", *command, NULL);
        g_autofree char *example = g_strdup_printf("wavesim %s", *command);
        cr_assert(help->status == 0 && strstr(help->out, "Examples:\n"), "%s", *command);
        EXPECT_MENTIONS(strstr(help->out, "Examples:\n"), example);
        EXPECT_MENTIONS(help->out, "[OPTION...]");
        cr_expect_str_eq(help->out, other->out);
    }
}

Test(cli_main, a_wrong_command_gets_a_hint)
{
    EXPECT_REFUSED(run_wavesim(NULL, "chekc", NULL), 2, "did you mean 'check'?");
    EXPECT_REFUSED(run_wavesim(NULL, "--verison", NULL), 2, "did you mean '--version'?");
    EXPECT_REFUSED(run_wavesim(NULL, "Makefile", NULL), 2, "as in 'wavesim check Makefile'");
    EXPECT_REFUSED(run_wavesim(NULL, "\x1b[31m", NULL), 2, "'\\x1b[31m'");
}
