#include "sim/load/launch/buffers.h"

#include "sim/load/launch/data_file.h"
#include "sim/model/address_space.h"
#include "sim/model/names.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <unistd.h>

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Buffer, buffer_clear)

// A buffer while it is read. Its size comes from the first key that gives one.
typedef struct {
    PlanReader *reader;
    const JsonNode *node;
    Buffer *buffer;
    const char *sized_by; // that key, or NULL
} BufferBuilder;

static bool agree_on_size(BufferBuilder *builder, const JsonNode *node, uint64_t size,
                          GError **error)
{
    Buffer *buffer = builder->buffer;
    uint32_t unit = element_size(buffer->type);
    if (size % unit != 0)
        return node_fail(node, error, "its %" PRIu64 " bytes are no whole number of %s", size,
                         element_name(buffer->type));
    if (size > MAX_BUFFER_BYTES)
        return node_fail(node, error, "passes the limit of 16 GiB on a buffer");
    if (builder->sized_by && size != buffer->size)
        return node_fail(node, error, "has %" PRIu64 " elements, but \"%s\" gives %" PRIu64,
                         size / unit, builder->sized_by, buffer->size / unit);
    builder->sized_by = builder->sized_by ? builder->sized_by : node->key;
    buffer->size = size;
    return true;
}

static bool take_array(BufferBuilder *builder, const JsonNode *node, NpyArray *array,
                       GBytes **bytes, GError **error)
{
    Buffer *buffer = builder->buffer;
    if (array->shape && !npy_serves_as(array, buffer->type))
        return node_fail(node, error, "holds %s, but the buffer is of %s: convert it with astype()",
                         element_name(array->type), element_name(buffer->type));
    if (!array->shape && !data_file_check_text(node, array->data, buffer->type, error))
        return false;
    if (!buffer->shape)
        buffer->shape = g_steal_pointer(&array->shape);
    *bytes = g_bytes_ref(array->data);
    return agree_on_size(builder, node, g_bytes_get_size(array->data), error);
}

// A buffer may be saved to the file that it came from.
static bool read_own_file(const BufferBuilder *builder, const JsonNode *file, NpyArray *array,
                          GError **error)
{
    g_autofree char *path = NULL;
    if (!node_path(file, &path, error))
        return false;
    bool is_updated = is_same_file(path, builder->buffer->save_path);
    return data_file_read(file, is_updated ? NULL : builder->reader->options->uses, array, error);
}

static bool read_type_count_and_file(BufferBuilder *builder, GError **error)
{
    JsonNode type_node = node_member(builder->node, "buffer");
    JsonNode count_node = node_member(builder->node, "count");
    JsonNode file = node_member(builder->node, "file");
    g_auto(NpyArray) array = {0};
    if (file.json && !read_own_file(builder, &file, &array, error))
        return false;
    if (!type_node.json && (!array.shape || array.is_opaque))
        return node_fail(builder->node, error,
                         "needs the type of its elements: \"buffer\": \"f32\"");
    uint32_t type = array.type;
    uint64_t count = 0;
    if (!node_choice(&type_node, (const char *const[]){ELEMENT_TYPE_NAMES, NULL}, &type, error))
        return false;
    builder->buffer->type = (ElementType)type;
    uint32_t unit = element_size(builder->buffer->type);
    return node_count(&count_node, 0, MAX_BUFFER_BYTES / unit, &count, error) &&
           (!count_node.json || agree_on_size(builder, &count_node, count * unit, error)) &&
           (!file.json || take_array(builder, &file, &array, &builder->buffer->fill.bytes, error));
}

static bool read_elements(const BufferBuilder *builder, const JsonNode *node, GBytes **bytes,
                          GError **error)
{
    g_autoptr(GByteArray) elements = g_byte_array_new();
    g_autofree char *label = g_strdup_printf("an element of %s", builder->buffer->name);
    if (!builder->reader->append_elements(builder->reader, node, label, builder->buffer->type,
                                          elements, error))
        return false;
    *bytes = g_byte_array_free_to_bytes(g_steal_pointer(&elements));
    return true;
}

static bool is_word(const JsonNode *node)
{
    long double number;
    return cJSON_IsString(node->json) && !node_number(node, &number, NULL);
}

