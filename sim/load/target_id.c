#include "sim/load/target_id.h"

#include "sim/load/device.h"
#include "sim/model/error.h"
#include "sim/model/names.h"

#include <string.h>

static TargetSetting settle(TargetSetting setting, bool is_supported)
{
    if (!is_supported)
        return SETTING_UNSUPPORTED;
    return setting == SETTING_UNSUPPORTED ? SETTING_ANY : setting;
}

TargetId target_id_new(const Target *target, TargetSetting xnack, TargetSetting sram_ecc)
{
    return (TargetId){target, settle(xnack, target_has(target, FEATURE_XNACK)),
                      settle(sram_ecc, target_has(target, FEATURE_SRAM_ECC))};
}

static bool refuse_name(const char *name, GError **error)
{
    g_auto(GStrv) products = builtin_device_names();
    g_autoptr(Device) device =
        g_strv_contains((const char *const *)products, name) ? load_device(name, NULL, NULL) : NULL;
    if (device)
        return bad_input(error, "'%s' is a product; its target is %s", name, device->target->name);
    g_autofree const char **names = g_new0(const char *, target_count() + 1);
    for (size_t i = 0; i < target_count(); i++)
        names[i] = target_at(i)->name;
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "unknown target '%s'", name);
    g_autofree char *prefixed = g_strconcat(g_ascii_isdigit(*name) ? "gfx" : "", name, NULL);
    if (!append_suggestion(message, prefixed, names))
        g_string_append(message, "; targets are named as by LLVM, from gfx600 to gfx1251");
    return bad_input(error, "%s", message->str);
}

static bool parse_features(const char *text, TargetSetting *xnack, TargetSetting *sram_ecc,
                           GError **error)
{
    const struct {
        const char *suffix;
        TargetSetting *setting, value;
    } features[] = {
        {":xnack+", xnack, SETTING_ON},      {":xnack-", xnack, SETTING_OFF},
        {":sramecc+", sram_ecc, SETTING_ON}, {":sramecc-", sram_ecc, SETTING_OFF},
        {"+xnack", xnack, SETTING_ON},       {"+sram-ecc", sram_ecc, SETTING_ON},
    };
    while (*text) {
        size_t i = 0;
        while (i < G_N_ELEMENTS(features) && !g_str_has_prefix(text, features[i].suffix))
            i++;
        if (i == G_N_ELEMENTS(features))
            return bad_input(
                error,
                "unknown target feature '%s': write :xnack+, :xnack-, :sramecc+ or :sramecc-",
                text);
        *features[i].setting = features[i].value;
        text += strlen(features[i].suffix);
    }
    return true;
}

// A triple has four parts, the last mostly empty, though old bundles leave that one out.
static const char *after_triple(const char *text)
{
    const char *triple = strstr(text, "amdgcn-");
    if (!triple)
        return text;
    const char *name = strstr(triple, "-gfx");
    return (name ? name : strrchr(triple, '-')) + 1;
}

bool target_id_parse(const char *text, TargetId *id, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    const char *start = after_triple(g_strstrip(lower));
    g_autofree char *name = g_strndup(start, strcspn(start, ":+"));
    const Target *target = target_by_name(name);
    if (!target)
        return refuse_name(name, error);
    TargetSetting xnack = SETTING_ANY;
    TargetSetting sram_ecc = SETTING_ANY;
    if (!parse_features(start + strlen(name), &xnack, &sram_ecc, error))
        return false;
    *id = target_id_new(target, xnack, sram_ecc);
    return true;
}

static bool is_chosen(TargetSetting setting)
{
    return setting == SETTING_ON || setting == SETTING_OFF;
}

static bool settings_agree(TargetSetting a, TargetSetting b)
{
    return a == b || !is_chosen(a) || !is_chosen(b);
}

bool target_is_generic(const Target *target)
{
    return g_str_has_suffix(target->name, "-generic");
}

static bool generic_covers(const Target *generic, const Target *target)
{
    const Target *members[MAX_TARGET_FAMILIES];
    uint32_t count = target_is_generic(generic) ? target_members(generic, members) : 0;
    for (uint32_t i = 0; i < count; i++)
        if (members[i]->family == target->family)
            return true;
    return false;
}

bool target_id_serves(const TargetId *code, const TargetId *wanted)
{
    if (!wanted->target)
        return true;
    return (code->target == wanted->target || generic_covers(code->target, wanted->target)) &&
           settings_agree(code->xnack, wanted->xnack) &&
           settings_agree(code->sram_ecc, wanted->sram_ecc);
}

char *target_name_of_version(uint32_t major, uint32_t minor, uint32_t stepping)
{
    // Version 2 gave gfx9 parts with XNACK on the next, odd stepping, and Fiji a second one.
    if (major == 9 && minor == 0 && stepping < 8 && stepping % 2 == 1)
        return g_strdup_printf("gfx90%u:xnack+", stepping - 1);
    if (major == 8 && minor == 0 && (stepping == 0 || stepping == 4))
        return g_strdup(stepping == 0 ? "gfx802" : "gfx803");
    return g_strdup_printf("gfx%u%u%x", major, minor, stepping);
}

char *target_id_text(const TargetId *id)
{
    static const char *const sram_ecc[] = {"", "", ":sramecc-", ":sramecc+"};
    static const char *const xnack[] = {"", "", ":xnack-", ":xnack+"};
    return g_strconcat(id->target->name, sram_ecc[id->sram_ecc], xnack[id->xnack], NULL);
}

char *program_target_text(const Program *program)
{
    return target_id_text(&(TargetId){program->target, program->xnack, program->sram_ecc});
}

TargetId target_id_narrow(const TargetId *code, const TargetId *wanted)
{
    return target_id_new(code->target, is_chosen(code->xnack) ? code->xnack : wanted->xnack,
                         is_chosen(code->sram_ecc) ? code->sram_ecc : wanted->sram_ecc);
}

TargetId target_id_unmarked(const TargetId *mcpu)
{
    return target_id_new(mcpu->target, is_chosen(mcpu->xnack) ? mcpu->xnack : SETTING_OFF,
                         mcpu->sram_ecc);
}

Program *program_new_for_target(const char *path, const TargetId *id)
{
    Program *program = program_new(path, id->target);
    program->xnack = id->xnack;
    program->sram_ecc = id->sram_ecc;
    return program;
}
