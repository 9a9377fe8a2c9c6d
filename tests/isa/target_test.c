#include "isa/target.h"

#include "tests/support/cli.h"

#include <criterion/criterion.h>
#include <string.h>

enum { ELF_FLAGS_OFFSET = 48 };

// Each line of LLVM's list is "  NAME - Select the NAME processor."
static GStrv processors_of_llvm(void)
{
    g_autoptr(Outcome) help =
        run_shell(NULL, "llvm-mc-22 -triple=amdgcn -mcpu=help </dev/null 2>&1 | "
                        "awk '/Select the/ && $1 !~ /^generic/ { print $1 }' | sort -u");
    GStrv names = g_strsplit(g_strstrip(help->out), "\n", -1);
    cr_assert_gt(g_strv_length(names), 60);
    return names;
}

Test(isa_target, every_processor_of_llvm_is_known_by_name_and_number)
{
    g_autoptr(Folder) folder = folder_new();
    g_auto(GStrv) names = processors_of_llvm();
    for (char **name = names; *name; name++) {
        prepare_with_shell(
            folder, "llvm-mc-22 -triple=amdgcn -mcpu=%s -filetype=obj -o o </dev/null", *name);
        g_autofree char *object = folder_read(folder, "o", NULL);
        uint32_t machine = (uint8_t)object[ELF_FLAGS_OFFSET];
        cr_expect_not_null(target_by_name(*name), "%s", *name);
        cr_expect_eq(target_by_elf_machine(machine), target_by_name(*name), "%s", *name);
    }
}

Test(isa_target, the_forerunners_of_gfx942_stand_for_it)
{
    cr_expect_str_eq(target_by_name("gfx940")->name, "gfx942");
    cr_expect_str_eq(target_by_name("gfx941")->name, "gfx942");
    cr_expect_str_eq(target_by_elf_machine(0x4b)->name, "gfx942");
    cr_expect_null(target_by_elf_machine(0));
}

Test(isa_target, the_manual_lists_every_target)
{
    g_autofree char *page = NULL;
    cr_assert(g_file_get_contents("docs/targets.md", &page, NULL, NULL));
    for (size_t i = 0; i < target_count(); i++)
        cr_expect_not_null(strstr(page, target_at(i)->name), "%s", target_at(i)->name);
}
