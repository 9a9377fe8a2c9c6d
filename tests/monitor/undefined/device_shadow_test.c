#include "sim/exec/definedness.h"
#include "tests/monitor/scenario.h"

#define ERRS " ; error uninitialised"
#define WARNS " ; warning uninitialised"
#define WAIT "s_waitcnt vmcnt(0) lgkmcnt(0)\n"
// The buffer's first page is defined, and s[10:11] has the address of the rest.
#define START "s_add_u32 s10, s8, 0x4000\ns_addc_u32 s11, s9, 0\n"
#define USE_V2 "v_and_b32 v2, 0xfc, v2\nglobal_load_dword v3, v2, s[8:9]"

static Allocation *buffer_in(const Memory *memory)
{
    uint64_t address;
    memcpy(&address, memory_find(memory, KERNARG_ADDRESS)->host, sizeof address);
    return memory_find(memory, address);
}

static void make_unwritten(G_GNUC_UNUSED void *self, const LaunchView *view)
{
    Allocation *buffer = buffer_in(view->memory);
    buffer->defined = g_new0(uint64_t, buffer->size / 64 + 2);
    memset(buffer->host + PAGE_BYTES, 0, buffer->size - PAGE_BYTES);
    allocation_define(buffer, buffer->base, PAGE_BYTES);
}

static Run *verify(const char *mcpu, const char *body)
{
    g_autofree char *text = g_strconcat(START, body, NULL);
    return scenario_verify(&(Scenario){
        .mcpu = mcpu,
        .body = text,
        .exec = {.observers = {{.launch_begin = make_unwritten}}, .observer_count = 1}});
}

Test(monitor_device_shadow, is_exact_to_the_byte_and_the_lane)
{
    g_autoptr(Run) run =
        verify("gfx900", "global_store_byte v1, v0, s[10:11]\n"
                         "global_store_byte v1, v0, s[10:11] offset:1 ; repair\n"
                         "global_load_dword v4, v1, s[10:11]\n" WAIT "v_mov_b32 v2, v4\n" USE_V2
                         "\n" WAIT "v_lshrrev_b32 v2, 8, v4\n" USE_V2 ERRS);
    cr_expect_str_eq(finding_at(run, 0)->message,
                     "in wave 0 of workgroup 0, a value from byte 16385 of data, which was never "
                     "written, is part of an address");
    run_free(verify("gfx900", "global_load_dword v2, v1, s[10:11] offset:-128\n" WAIT
                              "s_mov_b32 exec_hi, 0 ; repair\n" USE_V2 ERRS));
}

Test(monitor_device_shadow, follows_each_kind_of_load)
{
    run_free(verify("gfx900", "global_load_sbyte v2, v1, s[10:11]\n" WAIT
                              "v_lshrrev_b32 v2, 16, v2\n" USE_V2 ERRS));
    run_free(verify("gfx900", "v_mov_b32 v2, 0\n"
                              "global_load_short_d16_hi v2, v1, s[10:11]\n" WAIT
                              "v_lshrrev_b32 v4, 16, v2\n" USE_V2 "\n" WAIT
                              "v_mov_b32 v2, v4\n" USE_V2 ERRS));
    run_free(verify("gfx900", "v_mov_b32 v4, s10\nv_mov_b32 v5, s11\n"
                              "flat_load_dword v2, v[4:5]\n" WAIT USE_V2 ERRS));
    run_free(verify("gfx900", "s_mov_b64 s[12:13], s[10:11]\n"
                              "s_mov_b32 s14, 1024\ns_mov_b32 s15, 0x20000\n"
                              "buffer_load_dword v2, v1, s[12:15], 0 offen\n" WAIT USE_V2 ERRS));
    run_free(verify("gfx942", "s_mov_b32 m0, 0\ns_nop 0\n"
                              "global_load_lds_dword v1, s[10:11]\n" WAIT
                              "ds_read_b32 v2, v1\n" WAIT USE_V2 ERRS));
}

Test(monitor_device_shadow, a_scalar_load_is_exact_to_the_dword)
{
    run_free(verify("gfx900",
                    "s_load_dwordx8 s[16:23], s[8:9], 0x3fe8\n" WAIT "v_mov_b32 v2, s21\n" USE_V2
                    "\n" WAIT "v_mov_b32 v2, s22\n" USE_V2 ERRS));
}

