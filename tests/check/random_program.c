#include "tests/check/random_program.h"

#include "isa/print.h"
#include "sim/rules/counters.h"

// v1 is 4 * lane, and s[8:9] the buffer. Loads take its first half, and stores its second.
enum { FIRST_VGPR = 4, VGPRS = 6, FIRST_SGPR = 12, SGPRS = 3, FIRST_SAVED_SGPR = 20 };
enum { OUTPUT_OFFSET = 8192, MAX_DEPTH = 3 };

typedef struct {
    const Target *target;
    GRand *random;
    GString *text;
    uint32_t labels;
    uint32_t caution; // in percent: how often a load is waited for at once
} Writer;

static uint32_t pick(const Writer *writer, uint32_t count)
{
    return (uint32_t)g_rand_int_range(writer->random, 0, (int32_t)count);
}

G_GNUC_PRINTF(2, 3) static void emit(const Writer *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(writer->text, format, arguments);
    va_end(arguments);
    g_string_append_c(writer->text, '\n');
}

static void emit_wait(const Writer *writer, Counter counter, uint32_t limit)
{
    Wait wait = wait_for_nothing();
    bool is_joint = counter == COUNTER_KM && !target_has(writer->target, FEATURE_SPLIT_COUNTERS);
    wait.limit[is_joint ? COUNTER_LGKM : counter] = (uint8_t)limit;
    print_wait(writer->text, writer->target, &wait);
    g_string_append_c(writer->text, '\n');
}

static void emit_load(const Writer *writer)
{
    static const Counter counters[] = {COUNTER_VM, COUNTER_LGKM, COUNTER_KM};
    uint32_t vgpr = FIRST_VGPR + pick(writer, VGPRS);
    uint32_t offset = 256 * pick(writer, 4);
    Counter counter = counters[pick(writer, G_N_ELEMENTS(counters))];
    if (counter == COUNTER_VM)
        emit(writer, "global_load_dword v%u, v1, s[8:9] offset:%u", vgpr, offset);
    else if (counter == COUNTER_LGKM)
        emit(writer, "ds_read_b32 v%u, v1 offset:%u", vgpr, offset);
    else
        emit(writer, "s_load_dword s%u, s[8:9], %u", FIRST_SGPR + pick(writer, SGPRS), offset);
    if (pick(writer, 100) < writer->caution)
        emit_wait(writer, counter, 0);
}

// It may not overtake an earlier access to LDS, which only --pedantic would report.
static void emit_load_to_lds(const Writer *writer)
{
    emit(writer, "s_mov_b32 m0, %u", 256 * pick(writer, 3));
    emit_wait(writer, COUNTER_LGKM, 0);
    emit(writer, "s_nop 0\nglobal_load_dword v1, s[8:9] offset:%u lds", 256 * pick(writer, 2));
    if (pick(writer, 100) < writer->caution)
        emit_wait(writer, COUNTER_VM, 0);
}

static void emit_statements(Writer *writer, uint32_t depth);

// s10 and s11 never change, so that branches on them are correlated.
static void emit_branch(Writer *writer, uint32_t depth)
{
    uint32_t label = writer->labels++;
    emit(writer, "s_bitcmp1_b32 s%u, %u", 10 + pick(writer, 2), pick(writer, 2));
    emit(writer, "s_cbranch_scc%u .L%u", pick(writer, 2), label);
    emit_statements(writer, depth + 1);
    emit(writer, ".L%u:", label);
}

static void emit_divergent_branch(Writer *writer, uint32_t depth)
{
    uint32_t saved = FIRST_SAVED_SGPR + 2 * depth;
    uint32_t label = writer->labels++;
    emit(writer, "v_cmp_gt_u32 vcc, %u, v0", 16 * pick(writer, 5));
    emit(writer, "s_and_saveexec_b64 s[%u:%u], vcc", saved, saved + 1);
    emit_statements(writer, depth + 1);
    emit(writer, "s_xor_b64 exec, exec, s[%u:%u]\ns_cbranch_execz .L%u", saved, saved + 1, label);
    emit_statements(writer, depth + 1);
    emit(writer, ".L%u:\ns_mov_b64 exec, s[%u:%u]", label, saved, saved + 1);
}

