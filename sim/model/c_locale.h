// Numbers in text have a point, whatever locale the program around a library has set.
#pragma once

#include <glib.h>
#include <locale.h>

typedef locale_t ClientLocale;

// For the rest of the scope, on this thread.
#define USE_C_LOCALE() G_GNUC_UNUSED g_auto(ClientLocale) client_locale = c_locale_enter()

ClientLocale c_locale_enter(void);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(ClientLocale, uselocale, NULL)
