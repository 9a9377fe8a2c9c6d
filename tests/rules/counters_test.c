// Expected values: the instruction lists under "Data dependency resolution" in AMD's ISA manuals.
#include "sim/rules/boundaries.h"
#include "sim/rules/scopes.h"
#include "sim/rules/scoreboard.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>

static Inst decode_line(const char *mcpu, const char *line)
{
    g_autoptr(Program) program = assemble_program(mcpu, 0, line);
    const Function *function = first_function(program);
    size_t available;
    const uint8_t *bytes = program_bytes_at(program, function->address, &available);
    Inst inst;
    cr_assert_eq(decode(function_isa(program, function), bytes, available, 0, &inst), DECODE_OK);
    return inst;
}

static CounterModel model_of(const char *mcpu)
{
    return counter_model(target_by_name(mcpu), &(Descriptor){.mem_ordered = true});
}

Test(rules_counters, each_instruction_raises_its_counters)
{
    static const struct {
        const char *mcpu, *line;
        uint8_t increments[COUNTER_COUNT];
    } rows[] = {
        {"gfx600", "buffer_store_dword v0, off, s[0:3], 0", {[COUNTER_VM] = 1, [COUNTER_EXP] = 1}},
        {"gfx700", "buffer_store_dword v0, off, s[0:3], 0", {[COUNTER_VM] = 1}},
        {"gfx900", "flat_load_dword v0, v[0:1]", {[COUNTER_VM] = 1, [COUNTER_LGKM] = 1}},
        {"gfx900", "ds_add_u32 v0, v1 gds", {[COUNTER_LGKM] = 1, [COUNTER_EXP] = 1}},
        {"gfx900", "s_load_dwordx4 s[4:7], s[0:1], 0", {[COUNTER_LGKM] = 2}},
        {"gfx900", "buffer_wbinvl1_vol", {0}},
        {"gfx942", "global_load_lds_dword v0, s[0:1]", {[COUNTER_VM] = 1}},
        {"gfx942", "buffer_wbl2 sc1", {[COUNTER_VM] = 1}},
        {"gfx1030", "global_atomic_add v0, v1, s[0:1]", {[COUNTER_STORE] = 1}},
        {"gfx1030", "global_atomic_add v2, v0, v1, s[0:1] glc", {[COUNTER_VM] = 1}},
        {"gfx1100", "lds_param_load v1, attr0.x", {[COUNTER_EXP] = 1}},
        {"gfx1200", "s_sendmsg_rtn_b32 s0, sendmsg(MSG_RTN_GET_DOORBELL)", {[COUNTER_KM] = 1}},
        {"gfx1200", "flat_store_b32 v[0:1], v2", {[COUNTER_STORE] = 1, [COUNTER_LGKM] = 1}},
        {"gfx1200", "global_inv scope:SCOPE_DEV", {[COUNTER_VM] = 1}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        Inst inst = decode_line(rows[i].mcpu, rows[i].line);
        CounterModel model = model_of(rows[i].mcpu);
        CounterEffect effect = counter_effect(&model, &inst, FLAT_MAY_TOUCH_LDS);
        cr_expect_arr_eq(effect.increments, rows[i].increments, COUNTER_COUNT, "%s", rows[i].line);
    }
}

Test(rules_counters, samples_leave_the_order_of_loads_without_mem_ordered)
{
    Inst inst =
        decode_line("gfx1030", "image_sample v1, v0, s[0:7], s[8:11] dmask:1 dim:SQ_RSRC_IMG_1D");
    CounterModel ordered = model_of("gfx1030");
    CounterModel unordered = counter_model(ordered.target, &(Descriptor){0});
    cr_expect_eq(counter_effect(&ordered, &inst, FLAT_TO_GLOBAL).queues[0], QUEUE_VMEM);
    cr_expect_eq(counter_effect(&unordered, &inst, FLAT_TO_GLOBAL).queues[0], QUEUE_SAMPLE);
}

Test(rules_counters, a_wait_retires_by_queue)
{
    CounterModel model = model_of("gfx900");
    Scoreboard board = {0};
    Ticket scalar = scoreboard_issue(&board, QUEUE_SCALAR);
    Ticket older = scoreboard_issue(&board, QUEUE_LDS);
    Ticket younger = scoreboard_issue(&board, QUEUE_LDS);
    scoreboard_issue(&board, QUEUE_SCALAR);
    Wait wait = wait_for_nothing();
    wait_tighten(&wait, COUNTER_LGKM, 1);
    cr_expect_eq(scoreboard_wait(&board, &model, &wait), 1U << QUEUE_LDS);
    cr_expect(!scoreboard_is_pending(&board, older));
    cr_expect(scoreboard_is_pending(&board, younger) && scoreboard_is_pending(&board, scalar));
    wait_tighten(&wait, COUNTER_LGKM, 0);
    scoreboard_wait(&board, &model, &wait);
    cr_expect_eq(board.busy_queues, 0);
}

#define SAMPLE "image_sample_lz v1, v0, s[0:7], s[8:11] dmask:1 dim:SQ_RSRC_IMG_1D"
#define GLOBAL_LOAD "global_load_dword v1, v0, s[0:1]"

// Where llc 22 puts a wait between the two, and ACO does too.
Test(rules_claims, a_second_write_waits_unless_it_lands_in_order)
{
    static const struct {
        const char *mcpu, *first, *second;
        bool conflicts;
    } rows[] = {
        {"gfx1030", GLOBAL_LOAD, GLOBAL_LOAD, false},
        {"gfx1200", GLOBAL_LOAD, GLOBAL_LOAD, true},
        {"gfx1030", SAMPLE, GLOBAL_LOAD, true},
        {"gfx1100", SAMPLE, SAMPLE, false},
        {"gfx1150", SAMPLE, SAMPLE, true},
        {"gfx1200", "ds_load_b32 v1, v0", "ds_load_b32 v1, v0", false},
        {"gfx900", "flat_load_dword v1, v[2:3]", "flat_load_dword v1, v[2:3]", true},
        {"gfx900", "s_load_dword s4, s[0:1], 0", "s_load_dword s4, s[0:1], 0", true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        CounterModel model = model_of(rows[i].mcpu);
        Inst first = decode_line(rows[i].mcpu, rows[i].first);
        Inst second = decode_line(rows[i].mcpu, rows[i].second);
        CounterEffect effect = counter_effect(&model, &first, FLAT_MAY_TOUCH_LDS);
        Claim claims[MAX_CLAIMS];
        cr_assert_gt(claims_of(&model, &first, &effect, FLAT_MAY_TOUCH_LDS, false, claims), 0);
        cr_expect_eq(
            claim_conflict(&model, &claims[0], &second, second.writes[0], true).certainty !=
                CERTAINTY_NONE,
            rows[i].conflicts, "%s: %s", rows[i].mcpu, rows[i].first);
    }
}

// The loads of the "Memory Model" tables in LLVM's AMDGPUUsage.
Test(rules_scopes, cache_bits_give_the_scope)
{
    static const struct {
        const char *mcpu, *line;
        Scope scope;
    } rows[] = {
        {"gfx900", GLOBAL_LOAD, SCOPE_CU},
        {"gfx900", GLOBAL_LOAD " glc", SCOPE_DEVICE},
        {"gfx942", GLOBAL_LOAD " sc0", SCOPE_WORKGROUP},
        {"gfx942", GLOBAL_LOAD " sc0 sc1", SCOPE_SYSTEM},
        {"gfx1030", GLOBAL_LOAD " glc", SCOPE_WORKGROUP},
        {"gfx1030", GLOBAL_LOAD " glc dlc", SCOPE_DEVICE},
        {"gfx1200", GLOBAL_LOAD " scope:SCOPE_DEV", SCOPE_DEVICE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        Inst inst = decode_line(rows[i].mcpu, rows[i].line);
        cr_expect_eq(access_scope(target_by_name(rows[i].mcpu), &inst), rows[i].scope, "%s: %s",
                     rows[i].mcpu, rows[i].line);
    }
}
