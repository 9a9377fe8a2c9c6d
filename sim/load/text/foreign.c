#include "sim/load/text/foreign.h"

#include <stdbool.h>
#include <string.h>

static bool has_line(const GPtrArray *lines, const char *const *starts)
{
    for (guint i = 0; i < lines->len; i++) {
        const char *line = lines->pdata[i];
        for (const char *const *start = starts; *start; start++) {
            if (line[0] == **start && g_str_has_prefix(line, *start))
                return true;
        }
    }
    return false;
}

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

const char *text_foreign_reason(const char *path, const GPtrArray *lines)
{
    const char *suffix = strrchr(path, '.') ? strrchr(path, '.') : "";
    if (g_strv_contains(WORDS(".hip", ".cl", ".cu", ".c", ".cc", ".cpp", ".h", ".hpp"), suffix))
        return "is source code: compile it first, as with 'hipcc -c' or 'clang -S'";
    if (g_strv_contains(WORDS(".py", ".ttir", ".ttgir"), suffix))
        return "is not machine code; for a Triton kernel, give the .amdgcn or .hsaco in its cache";
    if (has_line(lines, WORDS("target triple = ", "define amdgpu_", "define void ", "body:  ")))
        return "is LLVM IR or MIR: compile it first, as with 'llc -mtriple=amdgcn -mcpu=gfx900'";
    if (has_line(lines, WORDS(".target sm_")))
        return "is NVIDIA's PTX, not AMD GPU assembly";
    // The assembler would take these for comments, and so assemble both arms of an #if.
    if (strcmp(suffix, ".s") != 0 && has_line(lines, WORDS("#define ", "#include ", "#endif")))
        return "needs the C preprocessor: pass it through 'clang -E -x assembler-with-cpp' first";
    return NULL;
}
