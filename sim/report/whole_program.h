// The report of `wavesim exec`, from what the processes under it sent.
#pragma once

#include "sim/report/channel.h"
#include "sim/report/report.h"

// Takes the findings over, and keeps one of each however many launches met it. `ending` says how
// the program ended if that was not by itself, and is else NULL.
void whole_program_report(const GArray *launches, GPtrArray *findings, const char *ending,
                          bool as_text, Report *report);
