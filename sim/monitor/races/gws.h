// The order that the global wave sync unit gives.
#pragma once

#include "sim/exec/observer.h"

// The hook of an Observer, whose `group` is a MonitoredGroup.
void order_follow_gws(void *group, const Wave *state, GwsEvent event, uint32_t resource);
