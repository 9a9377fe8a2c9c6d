// Where the cycles of a timed run went. It owns its text, so it outlives its program.
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
    uint64_t cycles; // of all launches but the warm-up ones
} Profile;
