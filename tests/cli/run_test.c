#include "tests/support/cli.h"

#include <criterion/criterion.h>

#define ONE_WAVE "--mcpu gfx900 --grid 1 --block 64"

static Outcome *run_snippet(const Folder *folder, const char *text, const char *flags)
{
    folder_write(folder, "k.s", text);
    return run_shell(folder, "$WAVESIM run k.s " ONE_WAVE " --format json %s", flags);
}

Test(cli_run, a_fault_is_an_error_at_its_line_and_saves_nothing)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "k.s",
                 "s_load_dwordx2 s[8:9], s[0:1], 0\n v_lshlrev_b32 v1, 2, v0\n s_waitcnt 0\n"
                 "global_store_dword v1, v0, s[8:9]\n s_endpgm\n");
    folder_write(folder, "k.json",
                 "{\"code\": \"k.s\", \"mcpu\": \"gfx900\", \"grid\": [1], \"block\": [64],"
                 " \"args\": [{\"buffer\": \"u32\", \"count\": 63, \"save\": \"out.bin\"}]}");
    folder_write(folder, "out.bin", "yesterday's");
    g_autoptr(Outcome) run = run_wavesim(folder, "run", "k.json", "--format", "json", NULL);
    cr_assert_eq(run->status, 1, "%s", run->err);
    cr_assert_str_eq(json_text_at(run->json, "findings.0.rule"), "memory-fault");
    cr_assert_eq(json_number_at(run->json, "findings.0.line"), 4);
    g_autofree char *kept = folder_read(folder, "out.bin", NULL);
    cr_assert_str_eq(kept, "yesterday's");
}

Test(cli_run, an_unknown_instruction_is_incomplete_at_its_line)
{
    g_autoptr(Folder) folder = folder_new();
    g_autoptr(Outcome) run = run_snippet(folder, "s_nop 0\n.long 0xffffffff\ns_endpgm\n", "");
    cr_assert_eq(run->status, 3, "%s", run->err);
    cr_assert_str_eq(json_text_at(run->json, "findings.0.rule"), "incomplete");
    cr_assert_eq(json_number_at(run->json, "findings.0.line"), 2);
}

Test(cli_run, a_truncated_code_object_is_bad_input)
{
    g_autoptr(Folder) folder = folder_new();
    prepare_with_shell(folder, "echo s_endpgm | llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx900"
                               " -filetype=obj -o whole.o && head -c 200 whole.o >cut.o");
    g_autoptr(Outcome) run = run_shell(folder, "$WAVESIM run cut.o " ONE_WAVE);
    cr_assert_eq(run->status, 2);
    cr_assert_not_null(strstr(run->err, "cut.o"), "%s", run->err);
}

Test(cli_run, without_timing_the_run_holds_only_the_instruction_count)
{
    g_autoptr(Folder) folder = folder_new();
    g_autoptr(Outcome) run = run_snippet(folder, "s_nop 0\ns_nop 0\ns_endpgm\n", "--no-timing");
    cr_assert_eq(cJSON_GetArraySize(json_at(run->json, "run")), 1);
    cr_assert_eq(json_number_at(run->json, "run.wave_instructions"), 3);
}

static const char *const countdown = "s_mov_b32 s10, 2\n"
                                     "1: v_add_u32 v5, s10, v0\n"
                                     "s_sub_u32 s10, s10, 1\n"
                                     "s_cbranch_scc0 1b\n"
                                     "s_endpgm\n";

Test(cli_run, print_shows_registers_each_time_a_line_is_reached)
{
    g_autoptr(Folder) folder = folder_new();
    g_autoptr(Outcome) run = run_snippet(folder, countdown, "--print 3:v5,S10");
    cr_assert_eq(cJSON_GetArraySize(json_at(run->json, "run.samples")), 3, "%s", run->err);
    cr_assert_eq(json_number_at(run->json, "run.samples.1.registers.s10"), 1);
    cr_assert_eq(json_number_at(run->json, "run.samples.1.registers.v5.63"), 64);
}

