// Eight lanes of a row, as one of the host's vectors or as two.
#pragma once

#include <stdint.h>

enum { OCTET = 8 };

typedef uint32_t Octet __attribute__((vector_size(32), aligned(4), may_alias));
