// Where the address of each FLAT access comes from, and so whether it may point to LDS.
//
// A FLAT address is in LDS when its high dword is that of the shared aperture. So each register
// carries the set of sources that went into it, whatever the arithmetic on the way.
#pragma once

#include "sim/check/values/modes.h"

typedef enum {
    FLAT_PLACE_GLOBAL,
    FLAT_PLACE_PRESUMED_GLOBAL, // nothing in view could have pointed it elsewhere
    FLAT_PLACE_SCRATCH,         // it derives from the private aperture
    FLAT_PLACE_UNKNOWN,
    FLAT_PLACE_LDS // it derives from the shared aperture
} FlatPlace;

// From gfx9, compilers use FLAT only for generic pointers, so one of unknown origin may be to LDS.
// Before, every global access is FLAT, and only code that reads the aperture can make such a one.
static inline bool flat_serves_global(const Target *target)
{
    return target_has(target, FEATURE_FLAT_FOR_GLOBAL);
}

// By step; the caller frees it. `meets_aperture`: a caller or callee may pass the aperture in.
uint8_t *origins_find(const Graph *graph, const Modes *modes, bool meets_aperture);

bool origins_include_aperture(const Graph *graph);
