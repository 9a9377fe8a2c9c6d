#include "tests/check/random_program.h"

#include "isa/print.h"
#include "sim/rules/counters.h"

// v1 is 4 times the work-item, s[8:9] the buffer, s[16:19] its descriptor, and s10 and s11 are
// data. Loads take the buffer's first half, and stores its second. A slot has a dword for each
// work-item.
enum { FIRST_VGPR = 4, VGPRS = 6, FIRST_SGPR = 12, SGPRS = 3, FIRST_SAVED_SGPR = 48 };
enum { SLOT = 512, SLOTS = 4, EXCHANGE = SLOT * VGPRS, OUTPUT_OFFSET = 8192, MAX_DEPTH = 3 };

// FLAT addresses: of the buffer, of LDS, of either, and one that has been through memory.
enum { FIRST_POINTER = 10, POINTERS = 4 };

#define ALL FAMILIES(GFX6, GFX12)
#define LOADS_TO_LDS FAMILIES(GFX6, GFX10_3)

typedef struct {
    const Target *target;
    uint32_t wave_size, seed;
    GRand *random;
    GString *text;
    uint32_t labels;
    uint32_t caution;    // in percent: how often an operation is waited for at once
    uint32_t kinds;      // bit N: it uses statements[N]
    uint32_t depth;      // of branches and loops
    uint32_t divergence; // of those that change EXEC
    bool is_in_function;
} Writer;

static uint32_t pick(const Writer *writer, uint32_t count)
{
    return (uint32_t)g_rand_int_range(writer->random, 0, (int32_t)count);
}

static uint32_t pick_vgpr(const Writer *writer)
{
    return FIRST_VGPR + pick(writer, VGPRS);
}

static uint32_t pick_slot(const Writer *writer)
{
    return SLOT * pick(writer, SLOTS);
}

static bool is_in(const Writer *writer, FamilySet families)
{
    return target_in(writer->target, families);
}

G_GNUC_PRINTF(2, 3) static void emit(const Writer *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(writer->text, format, arguments);
    va_end(arguments);
    g_string_append_c(writer->text, '\n');
}

static const char *vcc(const Writer *writer)
{
    return writer->wave_size == 64 ? "vcc" : "vcc_lo";
}

static void emit_wait(const Writer *writer, Counter counter, uint32_t limit)
{
    Wait wait = wait_for_nothing();
    if (writer->target->counter_max[counter] == 0)
        counter = counter == COUNTER_KM ? COUNTER_LGKM : COUNTER_VM;
    wait.limit[counter] = (uint8_t)limit;
    print_wait(writer->text, writer->target, &wait);
    g_string_append_c(writer->text, '\n');
}

static void maybe_wait(const Writer *writer, Counter counter)
{
    if (pick(writer, 100) < writer->caution)
        emit_wait(writer, counter, 0);
}

static void emit_drain(const Writer *writer)
{
    static const Counter counters[] = {COUNTER_VM,     COUNTER_LGKM, COUNTER_KM,
                                       COUNTER_SAMPLE, COUNTER_BVH,  COUNTER_EXP};
    for (size_t i = 0; i < G_N_ELEMENTS(counters); i++)
        if (writer->target->counter_max[counters[i]] != 0)
            emit_wait(writer, counters[i], 0);
}

// Before gfx9, M0 bounds LDS.
static void restore_m0(const Writer *writer)
{
    if (target_has(writer->target, FEATURE_LDS_LIMIT_IN_M0))
        emit(writer, "s_mov_b32 m0, -1");
}

static void emit_access(const Writer *writer, bool stores, uint32_t data, uint32_t offset)
{
    if (is_in(writer, FAMILIES(GFX6, GFX8)))
        emit(writer, "buffer_%s_dword v%u, v%u, s[16:19], 0 offen offset:%u",
             stores ? "store" : "load", data, stores ? 3 : 1, offset);
    else if (stores)
        emit(writer, "global_store_dword v3, v%u, s[8:9] offset:%u", data, offset);
    else
        emit(writer, "global_load_dword v%u, v1, s[8:9] offset:%u", data, offset);
}

