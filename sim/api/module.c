#include "sim/api/handles.h"
#include "sim/load/launch/parameters.h"
#include "sim/model/c_locale.h"

#include <string.h>

GBytes *source_content(const wavesim_source *source, const char **name, GError **error)
{
    *name = source->path != NULL ? source->path : "<memory>";
    if (source->bytes == NULL && source->path == NULL) {
        bad_input(error, "a source needs a path or bytes");
        return NULL;
    }
    if (source->wave_size != 0 && source->wave_size != 32 && source->wave_size != 64) {
        bad_input(error, "the wave size must be 32 or 64, not %u", source->wave_size);
        return NULL;
    }
    g_autoptr(GBytes) given = source->bytes != NULL
                                  ? g_bytes_new_static(source->bytes, source->size)
                                  : load_bytes(source->path, error);
    if (given == NULL)
        return NULL;
    size_t size;
    const void *bytes = g_bytes_get_data(given, &size);
    void *copy = g_try_malloc(MAX(size, 1));
    if (copy == NULL) {
        no_memory(error, "%s: the host has no memory for its %zu bytes", *name, size);
        return NULL;
    }
    return g_bytes_new_take(size > 0 ? memcpy(copy, bytes, size) : copy, size);
}

static void kernel_handle_free(void *pointer)
{
    wavesim_kernel *kernel = pointer;
    g_array_unref(kernel->parameters);
    g_free(kernel);
}

void module_handle_free(wavesim_module *module)
{
    g_hash_table_unref(module->kernels);
    program_free(module->program);
    g_free(module);
}

wavesim_status wavesim_module_load(wavesim_context *context, const wavesim_source *source,
                                   wavesim_module **module)
{
    REQUIRE(module);
    *module = NULL;
    REQUIRE(context);
    REQUIRE(source);
    REQUIRE_KNOWN(0, 0, source->reserved);
    USE_C_LOCALE();
    GError *error = NULL;
    const char *name;
    g_autoptr(GBytes) content = source_content(source, &name, &error);
    LoadOptions options = {
        .mcpu = context->target, .kernel = source->kernel, .wave_size = source->wave_size};
    g_autoptr(Program) program =
        content != NULL ? load_program_from_bytes(name, content, &options, &error) : NULL;
    Module *loaded = program != NULL ? context_load(context->context, program, 0, &error) : NULL;
    if (loaded == NULL)
        return api_fail(error);
    *module = g_new(wavesim_module, 1);
    **module = (wavesim_module){context, loaded, g_steal_pointer(&program),
                                g_hash_table_new_full(NULL, NULL, NULL, kernel_handle_free)};
    g_ptr_array_add(context->modules, *module);
    return WAVESIM_OK;
}

wavesim_status wavesim_module_unload(wavesim_module *module)
{
    REQUIRE_LOADED(module);
    context_unload(module->owner->context, g_steal_pointer(&module->module),
                   "wavesim_module_unload");
    g_clear_pointer(&module->program, program_free);
    return WAVESIM_OK;
}

static GArray *parameters_of(const Function *function)
{
    static const wavesim_parameter_kind kinds[] = {[PARAMETER_VALUE] = WAVESIM_VALUE,
                                                   [PARAMETER_POINTER] = WAVESIM_POINTER,
                                                   [PARAMETER_LOCAL] = WAVESIM_LDS_POINTER};
    g_autoptr(GPtrArray) explicit = explicit_parameters(function);
    GArray *parameters = g_array_new(false, false, sizeof(wavesim_parameter));
    for (guint i = 0; i < explicit->len; i++) {
        const Parameter *from = explicit->pdata[i];
        wavesim_parameter parameter = {from->name, from->type_name, kinds[parameter_kind(from)],
                                       from->offset, from->size};
        g_array_append_val(parameters, parameter);
    }
    return parameters;
}

wavesim_status wavesim_module_kernel(wavesim_module *module, const char *name,
                                     wavesim_kernel **kernel)
{
    REQUIRE(kernel);
    *kernel = NULL;
    REQUIRE_LOADED(module);
    GError *error = NULL;
    Function *function = kernel_named(module->program, name, &error);
    if (function == NULL)
        return api_fail(error);
    if (function->defect.reason != NULL)
        return api_refuse("%s: %s", function->name, function->defect.reason);
    *kernel = g_hash_table_lookup(module->kernels, function);
    if (*kernel == NULL) {
        KernelUses uses = kernel_prepare(module->program, function);
        *kernel = g_new(wavesim_kernel, 1);
        **kernel = (wavesim_kernel){module, function, uses, parameters_of(function)};
        g_hash_table_insert(module->kernels, function, *kernel);
    }
    return WAVESIM_OK;
}

wavesim_status wavesim_module_variable(const wavesim_module *module, const char *name,
                                       uint64_t *address, uint64_t *size)
{
    REQUIRE_LOADED(module);
    REQUIRE(name);
    REQUIRE(address);
    REQUIRE(size);
    GError *error = NULL;
    const Variable *variable = variable_named(module->program, name, &error);
    if (variable == NULL) {
        g_prefix_error(&error, "%s: %s: ", module->program->path, name);
        return api_fail(error);
    }
    *address = module->program->base + variable->address;
    *size = variable_room(module->program, variable);
    return WAVESIM_OK;
}

wavesim_status wavesim_kernel_describe(const wavesim_kernel *kernel, wavesim_kernel_info *info)
{
    REQUIRE(kernel);
    REQUIRE_LOADED(kernel->owner);
    REQUIRE(info);
    const Function *function = kernel->function;
    const Descriptor *descriptor = &function->descriptor;
    *info = (wavesim_kernel_info){
        .symbol = function->name,
        .parameter_count = function->has_metadata ? (int32_t)kernel->parameters->len : -1,
        .parameters = (const wavesim_parameter *)(void *)kernel->parameters->data,
        .wave_size = function->wave_size,
        .vgprs = descriptor->vgprs,
        .agprs = descriptor->agprs,
        .sgprs = descriptor->sgprs,
        .lds_bytes = descriptor->lds_bytes,
        .scratch_bytes = descriptor->scratch_bytes,
        .max_block_size = function->max_block_size};
    return WAVESIM_OK;
}