static void emit_loop(Writer *writer, uint32_t depth)
{
    uint32_t counter = FIRST_SAVED_SGPR + 2 * depth;
    uint32_t label = writer->labels++;
    emit(writer, "s_mov_b32 s%u, %u\n.L%u:", counter, pick(writer, 3), label);
    emit_statements(writer, depth + 1);
    emit(writer, "s_sub_u32 s%u, s%u, 1\ns_cbranch_scc0 .L%u", counter, counter, label);
}

static void emit_statement(Writer *writer, uint32_t depth)
{
    static void (*const nested[])(Writer *, uint32_t) = {emit_branch, emit_divergent_branch,
                                                         emit_loop};
    uint32_t first = FIRST_VGPR + pick(writer, VGPRS);
    uint32_t second = FIRST_VGPR + pick(writer, VGPRS);
    uint32_t kind = pick(writer, depth < MAX_DEPTH ? 12 : 9);
    if (kind == 0 && target_in(writer->target, FAMILY(GFX9) | FAMILY(GFX10_3)))
        emit_load_to_lds(writer);
    else if (kind < 4)
        emit_load(writer);
    else if (kind == 4)
        emit(writer, "v_xad_u32 v%u, v%u, s%u, v2", first, second,
             FIRST_SGPR + pick(writer, SGPRS));
    else if (kind == 5)
        emit(writer, "v_xad_u32 v2, v2, 7, v%u", first);
    else if (kind == 6)
        emit(writer, "global_store_dword v3, v%u, s[8:9] offset:%u", first, 256 * pick(writer, 4));
    else if (kind < 9)
        emit_wait(writer, kind == 7 ? COUNTER_VM : COUNTER_LGKM, pick(writer, 3));
    else
        nested[kind - 9](writer, depth);
}

static void emit_statements(Writer *writer, uint32_t depth)
{
    for (uint32_t count = depth == 0 ? 10 : 1 + pick(writer, 4); count > 0; count--)
        emit_statement(writer, depth);
}

char *random_program(const char *mcpu, uint32_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Writer writer = {target_by_name(mcpu), random, g_string_new(NULL), 0, 0};
    writer.caution = 25 * pick(&writer, 5);
    emit(&writer, "s_load_dwordx2 s[8:9], s[0:1], 0\nv_lshlrev_b32 v1, 2, v0\nv_mov_b32 v2, v0");
    emit(&writer, "v_or_b32 v3, %u, v1", OUTPUT_OFFSET);
    emit_wait(&writer, COUNTER_KM, 0);
    emit(&writer, "s_load_dwordx2 s[10:11], s[8:9], %u", 8 * pick(&writer, 64));
    for (uint32_t i = 0; i < VGPRS; i++)
        emit(&writer, "v_xor_b32 v%u, %u, v1\nds_write_b32 v1, v%u offset:%u", FIRST_VGPR + i,
             9 * i, FIRST_VGPR + i, 256 * i);
    for (uint32_t i = 0; i < SGPRS; i++)
        emit(&writer, "s_mov_b32 s%u, %u", FIRST_SGPR + i, i);
    emit_wait(&writer, COUNTER_KM, 0);
    emit_statements(&writer, 0);
    emit_wait(&writer, COUNTER_VM, 0);
    emit_wait(&writer, COUNTER_LGKM, 0);
    for (uint32_t i = 0; i < VGPRS; i++)
        emit(&writer, "v_xad_u32 v2, v2, 7, v%u", FIRST_VGPR + i);
    emit(&writer, "global_store_dword v3, v2, s[8:9] offset:1024\ns_endpgm");
    return g_string_free(writer.text, FALSE);
}