static void emit_load(Writer *writer)
{
    static const Counter counters[] = {COUNTER_VM, COUNTER_LGKM, COUNTER_KM};
    uint32_t vgpr = pick_vgpr(writer);
    uint32_t offset = pick_slot(writer);
    Counter counter = counters[pick(writer, G_N_ELEMENTS(counters))];
    if (counter == COUNTER_VM)
        emit_access(writer, false, vgpr, offset);
    else if (counter == COUNTER_LGKM)
        emit(writer, "ds_read_b32 v%u, v1 offset:%u", vgpr, offset);
    else
        emit(writer, "s_load_dword s%u, s[8:9], %u", FIRST_SGPR + pick(writer, SGPRS), offset / 8);
    maybe_wait(writer, counter);
}

static void emit_store(Writer *writer)
{
    uint32_t vgpr = pick_vgpr(writer);
    emit_access(writer, true, vgpr, pick_slot(writer));
    maybe_wait(writer, COUNTER_STORE);
}

static void emit_arithmetic(Writer *writer)
{
    uint32_t first = pick_vgpr(writer);
    uint32_t second = pick_vgpr(writer);
    if (pick(writer, 2) == 0)
        emit(writer, "v_mad_u32_u24 v%u, v%u, s%u, v2", first, second,
             FIRST_SGPR + pick(writer, SGPRS));
    else
        emit(writer, "v_mad_u32_u24 v2, v2, 7, v%u", first);
}

static void emit_some_wait(Writer *writer)
{
    Counter counter = pick(writer, 2) == 0 ? COUNTER_VM : COUNTER_LGKM;
    emit_wait(writer, counter, pick(writer, 3));
}

// It may not overtake an earlier access to LDS, which only --pedantic would report.
static void emit_load_to_lds(Writer *writer)
{
    if (pick(writer, 4) == 0)
        emit(writer, "s_and_b32 m0, s10, %u\ns_add_u32 m0, m0, s15", SLOT);
    else
        emit(writer, "s_add_u32 m0, s15, %u", SLOT * pick(writer, 3));
    emit_wait(writer, COUNTER_LGKM, 0);
    emit(writer, "s_nop 0\nbuffer_load_dword v1, s[16:19], 0 offen offset:%u lds",
         SLOT * pick(writer, 2));
    restore_m0(writer);
    maybe_wait(writer, COUNTER_VM);
}

static void emit_flat_load(Writer *writer)
{
    uint32_t pointer = FIRST_POINTER + 2 * pick(writer, POINTERS);
    emit(writer, "flat_load_dword v%u, v[%u:%u]", pick_vgpr(writer), pointer, pointer + 1);
    maybe_wait(writer, COUNTER_VM);
    maybe_wait(writer, COUNTER_LGKM);
}

static void emit_indexed(Writer *writer)
{
    uint32_t base = FIRST_VGPR + pick(writer, VGPRS - 1);
    bool reads = pick(writer, 2) == 0;
    bool has_movrel = !is_in(writer, FAMILIES(GFX9, GFX950));
    emit(writer, "s_and_b32 %s, %s, 1", has_movrel ? "m0" : "s20", pick(writer, 2) ? "s10" : "1");
    if (!has_movrel)
        emit(writer, "s_set_gpr_idx_on s20, gpr_idx(%s)", reads ? "SRC0" : "DST");
    emit(writer, "v_mov%s_b32 v%u, v%u",
         !has_movrel ? ""
         : reads     ? "rels"
                     : "reld",
         reads ? 18 : base, reads ? base : 2);
    if (!has_movrel)
        emit(writer, "s_set_gpr_idx_off");
    if (reads)
        emit(writer, "v_xor_b32 v2, v2, v18");
    restore_m0(writer);
}

static void emit_skipped(Writer *writer)
{
    uint32_t bit = pick(writer, 2);
    emit(writer, "s_setvskip %s, %u", pick(writer, 2) ? "s10" : "1", bit);
    emit_load(writer);
    emit(writer, "s_setvskip 0, 0");
}

static void emit_barrier(const Writer *writer)
{
    emit(writer, "%s",
         target_has(writer->target, FEATURE_SPLIT_BARRIER)
             ? "s_barrier_signal -1\ns_barrier_wait -1"
             : "s_barrier");
}

