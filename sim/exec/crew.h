// Threads that share out numbered jobs. The caller's thread is one of them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Crew Crew;

// thread is below the crew's size, and no two jobs that run at once have the same.
typedef void (*CrewJob)(void *context, uint32_t job, uint32_t thread);

Crew *crew_new(uint32_t size, CrewJob run, void *context);
void crew_free(Crew *crew);

// Starts jobs 0 to count - 1 in order, and returns when all are done.
void crew_run(Crew *crew, uint32_t count, bool alone);
