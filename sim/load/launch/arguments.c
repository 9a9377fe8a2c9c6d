// Lays out the kernarg segment. Source: "Kernel Argument Processing" in LLVM's AMDGPUUsage.
#include "sim/load/bytes.h"
#include "sim/load/launch/builder.h"
#include "sim/load/launch/kernel.h"
#include "sim/load/launch/npy.h"
#include "sim/load/launch/parameters.h"
#include "sim/load/launch/value.h"
#include "sim/load/limits.h"
#include "sim/model/address_space.h"
#include "sim/model/names.h"

#include <inttypes.h>

static bool fits(const Parameter *parameter, const LaunchValue *value)
{
    uint32_t size = value->bytes->len;
    ParameterKind kind = parameter_kind(parameter);
    ElementType declared;
    if (kind == PARAMETER_LOCAL || value->kind == VALUE_LOCAL)
        return kind == PARAMETER_LOCAL && value->kind == VALUE_LOCAL;
    if (value->kind != VALUE_NUMBERS)
        return size == parameter->size;
    if (kind == PARAMETER_POINTER)
        return size == parameter->size && value->type == ELEMENT_U64;
    if (parameter_element(parameter, &declared) && declared != value->type &&
        (element_is_float(declared) || element_is_float(value->type)))
        return false;
    return align_up(size, value->alignment) == parameter->size || size == parameter->size;
}

static bool refuse_value(const LaunchBuilder *builder, const JsonNode *node,
                         const Parameter *parameter, const LaunchValue *value, GError **error)
{
    g_autofree char *wanted = parameter_describe(parameter);
    g_autofree char *given =
        value->kind == VALUE_POINTER ? g_strdup("a pointer")
        : value->kind == VALUE_LOCAL
            ? g_strdup("LDS")
            : g_strdup_printf("%u bytes%s%s", value->bytes->len,
                              value->kind == VALUE_NUMBERS ? " of " : "",
                              value->kind == VALUE_NUMBERS ? element_name(value->type) : "");
    node_fail(node, error, "is %s, but the kernel takes %s", given, wanted);
    return builder_add_usage(builder, error);
}

// NumPy picks a type unasked, so its arrays must agree in size and kind; only a type that it lacks
// comes as integers. Where the user has spelled the type out, integers may stand for any bits.
static bool contradicts(const Buffer *buffer, ElementType declared)
{
    if (element_size(declared) == 1 || buffer->type == declared)
        return false;
    if (buffer->shape && npy_has_type(buffer->type))
        return !npy_serves_as(&(NpyArray){.type = buffer->type}, declared);
    return element_is_float(buffer->type) && element_is_float(declared);
}

static bool check_pointee(const LaunchBuilder *builder, const JsonNode *node,
                          const Parameter *parameter, const LaunchValue *value, GError **error)
{
    const GArray *buffers = builder->reader->plan->buffers;
    ElementType declared;
    if (value->kind != VALUE_POINTER || parameter_kind(parameter) != PARAMETER_POINTER ||
        !parameter_element(parameter, &declared))
        return true;
    uint64_t address = read_unsigned(value->bytes->data, value->bytes->len);
    uint64_t index = (address - buffer_address(0)) / PLACE_SPACING;
    // One that is entered at an offset may hold several arrays.
    if (index >= buffers->len || address != buffer_address((uint32_t)index))
        return true;
    const Buffer *buffer = &g_array_index(buffers, Buffer, index);
    return !contradicts(buffer, declared) ||
           node_fail(node, error, "holds %s, but the kernel takes %s: make it %s%s",
                     element_name(buffer->type), parameter->type_name, element_name(declared),
                     buffer->shape ? ", with astype() or view()" : "");
}

static bool put(const LaunchBuilder *builder, GByteArray *kernarg, uint64_t offset,
                const void *bytes, uint64_t size, GError **error)
{
    return kernarg_put(kernarg, offset, bytes, size, error) || builder_blame(builder, error);
}

// parameter is NULL without metadata.
static bool place_argument(LaunchBuilder *builder, const JsonNode *node, const Parameter *parameter,
                           GByteArray *kernarg, GError **error)
{
    g_autofree char *label = parameter && parameter->name
                                 ? g_strdup(parameter->name)
                                 : g_strdup_printf("argument %u", node->index + 1);
    g_auto(LaunchValue) value = {0};
    if (!value_read_argument(builder->reader, node, label, &value, error))
        return builder_add_usage(builder, error);
    if (parameter && !fits(parameter, &value))
        return refuse_value(builder, node, parameter, &value, error);
    if (parameter && !check_pointee(builder, node, parameter, &value, error))
        return false;
    if (value.kind == VALUE_LOCAL) {
        uint64_t address = parameter_place_local(parameter, builder->lds_bytes);
        write_unsigned(value.bytes->data, value.bytes->len, address);
        builder->lds_bytes = address + value.local_bytes;
    }
    if (!parameter && value.kind == VALUE_NUMBERS)
        bytes_pad_to(value.bytes, align_up(value.bytes->len, value.alignment));
    uint64_t offset = parameter ? parameter->offset : align_up(kernarg->len, value.alignment);
    return put(builder, kernarg, offset, value.bytes->data, value.bytes->len, error);
}

