#include "tests/check/fix/repair.h"

#include "tests/support/program.h"

#include <criterion/criterion.h>

static Program *assemble(GBytes *text, void *options, GError **error)
{
    return load_program_from_bytes(TEST_PROGRAM_PATH, text, options, error);
}

static bool selects(const Function *function, void *options)
{
    return load_selects(options, function);
}

char *fix_text(const char *mcpu, uint32_t wave_size, const char *text, bool relax,
               FixResult *result)
{
    LoadOptions load = {.mcpu = mcpu, .wave_size = wave_size};
    FixOptions options = {
        .relax = relax, .assemble = assemble, .selects = selects, .context = &load};
    g_autoptr(GBytes) original = g_bytes_new(text, strlen(text));
    g_autoptr(GError) error = NULL;
    bool is_done = fix_assembly(original, &options, result, &error);
    cr_assert(is_done, "%s", is_done ? "" : error->message);
    return g_strndup(g_bytes_get_data(result->text, NULL), g_bytes_get_size(result->text));
}
