// The names of registers.
#include "isa/print.h"

static void print_numbered(GString *text, const char *file, uint32_t first, uint32_t count)
{
    if (count == 1)
        g_string_append_printf(text, "%s%u", file, first);
    else
        g_string_append_printf(text, "%s[%u:%u]", file, first, first + count - 1);
}

static void print_pair(GString *text, Reg first, uint32_t count)
{
    static const char *const names[REG_SCALAR_COUNT] = {[REG_VCC_LO] = "vcc",
                                                        [REG_EXEC_LO] = "exec",
                                                        [REG_FLAT_SCRATCH_LO] = "flat_scratch",
                                                        [REG_XNACK_MASK_LO] = "xnack_mask",
                                                        [REG_TBA_LO] = "tba",
                                                        [REG_TMA_LO] = "tma"};
    g_string_append(text, names[first & ~1U]);
    if (count == 1)
        g_string_append(text, first & 1 ? "_hi" : "_lo");
}

void print_registers(GString *text, Reg first, uint32_t count)
{
    if (first >= REG_A0)
        print_numbered(text, "a", first - REG_A0, count);
    else if (first >= REG_V0)
        print_numbered(text, "v", first - REG_V0, count);
    else if (first < REG_VCC_LO)
        print_numbered(text, "s", first, count);
    else if (first >= REG_TTMP0 && first < REG_M0)
        print_numbered(text, "ttmp", first - REG_TTMP0, count);
    else if (first == REG_M0)
        g_string_append(text, "m0");
    else if (first == REG_NULL)
        g_string_append(text, "null");
    else if (first >= REG_SCC)
        g_string_append(text, "scc");
    else
        print_pair(text, first, count);
}

void print_registers_of(GString *text, const Target *target, Reg first, uint32_t count)
{
    if (reg_is_vector(first) && target_has(target, FEATURE_HIGH_VGPRS))
        print_numbered(text, "v", first - REG_V0, count);
    else
        print_registers(text, first, count);
}
