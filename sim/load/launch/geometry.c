// The grid and the block.
#include "sim/load/launch/draft.h"
#include "sim/load/launch/kernel.h"
#include "sim/load/limits.h"

#include <inttypes.h>

// Raises the launch's dimensions to as many as the node has.
static bool read_extent(const Node *node, uint64_t most, uint64_t extent[3], Launch *launch,
                        GError **error)
{
    extent[0] = extent[1] = extent[2] = 1;
    if (!cJSON_IsArray(node->json))
        return node_count(node, 1, most, &extent[0], error);
    uint32_t count = (uint32_t)cJSON_GetArraySize(node->json);
    if (count < 1 || count > 3)
        return node_fail(node, error, "must be one to three numbers, not %u", count);
    launch->dimensions = MAX(launch->dimensions, count);
    FOR_EACH_NODE(number, node)
    {
        if (!node_count(&number, 1, most, &extent[number.index], error))
            return false;
    }
    return true;
}

static bool check_block(const Node *node, const LaunchDraft *draft, GError **error)
{
    const uint32_t *block = draft->launch->block;
    if (draft->triton.block && block[0] != draft->triton.block)
        return node_fail(node, error, "Triton compiled the kernel for a block of %u only",
                         draft->triton.block);
    if (!kernel_check_block(draft->launch->function, block, error)) {
        node_blame(node, error);
        return false;
    }
    return true;
}

static bool read_block(LaunchDraft *draft, GError **error)
{
    Launch *launch = draft->launch;
    const Function *function = launch->function;
    const uint32_t *required = function->required_block;
    Node node = setting(draft->settings, "block");
    uint64_t block[3] = {draft->triton.block, 1, 1};
    if (node.json) {
        if (!read_extent(&node, MAX_BLOCK_ITEMS, block, launch, error))
            return false;
    } else if (required[0]) {
        for (uint32_t i = 0; i < 3; i++) {
            block[i] = CLAMP(required[i], 1, MAX_BLOCK_ITEMS);
            launch->dimensions = block[i] > 1 ? i + 1 : launch->dimensions;
        }
    } else if (!function->is_kernel) {
        block[0] = function->wave_size;
    } else if (!block[0]) {
        draft_fail(draft, error, "the launch needs a block size");
        return draft_add_usage(draft, error);
    }
    for (uint32_t i = 0; i < 3; i++)
        launch->block[i] = (uint32_t)block[i];
    return check_block(&node, draft, error);
}

// The first layer that has either key decides.
static bool find_grid(const Settings *settings, Node *found, GError **error)
{
    for (uint32_t i = 0; i < LAYER_COUNT; i++) {
        Node grid = node_member(&settings->layers[i], "grid");
        Node global = node_member(&settings->layers[i], "global");
        if (grid.json && global.json)
            return node_fail(&global, error, "cannot go with grid: give workgroups or work-items");
        *found = global.json ? global : grid;
        if (found->json)
            break;
    }
    return true;
}

static bool read_grid(LaunchDraft *draft, GError **error)
{
    Launch *launch = draft->launch;
    Node node = {0};
    uint64_t extent[3];
    if (!find_grid(draft->settings, &node, error) ||
        !read_extent(&node, UINT32_MAX, extent, launch, error))
        return false;
    if (!node.json && launch->function->is_kernel) {
        draft_fail(draft, error, "the launch needs a grid");
        return draft_add_usage(draft, error);
    }
    double groups = 1;
    for (uint32_t i = 0; i < 3; i++) {
        uint64_t items = extent[i] * (g_strcmp0(node.key, "grid") == 0 ? launch->block[i] : 1);
        if (items > UINT32_MAX)
            return node_fail(&node, error,
                             "%" PRIu64 " work-items in one dimension pass the limit of 2^32 - 1",
                             items);
        launch->global[i] = (uint32_t)items;
        groups *= launch_groups_along(launch, i);
    }
    return groups <= (double)MAX_GROUPS ||
           node_fail(&node, error, "%.3g workgroups pass the limit of 2^32", groups);
}

bool draft_read_geometry(LaunchDraft *draft, GError **error)
{
    draft->launch->dimensions = 1;
    return read_block(draft, error) && read_grid(draft, error);
}
