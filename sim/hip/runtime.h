// The state of a process's one device, and how each HIP call enters and leaves it.
//
// One lock covers all of it. A call holds it throughout, except while it waits for a stream.
#pragma once

#include "sim/context/context.h"
#include "sim/hip/abi.h"
#include "sim/report/channel.h"

// The call that a thread is in.
typedef struct {
    const char *name;
    const void *address; // in the program's own code
    bool is_per_thread;  // a null stream means the thread's own
} Caller;

typedef struct {
    ExecSettings settings;
    int rocm_major; // that the program was built for
    Memory *memory;
    Context *context; // NULL until the target has to be known
    char *target;     // with its features
    uint32_t stack_bytes;
    HipError pending_error; // of a launch, for the next call that waits
    GMutex lock;
    GCond progress;
} Runtime;

enum { DEFAULT_STACK_BYTES = 1024 };

extern Runtime runtime;
extern _Thread_local Caller caller;

// False if the process is not under `wavesim exec`. Either way, runtime_leave must follow.
bool runtime_enter(const char *name, const void *return_address, bool is_per_thread);
HipError runtime_leave(HipError error);
HipError runtime_last_error(bool clears);

// For a function of the program's, which runs when this thread next calls runtime_unlock, as
// runtime_leave does.
void runtime_call_later(HipHostParameters call);
void runtime_unlock(void);

#define HIP_EXPORT __attribute__((visibility("default")))

#define HIP_ENTRY(name, is_per_thread, parameters, ...)                                     \
    HIP_EXPORT HipError name parameters;                                                    \
    HipError name parameters                                                                \
    {                                                                                       \
        bool has_device = runtime_enter(#name, __builtin_return_address(0), is_per_thread); \
        return runtime_leave(has_device ? (__VA_ARGS__) : hipErrorNoDevice);                \
    }

// Defines a call as an expression that gives a HipError.
#define HIP(name, parameters, ...) HIP_ENTRY(name, false, parameters, __VA_ARGS__)
// Also its twin for programs that are built with per-thread default streams.
#define HIP_SPT(name, parameters, ...)              \
    HIP_ENTRY(name, false, parameters, __VA_ARGS__) \
    HIP_ENTRY(name##_spt, true, parameters, __VA_ARGS__)

#define UNUSED G_GNUC_UNUSED

// Stores a result for the program, whose pointer may be null.
#define GIVE(pointer, value) \
    ((pointer) != NULL ? (*(pointer) = (value), hipSuccess) : hipErrorInvalidValue)

#define TRY(call)                  \
    do {                           \
        HipError failure = (call); \
        if (failure != hipSuccess) \
            return failure;        \
    } while (0)

// Handles are pointers, which are trusted only while they are on record.
typedef enum {
    HANDLE_STREAM = 1,
    HANDLE_EVENT,
    HANDLE_MODULE,
    HANDLE_FUNCTION,
    HANDLE_ARRAY,
    HANDLE_POOL,
    HANDLE_PHYSICAL,
    HANDLE_GRAPH,
    HANDLE_NODE,
    HANDLE_EXECUTABLE,
    HANDLE_USER_OBJECT
} HandleKind;

void *handle_add(void *object, HandleKind kind);
void handle_remove(const void *object);
bool handle_is(const void *object, HandleKind kind);

// Takes the finding over.
void runtime_report(Finding *finding);
void runtime_send(const LaunchRecord *launch, const GPtrArray *findings);

// A finding at the line of a call. Its message starts with the call's name.
G_GNUC_PRINTF(4, 5)
Finding *finding_at_call(const Caller *call, Rule rule, Severity severity, const char *format, ...);

// Makes the run incomplete, and returns hipErrorNotSupported.
G_GNUC_PRINTF(1, 2) HipError not_implemented(const char *format, ...);
