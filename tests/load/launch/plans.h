// What the tests of launch files and flags share.
#pragma once

#include "sim/load/plan.h"
#include "tests/load/inputs.h"

// Holds k.o, compiled from OpenCL:
//   plain(global float *y, uint n)
//   mixed(char c, global int *p, double d, local int *l, float3 v, struct {char; long} s)
//   fixed(global int *p), for blocks of 8,4,1, with 64 bytes of LDS
//   and the variable `table`, of four ints
// and raw.bin, an s_endpgm of gfx900.
Folder *folder_with_kernels(void);

// Of a launch file l.json with these members, in which ' stands for ".
Plan *plan_of(const Folder *folder, const char *members);

// The same must be refused with a message that has this part.
void expect_plan_refused(const Folder *folder, const char *members, const char *part);

#define PLAIN "'code': 'k.o', 'kernel': 'plain', 'grid': 1, 'block': 1, "
#define RAW "'code': 'raw.bin', 'mcpu': 'gfx900', "

static inline const Launch *launch_at(const Plan *plan, uint32_t index)
{
    cr_assert_lt(index, plan->launches->len);
    return &g_array_index(plan->launches, Launch, index);
}

static inline const Buffer *buffer_at(const Plan *plan, uint32_t index)
{
    cr_assert_lt(index, plan->buffers->len);
    return &g_array_index(plan->buffers, Buffer, index);
}

// The little-endian number at this place of the first launch's arguments.
uint64_t argument_at(const Plan *plan, uint32_t offset, uint32_t size);

// The first contents of a buffer. Free with g_free.
void *contents_of(const Plan *plan, uint32_t index);
