#include "isa/print.h"
#include "tests/isa/llvm.h"

#include <criterion/criterion.h>
#include <string.h>

static Wait random_wait(const Target *target, GRand *random)
{
    Wait wait;
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++) {
        uint32_t most = target->counter_max[counter];
        wait.limit[counter] = most && g_rand_boolean(random) ? g_rand_int(random) % most : NO_WAIT;
    }
    return wait;
}

// An s_nop ends each wait's instructions.
Test(isa_print_wait, llvm_assembles_a_wait_to_the_same_limits)
{
    static const char *const names[] = {"gfx600", "gfx900", "gfx1030", "gfx1100", "gfx1200"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        Isa isa = {target_by_name(names[i]), 64};
        Wait waits[200];
        g_autoptr(GString) lines = g_string_new(NULL);
        for (size_t w = 0; w < G_N_ELEMENTS(waits); w++) {
            waits[w] = random_wait(isa.target, random);
            print_wait(lines, isa.target, &waits[w]);
            g_string_append(lines, "\ns_nop 0\n");
        }
        g_autoptr(GArray) samples = llvm_assemble(isa, lines);
        size_t done = 0;
        Wait total;
        memset(&total, NO_WAIT, sizeof total);
        for (guint s = 0; s < samples->len; s++) {
            Inst inst;
            decode_words(isa, &g_array_index(samples, Sample, s).encoded, &inst);
            for (Counter counter = 0; counter < COUNTER_COUNT && inst.op == OP_WAIT; counter++)
                total.limit[counter] = MIN(total.limit[counter], inst.wait.limit[counter]);
            if (inst.op == OP_WAIT)
                continue;
            cr_assert_arr_eq(&total, &waits[done], sizeof total, "wait %zu on %s", done, names[i]);
            memset(&total, NO_WAIT, sizeof total);
            done++;
        }
        cr_assert_eq(done, G_N_ELEMENTS(waits));
    }
}
