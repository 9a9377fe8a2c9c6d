#include "sim/rules/gws.h"

#include <string.h>

GwsOperation gws_operation(const Inst *inst)
{
    static const char *const names[] = {[GWS_INIT] = "ds_gws_init",
                                        [GWS_BARRIER] = "ds_gws_barrier",
                                        [GWS_SEMA_V] = "ds_gws_sema_v",
                                        [GWS_SEMA_BR] = "ds_gws_sema_br",
                                        [GWS_SEMA_P] = "ds_gws_sema_p"};
    GwsOperation operation = GWS_INIT;
    while (operation < GWS_SEMA_RELEASE_ALL && strcmp(inst_mnemonic(inst), names[operation]) != 0)
        operation++;
    return operation;
}

uint32_t gws_count(GwsOperation operation, uint32_t value, uint32_t waiting, uint32_t *counter)
{
    switch (operation) {
    case GWS_INIT:
        *counter = value;
        return 0;
    case GWS_BARRIER:
        // The wave that finds zero opens it, and brings the count for the next time.
        if (*counter > 0) {
            (*counter)--;
            return 0;
        }
        *counter = value;
        return waiting;
    case GWS_SEMA_V:
        (*counter)++;
        break;
    case GWS_SEMA_BR:
        *counter += value;
        break;
    case GWS_SEMA_RELEASE_ALL:
        *counter = waiting > 0 ? waiting : *counter;
        break;
    case GWS_SEMA_P:
        break;
    }
    uint32_t released = waiting < *counter ? waiting : *counter;
    *counter -= released;
    return released;
}
