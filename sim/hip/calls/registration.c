// What the compiler's start-up code calls. Source: CGCUDANV.cpp in Clang.
#include "sim/hip/allocations.h"
#include "sim/hip/call_sites.h"
#include "sim/hip/code.h"
#include "sim/hip/queue.h"
#include "sim/load/image.h"

typedef struct {
    uint32_t magic, version;
    const void *bundle;
} FatBinary;

// These give no status, and leave the last error alone.
#define REGISTRATION(name, parameters, ...)                           \
    HIP_EXPORT void name parameters;                                  \
    void name parameters                                              \
    {                                                                 \
        g_mutex_lock(&runtime.lock);                                  \
        caller = (Caller){#name, __builtin_return_address(0), false}; \
        if (handle_is(module, HANDLE_MODULE))                         \
            __VA_ARGS__;                                              \
        g_mutex_unlock(&runtime.lock);                                \
    }

// NOLINTBEGIN(bugprone-reserved-identifier)
HIP_EXPORT HipModule *__hipRegisterFatBinary(const FatBinary *binary);
HipModule *__hipRegisterFatBinary(const FatBinary *binary)
{
    g_mutex_lock(&runtime.lock);
    GBytes *image = g_bytes_new_static(binary->bundle, image_size(binary->bundle));
    HipModule *module = hip_module_new(image, call_site_binary(binary), binary);
    g_mutex_unlock(&runtime.lock);
    return module;
}

static void unregister(HipModule *module)
{
    if (module->loaded != NULL)
        queue_wait_for_all();
    hip_module_free(module);
}

static void add_managed(HipModule *module, void **host, const void *initial, const char *name,
                        size_t size)
{
    ManagedVariable variable = {.name = name};
    caller.name = name;
    if (allocation_new(KIND_MANAGED, size, 0, NULL, &variable.memory) != hipSuccess)
        return;
    *host = memcpy(variable.memory, initial, size);
    g_array_append_val(module->managed, variable);
}

REGISTRATION(__hipUnregisterFatBinary, (HipModule * module), unregister(module))
REGISTRATION(__hipRegisterFunction,
             (HipModule * module, const void *host, UNUSED char *same_name, const char *name),
             code_register(module, host, name, true))
REGISTRATION(__hipRegisterVar,
             (HipModule * module, const void *host, UNUSED char *same_name, const char *name),
             code_register(module, host, name, false))
REGISTRATION(__hipRegisterTexture,
             (HipModule * module, const void *host, UNUSED char *same_name, const char *name),
             code_register(module, host, name, false))
REGISTRATION(__hipRegisterSurface,
             (HipModule * module, const void *host, UNUSED char *same_name, const char *name),
             code_register(module, host, name, false))
REGISTRATION(__hipRegisterManagedVar,
             (HipModule * module, void **host, const void *initial, const char *name, size_t size),
             add_managed(module, host, initial, name, size))
// NOLINTEND(bugprone-reserved-identifier)
