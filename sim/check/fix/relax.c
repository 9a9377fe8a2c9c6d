#include "sim/check/fix/relax.h"

enum { MAX_ROUNDS = 64 };

static bool can_apply(const Fixer *fixer, const Finding *note, RelaxScope scope)
{
    const CodeLayout *layout = fixer->version->layout;
    if (note->rule != RULE_OVER_WAIT || layout_obstacle(layout, note->site.address) != NULL)
        return false;
    const TextLine *line = edit_buffer_line(&fixer->buffer, note->site.line);
    if (scope == RELAX_ADDED_WAITS)
        return line->is_added && !line->is_settled && note->related->len == 0;
    if (layout_has_variants(layout, note->site.address))
        return false;
    for (uint32_t i = 0; i < note->related->len; i++)
        if (layout_obstacle(layout, g_array_index(note->related, Related, i).site.address) != NULL)
            return false;
    return !line->is_settled;
}

static void add_edit(GArray *edits, GHashTable *lines, uint32_t line, const char *instructions)
{
    if (g_hash_table_add(lines, GUINT_TO_POINTER(line)))
        g_array_append_val(edits, ((Edit){line, true, instructions}));
}

// A wait's own note already allows for what it takes over from others.
static GArray *edits_of(const GPtrArray *notes)
{
    GArray *edits = g_array_new(FALSE, FALSE, sizeof(Edit));
    g_autoptr(GHashTable) lines = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < notes->len; i++) {
        const Finding *note = notes->pdata[i];
        add_edit(edits, lines, note->site.line, note->fix);
    }
    for (uint32_t i = 0; i < notes->len; i++) {
        const GArray *takers = ((const Finding *)notes->pdata[i])->related;
        for (uint32_t k = 0; k < takers->len; k++) {
            const Related *taker = &g_array_index(takers, Related, k);
            add_edit(edits, lines, taker->site.line, taker->fix);
        }
    }
    return edits;
}

// All the notes are tried at once. If the proof then fails, ever fewer are, down to the single one
// that is left alone from then on.
static bool relax_once(Fixer *fixer, RelaxScope scope, GHashTable *loosened)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new();
    const GPtrArray *findings = fixer->version->findings;
    for (uint32_t i = 0; i < findings->len; i++)
        if (can_apply(fixer, findings->pdata[i], scope))
            g_ptr_array_add(notes, findings->pdata[i]);
    if (notes->len == 0)
        return false;
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(TextLine));
    for (uint32_t i = 0; i < notes->len; i++)
        g_array_append_vals(
            lines, edit_buffer_line(&fixer->buffer, ((const Finding *)notes->pdata[i])->site.line),
            1);
    for (;; g_ptr_array_set_size(notes, (gint)notes->len / 2)) {
        g_autoptr(GArray) edits = edits_of(notes);
        if (fixer_try(fixer, edits, version_faults(fixer->version), NULL))
            break;
        if (notes->len == 1) {
            edit_buffer_line(&fixer->buffer, ((const Finding *)notes->pdata[0])->site.line)
                ->is_settled = true;
            return true;
        }
    }
    for (const TextLine *line = (TextLine *)lines->data;
         line < (TextLine *)lines->data + notes->len; line++)
        if (!line->is_added)
            g_hash_table_add(loosened, GUINT_TO_POINTER(line->origin));
    return true;
}

uint32_t relax(Fixer *fixer, RelaxScope scope)
{
    g_autoptr(GHashTable) loosened = g_hash_table_new(NULL, NULL);
    uint32_t rounds = 0;
    while (rounds < MAX_ROUNDS && relax_once(fixer, scope, loosened))
        rounds++;
    return g_hash_table_size(loosened);
}
