#include "sim/exec/lanes/alu/binders.h"

bool ON_PATH(bind_matrix)(Binder *binder, Step *step)
{
    (void)binder;
    (void)step;
    return false;
}
