// What lets GLib and Criterion run under ThreadSanitizer.
#include <glib.h>
#include <sanitizer/tsan_interface.h>
#include <stdlib.h>

// Criterion maps shared memory at 0x200000000000 + (rand_r() << 24), nearly all of which the
// sanitizer has taken. This keeps it to 0x550000000000 and on, which is left to the program.
int rand_r(unsigned int *seed)
{
    return 0x350000 + (int)(++*seed % 0x4000);
}

// GLib locks with futexes, which the sanitizer cannot see. sanitizers.mk has the linker send our
// calls here, and these tell it of the order that they give.
// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses the names
#define WRAP(name) __typeof__(name) __real_##name, __wrap_##name

WRAP(g_mutex_lock);
void __wrap_g_mutex_lock(GMutex *mutex)
{
    __real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

WRAP(g_mutex_unlock);
void __wrap_g_mutex_unlock(GMutex *mutex)
{
    __tsan_release(mutex);
    __real_g_mutex_unlock(mutex);
}

WRAP(g_cond_wait);
void __wrap_g_cond_wait(GCond *condition, GMutex *mutex)
{
    __tsan_release(mutex);
    __real_g_cond_wait(condition, mutex);
    __tsan_acquire(mutex);
}

WRAP(g_async_queue_push);
void __wrap_g_async_queue_push(GAsyncQueue *queue, void *item)
{
    __tsan_release(queue);
    __real_g_async_queue_push(queue, item);
}

static void *taken_from(GAsyncQueue *queue, void *item)
{
    __tsan_acquire(queue);
    return item;
}

WRAP(g_async_queue_pop);
void *__wrap_g_async_queue_pop(GAsyncQueue *queue)
{
    return taken_from(queue, __real_g_async_queue_pop(queue));
}

WRAP(g_async_queue_try_pop);
void *__wrap_g_async_queue_try_pop(GAsyncQueue *queue)
{
    return taken_from(queue, __real_g_async_queue_try_pop(queue));
}

// What a pool's threads run. It is the pool's user_data, and is never freed.
typedef struct {
    GFunc run;
    void *context;
} Work;

static void run_work(void *item, void *context)
{
    __tsan_acquire(context);
    const Work *work = context;
    work->run(item, work->context);
}

WRAP(g_thread_pool_new);
GThreadPool *__wrap_g_thread_pool_new(GFunc run, void *context, gint threads, gboolean exclusive,
                                      GError **error)
{
    Work *work = g_memdup2(&(Work){run, context}, sizeof(Work));
    return __real_g_thread_pool_new(run_work, work, threads, exclusive, error);
}

WRAP(g_thread_pool_push);
gboolean __wrap_g_thread_pool_push(GThreadPool *pool, void *item, GError **error)
{
    __tsan_release(pool->user_data);
    return __real_g_thread_pool_push(pool, item, error);
}
// NOLINTEND(bugprone-reserved-identifier)
