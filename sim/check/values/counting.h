// What follows from the counter of a loop: which tail an unrolled loop goes on to, for one.
//
// A loop that steps i by 32, twice a trip, while i < n, leaves its first half with i < n <= i + 32,
// and with i a multiple of 64. That is 32 cases for n, and in each its lowest six bits are known.
// So is the outcome of a later test of (n + 31) >> 5 & 1.
#pragma once

#include "sim/check/values/conditions.h"

// What two values have in common. The anchor is not one that a branch back to the block remakes.
Congruence congruence_of_both(const Terms *terms, Value a, Value b, uint32_t block);

// Like path_allows, but it also goes through cases, and so is slower.
bool cases_allow(Terms *terms, const PathCondition *path, Value condition);

// For a test in a loop. Hand-written code tests a trip count for 0 as unsigned on the way in, and
// as signed on each trip. Such a count is taken to be below 2^31.
void assume_counts(Terms *terms, PathCondition *path, Value test);
