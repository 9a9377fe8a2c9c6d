// What `wavesim info` says, as text or JSON. It is written piece by piece, since a library may
// have thousands of kernels.
#pragma once

#include "sim/model/occupancy.h"

#include <stdio.h>

typedef struct {
    const Function *function;
    uint32_t vgprs, agprs, sgprs;      // that it uses
    uint32_t block_items, dynamic_lds; // that the occupancy is for
    Occupancy occupancy;
} FunctionFacts;

// index counts those that were written before.
typedef struct {
    void (*begin_program)(FILE *stream, const Program *program, uint64_t index);
    void (*function)(FILE *stream, const Program *program, const FunctionFacts *facts,
                     uint32_t index);
    void (*end_program)(FILE *stream, const Program *program, bool lists_variables);
    const char *ending;
} InfoFormat;

extern const InfoFormat INFO_TEXT, INFO_JSON;
