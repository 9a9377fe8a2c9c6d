#include "tests/exec/lanes/alu/sheet.h"

enum { REGISTERS = 8 };

typedef struct {
    char text[160];
    uint32_t mode, ulps;
    Sample want[SAMPLE_COUNT];
} Line;

// One line on one bench.
typedef struct {
    Bench *bench;
    const Line *line;
    const Inst *inst;
    BoundInst bound;
} Trial;

Sheet *sheet_new(const char *mcpu, SampleKind kind)
{
    Sheet *sheet = g_new0(Sheet, 1);
    sheet->mcpu = mcpu;
    sheet->mode = DEFAULT_MODE;
    sheet->lines = g_ptr_array_new_with_free_func(g_free);
    make_samples(sheet->samples, kind);
    return sheet;
}

Sample *sheet_add(Sheet *sheet, const char *format, ...)
{
    Line *line = g_new(Line, 1);
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(line->text, sizeof line->text, format, arguments);
    va_end(arguments);
    line->mode = sheet->mode;
    line->ulps = sheet->ulps;
    g_ptr_array_add(sheet->lines, line);
    return memcpy(line->want, sheet->samples, sizeof line->want);
}

static bool floats_match(uint64_t got, uint64_t want, uint32_t bits, uint64_t infinity,
                         uint32_t ulps)
{
    for (uint32_t at = 0; at < 64; at += bits) {
        uint64_t x = got >> at & lanes_below(bits), y = want >> at & lanes_below(bits);
        bool x_is_nan = (x & lanes_below(bits - 1)) > infinity;
        bool y_is_nan = (y & lanes_below(bits - 1)) > infinity;
        if (x_is_nan || y_is_nan ? x_is_nan != y_is_nan : MAX(x, y) - MIN(x, y) > ulps)
            return false;
    }
    return true;
}

static bool values_match(const Trial *trial, uint64_t got, uint64_t want)
{
    uint32_t ulps = trial->line->ulps;
    switch (trial->inst->dst[0].type) {
    case TYPE_F16:
    case TYPE_PACKED_F16:
        return floats_match(got, want, 16, 0x7c00, ulps);
    case TYPE_BF16:
    case TYPE_PACKED_BF16:
        return floats_match(got, want, 16, 0x7f80, ulps);
    case TYPE_F32:
    case TYPE_PACKED_32:
        return floats_match(got, want, 32, 0x7f800000, ulps);
    case TYPE_F64:
        return floats_match(got, want, 64, 0x7ff0000000000000, ulps);
    default:
        return false;
    }
}

// Whether the test goes on with this line.
static bool compare(const Trial *trial, const Sample *in, const Sample *want, uint64_t got,
                    uint32_t flag)
{
    if (flag == want->flag && (got == want->d.u64 || values_match(trial, got, want->d.u64)))
        return true;
    cr_expect_fail("%s on %s, wave%u, mode %#x: a %#lx, b %#lx, c %#lx, d %#lx and flag %u give "
                   "%#lx and %u, not %#lx and %u",
                   trial->line->text, trial->bench->isa.target->name, trial->bench->isa.wave_size,
                   trial->line->mode, in->a.u64, in->b.u64, in->c.u64, in->d.u64, in->flag, got,
                   flag, want->d.u64, want->flag);
    return false;
}

static bool try_scalar(const Trial *trial, const Sample *in, const Sample *want)
{
    Wave *wave = &trial->bench->wave;
    const Value values[] = {in->d, in->a, in->b, in->c};
    memcpy(wave->scalars, values, sizeof values);
    wave->scalars[REG_SCC] = in->flag;
    bench_execute(trial->bench, &trial->bound);
    return compare(trial, in, want, wave_scalar_pair(wave, REG_S0), wave->scalars[REG_SCC]);
}

