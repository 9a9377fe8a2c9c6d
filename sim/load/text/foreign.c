#include "sim/load/text/foreign.h"

#include "sim/load/text/lines.h"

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
    return NULL;
}

bool is_preprocessor_line(const char *line)
{
    const char *hash = skip_blanks(line);
    if (*hash != '#')
        return false;
    Token word = name_at(skip_blanks(hash + 1));
    if (word.length == 0 || !g_ascii_islower(*word.start))
        return false;
    if (token_is_one_of(word, WORDS("ifdef", "ifndef", "elif", "endif", "undef")))
        return true;
    // These also start comments in English. An #if that is missed here has its #endif.
    const char *rest = skip_blanks(word.start + word.length);
    bool is_attached = word.start == hash + 1;
    if (token_is(word, "include"))
        return *rest == '"' || *rest == '<';
    if (token_is(word, "define"))
        return is_attached || strcspn(rest, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_(") < strcspn(rest, " \t");
    return is_attached && token_is(word, "if") &&
           (!g_ascii_islower(*rest) || token_is(name_at(rest), "defined"));
}