static bool read_init(BufferBuilder *builder, GError **error)
{
    static const char *const words[] = {"zero", "iota", "random", NULL};
    static const FillKind kinds[] = {FILL_BYTES, FILL_IOTA, FILL_RANDOM};
    Buffer *buffer = builder->buffer;
    JsonNode init = node_member(builder->node, "init");
    if (!init.json)
        return true;
    if (buffer->fill.bytes)
        return node_fail(&init, error, "cannot go with \"file\"");
    uint32_t word = 0;
    if (is_word(&init)) {
        bool is_known = node_choice(&init, words, &word, error);
        buffer->fill.kind = kinds[word];
        return is_known;
    }
    if (!read_elements(builder, &init, &buffer->fill.bytes, error))
        return false;
    size_t size = g_bytes_get_size(buffer->fill.bytes);
    if (!cJSON_IsArray(init.json))
        buffer->fill.kind = FILL_REPEAT;
    bool is_number = !cJSON_IsArray(init.json) && !cJSON_IsObject(init.json);
    return is_number || (builder->sized_by && size <= buffer->size) ||
           agree_on_size(builder, &init, size, error);
}

static bool read_range(const JsonNode *range, ElementType type, Fill *fill, GError **error)
{
    long double span = ldexpl(1, 8 * (int)element_size(type));
    long double least = element_is_signed(type) ? -span / 2 : 0;
    bool is_float = element_is_float(type);
    fill->low = least;
    fill->high = is_float ? 1 : least + span;
    if (!range->json)
        return true;
    if (!cJSON_IsArray(range->json) || cJSON_GetArraySize(range->json) != 2)
        return node_fail(range, error, "must be two numbers: the least, and the first beyond");
    JsonNode low = node_first(range);
    JsonNode high = node_next(&low);
    uint64_t bits;
    if (!node_element(&low, type, &bits, error) || !node_number(&low, &fill->low, error) ||
        (is_float && !node_element(&high, type, &bits, error)) ||
        !node_number(&high, &fill->high, error))
        return false;
    return (fill->low < fill->high && isfinite(fill->high - fill->low) &&
            (is_float || fill->high <= least + span)) ||
           node_fail(range, error, "must rise, and lie within %s", element_name(type));
}

static bool read_random(const BufferBuilder *builder, uint32_t index, GError **error)
{
    Fill *fill = &builder->buffer->fill;
    JsonNode seed = node_member(builder->node, "seed");
    JsonNode range = node_member(builder->node, "range");
    if (fill->kind != FILL_RANDOM)
        return !(seed.json || range.json) ||
               node_fail(seed.json ? &seed : &range, error, "needs \"init\": \"random\"");
    fill->seed = index;
    return node_count(&seed, 0, UINT32_MAX, &fill->seed, error) &&
           read_range(&range, builder->buffer->type, fill, error);
}

static bool read_expect(BufferBuilder *builder, GError **error)
{
    Buffer *buffer = builder->buffer;
    JsonNode expect = node_member(builder->node, "expect");
    g_auto(NpyArray) array = {0};
    if (!expect.json)
        return true;
    if (is_word(&expect))
        return data_file_read(&expect, builder->reader->options->uses, &array, error) &&
               take_array(builder, &expect, &array, &buffer->expected, error);
    if (!read_elements(builder, &expect, &buffer->expected, error))
        return false;
    size_t size = g_bytes_get_size(buffer->expected);
    return (!cJSON_IsArray(expect.json) && size == element_size(buffer->type)) ||
           agree_on_size(builder, &expect, size, error);
}

static bool read_tolerance(const BufferBuilder *builder, const char *key, double *tolerance,
                           GError **error)
{
    JsonNode node = node_member(builder->node, key);
    long double number = 0;
    if (node.json && !builder->buffer->expected)
        return node_fail(&node, error, "needs \"expect\"");
    if (!node_number(&node, &number, error))
        return false;
    *tolerance = (double)number;
    return (number >= 0 && isfinite(*tolerance)) ||
           node_fail(&node, error, "must be finite, and not negative");
}

