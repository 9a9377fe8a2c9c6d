#include "sim/exec/thread_pool.h"

#include "sim/model/signal_stack.h"

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <unistd.h>

struct ThreadPool {
    uint32_t size;
    GThreadPool *threads;
    pid_t process; // that has those threads, since a fork takes none along; 0 before they start
    GAsyncQueue *finished;
    PoolJob run;
    void *data;
    uint32_t count;
    atomic_uint next;
};

static void take_jobs(ThreadPool *pool, uint32_t thread)
{
    for (uint32_t job; (job = atomic_fetch_add(&pool->next, 1)) < pool->count;)
        pool->run(pool->data, job, thread);
}

static void help(void *thread, void *data)
{
    ThreadPool *pool = data;
    signal_stack_provide();
    take_jobs(pool, GPOINTER_TO_UINT(thread));
    g_async_queue_push(pool->finished, thread);
}

ThreadPool *thread_pool_new(uint32_t size)
{
    ThreadPool *pool = g_new(ThreadPool, 1);
    *pool = (ThreadPool){.size = size, .finished = g_async_queue_new()};
    return pool;
}

void thread_pool_free(ThreadPool *pool)
{
    if (pool->threads != NULL && pool->process == getpid())
        g_thread_pool_free(pool->threads, false, true);
    g_async_queue_unref(pool->finished);
    g_free(pool);
}

// The host may have no room for as many threads as were asked for.
static void start_threads(ThreadPool *pool)
{
    g_autoptr(GError) error = NULL;
    pool->threads = g_thread_pool_new(help, pool, (gint)pool->size - 1, true, &error);
    pool->process = getpid();
    if (error != NULL)
        pool->size = 1;
}

void thread_pool_run(ThreadPool *pool, PoolJob run, void *data, uint32_t count, uint32_t threads)
{
    threads = MIN(threads, count);
    if (MIN(threads, pool->size) > 1 && pool->process != getpid())
        start_threads(pool);
    threads = MIN(threads, pool->size);
    pool->run = run;
    pool->data = data;
    pool->count = count;
    atomic_store(&pool->next, 0);
    for (uint32_t thread = 1; thread < threads; thread++)
        g_thread_pool_push(pool->threads, GUINT_TO_POINTER(thread), NULL);
    take_jobs(pool, 0);
    for (uint32_t thread = 1; thread < threads; thread++)
        g_async_queue_pop(pool->finished);
}
