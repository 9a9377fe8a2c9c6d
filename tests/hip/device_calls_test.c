#include "sim/api/wavesim.h"
#include "tests/hip/programs.h"

#include <criterion/criterion.h>

TestSuite(hip_device_calls, .timeout = 120);

static const char *const settings[] = {"-j 1", "-j 2", "--mcpu gfx1030 -j 2", "--timing"};

static void expect_one(const Outcome *outcome, const char *rule, const char *words)
{
    const char *message = json_text_at(outcome->json, "findings.0.message");
    cr_expect_str_eq(json_text_at(outcome->json, "findings.0.rule"), rule, "%s", message);
    cr_expect_not_null(strstr(message, words), "%s", message);
    cr_expect_null(json_at(outcome->json, "findings.1"));
}

static void expect_only(const char *scenario, const char *rule, const char *words, int status)
{
    g_autoptr(Outcome) outcome = run_scenario("device_calls", scenario, "");
    expect_one(outcome, rule, words);
    cr_expect_eq(outcome->status, status, "%s: %s", scenario, outcome->err);
}

Test(hip_device_calls, printf_gives_the_text_and_the_length_that_the_hosts_does)
{
    g_autoptr(Outcome) outcome = run_scenario("device_calls", "formats", "");
    cr_assert_eq(outcome->status, 0, "%s", outcome->err);
    size_t half = strlen(outcome->out) / 2;
    cr_expect(half > 100 && strncmp(outcome->out, outcome->out + half, half) == 0, "%s",
              outcome->out);
}

static void expect_each_line_once(const char *output)
{
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    cr_assert_eq(g_strv_length(lines), 1024 + 1);
    for (uint32_t item = 0; item < 1024; item++) {
        g_autofree char *tail = g_strnfill(200 - item * 7 % 200, 'x');
        g_autofree char *line =
            item % 3 == 0 ? g_strdup_printf("%u %s", item, tail) : g_strdup_printf("%u", item);
        cr_assert(g_strv_contains((const char *const *)lines, line), "%s is missing", line);
    }
}

Test(hip_device_calls, each_line_is_printed_once_and_in_one_order_even_if_a_race_repeats_the_launch)
{
    g_autoptr(Outcome) alone = run_scenario("device_calls", "many_lines", "-j 1");
    cr_expect_eq(alone->status, 0, "%s", alone->err);
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        g_autoptr(Outcome) racing =
            run_scenario("device_calls", "many_lines_and_a_race", settings[i]);
        expect_each_line_once(racing->out);
        expect_one(racing, "global-race", "hipMalloc #1");
        if (g_str_has_prefix(settings[i], "-j"))
            cr_expect_str_eq(racing->out, alone->out);
    }
}

Test(hip_device_calls, a_failed_assertion_is_an_error_at_its_own_line)
{
    expect_found("device_calls", "failed_assertion", "trap",
                 "workgroup 3 failed the assertion 'item() < limit'");
}

Test(hip_device_calls, a_request_that_cannot_be_served_says_so)
{
    expect_only("unknown_message", "trap", "not open", 1);
    expect_only("unknown_service", "incomplete", "service 1 of the host, which is not implemented",
                3);
}

Test(hip_device_calls, correct_use_of_the_heap_has_no_finding)
{
    expect_clean("device_calls", "rows");
    expect_clean("device_calls", "reused_blocks");
    expect_clean("device_calls", "too_much");
}

// The program prints addresses. A free that was not undone would be a fault in the second run.
Test(hip_device_calls, a_repeated_launch_finds_the_heap_as_it_was)
{
    g_autoptr(Outcome) alone = run_scenario("device_calls", "rows_and_a_race", "-j 1");
    g_autoptr(Outcome) repeated = run_scenario("device_calls", "rows_and_a_race", "-j 2");
    expect_one(repeated, "global-race", "hipMalloc #1");
    cr_expect_str_not_empty(alone->out);
    cr_expect_str_eq(repeated->out, alone->out);
}

Test(hip_device_calls, faults_in_the_heap_are_found)
{
    expect_found("device_calls", "small_after_free", "memory-fault", "16-byte block");
    expect_found("device_calls", "large_after_free", "memory-fault",
                 "freed at a call in kernel free_rows");
    expect_found("device_calls", "race_in_a_block", "global-race", "malloc in kernel make_rows");
    expect_only("small_freed_twice", "memory-fault", "frees", 1);
    expect_only("large_freed_twice", "memory-fault", "frees", 1);
}

