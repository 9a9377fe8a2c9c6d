#include "sim/hip/queue.h"

#include "sim/hip/running.h"

#include <unistd.h>

enum { POLL_MICROSECONDS = 1000 };
enum { STREAM_LEGACY = 1, STREAM_PER_THREAD = 2 };

typedef struct {
    Command command;
    Accessor accessor; // which owns its clock
} Queued;

static struct {
    GPtrArray *streams;
    uint32_t streams_made;
    StreamClock *submitted, *done;
    StreamClock
        *host;      // what it has waited for. Its threads order themselves unseen, so they share it
    GQueue waiting; // Queued, oldest first
    GThreadPool *host_threads;
    pid_t process; // that has those threads
    bool is_polling;
} queue;

const GPtrArray *all_streams(void)
{
    if (queue.streams == NULL)
        queue.streams = g_ptr_array_new();
    return queue.streams;
}

// A slot's ticks go on from its last stream's, so those must all be behind the host.
static HipStream *add_stream(uint32_t flags, int priority)
{
    guint slot = 0;
    while (slot < queue.streams->len &&
           (queue.streams->pdata[slot] != NULL ||
            stream_clock_at(queue.host, slot) < stream_clock_at(queue.submitted, slot)))
        slot++;
    g_ptr_array_set_size(queue.streams, (gint)MAX(queue.streams->len, slot + 1));
    HipStream *stream = g_new(HipStream, 1);
    *stream = (HipStream){slot, queue.streams_made++, flags, priority, .clock = NULL};
    queue.streams->pdata[slot] = stream;
    return handle_add(stream, HANDLE_STREAM);
}

void stream_free(HipStream *stream)
{
    handle_remove(stream);
    queue.streams->pdata[stream->slot] = NULL;
    stream_clock_clear(&stream->clock);
    g_clear_pointer(&stream->cu_mask, g_array_unref);
    g_free(stream);
}

HipStream *null_stream(void)
{
    return all_streams()->len > 0 ? queue.streams->pdata[0] : add_stream(0, 0);
}

HipStream *stream_new(uint32_t flags, int priority)
{
    null_stream(); // takes the first slot
    return add_stream(flags, priority);
}

HipStream *stream_of(HipStream *handle)
{
    static _Thread_local HipStream *own;
    if ((uintptr_t)handle == STREAM_PER_THREAD || (handle == NULL && caller.is_per_thread))
        return handle_is(own, HANDLE_STREAM) ? own : (own = stream_new(0, 0));
    if (handle == NULL || (uintptr_t)handle == STREAM_LEGACY)
        return null_stream();
    return handle_is(handle, HANDLE_STREAM) ? handle : NULL;
}

static void tell_host(const StreamClock *clock)
{
    stream_clock_join(&queue.host, clock);
    if (stream_clock_covers(queue.host, queue.submitted))
        stream_races_forget();
}

static bool is_next(const Accessor *accessor)
{
    for (guint slot = 0; slot < accessor->clock->len; slot++)
        if (stream_clock_at(queue.done, slot) + (slot == accessor->slot) <
            stream_clock_at(accessor->clock, slot))
            return false;
    return true;
}

static void finish(Queued *queued)
{
    const Accessor *accessor = &queued->accessor;
    stream_clock_raise(&queue.done, accessor->slot,
                       stream_clock_at(accessor->clock, accessor->slot));
    g_array_unref((StreamClock *)accessor->clock);
    command_clear(&queued->command);
    g_free(queued);
    g_cond_broadcast(&runtime.progress);
}

// The program may take a host function, or a value, as the sign that all before it is done.
static void tell_host_of_earlier(const Accessor *accessor)
{
    g_autoptr(GArray) earlier = g_array_copy((StreamClock *)accessor->clock);
    g_array_index(earlier, uint64_t, accessor->slot)--;
    tell_host(earlier);
}

static void give_to_thread(void *job);

static void start(Queued *queued)
{
    CommandKind kind = queued->command.kind;
    if (kind == COMMAND_HOST || kind == COMMAND_WRITE_VALUE)
        tell_host_of_earlier(&queued->accessor);
    if (kind == COMMAND_WAIT_VALUE)
        tell_host(queue.done);
    if (kind == COMMAND_HOST) {
        give_to_thread(queued);
        return;
    }
    const Accessor *accessor = &queued->accessor;
    gint64 started_at = g_get_monotonic_time();
    command_run(&queued->command, &queued->accessor, queue.host);
    if (kind == COMMAND_LAUNCH)
        running_add(accessor->slot, stream_clock_at(accessor->clock, accessor->slot), started_at);
    finish(queued);
}

