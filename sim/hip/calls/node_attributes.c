// The attributes of a kernel's node. Only the cooperative one changes a launch.
#include "sim/hip/work.h"

enum { ATTRIBUTE_WINDOW = 1, ATTRIBUTE_COOPERATIVE, ATTRIBUTE_PRIORITY = 8 };
enum { ACCESS_PERSISTING = 2 };

typedef union {
    AccessWindow window;
    int number;
} AttributeValue;

static bool is_kernel(const HipNode *node)
{
    return handle_is(node, HANDLE_NODE) && node->work.type == NODE_KERNEL;
}

// AMD's GPUs have no room for a window.
static bool is_window(const AccessWindow *window)
{
    return window->hit_ratio >= 0 && window->hit_ratio <= 1 &&
           window->on_miss != ACCESS_PERSISTING && window->size == 0;
}

static HipError set_attribute(HipNode *node, int attribute, const AttributeValue *value)
{
    if (!is_kernel(node) || value == NULL)
        return hipErrorInvalidValue;
    if (attribute == ATTRIBUTE_COOPERATIVE)
        return work_set_cooperative(&node->work, value->number != 0);
    if (attribute == ATTRIBUTE_WINDOW && is_window(&value->window))
        node->work.hints.window = value->window;
    else if (attribute == ATTRIBUTE_PRIORITY)
        node->work.hints.priority = value->number;
    else
        return hipErrorInvalidValue;
    return hipSuccess;
}

static HipError give_attribute(const HipNode *node, int attribute, AttributeValue *value)
{
    if (!is_kernel(node) || value == NULL)
        return hipErrorInvalidValue;
    if (attribute == ATTRIBUTE_COOPERATIVE)
        value->number = node->work.command.launch.is_cooperative;
    else if (attribute == ATTRIBUTE_WINDOW)
        value->window = node->work.hints.window;
    else if (attribute == ATTRIBUTE_PRIORITY)
        value->number = node->work.hints.priority;
    else
        return hipErrorInvalidValue;
    return hipSuccess;
}

HIP(hipGraphKernelNodeSetAttribute, (HipNode * node, int attribute, const AttributeValue *value),
    set_attribute(node, attribute, value))
HIP(hipGraphKernelNodeGetAttribute, (HipNode * node, int attribute, AttributeValue *value),
    give_attribute(node, attribute, value))
HIP(hipGraphKernelNodeCopyAttributes, (HipNode * from, HipNode *to),
    is_kernel(from) && is_kernel(to) ? work_copy_attributes(&to->work, &from->work)
                                     : hipErrorInvalidValue)
