#include "sim/load/launch/buffers.h"

#include "sim/load/launch/data_file.h"
#include "sim/load/launch/value.h"
#include "sim/model/address_space.h"
#include "sim/model/names.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <unistd.h>

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Buffer, buffer_clear)

// A buffer while it is read. Its size comes from the first key that gives one.
typedef struct {
    Reader *reader;
    const Node *node;
    Buffer *buffer;
    const char *sized_by; // that key, or NULL
} Draft;

static bool agree_on_size(Draft *draft, const Node *node, uint64_t size, GError **error)
{
    Buffer *buffer = draft->buffer;
    uint32_t unit = element_size(buffer->type);
    if (size % unit != 0)
        return node_fail(node, error, "its %" PRIu64 " bytes are no whole number of %s", size,
                         element_name(buffer->type));
    if (size > MAX_BUFFER_BYTES)
        return node_fail(node, error, "passes the limit of 16 GiB on a buffer");
    if (draft->sized_by && size != buffer->size)
        return node_fail(node, error, "has %" PRIu64 " elements, but \"%s\" gives %" PRIu64,
                         size / unit, draft->sized_by, buffer->size / unit);
    draft->sized_by = draft->sized_by ? draft->sized_by : node->key;
    buffer->size = size;
    return true;
}

static bool take_array(Draft *draft, const Node *node, NpyArray *array, GBytes **bytes,
                       GError **error)
{
    Buffer *buffer = draft->buffer;
    if (array->shape && !npy_serves_as(array, buffer->type))
        return node_fail(node, error, "holds %s, but the buffer is of %s: convert it with astype()",
                         element_name(array->type), element_name(buffer->type));
    if (!array->shape && !data_file_check_text(node, array->data, buffer->type, error))
        return false;
    if (!buffer->shape)
        buffer->shape = g_steal_pointer(&array->shape);
    *bytes = g_bytes_ref(array->data);
    return agree_on_size(draft, node, g_bytes_get_size(array->data), error);
}

// A buffer may be saved to the file that it came from.
static bool read_own_file(const Draft *draft, const Node *file, NpyArray *array, GError **error)
{
    g_autofree char *path = NULL;
    if (!node_path(file, &path, error))
        return false;
    bool is_updated = is_same_file(path, draft->buffer->save_path);
    return data_file_read(file, is_updated ? NULL : draft->reader->options->uses, array, error);
}

static bool read_type_count_and_file(Draft *draft, GError **error)
{
    Node type_node = node_member(draft->node, "buffer");
    Node count_node = node_member(draft->node, "count");
    Node file = node_member(draft->node, "file");
    g_auto(NpyArray) array = {0};
    if (file.json && !read_own_file(draft, &file, &array, error))
        return false;
    if (!type_node.json && (!array.shape || array.is_opaque))
        return node_fail(draft->node, error, "needs the type of its elements: \"buffer\": \"f32\"");
    uint32_t type = array.type;
    uint64_t count = 0;
    if (!node_choice(&type_node, (const char *const[]){ELEMENT_TYPE_NAMES, NULL}, &type, error))
        return false;
    draft->buffer->type = (ElementType)type;
    uint32_t unit = element_size(draft->buffer->type);
    return node_count(&count_node, 0, MAX_BUFFER_BYTES / unit, &count, error) &&
           (!count_node.json || agree_on_size(draft, &count_node, count * unit, error)) &&
           (!file.json || take_array(draft, &file, &array, &draft->buffer->fill.bytes, error));
}

static bool read_elements(const Draft *draft, const Node *node, GBytes **bytes, GError **error)
{
    g_autoptr(GByteArray) elements = g_byte_array_new();
    g_autofree char *label = g_strdup_printf("an element of %s", draft->buffer->name);
    if (!value_append_elements(draft->reader, node, label, draft->buffer->type, elements, error))
        return false;
    *bytes = g_byte_array_free_to_bytes(g_steal_pointer(&elements));
    return true;
}

static bool is_word(const Node *node)
{
    long double number;
    return cJSON_IsString(node->json) && !node_number(node, &number, NULL);
}

static bool read_init(Draft *draft, GError **error)
{
    static const char *const words[] = {"zero", "iota", "random", NULL};
    static const FillKind kinds[] = {FILL_BYTES, FILL_IOTA, FILL_RANDOM};
    Buffer *buffer = draft->buffer;
    Node init = node_member(draft->node, "init");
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
    if (!read_elements(draft, &init, &buffer->fill.bytes, error))
        return false;
    size_t size = g_bytes_get_size(buffer->fill.bytes);
    if (!cJSON_IsArray(init.json))
        buffer->fill.kind = FILL_REPEAT;
    bool is_number = !cJSON_IsArray(init.json) && !cJSON_IsObject(init.json);
    return is_number || (draft->sized_by && size <= buffer->size) ||
           agree_on_size(draft, &init, size, error);
}

