// Modules that the program loads, its variables, and what it can ask about a kernel.
#include "sim/hip/machine.h"
#include "sim/hip/queue.h"
#include "sim/hip/work.h"
#include "sim/load/image.h"
#include "sim/load/limits.h"

static HipError load(HipModule **result, GBytes *image, const char *path)
{
    HipModule *module = hip_module_new(image, path, caller.address);
    HipError error = hip_module_load(module);
    error = error == hipSuccess ? hip_module_make_managed(module) : error;
    if (error != hipSuccess)
        hip_module_free(module);
    else
        *result = module;
    return error;
}

static HipError load_file(HipModule **module, const char *path)
{
    char *bytes;
    size_t size;
    if (module == NULL || path == NULL || *path == '\0')
        return hipErrorInvalidValue;
    if (!g_file_get_contents(path, &bytes, &size, NULL))
        return hipErrorFileNotFound;
    return load(module, g_bytes_new_take(bytes, size), path);
}

static HipError load_data(HipModule **module, const void *start)
{
    if (module == NULL || start == NULL)
        return hipErrorInvalidValue;
    return load(module, g_bytes_new(start, image_size(start)), "<module in memory>");
}

static HipError unload(HipModule *module)
{
    HipError pending = queue_wait_for_all();
    if (!handle_is(module, HANDLE_MODULE))
        return module == NULL ? hipErrorInvalidHandle : hipErrorNotFound;
    hip_module_free(module);
    return pending;
}

static HipError give_variable(void **pointer, size_t *size, HipModule *module, const char *name)
{
    if (!handle_is(module, HANDLE_MODULE))
        return hipErrorInvalidHandle;
    if (name == NULL || *name == '\0' || (pointer == NULL && size == NULL))
        return hipErrorInvalidValue;
    return hip_module_variable(module, name, pointer != NULL ? pointer : &(void *){NULL},
                               size != NULL ? size : &(size_t){0});
}

static HipError count_kernels(uint32_t *count, HipModule *module)
{
    TRY(handle_is(module, HANDLE_MODULE) ? hip_module_load(module) : hipErrorInvalidHandle);
    TRY(GIVE(count, 0));
    const GArray *functions = module->program->functions;
    for (guint i = 0; i < functions->len; i++)
        *count += g_array_index(functions, Function, i).is_kernel;
    return hipSuccess;
}

HIP(hipModuleLoad, (HipModule * *module, const char *path), load_file(module, path))
HIP(hipModuleLoadData, (HipModule * *module, const void *image), load_data(module, image))
HIP(hipModuleLoadDataEx, (HipModule * *module, const void *image), load_data(module, image))
HIP(hipModuleLoadFatBinary, (HipModule * *module, const void *image), load_data(module, image))
HIP(hipModuleUnload, (HipModule * module), unload(module))
HIP(hipModuleGetFunction, (HipFunction * *function, HipModule *module, const char *name),
    function == NULL || name == NULL || *name == '\0' ? hipErrorInvalidValue
    : handle_is(module, HANDLE_MODULE)                ? hip_module_function(module, name, function)
                                                      : hipErrorInvalidHandle)
HIP(hipModuleGetGlobal, (void **pointer, size_t *size, HipModule *module, const char *name),
    give_variable(pointer, size, module, name))
HIP(hipModuleGetFunctionCount, (uint32_t *count, HipModule *module), count_kernels(count, module))

// A library is a module, and its kernels are functions.
HIP(hipLibraryLoadData, (HipModule * *module, const void *image), load_data(module, image))
HIP(hipLibraryLoadFromFile, (HipModule * *module, const char *path), load_file(module, path))
HIP(hipLibraryUnload, (HipModule * module), module != NULL ? unload(module) : hipErrorInvalidValue)
HIP(hipLibraryGetKernel, (HipFunction * *function, HipModule *module, const char *name),
    function != NULL && name != NULL && handle_is(module, HANDLE_MODULE)
        ? hip_module_function(module, name, function)
        : hipErrorInvalidValue)
HIP(hipLibraryGetKernelCount, (uint32_t *count, HipModule *module),
    module != NULL ? count_kernels(count, module) : hipErrorInvalidValue)

HIP(hipGetFuncBySymbol, (HipFunction * *function, const void *host),
    function != NULL ? code_function_at(host, function) : hipErrorInvalidValue)
HIP(hipGetSymbolAddress, (void **pointer, const void *symbol),
    pointer != NULL ? code_variable_at(symbol, pointer, &(size_t){0}) : hipErrorInvalidValue)
HIP(hipGetSymbolSize, (size_t *size, const void *symbol),
    size != NULL ? code_variable_at(symbol, &(void *){NULL}, size) : hipErrorInvalidValue)

typedef struct {
    int binary_version, cache_mode;
    size_t constant_bytes, scratch_bytes;
    int max_dynamic_lds, max_block_items, registers, carveout, ptx_version;
    size_t lds_bytes;
} FunctionAttributes;

enum { ATTRIBUTE_MAX_DYNAMIC_LDS = 8, ATTRIBUTE_CARVEOUT };

static uint32_t max_block_items(const HipFunction *function)
{
    return function->function->max_block_size != 0 ? function->function->max_block_size
                                                   : MAX_BLOCK_ITEMS;
}

