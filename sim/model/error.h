// The errors that the library returns. A message names the file, the place and the cause.
#pragma once

#include <glib.h>
#include <stdbool.h>

#define WAVESIM_ERROR g_quark_from_static_string("wavesim-error")

typedef enum {
    ERROR_BAD_INPUT, // exit status 2, as for an error of any other domain
    ERROR_NO_MATCH,  // exit status 2: a sound file with no GPU code, or none of the kind asked for
    ERROR_UNSUPPORTED, // exit status 3: valid input that wavesim cannot handle
    ERROR_NO_MEMORY    // exit status 3 too
} ErrorCode;

// Each sets the error and returns false.
G_GNUC_PRINTF(2, 3) bool bad_input(GError **error, const char *format, ...);
G_GNUC_PRINTF(2, 3) bool no_match(GError **error, const char *format, ...);
G_GNUC_PRINTF(2, 3) bool unsupported(GError **error, const char *format, ...);
G_GNUC_PRINTF(2, 3) bool no_memory(GError **error, const char *format, ...);
