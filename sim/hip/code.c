#include "sim/hip/code.h"

#include "sim/hip/allocations.h"
#include "sim/hip/call_sites.h"
#include "sim/hip/machine.h"
#include "sim/load/image.h"
#include "sim/model/c_locale.h"
#include "sim/model/error.h"
#include "sim/model/names.h"

#include <string.h>

#define MANAGED_SUFFIX ".managed"

typedef struct {
    HipModule *module;
    const char *symbol;
    bool is_kernel;
} Registered;

static GHashTable *registry; // Registered, by the host's address

static void function_free(void *function)
{
    handle_remove(function);
    g_free(function);
}

HipModule *hip_module_new(GBytes *image, const char *path, const void *address)
{
    HipModule *module = g_new(HipModule, 1);
    *module = (HipModule){.image = image,
                          .path = g_strdup(path),
                          .functions =
                              g_hash_table_new_full(g_str_hash, g_str_equal, NULL, function_free),
                          .checked = g_hash_table_new(NULL, NULL),
                          .managed = g_array_new(false, false, sizeof(ManagedVariable))};
    machine_offer(image, address);
    return handle_add(module, HANDLE_MODULE);
}

static gboolean is_of_module(G_GNUC_UNUSED void *host, void *registered, void *module)
{
    return ((const Registered *)registered)->module == module;
}

void hip_module_free(HipModule *module)
{
    handle_remove(module);
    machine_withdraw(module->image);
    if (registry != NULL)
        g_hash_table_foreach_remove(registry, is_of_module, module);
    if (module->loaded != NULL)
        context_unload(runtime.context, module->loaded, call_site_text(caller.address));
    g_hash_table_unref(module->functions);
    g_hash_table_unref(module->checked);
    for (guint i = 0; i < module->managed->len; i++) {
        const ManagedVariable *managed = &g_array_index(module->managed, ManagedVariable, i);
        if (managed->is_own && allocation_starting_at(managed->memory) != NULL)
            allocation_release(allocation_at(managed->memory), &caller);
    }
    g_array_unref(module->managed);
    program_free(module->program);
    g_bytes_unref(module->image);
    g_free(module->path);
    g_free(module);
}

static const Variable *variable_of(const HipModule *module, const char *symbol)
{
    const GArray *variables = module->program->variables;
    for (guint i = 0; i < variables->len; i++)
        if (strcmp(g_array_index(variables, Variable, i).name, symbol) == 0)
            return &g_array_index(variables, Variable, i);
    return NULL;
}

static void link_managed(const HipModule *module)
{
    for (guint i = 0; i < module->managed->len; i++) {
        const ManagedVariable *managed = &g_array_index(module->managed, ManagedVariable, i);
        const Variable *variable = variable_of(module, managed->name);
        if (variable != NULL && variable_room(module->program, variable) >= sizeof managed->memory)
            memcpy(module->loaded->image->host + variable->address, &managed->memory,
                   sizeof managed->memory);
    }
}

// The compiler puts the first value of `x` in "x.managed".
HipError hip_module_make_managed(HipModule *module)
{
    const GArray *variables = module->program->variables;
    for (guint i = 0; i < variables->len; i++) {
        const Variable *initial = &g_array_index(variables, Variable, i);
        if (!g_str_has_suffix(initial->name, MANAGED_SUFFIX))
            continue;
        g_autofree char *name =
            g_strndup(initial->name, strlen(initial->name) - strlen(MANAGED_SUFFIX));
        ManagedVariable managed = {g_intern_string(name), NULL, true};
        size_t size = variable_room(module->program, initial);
        TRY(allocation_new(KIND_MANAGED, size, 0, NULL, &managed.memory));
        memcpy(managed.memory, module->loaded->image->host + initial->address, size);
        g_array_append_val(module->managed, managed);
    }
    link_managed(module);
    return hipSuccess;
}

// A GPU would refuse a damaged image too, but code for another target says nothing of this one.
static HipError refuse(const HipModule *module, const GError *error)
{
    g_autoptr(GPtrArray) targets = image_targets(module->image);
    if (targets->len == 0 && !g_error_matches(error, WAVESIM_ERROR, ERROR_UNSUPPORTED))
        return hipErrorInvalidImage;
    bool is_unasked = runtime.settings.mcpu == NULL && runtime.settings.device == NULL &&
                      g_error_matches(error, WAVESIM_ERROR, ERROR_NO_MATCH);
    not_implemented("cannot load its code for %s: %s%s", runtime.target, error->message,
                    is_unasked ? "; choose the target with --mcpu" : "");
    return hipErrorNoBinaryForGpu;
}

