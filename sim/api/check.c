#include "sim/api/handles.h"
#include "sim/context/static_check.h"
#include "sim/load/input.h"
#include "sim/model/c_locale.h"

typedef struct {
    LoadOptions load;
    CheckOptions check;
    Report *report;
    uint64_t programs;
} Request;

static bool check_program(Program *loaded, void *data, G_GNUC_UNUSED GError **error)
{
    g_autoptr(Program) program = loaded;
    Request *request = data;
    g_autoptr(GHashTable) functions = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < program->functions->len; i++) {
        Function *function = &g_array_index(program->functions, Function, i);
        if (load_selects(&request->load, function))
            g_hash_table_add(functions, function);
    }
    check_with_callees(program, functions, NULL, &request->check, request->report);
    request->programs++;
    return true;
}

wavesim_status wavesim_check(const wavesim_source *source, const char *target, uint32_t flags,
                             wavesim_report **report)
{
    REQUIRE(report);
    *report = NULL;
    REQUIRE(source);
    REQUIRE_KNOWN(flags, WAVESIM_PEDANTIC | WAVESIM_OVER_WAITS, source->reserved);
    USE_C_LOCALE();
    GError *error = NULL;
    const char *name;
    g_autoptr(GBytes) content = source_content(source, &name, &error);
    if (content == NULL)
        return api_fail(error);
    g_autoptr(Report) found = report_new();
    Request request = {.load = {.mcpu = target,
                                .kernel = source->kernel,
                                .wave_size = source->wave_size,
                                .keeps_defective = true},
                       .check = {.pedantic = flags & WAVESIM_PEDANTIC,
                                 .over_waits = flags & WAVESIM_OVER_WAITS ? OVER_WAITS_LISTED
                                                                          : OVER_WAITS_COUNTED},
                       .report = found};
    if (!load_content(name, content, &request.load, check_program, &request, &error)) {
        if (!load_is_partial(error, request.programs))
            return api_fail(error);
        g_ptr_array_add(found->findings, finding_unchecked(name, error->message));
        g_error_free(error);
    }
    report_add_input(found, name);
    report_drop_excused(found);
    *report = report_handle_new(g_steal_pointer(&found), NULL);
    return WAVESIM_OK;
}
