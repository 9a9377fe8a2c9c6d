// Lines that did not assemble, changed so that the rest of the file does.
#pragma once

#include "sim/load/text/source.h"

typedef struct {
    uint32_t line; // of Source.text, from 1; 0 if the assembler named none
    char *reason;
    char *symbol; // the undefined one that is the reason, or NULL
} Rejection;

// An array that owns its Rejections.
GArray *rejections_new(void);

// Respells each line if that may help. Else it takes the line out, and gives its tag or its kernel
// a defect. Fails if a line belongs to no one function.
bool source_mend(Source *source, const GArray *rejections, const Target *target);

// Passes the defects of kernel descriptors on to their functions. Fails if one has none.
bool apply_descriptor_defects(Program *program, const Source *source);
