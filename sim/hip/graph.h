// Graphs of commands. An executable graph is a copy, which knows the nodes that it was made from.
#pragma once

#include "sim/hip/event.h"

// As ROCm 6 numbers them.
typedef enum {
    NODE_KERNEL,
    NODE_COPY,
    NODE_FILL,
    NODE_HOST,
    NODE_GRAPH,
    NODE_EMPTY,
    NODE_WAIT_EVENT,
    NODE_RECORD_EVENT,
    NODE_SIGNAL_SEMAPHORES,
    NODE_WAIT_SEMAPHORES,
    NODE_ALLOCATE,
    NODE_FREE
} NodeType;

typedef struct HipGraph HipGraph;

typedef struct {
    void *start;
    int on_hit;
    float hit_ratio;
    int on_miss;
    size_t size;
} AccessWindow;

typedef struct {
    AccessWindow window;
    int priority;
} KernelHints;

// What a node does, and the parameters that the program may ask back.
typedef struct {
    NodeType type;
    Command command;
    HipGraph *child; // its own
    HipEvent *event;
    void *memory; // that it allocates or frees; counted, as in graph_memory.h
    union {
        struct {
            HipKernelParameters kernel; // without the arguments, which are in the command
            KernelHints hints;
        };
        HipAllocateParameters allocate;
        HipCopy3D copy;
        HipFillParameters fill;
    };
} NodeWork;

void node_work_clear(NodeWork *work);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NodeWork, node_work_clear)

typedef struct HipNode {
    HipGraph *graph;
    NodeWork work;
    GPtrArray *dependencies; // HipNode
    const struct HipNode *original;
    bool is_disabled;
    void **arguments; // of a kernel, as last handed to the program
} HipNode;

struct HipGraph {
    GPtrArray *nodes;
    GPtrArray *branches;  // of an executable: HipStream, for what runs beside the launch's stream
    GHashTable *holdings; // as in user_object.h
    uint64_t flags;
    bool is_child;
};

HipGraph *graph_new(HandleKind kind);
HipGraph *graph_clone(const HipGraph *graph, HandleKind kind);
void graph_free(HipGraph *graph); // what it holds stays until its launches have ended

// Work for a node, with a copy of the graph.
NodeWork work_of_child(const HipGraph *graph);

// Takes the work over. The dependencies must be nodes of the graph.
HipNode *graph_add(HipGraph *graph, NodeWork *work, HipNode *const *dependencies, size_t count);
void graph_remove(HipNode *node);
NodeWork node_work_copy(const NodeWork *work);

// The copy of a node, also within child graphs; or NULL.
HipNode *graph_find_copy(const HipGraph *graph, const HipNode *original);

// Each node after its dependencies. NULL if they form a cycle.
GPtrArray *graph_order(const HipGraph *graph);

HipError graph_launch(HipGraph *graph, HipStream *stream);