static bool try_lanes(const Trial *trial, const Sample *in, const Sample *want, uint64_t exec)
{
    Bench *bench = trial->bench;
    uint64_t vcc = 0;
    for (uint32_t lane = 0; lane < bench->isa.wave_size; lane++) {
        const Value values[] = {in[lane].d, in[lane].a, in[lane].b, in[lane].c};
        for (uint32_t reg = 0; reg < REGISTERS; reg++)
            vgpr(bench, reg)[lane] = values[reg / 2].u32s[reg % 2];
        vcc |= (uint64_t)in[lane].flag << lane;
    }
    wave_set_scalar_pair(&bench->wave, REG_VCC_LO, vcc);
    set_exec(bench, exec);
    bench_execute(bench, &trial->bound);

    vcc = wave_scalar_pair(&bench->wave, REG_VCC_LO);
    bool writes_vcc = inst_writes(trial->inst, REG_VCC_LO);
    for (uint32_t lane = 0; lane < bench->isa.wave_size; lane++) {
        Sample idle = {.d = in[lane].d, .flag = writes_vcc ? 0 : in[lane].flag};
        Value got = {.u32s = {vgpr(bench, 0)[lane], vgpr(bench, 1)[lane]}};
        if (!compare(trial, &in[lane], exec >> lane & 1 ? &want[lane] : &idle, got.u64,
                     vcc >> lane & 1))
            return false;
    }
    return true;
}

static bool try_samples(const Trial *trial, const Sample *samples)
{
    const Inst *inst = trial->inst;
    const Sample *want = trial->line->want;
    bool is_scalar = inst->unit == UNIT_SALU || g_str_has_prefix(trial->line->text, "v_s_");
    for (size_t i = 0; i < SAMPLE_COUNT; i += is_scalar ? 1 : trial->bench->isa.wave_size) {
        bool passes = is_scalar ? try_scalar(trial, &samples[i], &want[i])
                                : try_lanes(trial, &samples[i], &want[i], UINT64_MAX);
        if (!is_scalar && passes && i % 256 == 0)
            passes = try_lanes(trial, &samples[i], &want[i], random_64(trial->bench->random));
        if (!passes)
            return false;
    }
    return true;
}

// A mode may hold from the start of a launch, or be set later.
static bool try_line(Bench *bench, const Line *line, const Inst *assembled, const Sample *samples)
{
    Inst inst;
    decode(bench->isa, (const uint8_t *)assembled->words, assembled->size, 0, &inst);
    Trial trial = {.bench = bench, .line = line, .inst = &inst};
    bench->wave.mode = line->mode;
    cr_assert(bench_bind(bench, &inst, line->mode, &trial.bound), "%s", line->text);
    if (!try_samples(&trial, samples))
        return false;
    return line->mode == DEFAULT_MODE ||
           (bench_bind(bench, &inst, DEFAULT_MODE, &trial.bound) && try_samples(&trial, samples));
}

void sheet_verify(Sheet *sheet)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < sheet->lines->len; i++)
        g_string_append_printf(text, "%s\n", ((const Line *)sheet->lines->pdata[i])->text);
    g_autoptr(Bench) wide = bench_new(sheet->mcpu, largest_wave_size(sheet->mcpu), REGISTERS);
    g_autoptr(Bench) narrow = bench_new(sheet->mcpu, 32, REGISTERS);
    g_autoptr(GArray) insts = bench_assemble(wide, text->str);
    cr_assert_eq(insts->len, sheet->lines->len);
    for (guint i = 0; i < insts->len; i++) {
        const Inst *inst = &g_array_index(insts, Inst, i);
        if (try_line(wide, sheet->lines->pdata[i], inst, sheet->samples) &&
            target_has(wide->isa.target, FEATURE_WAVE32) && wide->isa.wave_size == 64 &&
            inst->unit == UNIT_VALU)
            try_line(narrow, sheet->lines->pdata[i], inst, sheet->samples);
    }
    g_ptr_array_unref(sheet->lines);
    g_free(sheet);
}
