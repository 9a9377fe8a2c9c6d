// wavesim info: lists targets, kernels, arguments, registers and occupancy.
#include "sim/cli/commands.h"
#include "sim/cli/info_formats.h"
#include "sim/cli/options.h"
#include "sim/cli/output.h"
#include "sim/load/descriptor.h"
#include "sim/load/launch/parameters.h"
#include "sim/load/launch/triton.h"
#include "sim/load/limits.h"
#include "sim/model/error.h"

enum { USUAL_BLOCK_ITEMS = 256 };

typedef struct {
    const Options *options;
    const InfoFormat *format;
    FILE *stream;
    gboolean is_brief;
    int64_t block_items, dynamic_lds; // negative if not given
    uint64_t programs;
} Survey;

static uint32_t block_items_of(const Survey *survey, const Function *function,
                               const TritonKernel *triton)
{
    const uint32_t *required = function->required_block;
    if (survey->block_items > 0)
        return (uint32_t)survey->block_items;
    if (required[0])
        return MIN(required[0] * required[1] * required[2], MAX_BLOCK_ITEMS);
    if (triton->block)
        return triton->block;
    return function->max_block_size ? MIN(function->max_block_size, USUAL_BLOCK_ITEMS)
                                    : USUAL_BLOCK_ITEMS;
}

static void count_registers(const Program *program, Function *function, FunctionFacts *facts)
{
    CodeNeeds used = {.vgprs = function->used_vgprs,
                      .agprs = function->used_agprs,
                      .sgprs = function->used_sgprs};
    // Hand-written metadata leaves the AGPRs out, or counts them as VGPRs.
    bool hides_agprs = used.agprs == 0 && function->descriptor.agpr_offset > 0 &&
                       function->descriptor.agprs >= program->target->resources.vgpr_granule;
    if (hides_agprs || (used.vgprs == 0 && used.sgprs == 0)) {
        used = code_needs(program, function);
        descriptor_complete(program->target, &used, &function->descriptor);
    }
    facts->vgprs = used.vgprs;
    facts->agprs = used.agprs;
    facts->sgprs = used.sgprs;
}

static bool gather_facts(const Survey *survey, Program *program, Function *function,
                         FunctionFacts *facts, GError **error)
{
    TritonKernel triton;
    if (!triton_read(program, function, survey->options->load.uses, &triton, error))
        return false;
    parameters_take_signature(program, function);
    *facts = (FunctionFacts){.function = function,
                             .block_items = block_items_of(survey, function, &triton),
                             .dynamic_lds = survey->dynamic_lds >= 0 ? (uint32_t)survey->dynamic_lds
                                                                     : triton.lds_bytes};
    count_registers(program, function, facts);
    uint64_t lds_bytes = (uint64_t)function->descriptor.lds_bytes + facts->dynamic_lds;
    facts->occupancy =
        occupancy_of(program->target, function, facts->block_items, MIN(lds_bytes, INT32_MAX));
    return true;
}

static bool describe_program(Program *taken, void *context, GError **error)
{
    g_autoptr(Program) program = taken;
    Survey *survey = context;
    survey->format->begin_program(survey->stream, program, survey->programs++);
    uint32_t listed = 0;
    for (guint i = 0; i < program->functions->len && !survey->is_brief; i++) {
        Function *function = &g_array_index(program->functions, Function, i);
        FunctionFacts facts;
        if (!load_selects(&survey->options->load, function))
            continue;
        if (!gather_facts(survey, program, function, &facts, error))
            return false;
        survey->format->function(survey->stream, program, &facts, listed++);
    }
    survey->format->end_program(survey->stream, program,
                                !survey->is_brief && !survey->options->load.kernel);
    return true;
}

static bool read_number(const char *flag, const char *text, uint64_t least, uint64_t most,
                        int64_t *number, GError **error)
{
    uint64_t value = 0;
    if (text && !option_number(flag, text, least, most, &value, error))
        return false;
    *number = text ? (int64_t)value : -1;
    return true;
}

static bool parse(int argc, char **argv, Options *options, Survey *survey, GError **error)
{
    g_autofree char *block = NULL;
    g_autofree char *lds = NULL;
    const GOptionEntry entries[] = {
        {"brief", 0, 0, G_OPTION_ARG_NONE, &survey->is_brief,
         "Only the targets, and how many kernels each has", NULL},
        {"block", 0, 0, G_OPTION_ARG_FILENAME, &block,
         "Work-items of a workgroup, for occupancy (default: the kernel's, else 256)", "N"},
        {"lds", 0, 0, G_OPTION_ARG_FILENAME, &lds, "Dynamic LDS, for occupancy", "BYTES"},
        G_OPTION_ENTRY_NULL};
    const CommandSyntax syntax = {
        .operands = "FILE",
        .summary = "Lists targets, kernels, arguments, registers, LDS, scratch and occupancy.",
        .examples = "  wavesim info kernels/matmul/gfx1100.s\n"
                    "  wavesim info librocrand.so --brief\n"
                    "  wavesim info librocrand.so --mcpu gfx90a --block 512 --format json\n",
        .shared = FLAGS_LOAD | FLAGS_KERNEL | FLAGS_OUTPUT | FLAGS_FORMAT,
        .entries = entries,
        .min_files = 1,
        .max_files = 1};
    return options_parse(&syntax, argc, argv, options, error) &&
           read_number("--block", block, 1, MAX_BLOCK_ITEMS, &survey->block_items, error) &&
           read_number("--lds", lds, 0, INT32_MAX, &survey->dynamic_lds, error);
}

int command_info(int argc, char **argv)
{
    g_auto(Options) options = {0};
    g_autoptr(GError) error = NULL;
    Survey survey = {.options = &options};
    if (!parse(argc, argv, &options, &survey, &error))
        return fail(error);
    g_autoptr(OutputFile) output = output_open(options.output, &error);
    if (!output)
        return fail(error);
    survey.stream = output->stream;
    survey.format = options.format == OUTPUT_JSON ? &INFO_JSON : &INFO_TEXT;

    g_autoptr(GError) load_error = NULL;
    load_programs(options.files[0], &options.load, describe_program, &survey, &load_error);
    if (load_error && !load_is_partial(load_error, survey.programs))
        return fail(load_error);
    fputs(survey.format->ending, output->stream);
    if (!output_commit(output, &error))
        return fail(error);
    return load_error ? fail(load_error) : STATUS_CLEAN;
}
