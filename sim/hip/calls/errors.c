// Errors and versions.
#include "sim/hip/runtime.h"

#include <dlfcn.h>
#include <string.h>

// NULL for a number that is no error of HIP's.
static const char *text_of(HipError error, bool wants_name)
{
    switch (error) {
#define HIP_ERROR(name, number, text) \
    case name:                        \
        return wants_name ? #name : (text);
#include "sim/hip/errors.inc"
#undef HIP_ERROR
    }
    return NULL;
}

HIP_EXPORT const char *hipGetErrorName(HipError error);
const char *hipGetErrorName(HipError error)
{
    return text_of(text_of(error, true) != NULL ? error : hipErrorUnknown, true);
}

HIP_EXPORT const char *hipGetErrorString(HipError error);
const char *hipGetErrorString(HipError error)
{
    return text_of(text_of(error, true) != NULL ? error : hipErrorUnknown, false);
}

static HipError give_text(HipError error, bool wants_name, const char **text)
{
    return text_of(error, true) != NULL ? GIVE(text, text_of(error, wants_name))
                                        : hipErrorInvalidValue;
}

HIP(hipDrvGetErrorName, (HipError error, const char **text), give_text(error, true, text))
HIP(hipDrvGetErrorString, (HipError error, const char **text), give_text(error, false, text))

#define LAST_ERROR(name, clears)           \
    HIP_EXPORT HipError name(void);        \
    HipError name(void)                    \
    {                                      \
        return runtime_last_error(clears); \
    }

LAST_ERROR(hipGetLastError, true)
LAST_ERROR(hipExtGetLastError, true)
LAST_ERROR(hipPeekAtLastError, false)

// The last release of each, or for 7 the one whose headers these calls follow.
static int version(void)
{
    return runtime.rocm_major == 5 ? 50700000 : runtime.rocm_major == 6 ? 60400000 : 70100000;
}

HIP(hipDriverGetVersion, (int *result), GIVE(result, version()))
HIP(hipRuntimeGetVersion, (int *result), GIVE(result, version()))

static HipError find_call(const char *name, void **address, int wanted_version, int *status)
{
    enum { FOUND, NOT_FOUND, RENAMING_VERSION = 600 };
    if (name == NULL || *name == '\0' || address == NULL)
        return hipErrorInvalidValue;
    Dl_info own;
    dladdr(&runtime, &own);
    void *library = dlopen(own.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
    g_autofree char *renamed = g_strconcat(name, "R0600", NULL);
    *address = wanted_version >= RENAMING_VERSION ? dlsym(library, renamed) : NULL;
    if (*address == NULL && strstr(name, "hip") != NULL)
        *address = dlsym(library, name);
    dlclose(library);
    if (status != NULL)
        *status = *address != NULL ? FOUND : NOT_FOUND;
    return *address != NULL ? hipSuccess : hipErrorInvalidValue;
}

HIP(hipGetProcAddress,
    (const char *name, void **address, int wanted, UNUSED uint64_t flags, int *status),
    find_call(name, address, wanted, status))
HIP_SPT(hipGetDriverEntryPoint,
        (const char *name, void **address, UNUSED uint64_t flags, int *status),
        find_call(name, address, INT32_MAX, status))
