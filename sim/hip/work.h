// Checks what a call asks for, and makes it work for a stream or a graph. Each fills zeroed work.
#pragma once

#include "sim/hip/graph.h"

typedef struct {
    HipKernelParameters parameters;
    bool counts_items; // its grid is in work-items
    bool is_cooperative;
} KernelRequest;

HipError work_of_kernel(NodeWork *work, const KernelRequest *request);
HipError work_of_copy(NodeWork *work, const HipCopy3D *copy);
HipError work_of_fill(NodeWork *work, Rows3D to, HipExtent bytes, uint32_t value,
                      uint32_t value_size);
HipError work_of_fill_2d(NodeWork *work, const HipFillParameters *fill);
HipError work_of_host(NodeWork *work, const HipHostParameters *host);

static inline HipCopy3D copy_of_rows(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                                     size_t width, size_t height, HipCopyKind kind)
{
    return (HipCopy3D){.from = {(void *)from, from_pitch, width, height},
                       .to = {to, to_pitch, width, height},
                       .extent = {width, height, 1},
                       .kind = kind};
}

static inline HipCopy3D copy_of_bytes(void *to, const void *from, size_t size, HipCopyKind kind)
{
    return copy_of_rows(to, size, from, size, size, 1, kind);
}

// Between a registered variable and `other`.
HipError copy_of_symbol(HipCopy3D *copy, bool is_to_symbol, const void *symbol, size_t offset,
                        const void *other, size_t size, HipCopyKind kind);

// How many workgroups of a kernel a CU, or on RDNA a workgroup processor, holds at once.
uint32_t groups_per_unit(const HipFunction *function, uint32_t block_items, size_t dynamic_lds);
