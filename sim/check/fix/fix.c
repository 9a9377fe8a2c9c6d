// Waits go in first and are then pruned, since each also counts as a wait state. Nops come last.
#include "sim/check/fix/fix.h"

#include "sim/check/fix/relax.h"
#include "sim/check/flow/explain.h"
#include "sim/model/error.h"

// A repair that has not helped by then never will.
enum { MAX_REPAIRS_A_LINE = 4, MAX_ROUNDS = 32 };

// What goes before one line.
typedef struct {
    Wait wait;
    const char *other; // NULL for none
} Insertion;

static bool wants_repair(const Finding *finding)
{
    return finding->rule != RULE_OVER_WAIT && finding->fix != NULL;
}

static const char *obstacle_to(const Fixer *fixer, const Finding *finding)
{
    return layout_obstacle(fixer->version->layout, finding->site.address);
}

// A wait may not stand in a clause, so it goes before it, unless that has been tried.
static uint32_t place_wait(const Fixer *fixer, const Finding *finding, Wait *wait)
{
    uint32_t clause;
    uint32_t earlier;
    TextLine *line = edit_buffer_line(&fixer->buffer, finding->site.line);
    if (line->repairs != 0 ||
        !layout_clause(fixer->version->layout, finding->site.address, &clause, &earlier))
        return finding->site.line;
    line->repairs++;
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
        if (wait->limit[counter] != NO_WAIT)
            wait->limit[counter] -= MIN(wait->limit[counter], earlier);
    return clause;
}

static void plan_insertion(const Fixer *fixer, const Finding *finding, GHashTable *insertions)
{
    Wait wait = finding->fix_is_wait ? finding->wait : wait_for_nothing();
    uint32_t line = finding->fix_line != 0 ? finding->fix_line : finding->site.line;
    if (finding->fix_is_wait && finding->fix_line == 0)
        line = place_wait(fixer, finding, &wait);
    if (edit_buffer_line(&fixer->buffer, MIN(line, fixer->buffer.lines->len))->repairs >=
        MAX_REPAIRS_A_LINE)
        return;
    Insertion *insertion = g_hash_table_lookup(insertions, GUINT_TO_POINTER(line));
    if (insertion == NULL) {
        insertion = g_memdup2(&(Insertion){wait, NULL}, sizeof *insertion);
        g_hash_table_insert(insertions, GUINT_TO_POINTER(line), insertion);
    }
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
        wait_tighten(&insertion->wait, counter, wait.limit[counter]);
    if (!finding->fix_is_wait && insertion->other == NULL)
        insertion->other = finding->fix;
}

// check goes on after an error as if its wait were there, but not after a warning or what is
// undecided. So the waits for those come first, and may leave fewer errors.
typedef enum { STAGE_WARNING_WAITS, STAGE_ERROR_WAITS, STAGE_OTHERS } Stage;

static Stage stage_of(const Finding *finding)
{
    if (!finding->fix_is_wait)
        return STAGE_OTHERS;
    return finding->severity == SEVERITY_ERROR ? STAGE_ERROR_WAITS : STAGE_WARNING_WAITS;
}

static GArray *plan_edits(Fixer *fixer, Stage stage)
{
    g_autoptr(GHashTable) insertions = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    const GPtrArray *findings = fixer->version->findings;
    for (uint32_t i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        if (wants_repair(finding) && stage_of(finding) == stage &&
            obstacle_to(fixer, finding) == NULL)
            plan_insertion(fixer, finding, insertions);
    }
    // One wait serves an error at the same line too.
    for (uint32_t i = 0; stage == STAGE_WARNING_WAITS && i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        if (wants_repair(finding) && stage_of(finding) == STAGE_ERROR_WAITS &&
            finding->fix_line == 0 &&
            g_hash_table_contains(insertions, GUINT_TO_POINTER(finding->site.line)))
            plan_insertion(fixer, finding, insertions);
    }
    GArray *edits = g_array_new(FALSE, FALSE, sizeof(Edit));
    GHashTableIter all;
    g_hash_table_iter_init(&all, insertions);
    for (gpointer line, data; g_hash_table_iter_next(&all, &line, &data);) {
        const Insertion *insertion = data;
        g_autofree char *wait =
            wait_instructions(fixer->version->program->target, &insertion->wait);
        const char *text = g_string_chunk_insert(fixer->buffer.strings,
                                                 stage == STAGE_OTHERS ? insertion->other : wait);
        g_array_append_val(edits, ((Edit){GPOINTER_TO_UINT(line), false, text}));
    }
    return edits;
}

