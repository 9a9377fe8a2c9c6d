// The dynamic loader asks this library about every name that it is to look for.
#pragma once

#define AUDIT_LIBRARY "libwavesim-audit.so"
#define LIBRARIES_VARIABLE "WAVESIM_LIBRARIES" // the folder that has it, and our libamdhip64

// Before a library's name, this asks for AMD's own.
#define REAL_PREFIX "wavesim-real:"
