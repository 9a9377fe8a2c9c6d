// The flags that check and fix share.
#pragma once

#include "sim/check/check.h"

// Zeroed, these are the defaults.
typedef struct {
    gboolean pedantic;
    char *entry;
} CheckFlags;

// For a command's array of GOptionEntry; flags is a CheckFlags *.
// clang-format off
#define CHECK_FLAG_ENTRIES(flags)                                                                  \
    {"pedantic", 0, 0, G_OPTION_ARG_NONE, &(flags)->pedantic,                                      \
     "Also apply the rules on which compilers or manuals disagree", NULL},                         \
    {"entry", 0, 0, G_OPTION_ARG_FILENAME, &(flags)->entry,                                        \
     "How code with no descriptor is entered", "kernel|function"}
// clang-format on

void check_flags_clear(CheckFlags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CheckFlags, check_flags_clear)

bool check_flags_convert(const CheckFlags *flags, CheckOptions *options, GError **error);
