#include "tests/load/inputs.h"

#include "isa/print.h"

static Program *try_to_load(const Folder *folder, const char *name, const LoadOptions *options,
                            GError **error)
{
    g_autofree char *path = folder_path(folder, name);
    g_autoptr(GBytes) content = load_bytes(path, error);
    return content ? load_program_from_bytes(path, content, options, error) : NULL;
}

Program *load_file(const Folder *folder, const char *name, const LoadOptions *options)
{
    g_autoptr(GError) error = NULL;
    Program *program = try_to_load(folder, name, options, &error);
    cr_assert_not_null(program, "%s", error ? error->message : "");
    return program;
}

GError *refusal_of(const Folder *folder, const char *name, const LoadOptions *options)
{
    GError *error = NULL;
    g_autoptr(Program) program = try_to_load(folder, name, options, &error);
    cr_assert_not_null(error, "%s loads", name);
    EXPECT_MENTIONS(error->message, name);
    return error;
}

char *instructions_of(const Program *program)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < program->functions->len; i++) {
        const Function *function = &g_array_index(program->functions, Function, i);
        size_t available;
        const uint8_t *bytes = program_bytes_at(program, function->address, &available);
        cr_assert_leq(function->size, available);
        Inst inst;
        for (size_t at = 0; at < function->size; at += inst.size) {
            decode(function_isa(program, function), bytes + at, function->size - at, at, &inst);
            print_inst(text, function_isa(program, function), &inst);
            g_string_append_c(text, '\n');
        }
    }
    return g_string_free(text, FALSE);
}

const Function *function_named(const Program *program, const char *name)
{
    for (guint i = 0; i < program->functions->len; i++) {
        const Function *function = &g_array_index(program->functions, Function, i);
        if (load_selects(OPTIONS(.kernel = name), function))
            return function;
    }
    cr_assert_fail("there is no function %s", name);
    return NULL;
}

void write_hip_source(const Folder *folder)
{
    folder_write(
        folder, "k.hip",
        "#define __global__ __attribute__((global))\n"
        "#define __device__ __attribute__((device))\n"
        "struct dim3 { unsigned x, y, z; };\n"
        "extern \"C\" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void "
        "*);\n"
        "__device__ int bias = 5;\n"
        "__device__ int *where = &bias;\n"
        "__device__ __attribute__((noinline)) int twice(int x) { return 2 * x + *where; }\n"
        "__global__ void call(int *y, int x) { y[__builtin_amdgcn_workitem_id_x()] = twice(x); }\n"
        "namespace ns {\n"
        "template <class T> __global__ void scale(T *y, T a)\n"
        "{ y[__builtin_amdgcn_workitem_id_x()] *= a; }\n"
        "template __global__ void scale(float *, float);\n"
        "template __global__ void scale(int *, int);\n"
        "}\n");
}