static bool place_triton_scratch(const LaunchBuilder *builder, const Parameter *parameter,
                                 uint32_t kind, GByteArray *kernarg, GError **error)
{
    static const char *const names[TRITON_SCRATCH_KINDS] = {"global scratch", "profile scratch"};
    GArray *buffers = builder->reader->plan->buffers;
    uint64_t size = builder->triton.scratch_bytes[kind] * launch_group_count(builder->launch);
    uint64_t address = size > 0 ? buffer_address(buffers->len) : 0;
    if (size > MAX_BUFFER_BYTES || buffers->len == MAX_BUFFERS)
        return builder_fail(builder, error, "Triton's %s passes the limits on buffers",
                            names[kind]);
    if (size > 0) {
        Buffer buffer = {.name = g_strdup(names[kind]), .size = size};
        g_array_append_val(buffers, buffer);
    }
    return put(builder, kernarg, parameter->offset, &address, sizeof address, error);
}

// As hipModuleLaunchKernel takes them, which suits hand-written kernels that list every pad.
static bool is_packed_whole(const JsonNode *arguments)
{
    JsonNode first = node_first(arguments);
    return cJSON_GetArraySize(arguments->json) == 1 &&
           (node_member(&first, "struct").json || node_member(&first, "bytes").json ||
            node_member(&first, "contents").json);
}

static bool place_packed(LaunchBuilder *builder, const JsonNode *arguments,
                         const GPtrArray *parameters, GByteArray *kernarg, GError **error)
{
    JsonNode whole = node_first(arguments);
    const Parameter *last = parameters->pdata[parameters->len - 1];
    uint64_t needed = (uint64_t)last->offset + last->size;
    if (!place_argument(builder, &whole, NULL, kernarg, error))
        return false;
    if (kernarg->len >= needed && kernarg->len <= align_up(needed, KERNARG_PADDING))
        return true;
    node_fail(&whole, error, "is %u bytes, but the kernel's %u arguments together are %" PRIu64,
              kernarg->len, parameters->len, needed);
    return builder_add_usage(builder, error);
}

static bool place_explicit(LaunchBuilder *builder, GByteArray *kernarg, GError **error)
{
    const Function *function = builder->launch->function;
    JsonNode arguments = setting(builder->settings, "args");
    if (!node_check_list(&arguments, error))
        return false;
    g_autoptr(GPtrArray) all = explicit_parameters(function);
    g_autoptr(GPtrArray) own = builder_own_parameters(builder);
    if (own->len > 1 && is_packed_whole(&arguments))
        return place_packed(builder, &arguments, all, kernarg, error);
    uint32_t given = (uint32_t)cJSON_GetArraySize(arguments.json);
    if (function->has_metadata && (given < own->len || given > all->len)) {
        builder_fail(builder, error, "the kernel takes %u argument%s, but the launch gives %u",
                     own->len, own->len == 1 ? "" : "s", given);
        return builder_add_usage(builder, error);
    }
    FOR_EACH_NODE(argument, &arguments)
    {
        const Parameter *parameter = function->has_metadata ? all->pdata[argument.index] : NULL;
        if (!place_argument(builder, &argument, parameter, kernarg, error))
            return false;
    }
    for (uint32_t i = given; i < all->len; i++) {
        if (!place_triton_scratch(builder, all->pdata[i], i - own->len, kernarg, error))
            return false;
    }
    return true;
}

bool builder_read_arguments(LaunchBuilder *builder, GError **error)
{
    Launch *launch = builder->launch;
    g_autoptr(GByteArray) kernarg = g_byte_array_new();
    if (!place_explicit(builder, kernarg, error))
        return false;
    if (!launch_take_kernarg(launch, g_steal_pointer(&kernarg),
                             builder->lds_bytes - launch->function->descriptor.lds_bytes, error))
        return builder_blame(builder, error);
    builder->reader->value_bytes += g_bytes_get_size(launch->kernarg);
    return builder->reader->value_bytes <= MAX_VALUE_BYTES ||
           builder_fail(builder, error, "the arguments of all launches pass the limit of 256 MiB");
}
