// One piece of work for a stream, or for a graph's node: checked and complete, but not yet run.
#pragma once

#include "sim/hip/code.h"
#include "sim/hip/stream_races.h"

typedef enum {
    COMMAND_NOTHING,
    COMMAND_LAUNCH,
    COMMAND_COPY,
    COMMAND_FILL,
    COMMAND_FREE,
    COMMAND_STAMP,       // notes the time, for an event
    COMMAND_HOST,        // calls the program
    COMMAND_RELEASE,     // calls `host` when it is cleared, with the lock held; it is never copied
    COMMAND_WRITE_VALUE, // a fill that the host or another stream may be watching
    COMMAND_WAIT_VALUE
} CommandKind;

// Rows of memory: row Y of slice Z starts at start + Y * pitch + Z * slice.
typedef struct {
    char *start;
    size_t pitch, slice;
} Rows3D;

static inline bool extent_is_empty(HipExtent extent)
{
    return extent.width == 0 || extent.height == 0 || extent.depth == 0;
}

// The bytes from the first row's start to the last one's end. SIZE_MAX if that overflows.
static inline size_t rows_reach(const Rows3D *rows, const HipExtent *extent)
{
    unsigned __int128 reach = (unsigned __int128)(extent->depth - 1) * rows->slice;
    reach = MIN(reach, SIZE_MAX) + (unsigned __int128)(extent->height - 1) * rows->pitch;
    return (size_t)MIN(reach + extent->width, SIZE_MAX);
}

typedef enum { WAIT_AT_LEAST, WAIT_EQUAL, WAIT_AND, WAIT_NOR } ValueWait;

typedef struct HipStream HipStream;

typedef struct {
    CommandKind kind;
    Caller caller;
    union {
        struct {
            HipFunction *function;
            Launch launch;
        };
        struct { // all that touch memory
            Rows3D to, from;
            HipExtent extent; // in bytes
            uint64_t value, mask;
            uint32_t value_size;
            ValueWait wait;
        };
        double *stamp; // counted
        struct {
            HipHostParameters host;
            void (*callback)(HipStream *stream, HipError status, void *data); // in its place
            HipStream *callback_stream;
        };
    };
} Command;

Command command_copy(const Command *command);
void command_clear(Command *command);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Command, command_clear)

// False for a wait whose value has not come.
bool command_can_run(const Command *command);

// Any but COMMAND_HOST. It fills in the accessor's caller and kernel.
void command_run(const Command *command, Accessor *accessor, const StreamClock *host);
