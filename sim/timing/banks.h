// LDS banks: how many cycles an access takes, and how many of them are conflicts.
#pragma once

#include "sim/exec/access.h"
#include "sim/model/device.h"
#include "sim/timing/stream.h"

// The sets of lanes that are served together.
typedef struct {
    uint32_t banks, count;
    uint64_t lanes[8];
} Phases;

typedef struct {
    Phases phases[2][MAX_ACCESS_DWORDS]; // of reads and of writes, by dwords - 1
} BankModel;

BankModel bank_model(const Device *device, uint32_t lanes);

// Of the parts of the access that lie in LDS.
BankUse bank_use(const BankModel *model, const Access *access);
