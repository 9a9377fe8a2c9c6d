// The bytes of LDS that a tensor load or store moves. Source: section 10.11 of the CDNA5 manual.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The dwords of a descriptor, with its four groups in a row.
enum { TENSOR_LDS_ADDRESS = 1, TENSOR_DWORDS = 20 };

typedef struct {
    uint32_t known, ones; // bits
} TensorDword;

typedef struct {
    uint32_t extent;  // from its first byte past its last; 0 if it moves nothing
    uint16_t padding; // the descriptor's pad_enable, pad_interval and pad_amount; or 0
} TensorTile;

// False if the known bits do not settle it, if it iterates, or if it signals a barrier in LDS, so
// that other things than a wait may show it complete.
bool tensor_tile(const TensorDword descriptor[TENSOR_DWORDS], bool is_load, TensorTile *tile);

// The first offset from this one on that is not padding.
uint32_t tile_next_byte(uint16_t padding, uint32_t offset);
