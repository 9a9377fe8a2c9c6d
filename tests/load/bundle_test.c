#include "sim/load/bytes.h"
#include "tests/load/inputs.h"

#include <zlib.h>

#define TARGETS " --offload-arch=gfx1100 --offload-arch=gfx90a:xnack+ --offload-arch=gfx90a:xnack-"

static Folder *folder_with_source(void)
{
    Folder *folder = folder_new();
    write_hip_source(folder);
    return folder;
}

static void expect_targets(const Folder *folder, const char *name, const char *targets)
{
    g_autoptr(Outcome) outcome = run_shell(
        folder, "$WAVESIM info --brief %s | sed 's/: .*//' | LC_ALL=C sort | xargs", name);
    cr_expect_str_eq(g_strchomp(outcome->out), targets, "%s: %s%s", name, outcome->out,
                     outcome->err);
}

Test(load_bundle, every_container_of_hip_gives_each_target)
{
    g_autoptr(Folder) folder = folder_with_source();
    prepare_with_shell(
        folder, COMPILE_HIP TARGETS
        " -c -o host.o && clang-22 -shared host.o -o lib.so && "
        "llvm-ar-22 rc lib.a k.hip host.o && "
        "llvm-objcopy-22 --dump-section .hip_fatbin=plain.hipfb host.o && " COMPILE_HIP TARGETS
        " --offload-compress --offload-device-only -c -o packed.hipfb && " COMPILE_HIP TARGETS
        " -S -o text.s");
    const char *const names[] = {"host.o",       "lib.so", "lib.a",    "plain.hipfb",
                                 "packed.hipfb", "text.s", "- <lib.so"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        expect_targets(folder, names[i], "gfx1100 gfx90a:xnack+ gfx90a:xnack-");

    expect_targets(folder, "lib.so --mcpu gfx90a", "gfx90a:xnack+ gfx90a:xnack-");
    g_autoptr(Program) chosen = load_file(folder, "lib.so", OPTIONS(.mcpu = "gfx90a:xnack-"));
    cr_expect_eq(chosen->xnack, SETTING_OFF);
    g_autoptr(GError) both = refusal_of(folder, "lib.so", OPTIONS(.mcpu = "gfx90a"));
    EXPECT_MENTIONS(both->message, "gfx90a:xnack+ and gfx90a:xnack-: choose one with --mcpu");
    g_autoptr(GError) absent = refusal_of(folder, "lib.so", OPTIONS(.mcpu = "gfx900"));
    EXPECT_MENTIONS(absent->message, "has no code for gfx900, only for gfx1100, gfx90a:xnack+");
}

Test(load_bundle, a_library_has_a_bundle_for_each_source_file)
{
    g_autoptr(Folder) folder = folder_with_source();
    prepare_with_shell(folder, COMPILE_HIP
                       " --offload-arch=gfx900 -c -o a.o && " COMPILE_HIP
                       " --offload-arch=gfx900 --offload-compress -Dcall=other -Dbias=b -Dwhere=w "
                       "-Dtwice=t -c -o b.o && clang-22 -shared a.o b.o -o lib.so");
    expect_targets(folder, "lib.so", "gfx900 gfx900");
    g_autoptr(Program) second = load_file(folder, "lib.so", OPTIONS(.kernel = "other"));
    cr_expect(function_named(second, "other")->is_kernel);
    g_autoptr(Program) either = load_file(folder, "lib.so", OPTIONS(.kernel = "scale<int>"));
    cr_expect(function_named(either, "scale<int>")->is_kernel);
    g_autoptr(GError) unchosen = refusal_of(folder, "lib.so", NO_OPTIONS);
    EXPECT_MENTIONS(unchosen->message, "choose a kernel with --kernel");
    g_autoptr(GError) misspelt = refusal_of(folder, "lib.so", OPTIONS(.kernel = "otehr"));
    EXPECT_MENTIONS(misspelt->message, "did you mean 'other'?");
}

// As the linker of an OpenMP program embeds them.
Test(load_bundle, offload_binaries_give_their_amd_images)
{
    g_autoptr(Folder) folder = folder_new();
    prepare_with_shell(
        folder,
        "set -e; echo 'define amdgpu_kernel void @k() { ret void }' >k.ll; echo '.target sm_90' "
        ">k.ptx; "
        "for cpu in gfx90a gfx1030; do llc-22 -mtriple=amdgcn-amd-amdhsa -mcpu=$cpu -filetype=obj "
        "k.ll -o $cpu.o; "
        "set -- \"$@\" --image=file=$cpu.o,triple=amdgcn-amd-amdhsa,arch=$cpu,kind=openmp; done; "
        "llvm-offload-binary-22 \"$@\" --image=file=k.ptx,triple=nvptx64,arch=sm_90,kind=openmp -o "
        "images; "
        "echo | clang-22 -x c -c - -Xclang -fembed-offload-object=images -o host.o; head -c 200 "
        "images >cut");
    expect_targets(folder, "images", "gfx1030 gfx90a");
    expect_targets(folder, "host.o", "gfx1030 gfx90a");
    EXPECT_REFUSED(run_wavesim(folder, "info", "cut", NULL), 2, "truncated");
}

Test(load_bundle, generic_code_serves_a_processor_that_has_none_of_its_own)
{
    g_autoptr(Folder) folder = folder_with_source();
    prepare_with_shell(folder, COMPILE_HIP
                       " --offload-arch=gfx11-generic --offload-arch=gfx1100 -c -o k.o");
    g_autoptr(Program) own = load_file(folder, "k.o", OPTIONS(.mcpu = "gfx1100"));
    cr_expect_str_eq(own->target->name, "gfx1100");
    g_autoptr(Program) generic = load_file(folder, "k.o", OPTIONS(.mcpu = "gfx1151"));
    cr_expect_str_eq(generic->target->name, "gfx11-generic");
}

Test(load_bundle, what_cannot_be_read_is_named)
{
    g_autoptr(Folder) folder = folder_with_source();
    prepare_with_shell(folder,
                       COMPILE_HIP " --offload-arch=gfx900 -fgpu-rdc -c -o rdc.o && " COMPILE_HIP
                                   " --offload-arch=gfx900 --offload-arch=gfx1250 -c -o new.o");
    EXPECT_REFUSED(run_wavesim(folder, "info", "rdc.o", NULL), 2, "holds LLVM bitcode");
    // The bundle's gfx1250, whose ELF number is 0x49, becomes a processor that does not exist.
    prepare_with_shell(folder,
                       "perl -0777 -i -pe 's/(\\x7fELF.{14}\\xe0\\0.{28})\\x49/$1\\x7e/s' new.o");
    EXPECT_REFUSED(run_wavesim(folder, "info", "new.o", NULL), 3, "0x7e is not supported");
    expect_targets(folder, "new.o", "gfx900");
    g_autoptr(Program) program = load_file(folder, "new.o", OPTIONS(.mcpu = "gfx900"));
    cr_expect_eq(program_kernel_count(program), 3);
}

// Version 1, with zlib, is laid out here as Clang's documentation has it.
Test(load_bundle, each_version_of_compression_unpacks_and_damage_is_refused)
{
    g_autoptr(Folder) folder = folder_with_source();
    prepare_with_shell(
        folder, COMPILE_HIP
        " --offload-arch=gfx900 --offload-device-only -c -o plain && "
        "for v in 2 3; do export COMPRESSED_BUNDLE_FORMAT_VERSION=$v; " COMPILE_HIP
        " --offload-arch=gfx900 --offload-device-only --offload-compress -c -o v$v; done");
    size_t size;
    g_autofree char *plain = folder_read(folder, "plain", &size);
    uLongf packed_size = compressBound(size);
    g_autofree uint8_t *old = g_malloc0(20 + packed_size);
    memcpy(old, (const uint8_t[]){'C', 'C', 'O', 'B', 1}, 5);
    write_unsigned(old + 8, 4, size);
    cr_assert_eq(compress(old + 20, &packed_size, (const Bytef *)plain, size), Z_OK);
    folder_write_bytes(folder, "v1", old, 20 + packed_size);

    const char *const names[] = {"v1", "v2", "v3", "plain"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        expect_targets(folder, names[i], "gfx900");
        g_autofree char *bytes = folder_read(folder, names[i], &size);
        cr_expect(i == 3 || bytes[4] == (char)(i + 1));
        for (size_t kept = 24; kept < size; kept += kept / 2) {
            folder_write_bytes(folder, "cut", bytes, kept);
            g_autoptr(GError) error = refusal_of(folder, "cut", NO_OPTIONS);
            EXPECT_MENTIONS(error->message, "truncated");
        }
    }
}
