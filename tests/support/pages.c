#include "tests/support/pages.h"

#include <criterion/criterion.h>
#include <glib.h>

void expect_page(const char *path, const char *text)
{
    if (g_getenv("REWRITE_PAGES") != NULL)
        cr_assert(g_file_set_contents(path, text, -1, NULL));
    g_autofree char *committed = NULL;
    cr_assert(g_file_get_contents(path, &committed, NULL, NULL));
    cr_assert_str_eq(committed, text, "run 'make pages'");
}
