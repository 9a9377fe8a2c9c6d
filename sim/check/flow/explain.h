// Alarms as findings: the consumer, the producer, the way between them and the wait that is enough.
#pragma once

#include "sim/check/flow/alarms.h"

Rule rule_of_reason(Reason reason);
Finding *explain_alarm(const FunctionInfo *info, const Alarm *alarm, Certainty certainty);

// The instructions that make the wait, a line each; empty if it waits for nothing.
char *wait_instructions(const Target *target, const Wait *wait);
