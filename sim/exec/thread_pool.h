// Threads that share out numbered jobs. The caller's thread is one of them.
#pragma once

#include <stdint.h>

typedef struct ThreadPool ThreadPool;

// `thread` is below the pool's size, and no two jobs that run at once have the same.
typedef void (*PoolJob)(void *data, uint32_t job, uint32_t thread);

// No thread starts before it is needed.
ThreadPool *thread_pool_new(uint32_t size);
void thread_pool_free(ThreadPool *pool);

// Starts jobs 0 to count - 1 in order, on at most so many threads, and returns when all are done.
void thread_pool_run(ThreadPool *pool, PoolJob run, void *data, uint32_t count, uint32_t threads);
