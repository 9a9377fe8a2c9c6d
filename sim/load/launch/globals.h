// The "globals" table: first values for the program's device variables.
#pragma once

#include "sim/load/launch/reader.h"

bool globals_read(PlanReader *reader, const JsonNode *table, GError **error);
