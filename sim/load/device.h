// Device files, built in or the user's.
#pragma once

#include "sim/model/device.h"

// By a built-in name or the path of a JSON file; for NULL, the best-known product with the target.
// A device that cannot run code for the target is an error. Either argument may be NULL.
Device *load_device(const char *name_or_path, const Target *target, GError **error);
