// SARIF 2.1.0, the OASIS format that code-scanning services read.
#include "sim/model/version.h"
#include "sim/report/formats.h"
#include "sim/report/identity.h"

#include <string.h>

static cJSON *add_object_to_array(cJSON *array)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

static void add_message(cJSON *object, const char *name, const char *text)
{
    json_add_text(cJSON_AddObjectToObject(object, name), "text", text);
}

// A relative path stays relative, which is how services match it to a repository's files.
static char *uri_of(const char *path)
{
    while (g_str_has_prefix(path, "./"))
        path += 1 + strspn(path + 1, "/");
    g_autofree char *escaped = g_uri_escape_string(path, "/", FALSE);
    return g_strconcat(g_path_is_absolute(path) ? "file://" : "", escaped, NULL);
}

static cJSON *add_location(cJSON *locations, const Site *site)
{
    cJSON *location = add_object_to_array(locations);
    if (site->file == NULL)
        return location;
    cJSON *physical = cJSON_AddObjectToObject(location, "physicalLocation");
    g_autofree char *uri = uri_of(site->file);
    json_add_text(cJSON_AddObjectToObject(physical, "artifactLocation"), "uri", uri);
    if (site->line != 0) {
        cJSON *region = cJSON_AddObjectToObject(physical, "region");
        json_add_count(region, "startLine", site->line);
        if (site->text != NULL)
            add_message(region, "snippet", site->text);
    } else if (site->instruction != NULL) {
        cJSON *address = cJSON_AddObjectToObject(physical, "address");
        json_add_count(address, "absoluteAddress", site->address);
        json_add_text(address, "kind", "instruction");
        json_add_text(address, "name", site->instruction);
    }
    if (site->function != NULL) {
        cJSON *logical = add_object_to_array(cJSON_AddArrayToObject(location, "logicalLocations"));
        json_add_text(logical, "name", site->function);
        json_add_text(logical, "kind", "function");
    }
    return location;
}

static void add_related(cJSON *locations, const Site *site, const char *message)
{
    cJSON *location = add_location(locations, site);
    // The schema wants the elements distinct.
    json_add_count(location, "id", (uint64_t)cJSON_GetArraySize(locations));
    add_message(location, "message", message);
}

static char *result_message(const Finding *finding)
{
    GString *text = g_string_new(finding->message);
    if (finding->fix != NULL)
        g_string_append_printf(text, "\nFix: %s", *finding->fix ? finding->fix : "remove it");
    // Brackets make links in a SARIF message (3.11.6), and register ranges are full of them.
    g_string_replace(text, "[", "\\[", 0);
    g_string_replace(text, "]", "\\]", 0);
    return g_string_free(text, FALSE);
}

// GitHub reads only primaryLocationLineHash, and takes results with equal ones for one alert. So
// `copies` counts those of each hash.
static void add_fingerprints(cJSON *result, const Finding *finding, GHashTable *copies)
{
    cJSON *fingerprints = cJSON_AddObjectToObject(result, "partialFingerprints");
    g_autofree char *first = identity_v1(finding, finding->rule);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, first, -1);
    json_add_text(fingerprints, "wavesim/v1", digest);

    g_autofree char *working = g_get_current_dir();
    g_autofree char *file = name_in_tree(working, finding->input);
    g_autofree char *second = identity_v2(finding, file);
    char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, second, -1);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(copies, hash)) + 1;
    g_autofree char *numbered = g_strdup_printf("%.16s:%u", hash, number);
    g_hash_table_insert(copies, hash, GUINT_TO_POINTER(number));
    json_add_text(fingerprints, "primaryLocationLineHash", numbered);
}

static cJSON *finding_to_result(const Finding *finding, void *copies)
{
    cJSON *result = cJSON_CreateObject();
    json_add_text(result, "ruleId", rule_name(finding->rule));
    json_add_count(result, "ruleIndex", finding->rule);
    json_add_text(result, "level", severity_name(finding->severity));
    g_autofree char *message = result_message(finding);
    add_message(result, "message", message);
    add_location(cJSON_AddArrayToObject(result, "locations"), &finding->site);

    cJSON *locations = cJSON_AddArrayToObject(result, "relatedLocations");
    for (guint i = 0; i < finding->related->len; i++) {
        const Related *related = &g_array_index(finding->related, Related, i);
        add_related(locations, &related->site, related->message);
    }
    if (finding->site.source_file != NULL) {
        Site source = {.file = finding->site.source_file, .line = finding->site.source_line};
        add_related(locations, &source, "compiled from here");
    }
    for (uint32_t i = 0; i < finding->site.inlined_count; i++) {
        const CallSite *call = &finding->site.inlined_at[i];
        add_related(locations, &(Site){.file = call->source_file, .line = call->source_line},
                    "inlined here");
    }

    add_fingerprints(result, finding, copies);
    if (finding->count != 0)
        json_add_count(result, "occurrenceCount", finding->count);
    cJSON *properties = cJSON_AddObjectToObject(result, "properties");
    json_add_text(properties, "target", finding->target);
    json_add_count(properties, "group", finding->group);
    return result;
}

static cJSON *tool_to_json(void)
{
    cJSON *tool = cJSON_CreateObject();
    cJSON *driver = cJSON_AddObjectToObject(tool, "driver");
    json_add_text(driver, "name", "wavesim");
    json_add_text(driver, "version", WAVESIM_VERSION);
    cJSON *rules = cJSON_AddArrayToObject(driver, "rules");
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        cJSON *item = add_object_to_array(rules);
        g_autofree char *help =
            g_strdup_printf("See rules/%s.md in wavesim's manual.", rule_name(rule));
        json_add_text(item, "id", rule_name(rule));
        add_message(item, "shortDescription", rule_summary(rule));
        add_message(item, "fullDescription", rule_summary(rule));
        add_message(item, "help", help);
    }
    return tool;
}

void render_sarif(GString *out, const Selection *selection)
{
    g_string_append(out, "{\"$schema\":\"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/"
                         "os/schemas/sarif-schema-2.1.0.json\",\n"
                         "\"version\":\"2.1.0\",\n\"runs\":[{\"tool\":");
    json_append(out, tool_to_json());
    g_string_append_printf(
        out, ",\n\"invocations\":[{\"executionSuccessful\":%s}]",
        selection->totals.incomplete + selection->totals.undecided == 0 ? "true" : "false");
    g_string_append(out, ",\n\"properties\":");
    json_append(out, summary_to_json(selection));
    g_string_append(out, ",\n\"results\":");
    g_autoptr(GHashTable) copies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    json_append_findings(out, selection->listed, finding_to_result, copies);
    g_string_append(out, "}]}\n");
}
