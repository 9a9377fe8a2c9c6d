// A memory instruction between its issue and its completion.
#pragma once

#include "sim/exec/access.h"
#include "sim/exec/texel.h"

typedef struct {
    Access access;
    TexelFormat format; // of a formatted access
} Transfer;
