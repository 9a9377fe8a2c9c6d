// What happens to data on its way between memory and registers.
#pragma once

#include "sim/exec/lanes/memory/memory.h"

// Of a formatted store: registers to elements.
void ON_PATH(convert_to_format)(Transfer *transfer);

// Of a load that has read memory: extends signs, unpacks formats, and transposes.
void ON_PATH(convert_loaded)(const Wave *wave, Transfer *transfer);
