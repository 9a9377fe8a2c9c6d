// One wave with LDS, scratch, and a buffer of 1,024 bytes in which byte N is N modulo 256.
#pragma once

#include "tests/support/run.h"

// The body starts with the buffer's address in s[8:9], and four times the lane in v4.
Run *run_on_bytes(const char *mcpu, const char *body);

// The dword that the buffer starts with at this offset.
uint32_t dword_at(uint32_t offset);
