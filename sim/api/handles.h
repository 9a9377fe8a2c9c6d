// What lies behind the handles of wavesim.h, and what its functions share.
#pragma once

#include "sim/api/wavesim.h"
#include "sim/context/execution.h"
#include "sim/load/launch/kernel.h"
#include "sim/load/load.h"
#include "sim/model/error.h"

struct wavesim_context {
    Context *context;
    char *target;
    uint32_t flags;
    atomic_bool is_interrupted;
    GPtrArray *modules; // wavesim_module, also those that were unloaded
};

struct wavesim_module {
    wavesim_context *owner;
    Module *module; // NULL once it is unloaded
    Program *program;
    GHashTable *kernels; // wavesim_kernel, by Function
};

struct wavesim_kernel {
    wavesim_module *owner;
    const Function *function;
    KernelUses uses;
    GArray *parameters; // wavesim_parameter
};

void module_handle_free(wavesim_module *module);

// The source's content, and what to call it. A file is copied, since it may change while in use.
GBytes *source_content(const wavesim_source *source, const char **name, GError **error);

// Takes the report over, and what it needs of the execution, which may be NULL.
wavesim_report *report_handle_new(Report *report, Execution *execution);

// Each leaves the message for wavesim_message. The first takes the error over.
wavesim_status api_fail(GError *error);
G_GNUC_PRINTF(1, 2) wavesim_status api_refuse(const char *format, ...);

#define REQUIRE(pointer)                                             \
    do {                                                             \
        if ((pointer) == NULL)                                       \
            return api_refuse("%s: %s is null", __func__, #pointer); \
    } while (0)

// For an argument of flags, or a structure's reserved words: a later version's must not be ignored.
bool api_knows(uint32_t flags, uint32_t known, const uint64_t reserved[4]);
#define REQUIRE_KNOWN(flags, known, reserved)                                               \
    do {                                                                                    \
        if (!api_knows(flags, known, reserved))                                             \
            return api_refuse("%s: an unknown flag or a reserved member is set", __func__); \
    } while (0)

#define REQUIRE_LOADED(handle)                                          \
    do {                                                                \
        REQUIRE(handle);                                                \
        if ((handle)->module == NULL)                                   \
            return api_refuse("%s: the module was unloaded", __func__); \
    } while (0)
