// GLib needs memory to say that it has none, and tries until the stack overflows.
#pragma once

// Gives the calling thread a second stack, on which a signal handler can still run.
void signal_stack_provide(void);