// Each work-item takes the value of its opposite in the other wave, if there is one.
static void emit_exchange(Writer *writer)
{
    if (writer->divergence != 0)
        return;
    bool loads = is_in(writer, LOADS_TO_LDS) && pick(writer, 2) == 0;
    if (loads)
        emit(writer, "s_add_u32 m0, s15, %u\ns_nop 0\nbuffer_load_dword v1, s[16:19], 0 offen lds",
             EXCHANGE);
    else
        emit(writer, "ds_write_b32 v1, v2 offset:%u", EXCHANGE);
    restore_m0(writer);
    if (pick(writer, 2) == 0)
        emit_load(writer);
    maybe_wait(writer, loads ? COUNTER_VM : COUNTER_LGKM);
    emit_barrier(writer);
    if (loads)
        emit_wait(writer, COUNTER_VM, 0);
    emit(writer, "ds_read_b32 v2, v19 offset:%u", EXCHANGE);
    emit_wait(writer, COUNTER_LGKM, 0);
    emit_barrier(writer);
}

static void emit_write_back(Writer *writer)
{
    emit(writer, "%s",
         is_in(writer, FAMILY(GFX12))    ? "global_wb scope:SCOPE_SYS"
         : is_in(writer, FAMILY(GFX90A)) ? "buffer_wbl2"
                                         : "buffer_wbl2 sc1");
    maybe_wait(writer, COUNTER_STORE);
}

static void emit_spill(Writer *writer)
{
    uint32_t offset = 4 * pick(writer, 2);
    bool stores = pick(writer, 2) == 0;
    if (stores)
        emit(writer, "scratch_store_b32 off, v%u, off offset:%u", pick_vgpr(writer), offset);
    else
        emit(writer, "scratch_load_b32 v%u, off, off offset:%u", pick_vgpr(writer), offset);
    maybe_wait(writer, stores ? COUNTER_STORE : COUNTER_VM);
}

static void emit_call(Writer *writer)
{
    uint32_t label = writer->labels++;
    if (!writer->is_in_function)
        emit(writer,
             "s_getpc_b64 s[20:21]\n.L%u_%u: s_add_u32 s20, s20, f%u-.L%u_%u\n"
             "s_addc_u32 s21, s21, 0\ns_swappc_b64 s[30:31], s[20:21]",
             writer->seed, label, writer->seed, writer->seed, label);
}

static void emit_statements(Writer *writer);

static void emit_if(Writer *writer, uint32_t skips_on)
{
    uint32_t label = writer->labels++;
    emit(writer, "s_cbranch_scc%u .L%u_%u", skips_on, writer->seed, label);
    emit_statements(writer);
    emit(writer, ".L%u_%u:", writer->seed, label);
}

// s10 and s11 never change, so that branches on them are correlated.
static void emit_branch(Writer *writer)
{
    uint32_t bit = pick(writer, 2);
    emit(writer, "s_bitcmp1_b32 s%u, %u", 10 + pick(writer, 2), bit);
    emit_if(writer, pick(writer, 2));
}

static void emit_divergent_branch(Writer *writer)
{
    uint32_t size = writer->wave_size;
    uint32_t first = FIRST_SAVED_SGPR + 2 * writer->depth;
    g_autofree char *saved = g_strdup_printf("s[%u:%u]", first, first + size / 64);
    const char *exec = size == 64 ? "exec" : "exec_lo";
    uint32_t label = writer->labels++;
    writer->divergence++;
    emit(writer, "v_cmp_gt_u32 %s, %u, v0", vcc(writer), size / 4 * pick(writer, 7));
    emit(writer, "s_and_saveexec_b%u %s, %s", size, saved, vcc(writer));
    emit_statements(writer);
    emit(writer, "s_xor_b%u %s, %s, %s\ns_cbranch_execz .L%u_%u", size, exec, exec, saved,
         writer->seed, label);
    emit_statements(writer);
    emit(writer, ".L%u_%u:\ns_mov_b%u %s, %s", writer->seed, label, size, exec, saved);
    writer->divergence--;
}

static void emit_loop(Writer *writer)
{
    uint32_t counter = FIRST_SAVED_SGPR + 2 * writer->depth;
    uint32_t label = writer->labels++;
    emit(writer, "s_mov_b32 s%u, %u\n.L%u_%u:", counter, pick(writer, 3), writer->seed, label);
    emit_statements(writer);
    emit(writer, "s_sub_u32 s%u, s%u, 1\ns_cbranch_scc0 .L%u_%u", counter, counter, writer->seed,
         label);
}

