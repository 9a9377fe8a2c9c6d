// How wavesim and its viewer end when they cannot go on: by a signal, or for lack of memory.
#pragma once

// From here on neither leaves a temporary file, and the second is a message and exit status 3.
void prepare_for_sudden_end(void);
