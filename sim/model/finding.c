#include "sim/model/finding.h"

#include "isa/print.h"

#include <string.h>

static const struct {
    const char *name, *summary;
} rules[RULE_COUNT] = {
#define RULE(identifier, name, summary) {name, summary},
#include "sim/model/rules.inc"
#undef RULE
};

const char *rule_name(Rule rule)
{
    return rules[rule].name;
}

const char *rule_summary(Rule rule)
{
    return rules[rule].summary;
}

const char *severity_name(Severity severity)
{
    static const char *const names[] = {"note", "warning", "error"};
    return names[severity];
}

bool rule_can_be_silenced(Rule rule)
{
    return rule != RULE_INCOMPLETE && rule != RULE_MEMORY_FAULT && rule != RULE_DEADLOCK &&
           rule != RULE_TRAP && rule != RULE_WRONG_RESULT;
}

// Whether the line holds "wavesim: ignore" with a list of rules that names this one.
static bool comment_excuses(const char *line, Rule rule)
{
    static const char marker[] = "wavesim: ignore ";
    const char *word = strstr(line, marker);
    if (word == NULL)
        return false;
    word += strlen(marker);
    do {
        word += strspn(word, ", \t");
        size_t length = strspn(word, "abcdefghijklmnopqrstuvwxyz-");
        if (length == strlen(rule_name(rule)) && strncmp(word, rule_name(rule), length) == 0)
            return true;
        word += length;
        word += strspn(word, " \t");
    } while (*word == ',');
    return false;
}

static bool is_comment_line(const char *line)
{
    line += strspn(line, " \t");
    return *line == ';' || *line == '#' || g_str_has_prefix(line, "//") ||
           g_str_has_prefix(line, "/*");
}

// The comment stands on the instruction's line, or among the comment lines directly above it.
bool comment_silences(const Program *program, const Inst *inst, Rule rule)
{
    const LineRow *row = inst != NULL ? line_row_at(program->lines, inst->address) : NULL;
    if (row == NULL || row->line == 0 || !program_row_is_own(program, row) ||
        !rule_can_be_silenced(rule))
        return false;
    if (comment_excuses(program_text_line(program, row->line), rule))
        return true;
    for (uint32_t line = row->line - 1; line > 0; line--) {
        const char *text = program_text_line(program, line);
        if (!is_comment_line(text))
            break;
        if (comment_excuses(text, rule))
            return true;
    }
    return false;
}

static char *instruction_text(const Program *program, const Function *function, const Inst *inst)
{
    Isa isa = function != NULL ? function_isa(program, function)
                               : (Isa){program->target, target_default_wave_size(program->target)};
    GString *text = g_string_new(NULL);
    print_inst(text, isa, inst);
    return g_string_free(text, FALSE);
}

static void add_inlined_calls(Site *site, const Program *program)
{
    for (const InlinedCall *call = program_inlined_call_at(program, site->address); call != NULL;
         call = inlined_call_outer(call)) {
        site->inlined_at = g_renew(CallSite, site->inlined_at, site->inlined_count + 1);
        site->inlined_at[site->inlined_count++] =
            (CallSite){g_strdup(call->place.file), call->place.line};
    }
}

Site site_of(const Program *program, const Inst *inst)
{
    if (inst == NULL)
        return (Site){.file = g_strdup(program->path)};

    const Function *function = program_function_at(program, inst->address);
    Site site = {
        .function = function != NULL ? g_strdup(function->name) : NULL,
        .instruction = instruction_text(program, function, inst),
        .address = inst->address,
    };
    const LineRow *row = line_row_at(program->lines, inst->address);
    bool has_line = row != NULL && row->line != 0;
    site.file = g_strdup(has_line ? row->file : program->path);
    if (has_line) {
        site.line = row->line;
        site.is_expanded = row->kind != LINE_INSTRUCTION;
        if (program_row_is_own(program, row))
            site.text = g_strdup(program_text_line(program, row->line));
    }
    const LineRow *source = line_row_at(program_source_lines(program), inst->address);
    if (source != NULL && source->line != 0) {
        site.source_file = g_strdup(source->file);
        site.source_line = source->line;
    }
    add_inlined_calls(&site, program);
    return site;
}

void site_clear(Site *site)
{
    g_free(site->file);
    g_free(site->text);
    g_free(site->source_file);
    for (uint32_t i = 0; i < site->inlined_count; i++)
        g_free(site->inlined_at[i].source_file);
    g_free(site->inlined_at);
    g_free(site->function);
    g_free(site->instruction);
}

static void related_clear(gpointer data)
{
    Related *related = data;
    site_clear(&related->site);
    g_free(related->message);
    g_free(related->fix);
}

Finding *finding_new(Rule rule, Severity severity, const Program *program, const Inst *inst,
                     const char *format, ...)
{
    Finding *finding = g_new(Finding, 1);
    *finding = (Finding){
        .rule = rule,
        .severity = severity,
        .target = program->target->name,
        .input = g_strdup(program->path),
        .site = site_of(program, inst),
        .related = g_array_new(FALSE, FALSE, sizeof(Related)),
    };
    g_array_set_clear_func(finding->related, related_clear);
    finding->is_excused = comment_silences(program, inst, rule);

    va_list arguments;
    va_start(arguments, format);
    finding->message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return finding;
}

void finding_extend(Finding *finding, const char *words)
{
    g_autofree char *message = finding->message;
    finding->message = g_strconcat(message, words, NULL);
}

Finding *finding_unchecked(const char *path, const char *message)
{
    Finding *finding = g_new(Finding, 1);
    *finding = (Finding){.rule = RULE_INCOMPLETE,
                         .message = g_strdup(message),
                         .input = g_strdup(path),
                         .site.file = g_strdup(path),
                         .related = g_array_new(FALSE, FALSE, sizeof(Related))};
    g_array_set_clear_func(finding->related, related_clear);
    return finding;
}

Finding *finding_of_defect(const Program *program, const Function *function)
{
    const Defect *defect = &function->defect;
    Finding *finding = finding_new(RULE_INCOMPLETE, SEVERITY_NOTE, program, NULL,
                                   "%s is unchecked: %s", function->name, defect->reason);
    site_clear(&finding->site);
    finding->site = (Site){
        .file = g_strdup(defect->file), .line = defect->line, .function = g_strdup(function->name)};
    return finding;
}

void finding_relate(Finding *finding, const Program *program, const Inst *inst, const char *format,
                    ...)
{
    Related related = {.site = site_of(program, inst)};
    va_list arguments;
    va_start(arguments, format);
    related.message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_array_append_val(finding->related, related);

    // Either side of a race may be the one reported, so a comment at either excuses it.
    if (finding->rule == RULE_LDS_RACE || finding->rule == RULE_GLOBAL_RACE)
        finding->is_excused |= comment_silences(program, inst, finding->rule);
}

void finding_free(Finding *finding)
{
    if (finding == NULL)
        return;
    site_clear(&finding->site);
    g_array_unref(finding->related);
    g_free(finding->message);
    g_free(finding->fix);
    g_free(finding->input);
    g_bytes_unref(finding->repair.function);
    g_free(finding);
}

static void free_element(gpointer finding)
{
    finding_free(finding);
}

GPtrArray *findings_new(void)
{
    return g_ptr_array_new_with_free_func(free_element);
}
