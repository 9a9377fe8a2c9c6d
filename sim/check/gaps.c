#include "sim/check/gaps.h"

#include "sim/model/finding.h"

static Finding *gap_at_exit(const Graph *graph, const Block *block)
{
    const Program *program = graph->code.program;
    const Inst *last = block_last_inst(graph, block);
    if (block->exit == EXIT_UNDECODED)
        return finding_new(RULE_INCOMPLETE, SEVERITY_NOTE, program, last,
                           "0x%08x is not an instruction of %s, so what follows it is unchecked",
                           last->words[0], program->target->name);
    if (last->flow != FLOW_INDIRECT && last->flow != FLOW_INDIRECT_CALL)
        return finding_new(RULE_INCOMPLETE, SEVERITY_NOTE, program, last,
                           "%s leads out of the code, so what follows it is unchecked",
                           inst_mnemonic(last));
    return finding_new(RULE_UNDECIDED, SEVERITY_NOTE, program, last,
                       "%s leads to an address that is not known; a direct branch would settle "
                       "this, and 'wavesim run' follows the real one",
                       inst_mnemonic(last));
}

bool gaps_report(const Graph *graph, GPtrArray *findings)
{
    const Code *code = &graph->code;
    uint32_t before = findings->len;
    if (code->is_too_large) {
        g_ptr_array_add(findings,
                        finding_new(RULE_INCOMPLETE, SEVERITY_NOTE, code->program, graph->steps[0],
                                    "only the first %d instructions of this function are checked",
                                    MAX_FUNCTION_INSTRUCTIONS));
        return true;
    }
    for (const Block *block = graph->blocks; block < graph->blocks + graph->block_count; block++)
        if (block->exit == EXIT_UNDECODED || block->exit == EXIT_UNRESOLVED)
            g_ptr_array_add(findings, gap_at_exit(graph, block));
    return findings->len > before;
}

void gaps_report_modes(const Graph *graph, const Modes *modes, GPtrArray *findings)
{
    for (const Block *block = graph->blocks;
         modes != NULL && block < graph->blocks + graph->block_count; block++)
        if ((block_calls(block) || block->exit == EXIT_RETURN) &&
            modes[block_end(block) - 1].hands_over_mode)
            g_ptr_array_add(findings,
                            finding_new(RULE_UNDECIDED, SEVERITY_NOTE, graph->code.program,
                                        block_last_inst(graph, block),
                                        "GPR indexing or VSKIP may be on, and the %s is checked "
                                        "with both off; turning it off first would settle this",
                                        block->exit == EXIT_RETURN ? "caller" : "callee"));
}
