// Source: "Code Object V2 Metadata" in LLVM's AMDGPUUsage.
#include "sim/load/elf/metadata.h"

#include "sim/load/bytes.h"
#include "sim/load/limits.h"
#include "sim/model/error.h"

#include <yaml.h>

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_parser_t, yaml_parser_delete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_document_t, yaml_document_delete)

static const char *text_of(const yaml_node_t *node)
{
    return node && node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : NULL;
}

static uint32_t number_of(const yaml_node_t *node)
{
    return text_of(node) ? (uint32_t)g_ascii_strtoull(text_of(node), NULL, 0) : 0;
}

static yaml_node_t *member(yaml_document_t *document, const yaml_node_t *map, const char *key)
{
    if (!map || map->type != YAML_MAPPING_NODE)
        return NULL;
    for (const yaml_node_pair_t *pair = map->data.mapping.pairs.start;
         pair < map->data.mapping.pairs.top; pair++) {
        if (g_strcmp0(text_of(yaml_document_get_node(document, pair->key)), key) == 0)
            return yaml_document_get_node(document, pair->value);
    }
    return NULL;
}

static yaml_node_t *item(yaml_document_t *document, const yaml_node_t *list, ptrdiff_t index)
{
    if (!list || list->type != YAML_SEQUENCE_NODE ||
        index >= list->data.sequence.items.top - list->data.sequence.items.start)
        return NULL;
    return yaml_document_get_node(document, list->data.sequence.items.start[index]);
}

static const char *keep(Program *program, const char *text)
{
    return text ? g_string_chunk_insert_const(program->strings, text) : NULL;
}

// "HiddenGlobalOffsetX" is "hidden_global_offset_x" in later versions.
static const char *modern_kind(Program *program, const char *kind)
{
    g_autoptr(GString) modern = g_string_new(NULL);
    for (const char *at = kind ? kind : "ByValue"; *at; at++) {
        if (g_ascii_isupper(*at) && modern->len > 0)
            g_string_append_c(modern, '_');
        g_string_append_c(modern, g_ascii_tolower(*at));
    }
    return keep(program, modern->str);
}

static void read_kernel(Program *program, yaml_document_t *document, const yaml_node_t *kernel,
                        Function *function)
{
    const yaml_node_t *arguments = member(document, kernel, "Args");
    const yaml_node_t *argument;
    uint64_t offset = 0;
    function->has_metadata = true;
    for (ptrdiff_t i = 0; (argument = item(document, arguments, i)); i++) {
        offset = align_up(offset, number_of(member(document, argument, "Align")));
        Parameter parameter = {
            .name = keep(program, text_of(member(document, argument, "Name"))),
            .type_name = keep(program, text_of(member(document, argument, "TypeName"))),
            .value_kind = modern_kind(program, text_of(member(document, argument, "ValueKind"))),
            .offset = MIN(offset, UINT32_MAX),
            .size = number_of(member(document, argument, "Size")),
            .pointee_alignment = number_of(member(document, argument, "PointeeAlign")),
        };
        g_array_append_val(function->parameters, parameter);
        offset += parameter.size;
    }
    const yaml_node_t *block =
        member(document, member(document, kernel, "Attrs"), "ReqdWorkGroupSize");
    for (ptrdiff_t i = 0; i < 3; i++)
        function->required_block[i] = number_of(item(document, block, i));
    function->max_block_size =
        number_of(member(document, member(document, kernel, "CodeProps"), "MaxFlatWorkGroupSize"));
}

static void start_parser(yaml_parser_t *parser, GBytes *text)
{
    size_t size;
    const char *bytes = g_bytes_get_data(text, &size);
    bytes = bytes ? bytes : "";
    yaml_parser_initialize(parser);
    yaml_parser_set_input_string(parser, (const unsigned char *)bytes, strnlen(bytes, size));
}

// libyaml's time grows with the square of the depth, and aliases multiply what they name.
static bool is_plain_tree(GBytes *text)
{
    g_auto(yaml_parser_t) parser = {0};
    start_parser(&parser, text);
    yaml_event_t event;
    for (int depth = 0; yaml_parser_parse(&parser, &event);) {
        yaml_event_type_t type = event.type;
        yaml_event_delete(&event);
        depth += type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT;
        depth -= type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT;
        if (depth > MAX_YAML_DEPTH || type == YAML_ALIAS_EVENT)
            return false;
        if (type == YAML_STREAM_END_EVENT)
            break;
    }
    return true;
}

bool apply_yaml_metadata(Program *program, GBytes *text, GError **error)
{
    if (!is_plain_tree(text))
        return bad_input(error, "%s: its YAML metadata uses aliases or is nested too deeply",
                         program->path);
    g_auto(yaml_parser_t) parser = {0};
    g_auto(yaml_document_t) document = {0};
    start_parser(&parser, text);
    if (!yaml_parser_load(&parser, &document))
        return bad_input(error, "%s: line %zu of its YAML metadata: %s", program->path,
                         parser.problem_mark.line + 1,
                         parser.problem ? parser.problem : "out of memory");
    g_autoptr(GHashTable) functions = functions_by_name(program);
    const yaml_node_t *kernels =
        member(&document, yaml_document_get_root_node(&document), "Kernels");
    const yaml_node_t *kernel;
    for (ptrdiff_t i = 0; (kernel = item(&document, kernels, i)); i++) {
        const char *name = text_of(member(&document, kernel, "Name"));
        Function *function = name ? g_hash_table_lookup(functions, name) : NULL;
        if (function && !function->has_metadata)
            read_kernel(program, &document, kernel, function);
    }
    return true;
}
