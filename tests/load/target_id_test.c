#include "sim/load/target_id.h"

#include "tests/load/inputs.h"

static TargetId parse(const char *text)
{
    TargetId id;
    cr_assert(target_id_parse(text, &id, NULL), "%s", text);
    return id;
}

Test(load_target_id, names_are_read_as_tools_write_them)
{
    static const char *const cases[][2] = {
        {"GFX90A", "gfx90a"},
        {"gfx90a:xnack-:sramecc+", "gfx90a:sramecc+:xnack-"},
        {"gfx1100:xnack-", "gfx1100"},
        {"hipv4-amdgcn-amd-amdhsa--gfx9-4-generic:xnack+", "gfx9-4-generic:xnack+"},
        {"hip-amdgcn-amd-amdhsa-gfx906", "gfx906"},
        {"amdgcn-amd-amdhsa--gfx906+xnack+sram-ecc", "gfx906:sramecc+:xnack+"},
        {"amdgcn----kaveri", "gfx700"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        TargetId id = parse(cases[i][0]);
        g_autofree char *text = target_id_text(&id);
        cr_expect_str_eq(text, cases[i][1]);
    }
}

Test(load_target_id, a_wrong_name_gets_a_hint)
{
    static const char *const cases[][2] = {
        {"gfx11000", "did you mean 'gfx1100'?"}, {"942", "did you mean 'gfx942'?"},
        {"MI300X", "its target is gfx942"},      {"sm_90", "from gfx600 to gfx1251"},
        {"gfx90a:xnack", "write :xnack+"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        TargetId id;
        g_autoptr(GError) error = NULL;
        cr_assert_not(target_id_parse(cases[i][0], &id, &error));
        EXPECT_MENTIONS(error->message, cases[i][1]);
    }
}

Test(load_target_id, code_serves_the_processors_that_run_it)
{
    static const struct {
        const char *code, *wanted;
        bool serves;
    } cases[] = {
        {"gfx90a", "gfx90a:xnack+", true},     {"gfx90a:xnack-", "gfx90a:xnack+", false},
        {"gfx1100", "gfx1101", false},         {"gfx9-generic", "gfx906", true},
        {"gfx9-generic", "gfx908", false},     {"gfx9-4-generic", "gfx950", true},
        {"gfx10-1-generic", "gfx1030", false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        TargetId code = parse(cases[i].code);
        TargetId wanted = parse(cases[i].wanted);
        cr_expect_eq(target_id_serves(&code, &wanted), cases[i].serves, "case %zu", i);
    }
}
