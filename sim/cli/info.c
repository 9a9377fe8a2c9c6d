#include "sim/cli/commands.h"

#include <stdio.h>

int command_info(G_GNUC_UNUSED int argc, char **argv)
{
    fprintf(stderr, "wavesim: %s is not implemented\n", argv[0]);
    return STATUS_INCOMPLETE;
}
