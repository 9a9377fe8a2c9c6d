#include "sim/report/identity.h"

#include <string.h>

const char *const *identity_members(uint32_t version)
{
    static const char *const first[] = {"file",        "target",  "function", "rule",
                                        "instruction", "related", NULL};
    static const char *const second[] = {"file",     "target",      "function", "rule",
                                         "severity", "instruction", "related",  NULL};
    return version == 1 ? first : second;
}

// A branch's operand is a distance, which changes when code moves.
static size_t unmoving_length(const char *text)
{
    bool is_branch = g_str_has_prefix(text, "s_branch") || g_str_has_prefix(text, "s_cbranch") ||
                     g_str_has_prefix(text, "s_call");
    return is_branch ? strcspn(text, " ") : strlen(text);
}

// Another register can force the longer encoding.
static size_t mnemonic_length(const char *text)
{
    size_t length = strcspn(text, " ");
    const char *suffix = text + length - MIN(length, strlen("_e32"));
    return g_str_has_prefix(suffix, "_e32") || g_str_has_prefix(suffix, "_e64")
               ? (size_t)(suffix - text)
               : length;
}

static char *identity_of(const Finding *finding, const char *const *names, size_t count,
                         size_t (*kept_length)(const char *))
{
    GString *identity = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *name = g_utf8_make_valid(names[i] != NULL ? names[i] : "", -1);
        g_string_append(identity, g_strdelimit(name, "\n", ' '));
        g_string_append_c(identity, '\n');
    }
    const char *own = finding->site.instruction;
    const char *related = finding->related->len > 0
                              ? g_array_index(finding->related, Related, 0).site.instruction
                              : NULL;
    if (own != NULL)
        g_string_append_len(identity, own, (gssize)kept_length(own));
    g_string_append_c(identity, '\n');
    if (related != NULL)
        g_string_append_len(identity, related, (gssize)kept_length(related));
    return g_string_free(identity, FALSE);
}

char *identity_v1(const Finding *finding, Rule rule)
{
    const Site *site = &finding->site;
    g_autofree char *file = site->file != NULL ? g_path_get_basename(site->file) : NULL;
    const char *names[] = {file, finding->target, site->function, rule_name(rule)};
    return identity_of(finding, names, G_N_ELEMENTS(names), unmoving_length);
}

char *identity_v2(const Finding *finding, const char *file)
{
    const char *names[] = {file, finding->target, finding->site.function, rule_name(finding->rule),
                           severity_name(finding->severity)};
    return identity_of(finding, names, G_N_ELEMENTS(names), mnemonic_length);
}

static GStrv components_of(const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    return g_strsplit(whole + strspn(whole, "/"), "/", -1);
}

char *path_from(const char *folder, const char *path)
{
    g_auto(GStrv) from = components_of(folder);
    g_auto(GStrv) to = components_of(path);
    size_t shared = 0;
    while (from[shared] != NULL && g_strcmp0(from[shared], to[shared]) == 0)
        shared++;
    GString *way = g_string_new(NULL);
    for (size_t i = shared; from[i] != NULL; i++)
        g_string_append(way, "../");
    for (size_t i = shared; to[i] != NULL; i++)
        g_string_append_printf(way, "%s/", to[i]);
    return g_string_free(
        way->len > 0 ? g_string_truncate(way, way->len - 1) : g_string_append_c(way, '.'), FALSE);
}

bool path_is_under(const char *folder, const char *path)
{
    g_autofree char *way = path_from(folder, path);
    return strcmp(way, "..") != 0 && !g_str_has_prefix(way, "../");
}

char *name_in_tree(const char *root, const char *path)
{
    if (path == NULL || strcmp(path, "-") == 0)
        return g_strdup(path);
    return g_path_is_absolute(path) && !path_is_under(root, path)
               ? g_canonicalize_filename(path, NULL)
               : path_from(root, path);
}
