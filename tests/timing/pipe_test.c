#include "sim/timing/pipe.h"

#include <criterion/criterion.h>
#include <glib.h>

Test(timing_pipe, agrees_with_a_plain_calendar)
{
    enum { TURNS = 40000 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree bool *taken = g_new0(bool, TURNS);
    Pipe pipe = {0};
    for (uint32_t now = 0; now < TURNS - 2000; now += 16) {
        uint32_t turn = now + g_rand_int_range(random, 0, 256);
        uint32_t count = g_rand_int_range(random, 1, g_rand_int_range(random, 0, 16) ? 10 : 100);
        uint32_t end = turn;
        for (uint32_t left = count; left > 0; end++) {
            left -= !taken[end];
            taken[end] = true;
        }
        cr_assert_eq(pipe_take(&pipe, turn, count), end, "%u turns from %u", count, turn);
    }
}

Test(timing_pipe, loses_no_turn_under_a_backlog_longer_than_its_calendar)
{
    Pipe pipe = {0};
    for (uint64_t i = 1; i <= 1000; i++)
        cr_assert_eq(pipe_take(&pipe, 0, 64), 64 * i);
}

Test(timing_link, carries_its_rate_and_no_more)
{
    DataLink link = {0};
    uint32_t ticks = link_ticks(128, 512);
    cr_assert_eq(link_take(&link, 5000, ticks), 5000);
    uint64_t end = 0;
    for (int i = 0; i < 400000; i++)
        end = link_take(&link, 6400, ticks);
    cr_assert_eq(end, 6400 + 400000 / 4);
}
