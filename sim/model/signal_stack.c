#include "sim/model/signal_stack.h"

#include <signal.h>
#include <stddef.h>

enum { STACK_BYTES = 1 << 15 };

// A sanitizer brings its own.
void signal_stack_provide(void)
{
    static _Thread_local char bytes[STACK_BYTES];
    stack_t old;
    if (sigaltstack(NULL, &old) == 0 && (old.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = bytes, .ss_size = sizeof bytes}, NULL);
}
