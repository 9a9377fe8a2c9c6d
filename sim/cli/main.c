#include "sim/cli/commands.h"
#include "sim/cli/output.h"
#include "sim/cli/sudden_end.h"
#include "sim/model/names.h"
#include "sim/model/version.h"

#include <locale.h>
#include <string.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} commands[] = {
    {"check", command_check, "Prove on every path that waits and wait states are enough"},
    {"exec", command_exec, "Run a HIP program, with its kernels simulated and checked"},
    {"run", command_run, "Run a kernel: results, hazards by address, cycles and stalls"},
    {"view", command_view, "Open the timeline of a trace or a launch"},
    {"fix", command_fix, "Print assembly with its missing waits added"},
    {"disasm", command_disasm, "List instructions in LLVM's syntax"},
    {"info", command_info, "List targets, kernels, arguments, registers and occupancy"},
    {"compare", command_compare, "Set the timing of two runs side by side"},
    {"device", command_device, "List the devices that can be timed, or print one"},
};

static const char examples[] =
    "\nExamples:\n"
    "  wavesim exec -- ./my_test\n"
    "  wavesim check kernel.s\n"
    "  wavesim info libkernels.so --mcpu gfx942\n"
    "  wavesim run saxpy.json --trace saxpy.trace\n"
    "  wavesim view saxpy.trace\n"
    "\nExit status: 0 clean, 1 errors found, 2 bad input or usage, 3 incomplete.\n"
    "'wavesim COMMAND --help' describes a command, and 'wavesim --version' names the release.\n";

static char *overview(void)
{
    GString *text = g_string_new("Usage: wavesim COMMAND [OPTION...] FILE...\n\n"
                                 "Simulates and checks AMD GPU kernels.\n\nCommands:\n");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        g_string_append_printf(text, "  %-8s %s\n", commands[i].name, commands[i].summary);
    return g_string_free(g_string_append(text, examples), FALSE);
}

static int print(const char *text)
{
    g_autoptr(GError) error = NULL;
    return output_write(NULL, text, strlen(text), &error) ? STATUS_CLEAN : fail(error);
}

static int run_command(int argc, char **argv)
{
    const char *names[G_N_ELEMENTS(commands) + 3] = {"--help", "--version"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (strcmp(argv[0], commands[i].name) == 0)
            return commands[i].run(argc, argv);
        names[i + 2] = commands[i].name;
    }
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "unknown command '%s'", argv[0]);
    if (g_file_test(argv[0], G_FILE_TEST_EXISTS))
        g_string_append_printf(message, "; a file comes after one, as in 'wavesim check %s'",
                               argv[0]);
    else if (!append_suggestion(message, argv[0], names))
        g_string_append(message, "; 'wavesim --help' lists the commands");
    return fail_usage("%s", message->str);
}

int main(int argc, char **argv)
{
    // The character set only: numbers are read and written alike everywhere.
    setlocale(LC_CTYPE, "");
    prepare_for_sudden_end();
    g_autofree char *help = overview();
    if (argc < 2) {
        fputs(help, stderr);
        return STATUS_BAD_INPUT;
    }
    if (strcmp(argv[1], "--version") == 0)
        return print("wavesim " WAVESIM_VERSION "\n");
    if (!g_strv_contains((const char *const[]){"help", "--help", "-h", NULL}, argv[1]))
        return run_command(argc - 1, argv + 1);
    char help_flag[] = "--help";
    return argc == 2 ? print(help) : run_command(2, (char *[]){argv[2], help_flag, NULL});
}
