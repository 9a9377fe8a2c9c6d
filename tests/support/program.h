// Programs for tests, assembled from text. A failure to load fails the test.
#pragma once

#include "sim/load/load.h"

#define TEST_PROGRAM_PATH "test.s"

// The text as it is: a bare snippet or a whole file. mcpu may be NULL if the text names its
// target, and wave_size 0 for the target's default or what the text says.
Program *assemble_program(const char *mcpu, uint32_t wave_size, const char *text);

// A file with the kernel "k", whose body keeps its line numbers and gets no s_endpgm added.
// It starts with the kernarg address in s[0:1], the workgroup ids in s2 to s4 (ttmp9 and ttmp7 on
// gfx12), all work-item ids, denormals kept, 128 VGPRs, 64 SGPRs, and no LDS or scratch.
// directives, which may be NULL, are lines such as ".amdhsa_group_segment_fixed_size 256"; they
// replace the defaults of the same name.
char *kernel_text(const char *mcpu, uint32_t wave_size, const char *body, const char *directives);
Program *assemble_kernel(const char *mcpu, uint32_t wave_size, const char *body,
                         const char *directives);

static inline const Function *first_function(const Program *program)
{
    return &g_array_index(program->functions, Function, 0);
}

// The address of the code that a line of the text made.
uint64_t address_of_line(const Program *program, uint32_t line);
