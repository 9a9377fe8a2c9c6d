// User objects. As AMD's runtime does, these let an object that is gone pass.
#include "sim/hip/graph.h"
#include "sim/hip/user_object.h"

enum { OBJECT_UNSYNCHRONISED = 1, GRAPH_TAKES_OVER = 1 };

static bool is_count(uint32_t count)
{
    return count > 0 && count <= INT32_MAX;
}

static HipError create(UserObject **result, UserObject object, uint32_t flags)
{
    if (flags != OBJECT_UNSYNCHRONISED || object.destructor.function == NULL ||
        !is_count((uint32_t)object.references))
        return hipErrorInvalidValue;
    return GIVE(result, handle_add(g_memdup2(&object, sizeof object), HANDLE_USER_OBJECT));
}

static HipError retain(UserObject *object, uint32_t count)
{
    if (handle_is(object, HANDLE_USER_OBJECT))
        object->references += count;
    return hipSuccess;
}

static HipError release(UserObject *object, uint32_t count)
{
    user_object_release(object, count);
    return hipSuccess;
}

static HipError retain_for(const HipGraph *graph, UserObject *object, uint32_t count,
                           uint32_t flags)
{
    if (!handle_is(graph, HANDLE_GRAPH) || flags > GRAPH_TAKES_OVER)
        return hipErrorInvalidValue;
    if (handle_is(object, HANDLE_USER_OBJECT))
        holdings_add(graph->holdings, object, count);
    return flags == GRAPH_TAKES_OVER ? hipSuccess : retain(object, count);
}

static HipError release_for(const HipGraph *graph, UserObject *object, uint32_t count)
{
    if (!handle_is(graph, HANDLE_GRAPH))
        return hipErrorInvalidValue;
    holdings_release(graph->holdings, object, count);
    return hipSuccess;
}

#define IF_COUNTED(action) (object != NULL && is_count(count) ? (action) : hipErrorInvalidValue)

HIP(hipUserObjectCreate,
    (UserObject * *object, void *data, void (*destroy)(void *), uint32_t count, uint32_t flags),
    create(object, (UserObject){{destroy, data}, count}, flags))
HIP(hipUserObjectRetain, (UserObject * object, uint32_t count), IF_COUNTED(retain(object, count)))
HIP(hipUserObjectRelease, (UserObject * object, uint32_t count), IF_COUNTED(release(object, count)))
HIP(hipGraphRetainUserObject,
    (HipGraph * graph, UserObject *object, uint32_t count, uint32_t flags),
    IF_COUNTED(retain_for(graph, object, count, flags)))
HIP(hipGraphReleaseUserObject, (HipGraph * graph, UserObject *object, uint32_t count),
    IF_COUNTED(release_for(graph, object, count)))