HipError hip_module_load(HipModule *module)
{
    if (module->loaded != NULL || module->failure != hipSuccess)
        return module->failure;
    USE_C_LOCALE();
    Context *context = machine_context();
    g_autoptr(GError) error = NULL;
    module->program = image_load(module->path, module->image, runtime.target, &error);
    if (module->program != NULL)
        module->loaded = context_load(context, module->program, 0, &error);
    if (module->loaded != NULL)
        link_managed(module);
    else
        module->failure = refuse(module, error);
    return module->failure;
}

static HipFunction *function_new(HipModule *module, Function *found)
{
    const char *timed = runtime.settings.kernel;
    uint32_t most_lds = module->program->target->resources.lds_per_group;
    HipFunction *function = g_new(HipFunction, 1);
    *function =
        (HipFunction){.module = module,
                      .function = found,
                      .uses = kernel_prepare(module->program, found),
                      .is_timed = timed == NULL || symbol_matches(found->name, timed),
                      .max_dynamic_lds = most_lds - MIN(found->descriptor.lds_bytes, most_lds)};
    g_hash_table_insert(module->functions, (void *)found->name, function);
    return handle_add(function, HANDLE_FUNCTION);
}

HipError hip_module_function(HipModule *module, const char *symbol, HipFunction **function)
{
    TRY(hip_module_load(module));
    *function = g_hash_table_lookup(module->functions, symbol);
    GArray *all = module->program->functions;
    for (guint i = 0; *function == NULL && i < all->len; i++) {
        Function *candidate = &g_array_index(all, Function, i);
        if (candidate->is_kernel && strcmp(candidate->name, symbol) == 0)
            *function = function_new(module, candidate);
    }
    return *function != NULL ? hipSuccess : hipErrorNotFound;
}

HipError hip_module_variable(HipModule *module, const char *symbol, void **pointer, size_t *size)
{
    TRY(hip_module_load(module));
    const Variable *variable = variable_of(module, symbol);
    if (variable == NULL)
        return hipErrorNotFound;
    *pointer = GSIZE_TO_POINTER(module->program->base + variable->address);
    *size = variable_room(module->program, variable);
    for (guint i = 0; i < module->managed->len; i++) {
        const ManagedVariable *managed = &g_array_index(module->managed, ManagedVariable, i);
        if (strcmp(managed->name, symbol) == 0 && allocation_at(managed->memory) != NULL) {
            *pointer = managed->memory;
            *size = allocation_at(managed->memory)->size;
        }
    }
    return hipSuccess;
}

// A template is in each file that uses it, and the first stands for all.
void code_register(HipModule *module, const void *host, const char *symbol, bool is_kernel)
{
    registry = registry != NULL ? registry : g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Registered registered = {module, symbol, is_kernel};
    if (!g_hash_table_contains(registry, host))
        g_hash_table_insert(registry, (void *)host, g_memdup2(&registered, sizeof registered));
}

static const Registered *registered_at(const void *host, bool is_kernel)
{
    const Registered *registered = registry != NULL ? g_hash_table_lookup(registry, host) : NULL;
    return registered != NULL && registered->is_kernel == is_kernel ? registered : NULL;
}

HipError code_function_at(const void *host, HipFunction **function)
{
    const Registered *registered = registered_at(host, true);
    if (registered == NULL) {
        *function = (HipFunction *)host;
        return handle_is(host, HANDLE_FUNCTION) ? hipSuccess : hipErrorInvalidDeviceFunction;
    }
    HipError error = hip_module_function(registered->module, registered->symbol, function);
    return error == hipErrorNotFound ? hipErrorInvalidDeviceFunction : error;
}

HipError code_variable_at(const void *host, void **pointer, size_t *size)
{
    const Registered *registered = registered_at(host, false);
    HipError error = registered != NULL ? hip_module_variable(registered->module,
                                                              registered->symbol, pointer, size)
                                        : hipErrorNotFound;
    return error == hipErrorNotFound ? hipErrorInvalidSymbol : error;
}
