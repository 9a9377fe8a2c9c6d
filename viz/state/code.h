// The rows of the code pane: their order, their branch arrows and the search.
#pragma once

#include "viz/analysis/analysis.h"

typedef enum { ORDER_ADDRESS, ORDER_HITS, ORDER_COST } CodeOrder;
typedef enum { CODE_FUNCTION, CODE_SOURCE, CODE_INST } CodeRowKind;

typedef struct {
    CodeRowKind kind;
    uint32_t inst; // a heading's is the one below it
} CodeRow;

enum { BRANCH_LANES = 4 };

typedef struct {
    uint32_t from, to; // instructions
    uint32_t lane;     // 0 is nearest to the text
} BranchArrow;

typedef struct {
    CodeOrder order;
    GArray *rows;     // CodeRow
    uint32_t *row_of; // for each instruction
    GArray *arrows;   // BranchArrow; only in ORDER_ADDRESS
    uint64_t most_stall;
} Code;

Code code_arrange(const Analysis *analysis, CodeOrder order);
void code_clear(Code *code);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Code, code_clear)

static inline const CodeRow *code_row(const Code *code, uint32_t index)
{
    return &g_array_index(code->rows, CodeRow, index);
}

// In any case of letters. Nothing matches an empty query.
bool code_row_matches(const Trace *trace, const CodeRow *row, const char *query);

// The instruction of the first match from a row on, in a direction and wrapping round; or NO_INST.
uint32_t code_search(const Code *code, const Trace *trace, const char *query, int64_t row,
                     int direction);
