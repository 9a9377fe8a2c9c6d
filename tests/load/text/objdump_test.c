#include "tests/load/inputs.h"

static Folder *folder_with_listings(void)
{
    Folder *folder = folder_new();
    write_hip_source(folder);
    prepare_with_shell(folder, COMPILE_HIP
                       " --offload-arch=gfx1100 --offload-device-only "
                       "--no-gpu-bundle-output -c -o k.hsaco && "
                       "llvm-objdump-22 -d k.hsaco >plain.txt && "
                       "llvm-objdump-22 -d -C -l --symbolize-operands k.hsaco >rich.txt && "
                       "$WAVESIM disasm k.hsaco >own.txt");
    return folder;
}

Test(load_objdump, a_listing_gives_the_functions_of_its_object)
{
    g_autoptr(Folder) folder = folder_with_listings();
    g_autoptr(Program) object = load_file(folder, "k.hsaco", NO_OPTIONS);
    const char *const names[] = {"plain.txt", "rich.txt", "own.txt"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(Program) listing = load_file(folder, names[i], OPTIONS(.mcpu = "gfx1100"));
        cr_assert_eq(listing->functions->len, object->functions->len, "%s", names[i]);
        for (guint f = 0; f < object->functions->len; f++) {
            const Function *wanted = &g_array_index(object->functions, Function, f);
            const Function *found = &g_array_index(listing->functions, Function, f);
            size_t available;
            cr_assert(found->address == wanted->address && found->size >= wanted->size);
            cr_expect_arr_eq(program_bytes_at(listing, found->address, &available),
                             program_bytes_at(object, found->address, &available), wanted->size);
            const char *line =
                program_text_line(listing, line_row_at(listing->lines, found->address)->line);
            g_autofree char *address = g_strdup_printf("// %012X:", (uint32_t)found->address);
            EXPECT_MENTIONS(line, address);
        }
    }
}

static const char EXCERPT[] = "  s_cbranch_scc1 L0      // 7F0000001000: BF850001\n"
                              "  v_mov_b32_e32 v0, 1   // 7F0000001004: 7E000281\n"
                              "<L0>:\n"
                              "  s_endpgm               // 7F0000001008: BF810000\n";

Test(load_objdump, an_excerpt_is_read_from_its_encodings)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "t.txt", EXCERPT);
    g_autoptr(Program) program = load_file(folder, "t.txt", OPTIONS(.mcpu = "gfx900"));
    g_autofree char *code = instructions_of(program);
    cr_expect_str_eq(code, "s_cbranch_scc1 1\nv_mov_b32_e32 v0, 1\ns_endpgm\n");
    cr_expect_eq(program->functions->len, 1);
    g_autoptr(GError) error = refusal_of(folder, "t.txt", NO_OPTIONS);
    EXPECT_MENTIONS(error->message, "--mcpu");
}

Test(load_objdump, an_edited_listing_is_refused_at_the_edit)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "t.txt", EXCERPT);
    prepare_with_shell(folder, "sed '2,3d' t.txt >cut.txt; sed '2i s_waitcnt 0' t.txt >added.txt");
    g_autoptr(GError) cut = refusal_of(folder, "cut.txt", OPTIONS(.mcpu = "gfx900"));
    EXPECT_MENTIONS(cut->message, "cut.txt:2: the listing jumps");
    g_autoptr(GError) added = refusal_of(folder, "added.txt", OPTIONS(.mcpu = "gfx900"));
    EXPECT_MENTIONS(added->message, "added.txt:2: this instruction lacks its encoding");
}

#define BRANCHES                                                                        \
    "ds_read_b32 v1, v0\ns_cbranch_scc0 a\ns_waitcnt lgkmcnt(0)\na: s_cbranch_scc1 b\n" \
    "v_mov_b32 v2, 1.0\ns_mov_b32 s0, lit(0)\nb: s_endpgm\n"

Test(load_objdump, text_that_is_not_its_bytes_is_refused)
{
    static const struct {
        const char *edit;
        int status;
    } rows[] = {
        {"s/lgkmcnt(0)/lgkmcnt(1)/", 2},
        {"s/v2, 1.0/v2, v1/", 2},
        {"s/s_waitcnt/s_wait/", 2},
        {"s/lit(0x0)/0/", 0},
        {"s/lit(0x0)/1/", 2},
        {"s/scc0 a/scc0 b/", 2},
        {"s/scc0 a/scc1 a/", 2},
        {"s/lgkmcnt(0)/0xc07f/; s/_e32 v2, 1.0/  v2,0x3f800000/", 0},
    };
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "a.s", BRANCHES);
    prepare_with_shell(folder,
                       "llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj a.s "
                       "-o a.o && llvm-objdump-22 -d a.o >a.txt");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        EXPECT_REFUSED(
            run_shell(folder, "sed '%s' a.txt | $WAVESIM check - --mcpu gfx900", rows[i].edit),
            rows[i].status, rows[i].status == 2 ? "does not match its bytes" : "");
    }
}

Test(load_objdump, a_listing_keeps_its_wave_size)
{
    static const char *const commands[] = {
        "echo s_endpgm | $WAVESIM disasm - --mcpu gfx1100 --wave-size 64 >a.txt",
        "echo v_cmp_eq_u32 vcc, v0, v1 | llvm-mc-22 -triple=amdgcn -mcpu=gfx1100 -filetype=obj "
        "-mattr=+wavefrontsize64 -o a.o && llvm-objdump-22 -d --mattr=+wavefrontsize64 a.o >a.txt",
    };
    g_autoptr(Folder) folder = folder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        prepare_with_shell(folder, "%s", commands[i]);
        g_autoptr(Program) program = load_file(folder, "a.txt", OPTIONS(.mcpu = "gfx1100"));
        cr_expect_eq(g_array_index(program->functions, Function, 0).wave_size, 64, "%s",
                     commands[i]);
    }
}
