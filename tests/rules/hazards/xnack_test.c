// The verdicts are those of LLVM 22's checkSoftClauseHazards.
#include "sim/model/listing.h"
#include "tests/rules/hazards/cases.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>

#define SCALAR_LOAD "s_load_dword s0, s[4:5], 0\n"
#define SCALAR_CLOBBER "s_load_dword s4, s[6:7], 0"
#define LOAD "flat_load_dword v0, v[4:5]\n"
#define OTHER_LOADS(count) ".rept " #count "\nflat_load_dword v1, v[8:9]\n.endr"
#define CLOBBER "flat_load_dword v4, v[6:7]"
#define STORE "flat_store_dword v[4:5], v6\n"

Test(hazards_xnack, a_clause_must_keep_what_its_replay_reads)
{
    static const Case cases[] = {
        {GFX8_9 | FAMILY(GFX10_1), WRONG, SCALAR_LOAD, SCALAR_CLOBBER,
         .cures = {"s_nop 0", "s_mov_b32 s9, 0"}},
        {GFX8_9, WRONG, SCALAR_LOAD, .after = "s_load_dwordx2 s[6:7], s[6:7], 0"},
        {GFX8_9, WRONG, "s_load_dwordx2 s[6:7], s[6:7], 0", .after = SCALAR_LOAD},
        {GFX8_9, SAFE, "", .after = "s_load_dwordx2 s[6:7], s[6:7], 0"},
        {GFX8_9, WRONG, LOAD, CLOBBER, .cures = {"s_nop 0", SCALAR_LOAD}},
        {GFX8_9, WRONG, LOAD OTHER_LOADS(4), .after = CLOBBER},
        {GFX8_9, DISPUTED, LOAD OTHER_LOADS(5), .after = CLOBBER},
        {GFX8_9, SAFE, STORE, .after = CLOBBER},
        {GFX8_9, DISPUTED, LOAD, .after = STORE},
        {FAMILY(GFX10_1), SAFE, LOAD, .after = CLOBBER},
        {FAMILY(GFX7) | FAMILIES(GFX10_3, GFX12), SAFE, SCALAR_LOAD, .after = SCALAR_CLOBBER},
    };
    EXPECT_CASES(RULE_XNACK_CLAUSE, NULL, cases);
}

Test(hazards_xnack, code_built_for_xnack_off_is_exempt)
{
    g_autoptr(Program) program = assemble_program("gfx90a:xnack-", 0, LOAD CLOBBER);
    g_autoptr(Listing) listing = listing_new(program, first_function(program));
    Hazard hazard;
    cr_expect(!first_hazard(program, listing->insts, listing->count, true, &hazard));
}

Test(hazards_xnack, a_target_that_leaves_xnack_open_gets_a_warning)
{
    g_autoptr(Program) program =
        assemble_program(NULL, 0, ".amdgcn_target \"amdgcn-amd-amdhsa--gfx90a\"\n" LOAD CLOBBER);
    g_autoptr(Listing) listing = listing_new(program, first_function(program));
    Hazard hazard;
    cr_assert(first_hazard(program, listing->insts, listing->count, false, &hazard));
    cr_expect_eq(hazard.severity, SEVERITY_WARNING);
}
