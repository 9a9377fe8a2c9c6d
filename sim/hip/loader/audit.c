// Turns every request for libamdhip64 to ours. A search path would lose to the program's RPATH, and
// LD_PRELOAD to a dlopen by path. Source: rtld-audit(7).
//
// It is in every process under `wavesim exec`, so it brings no second C library along.
#include "sim/hip/loader/audit.h"

#include <limits.h>
#include <link.h>
#include <stddef.h>

#pragma GCC visibility push(default)

static const char *folder;

// What follows the prefix, or NULL.
static const char *after(const char *text, const char *prefix)
{
    for (; *prefix != '\0'; text++, prefix++)
        if (*text != *prefix)
            return NULL;
    return text;
}

static const char *base_name(const char *path)
{
    const char *name = path;
    for (; *path != '\0'; path++)
        name = *path == '/' ? path + 1 : name;
    return name;
}

// glibc hands constructors the arguments of main.
__attribute__((constructor)) static void find_folder(int count, char **arguments,
                                                     char **environment)
{
    (void)count;
    (void)arguments;
    for (; folder == NULL && *environment != NULL; environment++)
        folder = after(*environment, LIBRARIES_VARIABLE "=");
}

unsigned int la_version(unsigned int version)
{
    return version < LAV_CURRENT ? version : LAV_CURRENT;
}

// The name says which ROCm the program was built for, as in libamdhip64-3f2a.so.6.2.
static const char *suffix_of(const char *name)
{
    static const char *const known[] = {".so.5", ".so.6", ".so.7"};
    for (; *name != '\0'; name++)
        for (size_t i = 0; i < sizeof known / sizeof *known; i++)
            if (after(name, known[i]) != NULL)
                return known[i];
    return ".so";
}

// NOLINTNEXTLINE(readability-non-const-parameter): <link.h> declares it so.
char *la_objsearch(const char *name, uintptr_t *cookie, unsigned int flag)
{
    static char path[PATH_MAX]; // the loader holds its lock
    (void)cookie;
    if (flag == LA_SER_ORIG && after(name, REAL_PREFIX) != NULL)
        return (char *)after(name, REAL_PREFIX);
    if (flag != LA_SER_ORIG || folder == NULL || after(base_name(name), "libamdhip64") == NULL)
        return (char *)name;
    const char *const parts[] = {folder, "/libamdhip64", suffix_of(base_name(name))};
    size_t length = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        for (const char *next = parts[i]; *next != '\0' && length + 1 < sizeof path; next++)
            path[length++] = *next;
    path[length] = '\0';
    return path;
}
