// Two timed runs side by side, from the "run" members of their JSON reports.
#pragma once

#include <cJSON.h>
#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *names[2];
    const cJSON *runs[2]; // each has a positive "cycles"
    double max_growth;    // in percent; negative for no limit
} Comparison;

bool comparison_exceeds_limit(const Comparison *comparison);

void comparison_append_text(const Comparison *comparison, GString *text);
void comparison_append_json(const Comparison *comparison, GString *text);
