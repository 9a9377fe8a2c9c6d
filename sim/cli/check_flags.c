#include "sim/cli/check_flags.h"

#include "sim/cli/options.h"

void check_flags_clear(CheckFlags *flags)
{
    g_free(flags->entry);
}

bool check_flags_convert(const CheckFlags *flags, CheckOptions *options, GError **error)
{
    options->pedantic = flags->pedantic;
    if (flags->entry == NULL)
        return true;
    int choice = option_choice("--entry", flags->entry,
                               (const char *const[]){"kernel", "function", NULL}, error);
    options->entry = choice == 0 ? ENTRY_KERNEL : ENTRY_FUNCTION;
    return choice >= 0;
}
