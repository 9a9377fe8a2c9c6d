// Findings that one repair removes, in one function or in all its variants.
#pragma once

#include "sim/model/finding.h"

// In the order of listing. When the list is cut, what decides the exit status is the last to go.
typedef enum { RANK_ERROR, RANK_UNDECIDED, RANK_INCOMPLETE, RANK_WARNING, RANK_NOTE } Rank;

Rank finding_rank(const Finding *finding);

typedef struct {
    const Finding *tightest; // the one that is nearest to its producer
    GPtrArray *members;      // const Finding *, in the order of the report
    uint32_t functions, files;
} FindingGroup;

// An array that owns its FindingGroups: by rank, and then the tightest first. Sets Finding.group to
// the place of its group, from 1.
GPtrArray *findings_group(const GPtrArray *findings);
