// Turns the message of a device's printf into text.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { MAX_PRINTF_BYTES = 1 << 24 };

// The message is the format and then its arguments: a word of 8 bytes for each, except that a
// string stands there itself, padded to whole words. Any bytes are safe. False if the text would be
// longer than MAX_PRINTF_BYTES.
bool format_message(GString *text, const uint8_t *message, size_t size);
