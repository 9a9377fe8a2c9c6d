#include "sim/load/launch/globals.h"

#include "sim/load/launch/kernel.h"
#include "sim/load/launch/value.h"

#include <inttypes.h>

bool globals_read(PlanReader *reader, const JsonNode *table, GError **error)
{
    const Program *program = reader->plan->program;
    if (!node_check_table(table, error))
        return false;
    FOR_EACH_NODE(entry, table)
    {
        const Variable *variable = variable_named(program, entry.key, error);
        if (!variable) {
            node_blame(&entry, error);
            return false;
        }
        g_auto(LaunchValue) value = {0};
        if (!value_read(reader, &entry, entry.key, &value, error))
            return false;
        uint64_t room = variable_room(program, variable);
        if (value.bytes->len > room)
            return node_fail(&entry, error, "is %u bytes, but the variable has only %" PRIu64,
                             value.bytes->len, room);
        Patch patch = {variable->address,
                       g_byte_array_free_to_bytes(g_steal_pointer(&value.bytes))};
        g_array_append_val(reader->plan->patches, patch);
    }
    return true;
}
