// The small blocks of a kernel's malloc. Many share one allocation, so no bounds check sees them.
#pragma once

#include "sim/monitor/races/chain.h"

typedef void (*RangeForgetter)(MonitoredLaunch *launch, uint64_t low, uint64_t high);

// For an access to a slab. Reports the use or the freeing of a block that is not in use, and has
// the history of a freed one forgotten, since its next owner need not know of the last. Returns
// whether the access is to blocks in use, and so may race.
bool slab_check_access(const CurrentAccess *current, RangeForgetter forget);
