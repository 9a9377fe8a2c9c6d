#include "sim/hip/runtime.h"

#include "sim/hip/call_sites.h"
#include "sim/hip/loader/stub.h"

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

enum { NEWEST_ROCM = 7, STATUS_INCOMPLETE = 3 };

Runtime runtime;
_Thread_local Caller caller;
static _Thread_local HipError last_error;
static _Thread_local GSList *later; // HipHostParameters
static GHashTable *handles;         // to HandleKind

void wavesim_hip_built_for(int rocm_major)
{
    if (rocm_major != 0 && runtime.rocm_major == NEWEST_ROCM)
        runtime.rocm_major = rocm_major;
}

static void lock(void)
{
    g_mutex_lock(&runtime.lock);
}

static void unlock(void)
{
    g_mutex_unlock(&runtime.lock);
}

__attribute__((constructor)) static void start(void)
{
    runtime.rocm_major = NEWEST_ROCM;
    runtime.stack_bytes = DEFAULT_STACK_BYTES;
    runtime.memory = memory_new();
    handles = g_hash_table_new(NULL, NULL);
    const char *text = g_getenv(EXEC_VARIABLE);
    if (text == NULL || !exec_settings_parse(text, &runtime.settings)) {
        fputs("wavesim: this libamdhip64 has a device only under 'wavesim exec'\n", stderr);
        return;
    }
    channel_join(runtime.settings.channel);
    pthread_atfork(lock, unlock, unlock);
}

bool runtime_enter(const char *name, const void *return_address, bool is_per_thread)
{
    lock();
    caller = (Caller){name, call_site_outside_headers(return_address), is_per_thread};
    return runtime.settings.channel != NULL;
}

void runtime_call_later(HipHostParameters call)
{
    later = g_slist_append(later, g_memdup2(&call, sizeof call));
}

void runtime_unlock(void)
{
    GSList *calls = g_steal_pointer(&later);
    unlock();
    for (const GSList *link = calls; link != NULL; link = link->next) {
        const HipHostParameters *call = link->data;
        call->function(call->data);
    }
    g_slist_free_full(calls, g_free);
}

// Before ROCm 7, a call that succeeds clears the last error too.
HipError runtime_leave(HipError error)
{
    if (runtime.rocm_major < 7 || (error != hipSuccess && error != hipErrorNotReady))
        last_error = error;
    runtime_unlock();
    return error;
}

HipError runtime_last_error(bool clears)
{
    HipError error = last_error;
    last_error = clears ? hipSuccess : error;
    return error;
}

void *handle_add(void *object, HandleKind kind)
{
    g_hash_table_insert(handles, object, GINT_TO_POINTER(kind));
    return object;
}

void handle_remove(const void *object)
{
    g_hash_table_remove(handles, object);
}

bool handle_is(const void *object, HandleKind kind)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(handles, object)) == kind;
}

// A finding that cannot be reported must not pass for a clean run.
void runtime_send(const LaunchRecord *launch, const GPtrArray *findings)
{
    g_autoptr(GError) error = NULL;
    if (channel_send(runtime.settings.channel, launch, findings, &error))
        return;
    fprintf(stderr, "wavesim: %s\n", error->message);
    _exit(STATUS_INCOMPLETE);
}

void runtime_report(Finding *finding)
{
    g_autoptr(GPtrArray) findings = findings_new();
    g_ptr_array_add(findings, finding);
    runtime_send(NULL, findings);
}

Finding *finding_at_call(const Caller *call, Rule rule, Severity severity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *rest = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *message = g_strconcat(call->name, " ", rest, NULL);
    Finding *finding = finding_unchecked(NULL, message);
    finding->rule = rule;
    finding->severity = severity;
    finding->site = call_site_of(call->address);
    finding->input = g_strdup(call_site_binary(call->address));
    finding->count = 1;
    return finding;
}

HipError not_implemented(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *rest = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    runtime_report(finding_at_call(&caller, RULE_INCOMPLETE, SEVERITY_NOTE, "%s", rest));
    return hipErrorNotSupported;
}
