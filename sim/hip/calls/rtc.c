// ROCm 5 has hiprtc inside libamdhip64. Compiling needs no GPU, so these calls go on to AMD's
// library.
#include "sim/hip/loader/audit.h"
#include "sim/hip/machine.h"

#include <dlfcn.h>

enum { RTC_INTERNAL_ERROR = 11 };

// NULL, and the run is incomplete, if AMD's library is not installed.
static void *amds(const char *name, const void *return_address)
{
    static const char *const libraries[] = {"libhiprtc.so.7", "libhiprtc.so.6", "libhiprtc.so.5",
                                            REAL_PREFIX "libamdhip64.so.5"};
    static void *library;
    bool has_device = runtime_enter(name, return_address, false);
    for (size_t i = 0; library == NULL && has_device && i < G_N_ELEMENTS(libraries); i++)
        library = dlopen(libraries[i], RTLD_LAZY | RTLD_LOCAL | RTLD_DEEPBIND);
    void *function = library != NULL ? dlsym(library, name) : NULL;
    if (function == NULL && has_device)
        not_implemented("needs AMD's hiprtc library, which is not installed");
    g_mutex_unlock(&runtime.lock);
    return function;
}

// Each takes at most eight integers or pointers, and gives one.
typedef intptr_t Forwarded(intptr_t, intptr_t, intptr_t, intptr_t, intptr_t, intptr_t, intptr_t,
                           intptr_t);

#define FORWARD(name, on_failure)                                                            \
    HIP_EXPORT Forwarded name;                                                               \
    intptr_t name(intptr_t a, intptr_t b, intptr_t c, intptr_t d, intptr_t e, intptr_t f,    \
                  intptr_t g, intptr_t h)                                                    \
    {                                                                                        \
        Forwarded *function = amds(#name, __builtin_return_address(0));                      \
        return function != NULL ? function(a, b, c, d, e, f, g, h) : (intptr_t)(on_failure); \
    }

FORWARD(hiprtcGetErrorString, "HIPRTC_ERROR_INTERNAL_ERROR")
FORWARD(hiprtcVersion, RTC_INTERNAL_ERROR)
FORWARD(hiprtcCreateProgram, RTC_INTERNAL_ERROR)
FORWARD(hiprtcDestroyProgram, RTC_INTERNAL_ERROR)
FORWARD(hiprtcAddNameExpression, RTC_INTERNAL_ERROR)
FORWARD(hiprtcGetLoweredName, RTC_INTERNAL_ERROR)
FORWARD(hiprtcGetProgramLog, RTC_INTERNAL_ERROR)
FORWARD(hiprtcGetProgramLogSize, RTC_INTERNAL_ERROR)
FORWARD(hiprtcGetCode, RTC_INTERNAL_ERROR)
FORWARD(hiprtcGetCodeSize, RTC_INTERNAL_ERROR)
FORWARD(hiprtcGetBitcode, RTC_INTERNAL_ERROR)
FORWARD(hiprtcGetBitcodeSize, RTC_INTERNAL_ERROR)
FORWARD(hiprtcLinkCreate, RTC_INTERNAL_ERROR)
FORWARD(hiprtcLinkAddFile, RTC_INTERNAL_ERROR)
FORWARD(hiprtcLinkAddData, RTC_INTERNAL_ERROR)
FORWARD(hiprtcLinkComplete, RTC_INTERNAL_ERROR)
FORWARD(hiprtcLinkDestroy, RTC_INTERNAL_ERROR)

typedef int Compile(void *program, int count, const char *const *options);

// Unless told, AMD's library would ask a GPU for the target.
HIP_EXPORT Compile hiprtcCompileProgram;
int hiprtcCompileProgram(void *program, int count, const char *const *options)
{
    Compile *compile = amds(__func__, __builtin_return_address(0));
    if (compile == NULL)
        return RTC_INTERNAL_ERROR;
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_free);
    bool has_target = false;
    for (int i = 0; options != NULL && i < count; i++) {
        has_target |= g_str_has_prefix(options[i], "--gpu-architecture") ||
                      g_str_has_prefix(options[i], "--offload-arch");
        g_ptr_array_add(all, g_strdup(options[i]));
    }
    if (!has_target) {
        g_mutex_lock(&runtime.lock);
        machine_context();
        g_mutex_unlock(&runtime.lock);
        g_ptr_array_add(all, g_strconcat("--gpu-architecture=", runtime.target, NULL));
    }
    return compile(program, (int)all->len, (const char *const *)all->pdata);
}
