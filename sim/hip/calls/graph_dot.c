// A graph as a file for Graphviz.
#include "sim/hip/graph.h"
#include "sim/model/names.h"

#include <stdio.h>

static char *label_of(const NodeWork *work)
{
    static const char *const names[] = {[NODE_COPY] = "MEMCPY",
                                        [NODE_FILL] = "MEMSET",
                                        [NODE_HOST] = "HOST",
                                        [NODE_GRAPH] = "GRAPH",
                                        [NODE_EMPTY] = "EMPTY",
                                        [NODE_WAIT_EVENT] = "EVENT_WAIT",
                                        [NODE_RECORD_EVENT] = "EVENT_RECORD",
                                        [NODE_ALLOCATE] = "MEM_ALLOC",
                                        [NODE_FREE] = "MEM_FREE"};
    if (work->type != NODE_KERNEL)
        return g_strdup(names[work->type]);
    return handle_is(work->command.function, HANDLE_FUNCTION)
               ? symbol_spelled_like(work->command.launch.function->name, "")
               : g_strdup("KERNEL");
}

static void print_graph(FILE *file, const HipGraph *graph)
{
    fprintf(file, "subgraph \"cluster_%p\" {\n", (const void *)graph);
    for (guint i = 0; i < graph->nodes->len; i++) {
        const HipNode *node = graph->nodes->pdata[i];
        g_autofree char *label = label_of(&node->work);
        g_autofree char *escaped = g_strescape(label, NULL);
        fprintf(file, "\"%p\" [label=\"%u\\n%s\"];\n", (const void *)node, i, escaped);
        for (guint k = 0; k < node->dependencies->len; k++)
            fprintf(file, "\"%p\" -> \"%p\";\n", node->dependencies->pdata[k], (const void *)node);
        if (node->work.child != NULL)
            print_graph(file, node->work.child);
    }
    fputs("}\n", file);
}

static HipError print(const HipGraph *graph, const char *path)
{
    if (!handle_is(graph, HANDLE_GRAPH) || path == NULL)
        return hipErrorInvalidValue;
    FILE *file = fopen(path, "we");
    if (file == NULL)
        return hipErrorOperatingSystem;
    fputs("digraph dot {\n", file);
    print_graph(file, graph);
    fputs("}\n", file);
    bool has_failed = ferror(file);
    return fclose(file) != 0 || has_failed ? hipErrorOperatingSystem : hipSuccess;
}

// The flags would only add details.
HIP(hipGraphDebugDotPrint, (HipGraph * graph, const char *path, UNUSED uint32_t flags),
    print(graph, path))
