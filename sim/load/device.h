// Device files, built in or the user's. docs/timing.md describes the format.
#pragma once

#include "sim/model/device.h"

// By a built-in name or the path of a JSON file; for NULL, the best-known product with the target.
// A device that cannot run code for the target is an error. One of the two may be NULL.
Device *load_device(const char *name_or_path, const Target *target, GError **error);

// The names of the built-in products, oldest first. Free with g_strfreev.
char **builtin_device_names(void);

// Appends a device file that holds every figure.
void device_append_json(const Device *device, GString *text);