// Commands depend only on older ones, but a value may come from a younger one.
static void run_what_can(void)
{
    bool awaits_value = false;
    for (GList *link = queue.waiting.head; link != NULL;) {
        Queued *queued = link->data;
        GList *next = link->next;
        if (!is_next(&queued->accessor)) {
            link = next;
        } else if (!command_can_run(&queued->command)) {
            awaits_value = true;
            link = next;
        } else {
            g_queue_delete_link(&queue.waiting, link);
            start(queued);
            link = awaits_value ? queue.waiting.head : next;
            awaits_value = false;
        }
    }
    if (awaits_value && !queue.is_polling) {
        queue.is_polling = true;
        give_to_thread(&queue);
    }
}

// A job is a host function, or the queue itself, to look again for a value that the host may store.
static void run_job(void *job, G_GNUC_UNUSED void *data)
{
    Queued *queued = job != &queue ? job : NULL;
    const Command *command = queued != NULL ? &queued->command : NULL;
    if (command == NULL)
        g_usleep(POLL_MICROSECONDS);
    else if (command->callback != NULL)
        command->callback(command->callback_stream, hipSuccess, command->host.data);
    else
        command->host.function(command->host.data);
    g_mutex_lock(&runtime.lock);
    if (queued != NULL)
        finish(queued);
    else
        queue.is_polling = false;
    run_what_can();
    runtime_unlock();
}

static void give_to_thread(void *job)
{
    if (queue.process != getpid())
        queue.host_threads = g_thread_pool_new(run_job, NULL, -1, false, NULL);
    queue.process = getpid();
    g_thread_pool_push(queue.host_threads, job, NULL);
}

static bool is_blocking(const HipStream *stream)
{
    return stream != NULL && !(stream->flags & STREAM_NON_BLOCKING);
}

void queue_order(HipStream *stream)
{
    stream_clock_join(&stream->clock, queue.host);
    for (guint slot = 1; stream->slot == 0 && slot < queue.streams->len; slot++)
        if (is_blocking(queue.streams->pdata[slot]))
            stream_clock_join(&stream->clock, ((HipStream *)queue.streams->pdata[slot])->clock);
    if (is_blocking(stream))
        stream_clock_join(&stream->clock, null_stream()->clock);
}

HipError queue_submit(HipStream *stream, Command *command, bool waits)
{
    queue_order(stream);
    uint64_t tick = stream_clock_at(queue.submitted, stream->slot) + 1;
    stream_clock_raise(&queue.submitted, stream->slot, tick);
    stream_clock_raise(&stream->clock, stream->slot, tick);

    Queued *queued = g_new(Queued, 1);
    *queued = (Queued){
        *command,
        {.slot = stream->slot, .stream = stream->number, .clock = g_array_copy(stream->clock)}};
    queued->accessor.is_awaited = waits && is_next(&queued->accessor);
    command->kind = COMMAND_NOTHING;
    g_queue_push_tail(&queue.waiting, queued);
    run_what_can();
    return waits ? queue_wait(stream->clock) : hipSuccess;
}

HipError queue_wait(const StreamClock *clock)
{
    StreamClock *awaited = NULL; // the original may change or go while the lock is open
    stream_clock_join(&awaited, clock);
    while (!stream_clock_covers(queue.done, awaited))
        g_cond_wait(&runtime.progress, &runtime.lock);
    tell_host(awaited);
    stream_clock_clear(&awaited);
    HipError error = runtime.pending_error;
    runtime.pending_error = hipSuccess;
    return error;
}

HipError queue_wait_for_all(void)
{
    return queue_wait(queue.submitted);
}

HipError queue_query(const StreamClock *clock)
{
    return !stream_clock_covers(queue.done, clock) || running_query(clock, queue.host)
               ? hipErrorNotReady
               : queue_wait(clock);
}

bool queue_has_waited_for(const StreamClock *clock)
{
    return stream_clock_covers(queue.host, clock);
}
