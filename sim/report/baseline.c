#include "sim/report/baseline.h"

#include "sim/model/error.h"
#include "sim/report/formats.h"
#include "sim/report/identity.h"

#include <string.h>

enum { BASELINE_VERSION = 2 };

struct Baseline {
    uint32_t version;
    char *root;          // the absolute folder from which it names files; NULL in version 1
    GHashTable *files;   // those names
    GHashTable *allowed; // how many findings of each identity are known
};

static bool belongs_in_baseline(const Finding *finding)
{
    return finding->rule != RULE_OVER_WAIT && rule_can_be_silenced(finding->rule);
}

static char *folder_of(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return g_canonicalize_filename(folder, NULL);
}

static int compare_strings(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static cJSON *entry_to_json(const char *identity, uint64_t count)
{
    cJSON *entry = cJSON_CreateObject();
    const char *const *members = identity_members(BASELINE_VERSION);
    g_auto(GStrv) values = g_strsplit(identity, "\n", -1);
    for (size_t i = 0; members[i] != NULL; i++)
        json_add_text(entry, members[i], values[i]);
    json_add_count(entry, "count", count);
    return entry;
}

// The working folder, unless the command was given a tree elsewhere that holds the baseline too.
static char *choose_root(const Report *report, const char *folder)
{
    g_autofree char *working = g_get_current_dir();
    const char *input = report->inputs->len > 0 ? report->inputs->pdata[0] : working;
    return !path_is_under(working, input) && path_is_under(folder, input)
               ? g_strdup(folder)
               : g_steal_pointer(&working);
}

GString *baseline_render(const Report *report, const char *path)
{
    g_autofree char *folder = folder_of(path);
    g_autofree char *root = choose_root(report, folder);
    g_autoptr(GPtrArray) identities = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < report->findings->len; i++) {
        const Finding *finding = report->findings->pdata[i];
        if (!belongs_in_baseline(finding))
            continue;
        g_autofree char *file = name_in_tree(root, finding->input);
        g_ptr_array_add(identities, identity_v2(finding, file));
    }
    g_ptr_array_sort(identities, compare_strings);

    GString *out = g_string_new(NULL);
    g_autofree char *way = path_from(folder, root);
    g_autofree char *valid_way = g_utf8_make_valid(way, -1);
    g_string_append_printf(out, "{\"version\":%d,\"root\":", BASELINE_VERSION);
    json_append(out, cJSON_CreateString(valid_way));
    g_string_append(out, ",\"baseline\":[");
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

static const char *text_of(const cJSON *object, const char *member)
{
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, member));
}

static bool read_entry(Baseline *baseline, const cJSON *entry, const char **missing)
{
    g_autoptr(GString) identity = g_string_new(NULL);
    const char *const *members = identity_members(baseline->version);
    for (size_t i = 0; members[i] != NULL; i++) {
        *missing = members[i];
        if (text_of(entry, members[i]) == NULL)
            return false;
        g_string_append_printf(identity, "%s%s", i > 0 ? "\n" : "", text_of(entry, members[i]));
    }
    const cJSON *count = cJSON_GetObjectItemCaseSensitive(entry, "count");
    *missing = "count";
    if (!cJSON_IsNumber(count) || count->valueint < 0)
        return false;
    gsize known = GPOINTER_TO_SIZE(g_hash_table_lookup(baseline->allowed, identity->str));
    g_hash_table_insert(baseline->allowed, g_strdup(identity->str),
                        GSIZE_TO_POINTER(known + (gsize)count->valueint));
    g_hash_table_add(baseline->files, g_strdup(text_of(entry, "file")));
    return true;
}

