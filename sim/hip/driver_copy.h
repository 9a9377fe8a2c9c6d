// The driver-style descriptions of a copy, whose layouts and numbers changed with ROCm 6.
#pragma once

#include "sim/hip/graph.h"

typedef struct DriverCopy2D DriverCopy2D; // hip_Memcpy2D
typedef struct DriverCopy3D DriverCopy3D; // HIP_MEMCPY3D

// As in copy_work.h.
HipError work_of_driver_copy_2d(NodeWork *work, const DriverCopy2D *copy);
HipError work_of_driver_copy_3d(NodeWork *work, const DriverCopy3D *copy);

// In the layout of ROCm 6, as no earlier release asks for one.
HipError driver_copy_describe(DriverCopy3D *result, const HipCopy3D *copy);
