#include "sim/cli/commands.h"

#include <stdio.h>

int command_disasm(G_GNUC_UNUSED int argc, char **argv)
{
    fprintf(stderr, "wavesim: %s is not implemented\n", argv[0]);
    return STATUS_INCOMPLETE;
}