static bool read_range(const Node *range, ElementType type, Fill *fill, GError **error)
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
    Node low = node_first(range);
    Node high = node_next(&low);
    uint64_t bits;
    if (!node_element(&low, type, &bits, error) || !node_number(&low, &fill->low, error) ||
        (is_float && !node_element(&high, type, &bits, error)) ||
        !node_number(&high, &fill->high, error))
        return false;
    return (fill->low < fill->high && isfinite(fill->high - fill->low) &&
            (is_float || fill->high <= least + span)) ||
           node_fail(range, error, "must rise, and lie within %s", element_name(type));
}

static bool read_random(const Draft *draft, uint32_t index, GError **error)
{
    Fill *fill = &draft->buffer->fill;
    Node seed = node_member(draft->node, "seed");
    Node range = node_member(draft->node, "range");
    if (fill->kind != FILL_RANDOM)
        return !(seed.json || range.json) ||
               node_fail(seed.json ? &seed : &range, error, "needs \"init\": \"random\"");
    fill->seed = index;
    return node_count(&seed, 0, UINT32_MAX, &fill->seed, error) &&
           read_range(&range, draft->buffer->type, fill, error);
}

static bool read_expect(Draft *draft, GError **error)
{
    Buffer *buffer = draft->buffer;
    Node expect = node_member(draft->node, "expect");
    g_auto(NpyArray) array = {0};
    if (!expect.json)
        return true;
    if (is_word(&expect))
        return data_file_read(&expect, draft->reader->options->uses, &array, error) &&
               take_array(draft, &expect, &array, &buffer->expected, error);
    if (!read_elements(draft, &expect, &buffer->expected, error))
        return false;
    size_t size = g_bytes_get_size(buffer->expected);
    return (!cJSON_IsArray(expect.json) && size == element_size(buffer->type)) ||
           agree_on_size(draft, &expect, size, error);
}

static bool read_tolerance(const Draft *draft, const char *key, double *tolerance, GError **error)
{
    Node node = node_member(draft->node, key);
    long double number = 0;
    if (node.json && !draft->buffer->expected)
        return node_fail(&node, error, "needs \"expect\"");
    if (!node_number(&node, &number, error))
        return false;
    *tolerance = (double)number;
    return (number >= 0 && isfinite(*tolerance)) ||
           node_fail(&node, error, "must be finite, and not negative");
}

// A slip here would otherwise show only after the run.
static bool read_save(const Draft *draft, GError **error)
{
    Node save = node_member(draft->node, "save");
    if (!save.json)
        return true;
    if (!node_path(&save, &draft->buffer->save_path, error))
        return false;
    const char *path = draft->buffer->save_path;
    g_autofree char *folder = g_path_get_dirname(path);
    if (access(folder, X_OK) != 0)
        return node_fail(&save, error, "cannot write to %s: %s", folder, g_strerror(errno));
    file_uses_write(draft->reader->options->uses, path, "save");
    return true;
}

static Buffer *buffer_at(const Reader *reader, uint32_t index)
{
    return &g_array_index(reader->plan->buffers, Buffer, index);
}

static bool complete(Reader *reader, const Node *node, uint32_t index, GError **error)
{
    // Its elements may declare more buffers, which moves the array.
    g_auto(Buffer) buffer = {.name = g_strdup(buffer_at(reader, index)->name)};
    Draft draft = {reader, node, &buffer, NULL};
    if (!read_save(&draft, error) || !read_type_count_and_file(&draft, error) ||
        !read_init(&draft, error) || !read_random(&draft, index, error) ||
        !read_expect(&draft, error) ||
        !read_tolerance(&draft, "tolerance", &buffer.tolerance, error) ||
        !read_tolerance(&draft, "relative_tolerance", &buffer.relative_tolerance, error))
        return false;
    if (!draft.sized_by)
        return node_fail(node, error, "needs a size: give \"count\", \"file\" or a list");
    Buffer reserved = *buffer_at(reader, index);
    *buffer_at(reader, index) = buffer;
    buffer = reserved;
    return true;
}

static bool reserve(Reader *reader, const Node *node, const char *name, const char *label,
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

bool buffer_read(Reader *reader, const Node *node, const char *label, uint32_t *index,
                 GError **error)
{
    uint32_t known = GPOINTER_TO_UINT(g_hash_table_lookup(reader->buffers_by_node, node->json));
    *index = known ? known - 1 : reader->plan->buffers->len;
    Node name_node = node_member(node, "name");
    const char *name = NULL;
    return known ||
           (node_text(&name_node, &name, error) && reserve(reader, node, name, label, error) &&
            complete(reader, node, *index, error));
}

bool buffers_read_table(Reader *reader, const Node *table, GError **error)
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

bool buffer_find(const Reader *reader, const Node *name, uint32_t *index, GError **error)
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