static bool read_document(Baseline *baseline, const cJSON *document, const char *path,
                          GError **error)
{
    const cJSON *version = cJSON_GetObjectItemCaseSensitive(document, "version");
    const cJSON *entries = cJSON_GetObjectItemCaseSensitive(document, "baseline");
    if (!cJSON_IsNumber(version) || !cJSON_IsArray(entries))
        return bad_input(error, "%s: not a baseline; --write-baseline makes one", path);
    if (version->valuedouble != 1 && version->valuedouble != BASELINE_VERSION)
        return bad_input(error, "%s: the baseline has version %g; this wavesim reads 1 to %d", path,
                         version->valuedouble, BASELINE_VERSION);
    baseline->version = (uint32_t)version->valueint;
    if (baseline->version > 1) {
        if (text_of(document, "root") == NULL)
            return bad_input(error, "%s: the baseline lacks its root", path);
        g_autofree char *folder = folder_of(path);
        baseline->root = g_canonicalize_filename(text_of(document, "root"), folder);
    }
    uint32_t number = 1;
    for (const cJSON *entry = entries->child; entry != NULL; entry = entry->next, number++) {
        const char *missing = NULL;
        if (!read_entry(baseline, entry, &missing))
            return bad_input(error, "%s: entry %u lacks a valid '%s'", path, number, missing);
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
    g_autoptr(Baseline) baseline = g_new0(Baseline, 1);
    baseline->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    baseline->allowed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool is_valid =
        root != NULL && end == text + length
            ? read_document(baseline, root, path, error)
            : bad_input(error, "%s:%u: the baseline is not valid JSON", path, line_at(text, end));
    cJSON_Delete(root);
    return is_valid ? g_steal_pointer(&baseline) : NULL;
}

void baseline_free(Baseline *baseline)
{
    if (baseline == NULL)
        return;
    g_free(baseline->root);
    g_hash_table_unref(baseline->files);
    g_hash_table_unref(baseline->allowed);
    g_free(baseline);
}

// A file outside the baseline's own tree may be in another checkout, whose root is the working
// folder.
static char *identity_in(const Baseline *baseline, const Finding *finding)
{
    g_autofree char *file = name_in_tree(baseline->root, finding->input);
    if (file == NULL || g_hash_table_contains(baseline->files, file) ||
        path_is_under(baseline->root, finding->input))
        return identity_v2(finding, file);
    g_autofree char *working = g_get_current_dir();
    g_autofree char *elsewhere = name_in_tree(working, finding->input);
    return identity_v2(finding, elsewhere);
}

// Uses up one of the known findings of this identity, which it takes.
static bool take_known(Baseline *baseline, char *identity)
{
    gsize left = GPOINTER_TO_SIZE(g_hash_table_lookup(baseline->allowed, identity));
    g_hash_table_insert(baseline->allowed, identity, GSIZE_TO_POINTER(left - (left > 0)));
    return left > 0;
}

// Version 1 lists what is undecided under the rule that it may break.
static bool take_known_v1(Baseline *baseline, const Finding *finding)
{
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        if ((rule == finding->rule || finding->rule == RULE_UNDECIDED) &&
            take_known(baseline, identity_v1(finding, rule)))
            return true;
    }
    return false;
}

// NULL for a finding without one, and for those of a run.
static char *producer_of(const Finding *finding)
{
    if (finding->count != 0 || finding->related->len == 0)
        return NULL;
    return g_strdup_printf("%s %s %d %" G_GUINT64_FORMAT, finding->input, finding->target,
                           finding->rule, g_array_index(finding->related, Related, 0).site.address);
}

// Version 1 lists only the first use of a result that is not ready, and means the later ones too.
static void excuse_later_uses(Finding *finding, GHashTable *producers)
{
    char *producer = producer_of(finding);
    if (producer != NULL && finding->is_excused) {
        g_hash_table_add(producers, producer);
        return;
    }
    finding->is_excused |= producer != NULL && g_hash_table_contains(producers, producer);
    g_free(producer);
}

void baseline_apply(Baseline *baseline, Report *report)
{
    g_autoptr(GHashTable) producers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < report->findings->len; i++) {
        Finding *finding = report->findings->pdata[i];
        if (finding->is_excused || !belongs_in_baseline(finding))
            continue;
        if (baseline->version == 1) {
            finding->is_excused = take_known_v1(baseline, finding);
            excuse_later_uses(finding, producers);
        } else {
            finding->is_excused = take_known(baseline, identity_in(baseline, finding));
        }
    }
    report_drop_excused(report);
}
