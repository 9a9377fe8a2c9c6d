#include "sim/model/listing.h"

#include "tests/support/program.h"

#include <criterion/criterion.h>

#define CALLEE "\n.type f,@function\nf: s_setpc_b64 s[30:31]\n.size f, 4\n"

static Listing *listing_of(Program **program, const char *body)
{
    g_autofree char *kernel = kernel_text("gfx900", 64, body, NULL);
    g_autofree char *text = g_strconcat(kernel, ".text" CALLEE, NULL);
    *program = assemble_program(NULL, 0, text);
    return listing_new(*program, first_function(*program));
}

Test(model_listing, other_functions_are_decoded_only_if_control_can_reach_them)
{
    g_autoptr(Program) leaf = NULL;
    g_autoptr(Listing) alone = listing_of(&leaf, "v_mov_b32 v0, 1234\ns_endpgm");
    cr_expect_eq(alone->count, 2);
    cr_expect_eq(listing_index_at(alone, 8), 1);
    cr_expect_eq(listing_index_at(alone, 4), NO_INST);

    g_autoptr(Program) caller = NULL;
    g_autoptr(Listing) both = listing_of(&caller, "s_call_b64 s[30:31], f\ns_endpgm");
    cr_expect_eq(both->count, 3);
    cr_expect_eq(listing_index_at(both, both->insts[0].branch_target), 2);
    cr_expect_str_eq(program_function_at(caller, 8)->name, "f");
    cr_expect_null(program_function_at(caller, 12));
}
