// Where a transfer between memory and LDS starts in LDS.
#pragma once

#include "isa/target.h"

// The bits of M0 that count. Source: "Memory Buffer Load to LDS" in AMD's ISA manuals.
static inline uint32_t lds_dma_m0_mask(const Target *target)
{
    return target_has(target, FEATURE_WIDE_LDS_DMA_ADDRESS) ? 0x3ffff : 0xffff;
}
