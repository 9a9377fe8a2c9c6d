#include "sim/model/address_space.h"
#include "tests/load/launch/plans.h"

Test(load_plan, a_file_as_editors_save_it_is_read_from_any_folder)
{
    g_autoptr(Folder) folder = folder_with_kernels();
    folder_write(folder, "my launches/-l.json",
                 "\xef\xbb\xbf{\r\n\t\"comment\": \"größer\", \"code\": \"../raw.bin\",\r\n"
                 "\t\"mcpu\": \"gfx900\", \"grid\": [2e0], \"block\": \"0x40\"\r\n}");
    g_autoptr(Outcome) outcome =
        run_shell(folder, "cd 'my launches' && $WAVESIM run -l.json --format json");
    cr_assert_eq(outcome->status, 0, "%s", outcome->err);
    cr_expect_eq(json_number_at(outcome->json, "run.wave_instructions"), 2);
}

Test(load_plan, slips_in_json_are_named_with_their_line)
{
    static const char *const cases[][2] = {
        {"'grid': 1,\n", "l.json:1:11: is not valid JSON: JSON allows no comma"},
        {"\n// note\n'grid': 1", "l.json:2:1: is not valid JSON: JSON has no comments"},
        {"'grid': NaN", "JSON has no None, NaN or Infinity"},
        {"'grid': -Infinity", "JSON has no None, NaN or Infinity"},
        {"'grid': 1\n```", "remove the Markdown fence"},
        {"'grid': 0x10", "hexadecimal number in quotes"},
        {"\xe2\x80\x9cgrid\xe2\x80\x9d: 1", "straight double quotes"},
        {"'grid': 1\n\n'block': 1", "l.json:3:1: is not valid JSON: a comma"},
        {"'args': [{", "ends before its last bracket closes"},
        {RAW "\n'grid': 1,\n'grid': 2", "l.json:3: grid: is given twice"},
        {RAW "\n\n'blokc': 1", "l.json:3: blokc: there is no key 'blokc'; did you mean 'block'?"},
    };
    g_autoptr(Folder) folder = folder_with_kernels();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        expect_plan_refused(folder, cases[i][0], cases[i][1]);
}

Test(load_plan, a_launch_must_suit_its_kernel)
{
    static const char *const cases[][2] = {
        {"'version': 2, 'new': 1", "needs a newer wavesim"},
        {"'grid': 1", "needs \"code\""},
        {"'code': 'k.o', 'grid': 1", "has 3 kernels; choose one"},
        {"'code': 'k.o', 'kernel': 'plian'", "did you mean 'plain'?"},
        {"'code': 'k.o', 'kernel': 'plain', 'grid': 1", "needs a block size"},
        {"'code': 'k.o', 'kernel': 'plain', 'block': 1", "needs a grid"},
        {"'code': 'k.o', 'kernel': 'plain', 'block': 512", "compiled for at most 256"},
        {"'code': 'k.o', 'kernel': 'fixed', 'block': 32", "for a block of 8,4,1 only"},
        {RAW "'lds': 65537", "has at most 65536"},
        {RAW "'wave_size': 48", "must be 32 or 64"},
        {RAW "'registers': {'q7': 1}", "is no register"},
        {RAW "'registers': {'v0': [1, 2, 3]}", "for one lane or for all"},
        {PLAIN "'args': [{'null': true}, {'u32': 0}], 'globals': {'tabel': {'u8': 1}}",
         "did you mean 'table'?"},
        {PLAIN "'args': [{'null': true}, {'u32': 0}], 'globals': {'table': {'u64': [1, 2, 3]}}",
         "has only 16"},
    };
    g_autoptr(Folder) folder = folder_with_kernels();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        expect_plan_refused(folder, cases[i][0], cases[i][1]);
}

Test(load_plan, registers_are_preset_for_all_lanes_or_for_each)
{
    g_autoptr(Folder) folder = folder_with_kernels();
    g_autoptr(GString) members =
        g_string_new(RAW "'registers': {"
                         "'s[4:7]': [{'buffer': 'u8', 'count': 1, 'stride': 16}, 64, -1], "
                         "'v[2:3]': {'f64': 1}, 'v9': [0");
    for (uint32_t lane = 1; lane < 64; lane++)
        g_string_append_printf(members, ", %u", 3 * lane);
    g_autoptr(Plan) plan = plan_of(folder, g_string_append(members, "]}")->str);
    const GArray *presets = launch_at(plan, 0)->presets;
    const Preset *preset = (const Preset *)presets->data;
    cr_assert_eq(presets->len, 7);
    cr_expect(preset[1].reg == REG_S0 + 5 &&
              preset[1].lanes[0] == (16 << 16 | buffer_address(0) >> 32));
    cr_expect_eq(preset[3].lanes[0], UINT32_MAX);
    cr_expect(preset[5].reg == REG_V0 + 3 && preset[5].lanes[63] == 0x3ff00000);
    cr_expect(preset[6].reg == REG_V0 + 9 && preset[6].lanes[63] == 189);
}

Test(load_plan, a_file_passes_options_to_the_assembler)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "inc/body.inc", "s_nop COUNT\nds_write_b32 v0, v5\n");
    folder_write(folder, "k.s", ".include \"body.inc\"\n");
    g_autoptr(Plan) plan = plan_of(folder, "'code': 'k.s', 'mcpu': 'gfx1030', 'wave_size': 64, "
                                           "'include': ['inc'], 'defsym': {'COUNT': 3}");
    g_autofree char *code = instructions_of(plan->program);
    cr_expect_str_eq(code, "s_nop 3\nds_write_b32 v0, v5\n");
    const Launch *launch = launch_at(plan, 0);
    cr_expect(launch->block[0] == 64 && launch->lds_bytes == 65536 &&
              launch->function->descriptor.vgprs == 6);
}
