#include "sim/model/c_locale.h"

// glibc keeps one "C" locale, so this allocates nothing.
ClientLocale c_locale_enter(void)
{
    return uselocale(newlocale(LC_ALL_MASK, "C", NULL));
}
