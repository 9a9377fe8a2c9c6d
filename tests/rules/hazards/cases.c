#include "tests/rules/hazards/cases.h"

#include "sim/model/listing.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>

static const char *const processors[FAMILY_COUNT] = {
    "gfx600",        "gfx700",        "gfx801:xnack+", "gfx900:xnack+",  "gfx908:xnack+",
    "gfx90a:xnack+", "gfx942:xnack+", "gfx950:xnack+", "gfx1010:xnack+", "gfx1030",
    "gfx1100",       "gfx1150",       "gfx1200"};

bool first_hazard(const Program *program, const Inst *insts, uint32_t count, bool pedantic,
                  Hazard *hazard)
{
    g_autoptr(HazardModel) model = hazard_model_new(program, first_function(program), insts, count,
                                                    (HazardOptions){.pedantic = pedantic});
    g_auto(HazardState) state = {0};
    for (uint32_t i = 0; i < count; i++) {
        Hazard found[MAX_HAZARDS_A_STEP];
        if (hazard_step(model, &state, i, &(StepModes){0}, found) > 0) {
            *hazard = found[0];
            return true;
        }
    }
    return false;
}

// A case with something between its two parts.
typedef struct {
    const Case *source;
    char *text;
    bool is_cured;
} Trial;

// The trials for one processor and wave size, which are assembled together.
typedef struct {
    const char *mcpu;
    uint32_t wave_size;
    Rule rule;
    GHashTable *rows_met;
    GArray *trials;
} Batch;

static void add_trial(Batch *batch, const Case *source, const char *between, bool is_cured)
{
    Trial trial = {source, g_strjoin("\n", source->before, between, source->after, NULL), is_cured};
    g_array_append_val(batch->trials, trial);
}

static void add_spaced_trial(Batch *batch, const Case *source, uint32_t states, bool is_cured)
{
    g_autoptr(GString) nops = g_string_new(NULL);
    for (uint32_t left = states; left > 0; left -= MIN(left, 8))
        g_string_append_printf(nops, "s_nop %u\n", MIN(left, 8) - 1);
    add_trial(batch, source, nops->str, is_cured);
}

static void add_case(Batch *batch, const Case *source)
{
    add_spaced_trial(batch, source, MAX(source->states, 1) - 1, source->expectation == SAFE);
    if (source->states != 0)
        add_spaced_trial(batch, source, source->states, true);
    for (size_t i = 0; i < G_N_ELEMENTS(source->cures) && source->cures[i] != NULL; i++)
        add_trial(batch, source, source->cures[i], true);
}

static void add_repaired_trial(Batch *batch, const Case *source, const Hazard *hazard)
{
    g_autoptr(GString) between = g_string_new(NULL);
    for (uint32_t i = 1; i < source->states; i++)
        g_string_append(between, "s_nop 0\n");
    add_trial(batch, source, g_string_append(between, hazard->repair)->str, true);
}

static void judge(Batch *batch, Trial trial, const Program *program, const Inst *insts,
                  uint32_t count)
{
    static const Severity severities[] = {[WRONG] = SEVERITY_ERROR,
                                          [WARNED] = SEVERITY_WARNING,
                                          [DISPUTED] = SEVERITY_WARNING,
                                          [UNKNOWN] = SEVERITY_NOTE};
    Expectation expectation = trial.source->expectation;
    bool pedantic = expectation == DISPUTED || expectation == SAFE;
    Hazard hazard;
    if (pedantic)
        cr_expect(!first_hazard(program, insts, count, false, &hazard), "%s: an alarm in\n%s",
                  batch->mcpu, trial.text);
    bool is_found = first_hazard(program, insts, count, pedantic, &hazard);
    cr_expect_neq(is_found, trial.is_cured, "%s: %s in\n%s", batch->mcpu,
                  is_found ? hazard.text : "nothing found", trial.text);
    if (!is_found || trial.is_cured)
        return;

    Rule rule = expectation == UNKNOWN ? RULE_INCOMPLETE : batch->rule;
    cr_expect(hazard.rule == rule && hazard.severity == severities[expectation] &&
                  hazard.consumer == &insts[count - 1] &&
                  hazard.states_needed - hazard.states == (trial.source->states != 0),
              "%s: the %s \"%s\", short of %d states, at instruction %td of\n%s", batch->mcpu,
              severity_name(hazard.severity), hazard.text, hazard.states_needed - hazard.states,
              hazard.consumer - insts, trial.text);
    g_hash_table_add(batch->rows_met, (gpointer)hazard.source);
    if (hazard.repair != NULL)
        add_repaired_trial(batch, trial.source, &hazard);
}

// Judging adds trials of the repairs, which the next round takes.
static void run_round(Batch *batch)
{
    g_autoptr(GArray) trials = batch->trials;
    batch->trials = g_array_new(FALSE, FALSE, sizeof(Trial));
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < trials->len; i++)
        g_string_append_printf(text, "%s\ns_sethalt 1\n", g_array_index(trials, Trial, i).text);
    g_autoptr(Program) program = assemble_program(batch->mcpu, batch->wave_size, text->str);
    g_autoptr(Listing) listing = listing_new(program, first_function(program));

    uint32_t start = 0;
    for (guint i = 0; i < trials->len; i++) {
        uint32_t end = start;
        while (listing->insts[end].op != OP_S_SETHALT)
            end++;
        Trial trial = g_array_index(trials, Trial, i);
        judge(batch, trial, program, listing->insts + start, end - start);
        g_free(trial.text);
        start = end + 1;
    }
}

void expect_cases(Rule rule, const HazardTable *table, const Case *cases, size_t count)
{
    g_autoptr(GHashTable) rows_met = g_hash_table_new(NULL, NULL);
    for (Family family = 0; family < FAMILY_COUNT; family++) {
        for (uint32_t wave_size = 0; wave_size <= 64; wave_size += 64) {
            Batch batch = {processors[family], wave_size, rule, rows_met,
                           g_array_new(FALSE, FALSE, sizeof(Trial))};
            for (size_t i = 0; i < count; i++)
                if ((cases[i].families >> family & 1) && cases[i].wave_size == wave_size)
                    add_case(&batch, &cases[i]);
            while (batch.trials->len > 0)
                run_round(&batch);
            g_array_unref(batch.trials);
        }
    }
    for (size_t i = 0; table != NULL && i < table->rule_count; i++) {
        const HazardRule *row = &table->rules[i];
        cr_expect(row->text == NULL || g_hash_table_contains(rows_met, row),
                  "no case sets off row %zu: %s", i, row->text);
    }
}
