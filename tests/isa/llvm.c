#include "tests/isa/llvm.h"

#include "tests/support/cli.h"

#include <criterion/criterion.h>
#include <string.h>

static void sample_clear(void *sample)
{
    g_free(((Sample *)sample)->text);
}

static char *with_single_spaces(const char *text, size_t length)
{
    GString *copy = g_string_new_len(text, (gssize)length);
    g_string_replace(copy, "  ", " ", 0);
    return g_strstrip(g_string_free(copy, FALSE));
}

static void add_samples(GArray *samples, char *listing)
{
    static const char marker[] = "; encoding: [";
    char *rest = NULL;
    for (char *line = strtok_r(listing, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        char *end = strstr(line, marker);
        if (!end)
            continue;
        Sample sample = {0};
        uint8_t *bytes = (uint8_t *)sample.encoded.words;
        char *at = end + strlen(marker);
        for (; *at == '0' && sample.encoded.size < 4 * INST_MAX_WORDS; at++)
            bytes[sample.encoded.size++] = (uint8_t)g_ascii_strtoull(at, &at, 16);
        if (at[-1] != ']') // it waits for a relocation
            continue;
        sample.text = with_single_spaces(line, end - line);
        g_array_append_val(samples, sample);
    }
}

static GArray *samples_new(void)
{
    GArray *samples = g_array_new(FALSE, FALSE, sizeof(Sample));
    g_array_set_clear_func(samples, sample_clear);
    return samples;
}

// What it rejects only adds to its complaints. Returns false if it crashed.
static bool run_llvm(Isa isa, const char *action, const GString *input, GArray *samples)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "input", input->str);
    g_autoptr(Outcome) outcome =
        run_shell(folder,
                  "LLVM_DISABLE_SYMBOLIZATION=1 llvm-mc-22 -triple=amdgcn -mcpu=%s %s "
                  "-show-encoding -mattr=+wavefrontsize%u input 2>/dev/null",
                  isa.target->name, action, isa.wave_size);
    cr_assert_neq(outcome->status, 127, "llvm-mc-22 is missing");
    if (outcome->status <= 1)
        add_samples(samples, outcome->out);
    return outcome->status <= 1;
}

static GString *lines_with_halves(const GString *text)
{
    GString *halves = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (strstr(*line, ".l") || strstr(*line, ".h"))
            g_string_append_printf(halves, "%s\n", *line);
    }
    return halves;
}

GArray *llvm_assemble(Isa isa, const GString *lines)
{
    GArray *samples = samples_new();
    cr_assert(run_llvm(isa, "-assemble", lines, samples), "llvm-mc-22 crashed");
    // gfx12's register halves have a syntax of their own.
    if (isa.target->family >= FAMILY_GFX12) {
        g_autoptr(GString) halves = lines_with_halves(lines);
        cr_assert(run_llvm(isa, "-mattr=+real-true16", halves, samples), "llvm-mc-22 crashed");
    }
    return samples;
}

// A reserved SDWA select, or a literal in GCN's VOP3 or in VINTERP.
static bool is_known_to_crash(const Encoded *encoded)
{
    uint32_t first = encoded->words[0];
    uint32_t second = encoded->words[1];
    if ((first & 0x800001ff) == 249)
        return (second & second >> 1 & second >> 2 & 0x01010100) || (second >> 11 & 3) == 3;
    bool has_literal =
        (second & 511) == 255 || (second >> 9 & 511) == 255 || (second >> 18 & 511) == 255;
    return has_literal && encoded->size == 8 && (first >> 26 == 0x34 || first >> 24 == 0xcd);
}

// Halves the batch until it is rid of any other illegal encoding that LLVM crashes on.
static void disassemble_batch(Isa isa, const Encoded *batch, guint count, GArray *samples)
{
    g_autoptr(GString) input = g_string_new(NULL);
    for (const Encoded *encoded = batch; encoded < batch + count; encoded++) {
        const uint8_t *bytes = (const uint8_t *)encoded->words;
        if (is_known_to_crash(encoded))
            continue;
        for (uint32_t at = 0; at < encoded->size; at++)
            g_string_append_printf(input, "%c%u", at ? ' ' : '[', bytes[at]);
        g_string_append(input, "]\n");
    }
    if (run_llvm(isa, "-disassemble", input, samples) || count == 1)
        return;
    disassemble_batch(isa, batch, count / 2, samples);
    disassemble_batch(isa, batch + count / 2, count - count / 2, samples);
}

GArray *llvm_disassemble(Isa isa, const GArray *encodings)
{
    GArray *samples = samples_new();
    disassemble_batch(isa, (const Encoded *)encodings->data, encodings->len, samples);
    return samples;
}
