// Host code that ROCm 5's compiler makes of _Float16 calls these two.
#include "sim/hip/runtime.h"
#include "sim/model/float_formats.h"

// NOLINTBEGIN(bugprone-reserved-identifier)
HIP_EXPORT float __gnu_h2f_ieee(uint16_t half);
float __gnu_h2f_ieee(uint16_t half)
{
    return float_from_f16(half);
}

HIP_EXPORT uint16_t __gnu_f2h_ieee(float value);
uint16_t __gnu_f2h_ieee(float value)
{
    return (uint16_t)f16_from_float(value);
}
// NOLINTEND(bugprone-reserved-identifier)