static HipError give_attributes(FunctionAttributes *attributes, const void *handle)
{
    HipFunction *function;
    TRY(attributes != NULL ? code_function_at(handle, &function) : hipErrorInvalidValue);
    const Function *code = function->function;
    int version = (int)(machine_capability().major * 10 + machine_capability().minor);
    *attributes = (FunctionAttributes){.binary_version = version,
                                       .ptx_version = version,
                                       .scratch_bytes = code->descriptor.scratch_bytes,
                                       .max_dynamic_lds = (int)function->max_dynamic_lds,
                                       .max_block_items = (int)max_block_items(function),
                                       .registers = code->used_vgprs != 0 ? code->used_vgprs
                                                                          : code->descriptor.vgprs,
                                       .carveout = function->carveout,
                                       .lds_bytes = code->descriptor.lds_bytes};
    return hipSuccess;
}

static HipError give_attribute(int *value, uint32_t attribute, const void *function)
{
    FunctionAttributes all;
    TRY(handle_is(function, HANDLE_FUNCTION) ? give_attributes(&all, function)
                                             : hipErrorInvalidHandle);
    const int values[] = {
        all.max_block_items, (int)all.lds_bytes, (int)all.constant_bytes, (int)all.scratch_bytes,
        all.registers,       all.ptx_version,    all.binary_version,      all.cache_mode,
        all.max_dynamic_lds, all.carveout};
    return attribute < G_N_ELEMENTS(values) ? GIVE(value, values[attribute]) : hipErrorInvalidValue;
}

// Neither changes a launch on AMD's GPUs.
static HipError set_attribute(const void *handle, int attribute, int value)
{
    HipFunction *function;
    TRY(code_function_at(handle, &function));
    uint32_t most_lds = machine_device()->target->resources.lds_per_group;
    if (attribute == ATTRIBUTE_MAX_DYNAMIC_LDS && value >= 0 &&
        (uint32_t)value + function->function->descriptor.lds_bytes <= most_lds)
        function->max_dynamic_lds = (uint32_t)value;
    else if (attribute == ATTRIBUTE_CARVEOUT && value >= -1 && value <= 100)
        function->carveout = value;
    else
        return hipErrorInvalidValue;
    return hipSuccess;
}

HIP(hipFuncGetAttributes, (FunctionAttributes * attributes, const void *function),
    give_attributes(attributes, function))
HIP(hipFuncGetAttribute, (int *value, uint32_t attribute, const void *function),
    give_attribute(value, attribute, function))
HIP(hipFuncSetAttribute, (const void *function, int attribute, int value),
    set_attribute(function, attribute, value))
HIP(hipFuncSetCacheConfig, (const void *function),
    code_function_at(function, &(HipFunction *){NULL}))
HIP(hipFuncSetSharedMemConfig, (const void *function),
    code_function_at(function, &(HipFunction *){NULL}))

static const char *name_of(const void *handle)
{
    HipFunction *function = NULL;
    bool is_found = runtime_enter("hipKernelNameRef", NULL, false) &&
                    code_function_at(handle, &function) == hipSuccess;
    g_mutex_unlock(&runtime.lock);
    return is_found ? function->function->name : NULL;
}

HIP_EXPORT const char *hipKernelNameRef(const void *function);
const char *hipKernelNameRef(const void *function)
{
    return name_of(function);
}

HIP_EXPORT const char *hipKernelNameRefByPtr(const void *host);
const char *hipKernelNameRefByPtr(const void *host)
{
    return name_of(host);
}

static HipError give_occupancy(int *groups, const void *handle, int block_items, size_t lds)
{
    HipFunction *function;
    TRY(groups != NULL && block_items > 0 ? code_function_at(handle, &function)
                                          : hipErrorInvalidValue);
    return GIVE(groups, (int)groups_per_unit(function, (uint32_t)block_items, lds));
}

// The largest block of those that keep the most work-items resident.
static HipError give_best_block(int *grid, int *block, const void *handle, size_t lds, int limit)
{
    HipFunction *function;
    TRY(grid != NULL && block != NULL ? code_function_at(handle, &function) : hipErrorInvalidValue);
    uint32_t lanes = function->function->wave_size;
    uint32_t most = MIN(max_block_items(function), limit > 0 ? (uint32_t)limit : UINT32_MAX);
    uint32_t best = 0;
    *grid = *block = 0;
    for (uint32_t items = most; items > 0; items = (items - 1) / lanes * lanes) {
        uint32_t groups = groups_per_unit(function, items, lds);
        if (groups * items > best) {
            best = groups * items;
            *block = (int)items;
            *grid = (int)(groups * device_unit_count(machine_device()));
        }
    }
    return hipSuccess;
}

#define OCCUPANCY(name)                                                   \
    HIP(name, (int *groups, const void *function, int block, size_t lds), \
        give_occupancy(groups, function, block, lds))
#define BEST_BLOCK(name)                                                            \
    HIP(name, (int *grid, int *block, const void *function, size_t lds, int limit), \
        give_best_block(grid, block, function, lds, limit))

OCCUPANCY(hipOccupancyMaxActiveBlocksPerMultiprocessor)
OCCUPANCY(hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags)
OCCUPANCY(hipModuleOccupancyMaxActiveBlocksPerMultiprocessor)
OCCUPANCY(hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags)
BEST_BLOCK(hipOccupancyMaxPotentialBlockSize)
BEST_BLOCK(hipModuleOccupancyMaxPotentialBlockSize)
BEST_BLOCK(hipModuleOccupancyMaxPotentialBlockSizeWithFlags)
