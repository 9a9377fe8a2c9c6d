// A memory instruction between its issue and its completion.
#pragma once

#include "sim/exec/access.h"
#include "sim/exec/buffer_format.h"

typedef struct {
    Access access;
    BufferFormat format; // of a formatted access
} Transfer;
