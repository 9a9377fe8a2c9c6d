// The timing part of a run's report.
#pragma once

#include "sim/model/profile.h"

#include <cJSON.h>

// Adds "cycles", "time_ns", "stalls" and the rest to the report's "run" object.
void profile_add_json(const Profile *profile, cJSON *run);

// Appends the section of the text report.
void profile_append_text(const Profile *profile, GString *text);

// Gives each over-wait note the cycles that all waves spent in its wait. Drops one that never ran.
void profile_price_over_waits(const Profile *profile, GPtrArray *notes);