Test(monitor_device_shadow, atomics_define_what_they_replace_and_pass_on_the_rest)
{
    const char *load = "\n" WAIT "global_load_dword v2, v1, s[10:11] glc\n" WAIT USE_V2;
    const struct {
        const char *atomic, *verdict;
    } cases[] = {{"global_atomic_swap v1, v0, s[10:11]", ""},
                 {"v_mov_b32 v4, 0xff\nglobal_atomic_or v1, v4, s[10:11]", ""},
                 {"v_mov_b32 v4, 0x0f\nglobal_atomic_or v1, v4, s[10:11]", ERRS},
                 {"global_atomic_add v1, v0, s[10:11]", ERRS},
                 {"global_store_dword v1, v0, s[10:11]\n"
                  "global_load_dword v4, v1, s[10:11] offset:1024\n" WAIT
                  "global_atomic_add v1, v4, s[10:11]",
                  ERRS}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *body = g_strconcat(cases[i].atomic, load, cases[i].verdict, NULL);
        run_free(verify("gfx900", body));
    }
    run_free(verify("gfx900", "global_atomic_swap v2, v1, v0, s[10:11] glc\n" WAIT USE_V2 ERRS));
    run_free(verify("gfx900", "global_load_dword v4, v1, s[10:11]\n"
                              "ds_write_b32 v1, v0\n" WAIT "ds_add_u32 v1, v4\n"
                              "ds_read_b32 v2, v1\n" WAIT USE_V2 ERRS));
}

// Only lanes 32 to 63 load garbage, and only lane 0 uses what it gets.
#define EXCHANGE(lines)                                                     \
    "global_load_dword v4, v1, s[10:11] offset:-128\n" WAIT lines "\n" WAIT \
    "s_mov_b64 exec, 1\n" USE_V2

Test(monitor_device_shadow, follows_an_exchange_of_lanes)
{
    run_free(verify("gfx900", EXCHANGE("ds_bpermute_b32 v2, v1, v4 offset:124")));
    run_free(verify("gfx900", EXCHANGE("ds_bpermute_b32 v2, v1, v4 offset:128") ERRS));
    run_free(verify("gfx900", EXCHANGE("ds_permute_b32 v2, v1, v4 offset:4") ERRS));
    run_free(verify("gfx900", EXCHANGE("ds_swizzle_b32 v2, v4 offset:swizzle(SWAP,16)")));
}

Test(monitor_device_shadow, blames_the_garbage_that_counts)
{
    g_autoptr(Run) run = verify("gfx900", "global_load_dword v4, v1, s[10:11]\n"
                                          "global_load_dword v5, v1, s[10:11] offset:256\n" WAIT
                                          "v_add_u32 v5, 1, v5\n"
                                          "v_mad_u32_u24 v2, v4, 0, v5\n"
                                          "v_lshrrev_b32 v2, 24, v2\n" USE_V2 ERRS);
    cr_expect_not_null(strstr(finding_at(run, 0)->message, "byte 16640 of data"));
}

Test(monitor_device_shadow, a_stored_register_is_still_only_a_warning)
{
    g_autoptr(Run) run = verify("gfx900", "global_store_dword v1, v9, s[8:9]\n"
                                          "global_load_dword v2, v1, s[8:9]\n" WAIT USE_V2 WARNS);
    cr_expect_not_null(strstr(finding_at(run, 0)->message,
                              "from v9, which was never written, comes by way of byte 0 of data"));
}

// "" if the host may fetch these bytes after the kernel.
static void expect_fetch(const Run *run, uint64_t offset, uint64_t size, const char *message)
{
    const Allocation *buffer = buffer_in(run->context->memory);
    g_autoptr(Finding) finding = monitor_check_fetch(
        run->context->monitor, &(Fetch){"a copy", buffer, buffer->base + offset, size, true});
    cr_expect_str_eq(finding != NULL ? finding->message : "", message);
    cr_expect(finding == NULL || (finding->related->len == 1 && finding->target != NULL));
}

Test(monitor_device_shadow, the_host_may_fetch_copied_garbage_but_not_computed)
{
    g_autoptr(Run) run = verify("gfx900", "global_load_dword v2, v1, s[10:11]\n" WAIT
                                          "v_and_b32 v3, 0xfff000ff, v2\n"
                                          "global_store_dword v1, v3, s[8:9]\n"
                                          "global_store_dword v1, v2, s[8:9] offset:256\n"
                                          "v_add_u32 v2, 1, v2\n"
                                          "global_store_dword v1, v2, s[8:9] offset:1024\n"
                                          "global_atomic_add v1, v0, s[10:11] offset:2048");
    expect_fetch(run, 0, 1024, "");
    expect_fetch(run, 2, 2, "");
    expect_fetch(run, 1280, PAGE_BYTES, "");
    expect_fetch(run, 256, 256,
                 "a copy gives the host byte 256 of data, which a kernel copied from its own "
                 "bytes, which were never given a first value");
    expect_fetch(run, 3, 1022,
                 "a copy gives the host byte 1024 of data, which a kernel computed from its own "
                 "bytes, which were never given a first value");
    expect_fetch(run, 1280, 2 * PAGE_BYTES,
                 "a copy gives the host byte 18432 of data, which a kernel computed from its own "
                 "bytes, which were never given a first value");
}