// A slip here would otherwise show only after the run.
static bool read_save(const BufferBuilder *builder, GError **error)
{
    JsonNode save = node_member(builder->node, "save");
    if (!save.json)
        return true;
    if (!node_path(&save, &builder->buffer->save_path, error))
        return false;
    const char *path = builder->buffer->save_path;
    g_autofree char *folder = g_path_get_dirname(path);
    if (access(folder, X_OK) != 0)
        return node_fail(&save, error, "cannot write to %s: %s", folder, g_strerror(errno));
    file_uses_write(builder->reader->options->uses, path, "save");
    return true;
}

static Buffer *buffer_at(const PlanReader *reader, uint32_t index)
{
    return &g_array_index(reader->plan->buffers, Buffer, index);
}

static bool complete(PlanReader *reader, const JsonNode *node, uint32_t index, GError **error)
{
    // Its elements may declare more buffers, which moves the array.
    g_auto(Buffer) buffer = {.name = g_strdup(buffer_at(reader, index)->name)};
    BufferBuilder builder = {reader, node, &buffer, NULL};
    if (!read_save(&builder, error) || !read_type_count_and_file(&builder, error) ||
        !read_init(&builder, error) || !read_random(&builder, index, error) ||
        !read_expect(&builder, error) ||
        !read_tolerance(&builder, "tolerance", &buffer.tolerance, error) ||
        !read_tolerance(&builder, "relative_tolerance", &buffer.relative_tolerance, error))
        return false;
    if (!builder.sized_by)
        return node_fail(node, error, "needs a size: give \"count\", \"file\" or a list");
    Buffer reserved = *buffer_at(reader, index);
    *buffer_at(reader, index) = buffer;
    buffer = reserved;
    return true;
}

static bool reserve(PlanReader *reader, const JsonNode *node, const char *name, const char *label,
                    GError **error)
{
    GArray *buffers = reader->plan->buffers;
    if (buffers->len == MAX_BUFFERS)
        return node_fail(node, error, "passes the limit of %d buffers", MAX_BUFFERS);
    if (name && g_hash_table_contains(reader->buffers_by_name, name))
        return node_fail(node, error,
                         "there is a buffer '%s' already; to share it, write {\"pointer\": \"%s\"}",
                         name, name);
    Buffer buffer = {.name = g_strdup(name ? name : label)};
    g_array_append_val(buffers, buffer);
    g_hash_table_insert(reader->buffers_by_node, (void *)node->json,
                        GUINT_TO_POINTER(buffers->len));
    if (name)
        g_hash_table_insert(reader->buffers_by_name, (void *)name, GUINT_TO_POINTER(buffers->len));
    return true;
}

bool buffer_read(PlanReader *reader, const JsonNode *node, const char *label, uint32_t *index,
                 GError **error)
{
    uint32_t known = GPOINTER_TO_UINT(g_hash_table_lookup(reader->buffers_by_node, node->json));
    *index = known ? known - 1 : reader->plan->buffers->len;
    JsonNode name_node = node_member(node, "name");
    const char *name = NULL;
    return known ||
           (node_text(&name_node, &name, error) && reserve(reader, node, name, label, error) &&
            complete(reader, node, *index, error));
}

bool buffers_read_table(PlanReader *reader, const JsonNode *table, GError **error)
{
    uint32_t first = reader->plan->buffers->len;
    if (!node_check_table(table, error))
        return false;
    FOR_EACH_NODE(entry, table)
    {
        if (!node_check_keys(&entry, (const char *const[]){BUFFER_KEYS, NULL}, error) ||
            !reserve(reader, &entry, entry.key, NULL, error))
            return false;
    }
    FOR_EACH_NODE(entry, table)
    {
        if (!complete(reader, &entry, first + entry.index, error))
            return false;
    }
    return true;
}

bool buffer_find(const PlanReader *reader, const JsonNode *name, uint32_t *index, GError **error)
{
    const char *text = NULL;
    if (!node_text(name, &text, error))
        return false;
    uint32_t known = GPOINTER_TO_UINT(g_hash_table_lookup(reader->buffers_by_name, text));
    *index = known - 1;
    if (known)
        return true;
    g_autofree const char **names =
        (const char **)g_hash_table_get_keys_as_array(reader->buffers_by_name, NULL);
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "no buffer before this point is named '%s'", text);
    append_suggestion(message, text, names);
    return node_fail(name, error, "%s", message->str);
}
