// Checks what a copy asks for, and makes it work for a stream or a graph. Each fills zeroed work.
//
// As AMD's runtime does, a copy goes by where its pointers lead, and not by its kind.
#pragma once

#include "sim/hip/graph.h"

// All copies come to this. Widths and positions are in bytes, also for an array. A pitch or a
// height of zero means rows or slices without gaps.
HipError work_of_byte_copy(NodeWork *work, const HipCopy3D *copy);

HipError work_of_copy_1d(NodeWork *work, void *to, const void *from, size_t size, HipCopyKind kind);

// With an array, widths and its positions are in elements.
HipError work_of_copy_3d(NodeWork *work, const HipCopy3D *copy);

// Between a registered variable and `other`.
HipError work_of_symbol_copy(NodeWork *work, bool is_to_symbol, const void *symbol,
                             const void *other, size_t size, size_t offset, HipCopyKind kind);

// The same copy, with widths and positions in bytes.
HipCopy3D copy_in_bytes(HipCopy3D copy);
