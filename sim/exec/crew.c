#include "sim/exec/crew.h"

#include "sim/model/signal_stack.h"

#include <glib.h>
#include <stdatomic.h>

struct Crew {
    uint32_t size;
    CrewJob run;
    void *context;
    GThreadPool *pool; // NULL until a second thread is needed
    GAsyncQueue *finished;
    uint32_t count;
    atomic_uint next;
};

static void take_jobs(Crew *crew, uint32_t thread)
{
    for (uint32_t job; (job = atomic_fetch_add(&crew->next, 1)) < crew->count;)
        crew->run(crew->context, job, thread);
}

static void help(void *thread, void *data)
{
    Crew *crew = data;
    signal_stack_provide();
    take_jobs(crew, GPOINTER_TO_UINT(thread));
    g_async_queue_push(crew->finished, thread);
}

Crew *crew_new(uint32_t size, CrewJob run, void *context)
{
    Crew *crew = g_new(Crew, 1);
    *crew = (Crew){.size = size, .run = run, .context = context, .finished = g_async_queue_new()};
    return crew;
}

void crew_free(Crew *crew)
{
    if (crew->pool != NULL)
        g_thread_pool_free(crew->pool, false, true);
    g_async_queue_unref(crew->finished);
    g_free(crew);
}

// The host may have no room for as many threads as were asked for.
static void start_threads(Crew *crew)
{
    g_autoptr(GError) error = NULL;
    crew->pool = g_thread_pool_new(help, crew, (gint)crew->size - 1, true, &error);
    if (error != NULL)
        crew->size = 1;
}

void crew_run(Crew *crew, uint32_t count, bool alone)
{
    if (!alone && MIN(crew->size, count) > 1 && crew->pool == NULL)
        start_threads(crew);
    uint32_t threads = alone ? 1 : MIN(crew->size, count);
    crew->count = count;
    atomic_store(&crew->next, 0);
    for (uint32_t thread = 1; thread < threads; thread++)
        g_thread_pool_push(crew->pool, GUINT_TO_POINTER(thread), NULL);
    take_jobs(crew, 0);
    for (uint32_t thread = 1; thread < threads; thread++)
        g_async_queue_pop(crew->finished);
}
