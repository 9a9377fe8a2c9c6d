#include "sim/report/baseline.h"

#include "sim/model/error.h"
#include "sim/report/formats.h"

#include <string.h>

enum { BASELINE_VERSION = 1 };

struct Baseline {
    GHashTable *allowed; // how many findings of each identity are known
};

// The members that identify an entry. A finding's identity is their values, a line each.
static const char *const members[] = {"file", "target",      "function",
                                      "rule", "instruction", "related"};

static bool belongs_in_baseline(const Finding *finding)
{
    return finding->severity != SEVERITY_NOTE && rule_can_be_silenced(finding->rule);
}

// A branch's operand is a distance, which changes when code moves.
static void append_instruction(GString *identity, const char *text)
{
    if (text == NULL)
        return;
    bool is_branch = g_str_has_prefix(text, "s_branch") || g_str_has_prefix(text, "s_cbranch") ||
                     g_str_has_prefix(text, "s_call");
    g_string_append_len(identity, text, is_branch ? (gssize)strcspn(text, " ") : -1);
}

char *finding_identity(const Finding *finding)
{
    const Site *site = &finding->site;
    g_autofree char *file = site->file != NULL ? g_path_get_basename(site->file) : NULL;
    const char *names[] = {file, finding->target, site->function, rule_name(finding->rule)};
    GString *identity = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *name = g_utf8_make_valid(names[i] != NULL ? names[i] : "", -1);
        g_string_append(identity, g_strdelimit(name, "\n", ' '));
        g_string_append_c(identity, '\n');
    }
    append_instruction(identity, site->instruction);
    g_string_append_c(identity, '\n');
    if (finding->related->len > 0)
        append_instruction(identity, g_array_index(finding->related, Related, 0).site.instruction);
    return g_string_free(identity, FALSE);
}

static int compare_strings(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static cJSON *entry_to_json(const char *identity, uint64_t count)
{
    cJSON *entry = cJSON_CreateObject();
    g_auto(GStrv) values = g_strsplit(identity, "\n", G_N_ELEMENTS(members));
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++)
        json_add_text(entry, members[i], values[i]);
    json_add_count(entry, "count", count);
    return entry;
}

GString *baseline_render(const Report *report)
{
    g_autoptr(GPtrArray) identities = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < report->findings->len; i++)
        if (belongs_in_baseline(report->findings->pdata[i]))
            g_ptr_array_add(identities, finding_identity(report->findings->pdata[i]));
    g_ptr_array_sort(identities, compare_strings);

    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "{\"version\":%d,\"baseline\":[", BASELINE_VERSION);
    for (guint first = 0, end = 0; first < identities->len; first = end) {
        while (end < identities->len &&
               strcmp(identities->pdata[end], identities->pdata[first]) == 0)
            end++;
        g_string_append(out, first == 0 ? "\n" : ",\n");
        json_append(out, entry_to_json(identities->pdata[first], end - first));
    }
    g_string_append(out, "\n]}\n");
    return out;
}

// NULL if a member is missing.
static char *identity_of_entry(const cJSON *entry)
{
    const char *values[G_N_ELEMENTS(members) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
        values[i] = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(entry, members[i]));
        if (values[i] == NULL)
            return NULL;
    }
    return g_strjoinv("\n", (char **)values);
}

static bool read_entries(const cJSON *root, const char *path, GHashTable *allowed, GError **error)
{
    const cJSON *version = cJSON_GetObjectItemCaseSensitive(root, "version");
    const cJSON *entries = cJSON_GetObjectItemCaseSensitive(root, "baseline");
    if (cJSON_IsNumber(version) && version->valuedouble != BASELINE_VERSION)
        return bad_input(error, "%s: the baseline has version %g; this wavesim reads version %d",
                         path, version->valuedouble, BASELINE_VERSION);
    if (!cJSON_IsNumber(version) || !cJSON_IsArray(entries))
        return bad_input(error, "%s: not a baseline; --write-baseline makes one", path);
    uint32_t number = 1;
    for (const cJSON *entry = entries->child; entry != NULL; entry = entry->next, number++) {
        const cJSON *count = cJSON_GetObjectItemCaseSensitive(entry, "count");
        char *identity = identity_of_entry(entry);
        if (identity == NULL || !cJSON_IsNumber(count) || count->valueint < 0) {
            bad_input(error,
                      "%s: entry %u needs the strings file, target, function, rule, instruction "
                      "and related, and a count",
                      path, number);
            g_free(identity);
            return false;
        }
        gsize known = GPOINTER_TO_SIZE(g_hash_table_lookup(allowed, identity));
        g_hash_table_insert(allowed, identity, GSIZE_TO_POINTER(known + (gsize)count->valueint));
    }
    return true;
}

static uint32_t line_at(const char *text, const char *place)
{
    uint32_t line = 1;
    for (; text < place; text++)
        line += *text == '\n';
    return line;
}

Baseline *baseline_parse(const char *path, const char *text, size_t length, GError **error)
{
    const char *end = text;
    cJSON *root = cJSON_ParseWithLengthOpts(text, length, &end, false);
    while (root != NULL && end < text + length && g_ascii_isspace(*end))
        end++;
    g_autoptr(Baseline) baseline = g_new(Baseline, 1);
    baseline->allowed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool is_valid =
        root != NULL && end == text + length
            ? read_entries(root, path, baseline->allowed, error)
            : bad_input(error, "%s:%u: the baseline is not valid JSON", path, line_at(text, end));
    cJSON_Delete(root);
    return is_valid ? g_steal_pointer(&baseline) : NULL;
}

void baseline_free(Baseline *baseline)
{
    if (baseline != NULL)
        g_hash_table_unref(baseline->allowed);
    g_free(baseline);
}

void baseline_apply(Baseline *baseline, Report *report)
{
    for (guint i = 0; i < report->findings->len; i++) {
        Finding *finding = report->findings->pdata[i];
        if (finding->is_excused || !belongs_in_baseline(finding))
            continue;
        char *identity = finding_identity(finding);
        gsize left = GPOINTER_TO_SIZE(g_hash_table_lookup(baseline->allowed, identity));
        finding->is_excused = left > 0;
        g_hash_table_insert(baseline->allowed, identity,
                            GSIZE_TO_POINTER(left - finding->is_excused));
    }
    report_drop_excused(report);
}
