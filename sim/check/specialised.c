#include "sim/check/specialised.h"

#include "sim/model/finding.h"
#include "sim/rules/lds_dma.h"

static const Inst *first_in(const Graph *graph, uint32_t block, bool (*fits)(const Inst *))
{
    for (uint32_t i = graph->blocks[block].first_step; i < block_end(&graph->blocks[block]); i++)
        if (fits(graph->steps[i]))
            return graph->steps[i];
    return NULL;
}

// For each block, whether it comes after `start`, or else before it, on some path.
static bool *blocks_around(const Graph *graph, uint32_t start, bool after)
{
    bool *marks = g_new0(bool, graph->block_count);
    marks[start] = true;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t i = 0; i < graph->edge_count; i++) {
            const Edge *edge = &graph->edges[after ? i : graph->edge_count - 1 - i];
            uint32_t next = after ? edge->to : edge->from;
            if (marks[after ? edge->from : edge->to] && !marks[next])
                marks[next] = has_grown = true;
        }
    }
    return marks;
}

static const Inst *barrier_off_path(const Graph *graph, uint32_t load_block)
{
    g_autofree bool *later = blocks_around(graph, load_block, true);
    g_autofree bool *earlier = blocks_around(graph, load_block, false);
    const Inst *other = NULL;
    bool has_own = false;
    for (uint32_t block = 0; block < graph->block_count; block++) {
        const Inst *barrier = first_in(graph, block, inst_arrives_at_barrier);
        has_own |= barrier != NULL && later[block];
        other = other == NULL && !later[block] && !earlier[block] ? barrier : other;
    }
    return has_own ? other : NULL;
}

void specialised_report(const Graph *graph, GPtrArray *findings)
{
    const Program *program = graph->code.program;
    for (uint32_t block = 0; block < graph->block_count; block++) {
        const Inst *load = first_in(graph, block, inst_loads_to_lds);
        const Inst *barrier = load != NULL ? barrier_off_path(graph, block) : NULL;
        if (barrier == NULL)
            continue;
        Finding *finding =
            finding_new(RULE_UNDECIDED, SEVERITY_NOTE, program, barrier,
                        "waves that pass this barrier run other code than the one that loads to "
                        "LDS, and their accesses are not compared with that load; make sure that "
                        "it waits before it signals, and silence this");
        finding_relate(finding, program, load, "the load");
        g_ptr_array_add(findings, finding);
        return;
    }
}