Test(cli_run, log_lists_each_instruction_of_the_chosen_wave)
{
    g_autoptr(Folder) folder = folder_new();
    g_autoptr(Outcome) run = run_snippet(folder, countdown, "--log --block 128 --wave 0:1");
    cr_assert_eq(cJSON_GetArraySize(json_at(run->json, "run.samples")), 11, "%s", run->err);
    cr_assert_eq(json_number_at(run->json, "run.samples.1.line"), 2);
    cr_assert_eq(json_number_at(run->json, "run.samples.1.registers.v5.0"), 66);
}

Test(cli_run, print_and_log_show_the_instruction_that_faults)
{
    g_autoptr(Folder) folder = folder_new();
    const char *text = "v_mov_b32 v2, 40\n v_mov_b32 v3, 0\n flat_load_dword v4, v[2:3]\n";
    g_autoptr(Outcome) print = run_snippet(folder, text, "--print 3:v2");
    cr_expect_eq(json_number_at(print->json, "run.samples.0.registers.v2.0"), 40);
    g_autoptr(Outcome) log = run_snippet(folder, text, "--log");
    cr_expect_str_eq(json_text_at(log->json, "run.samples.2.when"), "before");
    cr_expect_eq(json_number_at(log->json, "run.samples.2.registers.v2.0"), 40);
}

Test(cli_run, a_warm_up_is_sampled_only_if_the_run_stops_in_it)
{
    g_autoptr(Folder) folder = folder_new();
    static const char *const texts[] = {"s_nop 0\n s_endpgm\n", "s_nop 0\n s_trap 2\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        folder_write(folder, "k.s", texts[i]);
        g_autoptr(Outcome) run = run_shell(
            folder, "$WAVESIM run k.s --mcpu gfx900 --warmup 2 --print 1:v0 --format json");
        cr_expect_eq(cJSON_GetArraySize(json_at(run->json, "run.samples")), 1, "%s", run->out);
    }
}

Test(cli_run, launches_of_one_kernel_are_judged_and_timed_apart)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "k.s", "s_load_dword s6, s[4:5], 0\n s_waitcnt 0\n s_endpgm\n");
    folder_write(folder, "k.json",
                 "{\"code\": \"k.s\", \"mcpu\": \"gfx900\", \"warmup\": 1,"
                 " \"registers\": {\"s[4:5]\": {\"buffer\": \"u32\", \"count\": 1}},"
                 " \"launches\": [{}, {}, {\"registers\": {\"s[4:5]\": 0}}]}");
    g_autoptr(Outcome) run = run_wavesim(folder, "run", "k.json", "--format", "json", NULL);
    cr_expect_eq(run->status, 1, "%s", run->err);
    cr_expect_str_eq(json_text_at(run->json, "findings.0.rule"), "memory-fault");
    cr_expect_eq(json_number_at(run->json, "run.instructions.0.hits"), 2);
}

Test(cli_run, bad_flags_name_their_cause)
{
    static const struct {
        const char *flags, *words;
    } cases[] = {{"--print 99:v0", "no instruction on line 99"},
                 {"--print 1:q7", "'q7' is not a register"},
                 {"--log --wave 0:1", "from 0:0 to 0:0"},
                 {"--schedule lat", "late"},
                 {"--max-instructions 0", "positive number"},
                 {"--trace t --no-timing", "needs the timing model"},
                 {"--trace t --trace-cus 3-1", "takes a list"}};
    g_autoptr(Folder) folder = folder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Outcome) run = run_snippet(folder, countdown, cases[i].flags);
        cr_expect(run->status == 2 && strstr(run->err, cases[i].words) != NULL, "%s: %s",
                  cases[i].flags, run->err);
    }
}

static uint64_t exported_pair(const cJSON *channels, const char *low, const char *high, int lane)
{
    return (uint64_t)cJSON_GetArrayItem(json_at(channels, high), lane)->valuedouble << 32 |
           (uint64_t)cJSON_GetArrayItem(json_at(channels, low), lane)->valuedouble;
}

