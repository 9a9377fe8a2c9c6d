#include "tests/exec/lanes/alu/known.h"

#include <criterion/criterion.h>
#include <inttypes.h>

void expect_known(const Known *cases, size_t count)
{
    for (const Known *known = cases; known < cases + count; known++) {
        g_autoptr(Bench) bench = bench_new(known->mcpu, largest_wave_size(known->mcpu), 16);
        const uint64_t values[] = {0, known->a, known->b, known->c};
        for (uint32_t reg = 0; reg < 8; reg++)
            for (uint32_t lane = 0; lane < bench->isa.wave_size; lane++)
                vgpr(bench, reg)[lane] = (uint32_t)(values[reg / 2] >> reg % 2 * 32);
        bench->wave.mode ^= known->mode;
        bench_run(bench, known->text);
        uint64_t result = (uint64_t)vgpr(bench, 1)[0] << 32 | vgpr(bench, 0)[0];
        cr_expect_eq(result, known->result,
                     "%s on %s: %#" PRIx64 ", %#" PRIx64 " and %#" PRIx64 " give %#" PRIx64,
                     known->text, known->mcpu, known->a, known->b, known->c, result);
    }
}
