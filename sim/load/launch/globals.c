#include "sim/load/launch/globals.h"

#include "sim/load/launch/value.h"
#include "sim/model/names.h"

#include <inttypes.h>
#include <string.h>

static bool refuse_name(const GArray *variables, const Node *entry, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (guint i = 0; i < variables->len; i++)
        g_ptr_array_add(
            names, symbol_spelled_like(g_array_index(variables, Variable, i).name, entry->key));
    g_autoptr(GString) message = g_string_new("the code has no such variable");
    if (!append_suggestion(message, entry->key, (const char *const *)names->pdata))
        g_string_append(message, "; 'wavesim info' lists those that it has");
    return node_fail(entry, error, "%s", message->str);
}

static const Variable *find_variable(const GArray *variables, const Node *entry, GError **error)
{
    const Variable *found = NULL;
    uint32_t matches = 0;
    for (guint i = 0; i < variables->len; i++) {
        const Variable *variable = &g_array_index(variables, Variable, i);
        if (strcmp(variable->name, entry->key) == 0)
            return variable;
        if (symbol_matches(variable->name, entry->key)) {
            found = variable;
            matches++;
        }
    }
    if (matches == 0)
        refuse_name(variables, entry, error);
    else if (matches > 1)
        node_fail(entry, error, "%u variables have this name: give its namespace too", matches);
    return matches == 1 ? found : NULL;
}

// A hand-written label has no size, and may be filled to the end of its section.
static uint64_t room_of(const Program *program, const Variable *variable)
{
    const Segment *segment = program_segment_at(program, variable->address);
    uint64_t room = segment ? segment->address + segment->size - variable->address : 0;
    return variable->size ? MIN(variable->size, room) : room;
}

bool globals_read(Reader *reader, const Node *table, GError **error)
{
    const Program *program = reader->plan->program;
    if (!node_check_table(table, error))
        return false;
    FOR_EACH_NODE(entry, table)
    {
        const Variable *variable = find_variable(program->variables, &entry, error);
        g_auto(Value) value = {0};
        if (!variable || !value_read(reader, &entry, entry.key, &value, error))
            return false;
        uint64_t room = room_of(program, variable);
        if (value.bytes->len > room)
            return node_fail(&entry, error, "is %u bytes, but the variable has only %" PRIu64,
                             value.bytes->len, room);
        Patch patch = {variable->address,
                       g_byte_array_free_to_bytes(g_steal_pointer(&value.bytes))};
        g_array_append_val(reader->plan->patches, patch);
    }
    return true;
}