Test(cli_run, a_kaveri_pixel_shader_exports_its_quotient_and_remainder)
{
    const uint64_t dividend = 0xfedcba9876543210;
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "divide.ll",
                 "define amdgpu_ps void @main(i64 inreg %n, i64 %d) {\n"
                 "  %q = udiv i64 %n, %d\n  %r = urem i64 %n, %d\n"
                 "  %one = insertelement <2 x i64> poison, i64 %q, i32 0\n"
                 "  %both = insertelement <2 x i64> %one, i64 %r, i32 1\n"
                 "  %v = bitcast <2 x i64> %both to <4 x float>\n"
                 "  %x = extractelement <4 x float> %v, i32 0\n"
                 "  %y = extractelement <4 x float> %v, i32 1\n"
                 "  %z = extractelement <4 x float> %v, i32 2\n"
                 "  %w = extractelement <4 x float> %v, i32 3\n"
                 "  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %x, float %y, float %z,"
                 " float %w, i1 true, i1 true)\n  ret void\n}\n");
    prepare_with_shell(folder, "llc-22 -mtriple=amdgcn-- -mcpu=kaveri divide.ll -o divide.s");

    // Divisors of every length, since the short ones take another path.
    g_autoptr(GRand) random = g_rand_new_with_seed(64);
    g_autoptr(GString) low = g_string_new(NULL);
    g_autoptr(GString) high = g_string_new(NULL);
    uint64_t divisors[64];
    for (int lane = 0; lane < 64; lane++) {
        divisors[lane] = ((uint64_t)g_rand_int(random) << 32 | g_rand_int(random)) >> lane | 1;
        g_string_append_printf(low, ",%u", (uint32_t)divisors[lane]);
        g_string_append_printf(high, ",%u", (uint32_t)(divisors[lane] >> 32));
    }
    g_autofree char *launch = g_strdup_printf(
        "{\"code\": \"divide.s\", \"grid\": [1], \"block\": [64], \"registers\": {\"s0\": %u,"
        " \"s1\": %u, \"v0\": [%s], \"v1\": [%s]}}",
        (uint32_t)dividend, (uint32_t)(dividend >> 32), low->str + 1, high->str + 1);
    folder_write(folder, "divide.json", launch);

    g_autoptr(Outcome) run = run_wavesim(folder, "run", "divide.json", "--format", "json", NULL);
    cr_assert_eq(run->status, 0, "%s%s", run->out, run->err);
    cr_assert_str_eq(json_text_at(run->json, "run.exports.0.target"), "mrt0");
    const cJSON *channels = json_at(run->json, "run.exports.0.channels");
    for (int lane = 0; lane < 64; lane++) {
        cr_assert_eq(exported_pair(channels, "x", "y", lane), dividend / divisors[lane]);
        cr_assert_eq(exported_pair(channels, "z", "w", lane), dividend % divisors[lane]);
    }
}

Test(cli_run, a_terminal_gets_a_progress_bar_and_ctrl_c_a_partial_report)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "k.s", ".Lagain:\ns_add_u32 s8, s8, 1\ns_branch .Lagain\n");
    // script gives it a terminal, and passes on the Ctrl-C once the bar has been drawn.
    g_autoptr(Outcome) run = run_shell(
        folder, "(until grep -qs workgroups screen; do sleep 0.05; done; printf '\\003') | "
                "timeout 60 script -qef screen -c 'exec $WAVESIM run k.s --mcpu gfx900 "
                "--max-instructions 1e15 --format json -o report.json'; "
                "test $? = 3 && cat report.json >&2");
    cr_assert_eq(run->status, 0, "%s%s", run->out, run->err);
    cr_expect_not_null(strstr(run->out, "0 of 1 workgroups"), "%s", run->out);
    cr_expect_not_null(strstr(run->err, "interrupted"), "%s", run->err);
}
