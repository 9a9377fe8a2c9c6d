// wavesim device: lists the built-in devices, or prints one as a file to edit.
#include "sim/load/device.h"

#include "sim/cli/commands.h"
#include "sim/cli/options.h"
#include "sim/cli/output.h"

static const CommandSyntax SYNTAX = {
    .operands = "[NAME|FILE]",
    .summary = "Lists the devices that can be timed, or prints one as a file that --device takes.",
    .examples = "  wavesim device\n"
                "  wavesim device mi300x -o mine.json\n",
    .shared = FLAGS_OUTPUT,
    .max_files = 1,
};

static bool append_list(GString *text, GError **error)
{
    g_string_append_printf(text, "%-12s %-8s %4s %5s  %-28s %s\n", "name", "target", "CUs", "MHz",
                           "product", "calibrated against");
    g_auto(GStrv) names = builtin_device_names();
    for (char **name = names; *name != NULL; name++) {
        g_autoptr(Device) device = load_device(*name, NULL, error);
        if (device == NULL)
            return false;
        g_string_append_printf(text, "%-12s %-8s %4u %5.0f  %-28s %s\n", device->name,
                               device->target->name, device->cu_count, device->clock_mhz,
                               device->product,
                               device->calibration != NULL ? device->calibration : "nothing");
    }
    return true;
}

static bool append_device(const char *name, GString *text, GError **error)
{
    g_autoptr(Device) device = load_device(name, NULL, error);
    if (device != NULL)
        device_append_json(device, text);
    return device != NULL;
}

int command_device(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_auto(Options) options = {0};
    g_autoptr(GString) text = g_string_new(NULL);
    if (!options_parse(&SYNTAX, argc, argv, &options, &error))
        return fail(error);
    bool is_made = options.file_count == 0 ? append_list(text, &error)
                                           : append_device(options.files[0], text, &error);
    return is_made && output_write(options.output, text->str, text->len, &error) ? STATUS_CLEAN
                                                                                 : fail(error);
}