Test(hip_device_calls, a_grid_meets_at_its_barrier)
{
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        g_autoptr(Outcome) outcome = run_scenario("device_calls", "grid_sync", settings[i]);
        cr_expect_eq(outcome->status, 0, "%s: %s", settings[i], outcome->err);
    }
    expect_only("grid_sync_with_one_absent", "deadlock", "barrier between workgroups", 1);
    expect_only("grid_sync_in_a_plain_launch", "deadlock", "only a cooperative launch", 1);
}

#define RUN_TAILS                                                       \
    "$WAVESIM run " PROGRAM(                                            \
        "device_calls") " --mcpu gfx90a --kernel print_tails --grid 1 " \
                        "--block 2 --arg 'u8[]=104,27,255,0' --arg i32=1 --arg null"

Test(hip_device_calls, run_has_the_text_in_its_report_once_and_safe)
{
    g_autoptr(Outcome) json = run_shell(NULL, RUN_TAILS " --warmup 2 --format json");
    cr_assert_eq(json->status, 0, "%s%s", json->out, json->err);
    const char *printed = json_text_at(json->json, "run.stdout");
    cr_expect(strcmp(printed, "0 h\x1b\xef\xbf\xbd\n1\n") == 0 ||
                  strcmp(printed, "1\n0 h\x1b\xef\xbf\xbd\n") == 0,
              "%s", printed);
    g_autoptr(Outcome) text = run_shell(NULL, RUN_TAILS);
    cr_expect_not_null(strstr(text->out, "0 h\\x1b"), "%s", text->out);
}

Test(hip_device_calls, the_library_has_the_text_in_its_report)
{
    g_autofree char *build = g_path_get_dirname(g_getenv("WAVESIM"));
    g_autofree char *path = g_build_filename(build, "tests/hip/device_calls", NULL);
    wavesim_context *context;
    wavesim_module *module;
    wavesim_kernel *kernel;
    wavesim_report *report;
    wavesim_launch_config config = {.grid = {1},
                                    .block = {1},
                                    .argument_count = 1,
                                    .arguments = (const void *[]){&(int32_t){0}}};
    cr_assert(
        wavesim_context_create(&(wavesim_options){.target = "gfx90a"}, &context) == WAVESIM_OK &&
            wavesim_module_load(context, &(wavesim_source){.path = path}, &module) == WAVESIM_OK &&
            wavesim_module_kernel(module, "require_below", &kernel) == WAVESIM_OK &&
            wavesim_launch(kernel, &config, &report) == WAVESIM_OK,
        "%s", wavesim_message());
    size_t size;
    cr_expect(
        g_str_has_suffix(wavesim_report_output(report, true, &size), "`limit > 0' failed.\n"));
    cr_expect_eq(size, strlen(wavesim_report_output(report, true, NULL)));
    cr_expect_str_empty(wavesim_report_output(report, false, NULL));
    wavesim_report_free(report);
    wavesim_context_destroy(context);
}

Test(hip_device_calls, a_printf_to_a_buffer_is_not_implemented)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "k.cl", "kernel void k(int x) { printf(\"%d\\n\", x); }\n");
    prepare_with_shell(folder, "clang-22 -target amdgcn-amd-amdhsa -mcpu=gfx90a -O1 -S k.cl "
                               "-mcode-object-version=4 --rocm-path=/usr "
                               "--rocm-device-lib-path=$(echo /usr/lib/*/amdgcn/bitcode)");
    for (const char *const *kind = (const char *[]){"printf", "hostcall", NULL}; *kind; kind++) {
        g_autoptr(Outcome) outcome =
            run_shell(folder,
                      "sed 's/hidden_[a-z]*_buffer/hidden_%s_buffer/' k.s >named.s && "
                      "$WAVESIM run named.s --grid 1 --block 1 --arg i32=1 --format json",
                      *kind);
        cr_assert_eq(outcome->status, 3, "%s%s", outcome->out, outcome->err);
        expect_one(outcome, "incomplete", "not implemented");
    }
}
