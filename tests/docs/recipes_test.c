// Runs the recipes of docs/ci.md on projects with and without a missing wait.
#include "tests/load/inputs.h"

#define WITH_WAVESIM \
    "PATH=$(dirname \"$WAVESIM\"):$PATH; export HOME=$PWD; unset TRITON_CACHE_DIR\n"
#define DROP_WAITS "sed '/s_waitcnt/d'"

// The page's block that has this text. Of a workflow, only the command.
static char *recipe(const char *text)
{
    g_autofree char *page = NULL;
    cr_assert(g_file_get_contents("docs/ci.md", &page, NULL, NULL));
    g_auto(GStrv) parts = g_strsplit(page, "```", -1);
    for (guint i = 1; i < g_strv_length(parts); i += 2) {
        const char *command = strstr(parts[i], "- run: ");
        if (strstr(parts[i], text))
            return command ? g_strndup(command + 7, strcspn(command + 7, "\n"))
                           : g_strdup(strchr(parts[i], '\n') + 1);
    }
    cr_assert_fail("no recipe has '%s'", text);
    return NULL;
}

static Outcome *run_recipe(const Folder *folder, const char *text, int status)
{
    g_autofree char *commands = recipe(text);
    Outcome *outcome = run_shell(folder, WITH_WAVESIM "%s", commands);
    cr_assert_eq(outcome->status, status, "%s%s%s", commands, outcome->out, outcome->err);
    return outcome;
}

// build/ has a library of HIP kernels; with a fault, it has lost all its waits.
static Folder *hip_project(bool has_fault)
{
    Folder *folder = folder_new();
    write_hip_source(folder);
    prepare_with_shell(
        folder,
        "set -e; mkdir build kernels; " COMPILE_HIP
        " --offload-arch=gfx942 --offload-device-only -S -o - | %s >kernels/k.s; "
        "clang-22 --target=amdgcn-amd-amdhsa -mcpu=gfx942 kernels/k.s -o k.hsaco; "
        "clang-offload-bundler -type=o -bundle-align=4096 -input=/dev/null -input=k.hsaco "
        "-output=k.hipfb "
        "-targets=host-x86_64-unknown-linux-gnu,hipv4-amdgcn-amd-amdhsa--gfx942; " COMPILE_HIP
        " --offload-host-only -Xclang -fcuda-include-gpubinary -Xclang k.hipfb -c -o k.o; "
        "clang-22 -shared k.o -o build/libkernels.so",
        has_fault ? DROP_WAITS : "cat");
    return folder;
}

Test(manual_recipes, lit_fails_a_compiler_that_drops_a_wait)
{
    static const char lit[] = WITH_WAVESIM "chmod +x bin/llc; PATH=$PWD/bin:$PATH; "
                                           "\"$(llvm-config-22 --bindir)/lit\" -v -j1 copy.ll";
    g_autoptr(Folder) folder = folder_new();
    g_autofree char *test = recipe("; RUN:");
    folder_write(folder, "copy.ll", test);
    folder_write(folder, "lit.cfg",
                 "import lit.formats\nconfig.name = 'waits'\nconfig.suffixes = ['.ll']\n"
                 "config.test_format = lit.formats.ShTest()\n");
    folder_write(folder, "bin/llc", "#!/bin/sh\nexec llc-22 \"$@\"\n");
    prepare_with_shell(folder, "%s", lit);
    folder_write(folder, "bin/llc", "#!/bin/sh\nllc-22 \"$@\" | " DROP_WAITS "\n");
    g_autoptr(Outcome) broken = run_shell(folder, "%s", lit);
    cr_expect_eq(broken->status, 1);
    EXPECT_MENTIONS(broken->out, "[missing-wait]");
}

Test(manual_recipes, a_project_fails_exactly_when_it_has_a_fault)
{
    for (int has_fault = 0; has_fault < 2; has_fault++) {
        g_autoptr(Folder) folder = hip_project(has_fault);
        outcome_free(run_recipe(folder, "libkernels.so", has_fault));
        g_autofree char *junit = folder_read(folder, "wavesim.xml", NULL);
        cr_expect_eq(strstr(junit, "<failure") != NULL, has_fault);

        outcome_free(run_recipe(folder, "upload-sarif", has_fault));
        g_autoptr(Outcome) sarif = run_shell(folder, "cat wavesim.sarif");
        if (has_fault)
            cr_expect_str_eq(
                json_text_at(sarif->json,
                             "runs.0.results.0.locations.0.physicalLocation.artifactLocation.uri"),
                "kernels/k.s");

        folder_write(folder, ".triton/cache/HASH/k.json", "{\"num_warps\": 4, \"shared\": 0}");
        folder_write(folder, ".triton/cache/HASH/k.llir", "define void @k() { ret void }\n");
        outcome_free(run_recipe(folder, "TRITON_CACHE_DIR", 2));
        prepare_with_shell(
            folder, "cp k.hsaco .triton/cache/HASH; cp kernels/k.s .triton/cache/HASH/k.amdgcn");
        g_autoptr(Outcome) triton = run_recipe(folder, "TRITON_CACHE_DIR", has_fault);
        // Three kernels once, and twice the function whose relocations the linker has changed.
        EXPECT_MENTIONS(triton->out, "in 5 functions");
    }
}

Test(manual_recipes, shards_add_up_to_one_run)
{
    g_autoptr(Folder) folder = hip_project(true);
    g_autofree char *parallel = recipe("| parallel");
    g_autofree char *slurm = recipe("SBATCH");
    g_autofree char *matrix_step = recipe("matrix.shard");
    g_autofree char *join = recipe("jq -s");
    g_autoptr(GString) matrix = g_string_new(matrix_step);
    g_string_replace(matrix, "${{ matrix.shard }}", "$shard", 0);
    g_autofree char *array =
        g_strdup_printf("for SLURM_ARRAY_TASK_ID in 1 2 3 4; do\n%sdone", slurm);
    g_autofree char *jobs = g_strdup_printf("for shard in 1 2 3 4; do %s; done", matrix->str);
    const char *const schedulers[] = {parallel, array, jobs};
    for (size_t i = 0; i < G_N_ELEMENTS(schedulers); i++)
        prepare_with_shell(
            folder,
            WITH_WAVESIM
            "rm -f shard-*\n%s\n%s"
            "wavesim check build --format json | jq '.findings | map(del(.group)) | sort' "
            ">whole.json\n"
            "test $(jq length whole.json) -gt 3 && jq '.findings | map(del(.group)) | sort' "
            "findings.json | cmp - whole.json",
            schedulers[i], join);
}
