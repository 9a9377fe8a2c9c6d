// Executes the barriers and semaphores that waves of different workgroups share.
#pragma once

#include "sim/exec/dispatch.h"

// For one run of a cooperative launch.
GwsUnit *gws_new(const Launch *launch);
void gws_free(GwsUnit *unit);

bool bind_gws(Binder *binder, Step *step);