// Unrolled twice, with a tail for an odd or an even number of trips.
static void emit_unrolled_loop(Writer *writer)
{
    uint32_t counter = FIRST_SAVED_SGPR + 2 * writer->depth;
    uint32_t bound = counter + 1;
    uint32_t shift = pick(writer, 3);
    uint32_t head = writer->labels++;
    uint32_t tail = writer->labels++;
    emit(writer, "s_and_b32 s%u, s11, %u", bound, (4 << shift) - 1);
    if (pick(writer, 4) != 0)
        emit(writer, "s_max_i32 s%u, s%u, 1", bound, bound);
    emit(writer, "s_mov_b32 s%u, 0\n.L%u_%u:", counter, writer->seed, head);
    for (uint32_t half = 0; half < 2; half++) {
        emit_statements(writer);
        emit(writer, "s_addk_i32 s%u, %u\ns_cmp_lt_i32 s%u, s%u\ns_cbranch_scc%u .L%u_%u", counter,
             1 << shift, counter, bound, half, writer->seed, half == 0 ? tail : head);
    }
    emit(writer, ".L%u_%u: s_add_u32 s20, s%u, %u\ns_lshr_b32 s20, s20, %u\ns_and_b32 s20, s20, 1",
         writer->seed, tail, bound, pick(writer, 4) != 0 ? (1 << shift) - 1 : 0, shift);
    emit_if(writer, pick(writer, 2));
}

// Every program has the first few kinds, and some of the rest.
enum { COMMON_KINDS = 8 };
static const struct {
    void (*emit)(Writer *writer);
    FamilySet families;
    bool nests;
} statements[] = {
    {emit_load, ALL, false},
    {emit_load, ALL, false},
    {emit_load, ALL, false},
    {emit_arithmetic, ALL, false},
    {emit_arithmetic, ALL, false},
    {emit_store, ALL, false},
    {emit_some_wait, ALL, false},
    {emit_some_wait, ALL, false},
    {emit_branch, ALL, true},
    {emit_divergent_branch, ALL, true},
    {emit_loop, ALL, true},
    {emit_unrolled_loop, ALL, true},
    {emit_load_to_lds, LOADS_TO_LDS, false},
    {emit_flat_load, FAMILIES(GFX7, GFX12), false},
    {emit_indexed, ALL, false},
    {emit_skipped, FAMILIES(GFX6, GFX950), false},
    {emit_exchange, ALL, false},
    {emit_write_back, FAMILIES(GFX90A, GFX950) | FAMILY(GFX12), false},
    {emit_spill, FAMILIES(GFX11_0, GFX12), false},
    {emit_call, ALL, false},
};

static bool uses(const Writer *writer, void (*statement)(Writer *))
{
    for (size_t i = 0; i < G_N_ELEMENTS(statements); i++)
        if (statements[i].emit == statement)
            return (writer->kinds >> i & 1) && is_in(writer, statements[i].families);
    return false;
}

static void emit_statements(Writer *writer)
{
    uint32_t count = writer->depth++ == 0 ? 10 : 1 + pick(writer, 3);
    while (count > 0) {
        uint32_t kind = pick(writer, G_N_ELEMENTS(statements));
        bool can_nest = writer->depth <= MAX_DEPTH && !writer->is_in_function;
        if (!uses(writer, statements[kind].emit) || (statements[kind].nests && !can_nest))
            continue;
        statements[kind].emit(writer);
        count--;
    }
    writer->depth--;
}

static void emit_pointers(const Writer *writer)
{
    if (is_in(writer, FAMILIES(GFX7, GFX8)))
        emit(writer, "s_load_dword s21, s[0:1], %u", is_in(writer, FAMILY(GFX7)) ? 0x10 : 0x40);
    else
        emit(writer, "s_mov_b64 s[20:21], src_shared_base");
    emit_wait(writer, COUNTER_KM, 0);
    emit(writer, "v_or_b32 v10, s8, v1\nv_mov_b32 v11, s9\nv_mov_b32 v12, v1\nv_mov_b32 v13, s21");
    emit(writer, "v_cmp_gt_u32 %s, %u, v0\ns_nop 1", vcc(writer), 32 * pick(writer, 3));
    emit(writer, "v_cndmask_b32 v14, v10, v12, %s\nv_cndmask_b32 v15, v11, v13, %s", vcc(writer),
         vcc(writer));
    uint32_t source = FIRST_POINTER + 2 * pick(writer, 2);
    emit(writer, "v_mov_b32 v16, v%u\nds_write_b32 v1, v%u\nds_read_b32 v17, v1", source,
         source + 1);
    emit_wait(writer, COUNTER_LGKM, 0);
}

