// Where instructions can be added to assembly, or taken out, without breaking something else.
#pragma once

#include "sim/model/program.h"

typedef struct CodeLayout CodeLayout;

CodeLayout *layout_new(const Program *program);
void layout_free(CodeLayout *layout);

// Why the instruction at the address cannot be edited, or NULL if it can.
const char *layout_obstacle(const CodeLayout *layout, uint64_t address);

// Whether an .if could give the function at the address other instructions than these.
bool layout_has_variants(const CodeLayout *layout, uint64_t address);

// If the instruction is in an s_clause: the line of that, and how many members come before this.
bool layout_clause(const CodeLayout *layout, uint64_t address, uint32_t *line, uint32_t *earlier);