static bool add_missing(Fixer *fixer, GError **error)
{
    bool has_new_waits = false;
    for (uint32_t round = 0; round < MAX_ROUNDS; round++) {
        g_autoptr(GArray) waits = plan_edits(fixer, STAGE_WARNING_WAITS);
        if (waits->len == 0) {
            g_array_unref(waits);
            waits = plan_edits(fixer, STAGE_ERROR_WAITS);
        }
        if (waits->len == 0 && has_new_waits)
            relax(fixer, RELAX_ADDED_WAITS);
        has_new_waits = waits->len != 0;
        g_autoptr(GArray) edits =
            has_new_waits ? g_array_ref(waits) : plan_edits(fixer, STAGE_OTHERS);
        if (edits->len == 0)
            break;
        if (!fixer_try(fixer, edits, UINT32_MAX, error)) {
            g_prefix_error(error, "the repaired text does not assemble: ");
            return false;
        }
    }
    return true;
}

static void restore_line(const Fixer *fixer, Site *site)
{
    if (site->text != NULL)
        site->line = edit_buffer_line(&fixer->buffer, site->line)->origin;
}

static void collect_left(Fixer *fixer, GPtrArray *left)
{
    GPtrArray *findings = fixer->version->findings;
    for (uint32_t i = 0; i < findings->len; i++) {
        Finding *finding = findings->pdata[i];
        if (finding->rule == RULE_OVER_WAIT)
            continue;
        const char *obstacle = wants_repair(finding) ? obstacle_to(fixer, finding) : NULL;
        if (obstacle != NULL) {
            g_autofree char *message = finding->message;
            finding->message =
                g_strdup_printf("%s; fix cannot edit this, since %s", message, obstacle);
        }
        restore_line(fixer, &finding->site);
        for (uint32_t k = 0; k < finding->related->len; k++)
            restore_line(fixer, &g_array_index(finding->related, Related, k).site);
        g_ptr_array_add(left, g_steal_pointer(&findings->pdata[i]));
    }
}

static bool is_assembly(const Program *program)
{
    for (uint32_t i = 0; i < program->lines->len; i++) {
        const LineRow *row = &g_array_index(program->lines, LineRow, i);
        if (row->line != 0 && row->kind != LINE_OTHER)
            return true;
    }
    return false;
}

static bool repair_all(Fixer *fixer, FixResult *result, GError **error)
{
    if (!add_missing(fixer, error))
        return false;
    if (fixer->options->relax)
        result->loosened_waits = relax(fixer, RELAX_ALL_WAITS);
    result->text = edit_buffer_text(&fixer->buffer);
    for (uint32_t number = 1; number <= fixer->buffer.lines->len; number++)
        result->added_lines += edit_buffer_line(&fixer->buffer, number)->is_added;
    result->functions = fixer->version->functions;
    result->instructions = fixer->version->instructions;
    result->left = findings_new();
    collect_left(fixer, result->left);
    return true;
}

bool fix_assembly(GBytes *text, const FixOptions *options, FixResult *result, GError **error)
{
    Fixer fixer = {.options = options, .version = version_new(text, options, error)};
    if (fixer.version == NULL)
        return false;
    edit_buffer_init(&fixer.buffer, text);
    const Program *program = fixer.version->program;
    bool is_done =
        is_assembly(program)
            ? repair_all(&fixer, result, error)
            : bad_input(error, "%s: fix edits assembly source, and this is %s", program->path,
                        program->text->len != 0 ? "a listing" : "machine code");
    edit_buffer_clear(&fixer.buffer);
    version_free(fixer.version);
    return is_done;
}

void fix_result_clear(FixResult *result)
{
    g_clear_pointer(&result->text, g_bytes_unref);
    g_clear_pointer(&result->left, g_ptr_array_unref);
}