static void emit_prologue(const Writer *writer, uint32_t waves)
{
    emit(writer, "s_load_dwordx2 s[8:9], s[2:3], 0\nv_lshlrev_b32 v1, 2, v0\nv_mov_b32 v2, v0");
    emit(writer, "v_or_b32 v3, %u, v1\nv_xor_b32 v19, %u, v1", OUTPUT_OFFSET,
         4 * writer->wave_size * (waves - 1));
    emit(writer, "v_readfirstlane_b32 s15, v1");
    restore_m0(writer);
    emit_wait(writer, COUNTER_KM, 0);
    emit(writer, "s_load_dwordx2 s[10:11], s[8:9], %u", 8 * pick(writer, 32));
    emit(writer, "s_mov_b64 s[16:17], s[8:9]\ns_mov_b32 s18, %u\ns_mov_b32 s19, %s",
         RANDOM_PROGRAM_BYTES, is_in(writer, FAMILIES(GFX6, GFX950)) ? "0x27000" : "0x31016000");
    if (uses(writer, emit_flat_load))
        emit_pointers(writer);
    for (uint32_t i = 0; i < VGPRS; i++)
        emit(writer, "v_xor_b32 v%u, %u, v1\nds_write_b32 v1, v%u offset:%u", FIRST_VGPR + i, 9 * i,
             FIRST_VGPR + i, SLOT * i);
    for (uint32_t i = 0; i < SGPRS; i++)
        emit(writer, "s_mov_b32 s%u, %u", FIRST_SGPR + i, i);
    if (uses(writer, emit_spill))
        emit(writer, "scratch_store_b64 off, v[0:1], off");
    emit_drain(writer);
    emit_wait(writer, COUNTER_STORE, 0);
}

static void emit_epilogue(const Writer *writer)
{
    emit_drain(writer);
    for (uint32_t i = 0; i < VGPRS; i++)
        emit(writer, "v_mad_u32_u24 v2, v2, 7, v%u", FIRST_VGPR + i);
    emit(writer, "v_or_b32 v3, %u, v3", SLOT * SLOTS);
    emit_access(writer, true, 2, 0);
    if (uses(writer, emit_spill))
        emit(writer, "s_nop 0\ns_sendmsg sendmsg(MSG_DEALLOC_VGPRS)");
    emit(writer, "s_endpgm");
}

static void emit_function(Writer *writer)
{
    emit(writer, ".type f%u,@function\nf%u:", writer->seed, writer->seed);
    writer->is_in_function = true;
    writer->divergence = writer->depth = 1;
    if (pick(writer, 100) < writer->caution)
        emit_drain(writer);
    emit_statements(writer);
    if (pick(writer, 100) < writer->caution)
        emit_drain(writer);
    emit(writer, "s_setpc_b64 s[30:31]");
}

static void emit_descriptor(const Writer *writer)
{
    emit(writer,
         ".rodata\n.p2align 6\n.amdhsa_kernel k%u\n.amdhsa_group_segment_fixed_size 4096\n"
         ".amdhsa_user_sgpr_queue_ptr 1\n.amdhsa_user_sgpr_kernarg_segment_ptr 1\n"
         ".amdhsa_next_free_vgpr 24\n.amdhsa_next_free_sgpr 64",
         writer->seed);
    if (target_has(writer->target, FEATURE_UNIFIED_AGPRS))
        emit(writer, ".amdhsa_accum_offset 24");
    if (target_has(writer->target, FEATURE_WAVE32))
        emit(writer, ".amdhsa_wavefront_size32 %u", writer->wave_size == 32);
    if (uses(writer, emit_spill))
        emit(writer, ".amdhsa_private_segment_fixed_size 16\n.amdhsa_enable_private_segment 1");
    emit(writer, ".end_amdhsa_kernel");
}

void random_program(GString *text, const Target *target, uint32_t wave_size, uint32_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Writer writer = {target, wave_size, seed, random, text, .kinds = (1U << COMMON_KINDS) - 1};
    writer.kinds |= g_rand_int(random);
    writer.caution = 25 * pick(&writer, 5);
    emit(&writer, ".text\n.p2align 8\n.globl k%u\n.type k%u,@function\nk%u:", seed, seed, seed);
    emit_prologue(&writer, random_program_waves(seed));
    emit_statements(&writer);
    emit_epilogue(&writer);
    if (uses(&writer, emit_call))
        emit_function(&writer);
    emit_descriptor(&writer);
}
