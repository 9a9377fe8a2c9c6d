// Loads that meet another wave's write with no barrier between. Two waves run each kernel.
#define ITEM __builtin_amdgcn_workitem_id_x()
#define PEEK(at) __scoped_atomic_load_n(at, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP)
#define RELAXED(operation, ...) __atomic_##operation(__VA_ARGS__, __ATOMIC_RELAXED)
#define SWAP(at, old, new)                                                 \
    ({                                                                     \
        int found = old;                                                   \
        RELAXED(compare_exchange_n, at, &found, new, 0, __ATOMIC_RELAXED); \
        found;                                                             \
    })

static void meet(void)
{
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

// One work-item of the wave that `writer` names sets all flags to 3. The other wave runs the body.
#define READER(name, ...)                                        \
    kernel void name(global int *out, int writer, int limit)     \
    {                                                            \
        local int shared[8];                                     \
        volatile local int *flags = shared;                      \
        if (ITEM < 8)                                            \
            flags[ITEM] = 0;                                     \
        meet();                                                  \
        int value = 0, tries = 0;                                \
        if (ITEM / 8 == writer / 8) {                            \
            flags[ITEM % 8] = 3;                                 \
        } else if (ITEM / 64 != writer / 64) {                   \
            __VA_ARGS__;                                         \
            out[ITEM] = value + tries;                           \
        }                                                        \
    }

READER(right_spin, while (!PEEK(shared)))
READER(right_spin_of_each_lane, while (!(value = flags[ITEM % 8])))
READER(right_peeled, value = flags[ITEM % 8]; while (!value) {
    __builtin_amdgcn_s_sleep(1);
    value = flags[ITEM % 8];
})
READER(right_peeled_uniform, if (flags[1] != 3) while (flags[1] != 3))
READER(right_timeout, while (!flags[0] && ++tries < limit))
READER(right_timeout_of_each_lane, while (!flags[ITEM % 8] && ++tries < limit + ITEM))
READER(right_back_off, while (flags[2] < 3) {
    for (int i = 0; i < tries; i++)
        __builtin_amdgcn_s_sleep(1);
    tries += tries < 8;
})
READER(right_two_flags, while (!flags[0] || !(flags[1] & 2)))
#define ALL(test) (__builtin_amdgcn_ballot_w64(!(test)) == 0)
READER(right_all_lanes, while (!ALL(flags[ITEM % 8] == 3)))
READER(right_with_neighbour, do value = flags[ITEM % 8]; while (value + __builtin_amdgcn_ds_swizzle(value, 0x41f) != 6))
READER(right_until_change, do { tries = value; value = flags[0]; } while (!value || value != tries))
READER(right_exchange, while (!RELAXED(fetch_or, shared, limit >> 20)))
READER(right_each_in_turn, for (int i = 0; i < limit % 7; i++) while (!flags[i]))
READER(right_store_in_loop, while (!flags[0]) out[ITEM] = ++tries)
#define TEN(x) x x x x x x x x x x
READER(right_long, while (!flags[0]) { TEN(TEN(__builtin_amdgcn_s_sleep(0); __builtin_amdgcn_s_sleep(0);)) })

READER(wrong_once, value = flags[0])
READER(wrong_bound, while (tries < flags[0] + 2) tries++)
READER(wrong_bound_of_each_lane, while (tries < flags[ITEM % 8] + 2) tries++)
READER(wrong_search, while (tries < 7 && flags[tries] != limit) tries++)
READER(wrong_choice, for (; tries < limit % 7 + ITEM % 2; tries++) if (flags[0]) out[128 + ITEM] = tries)
READER(wrong_count, for (; tries < limit % 7; tries++) value += flags[0] == 3)
READER(wrong_sum, for (int x; tries < limit % 7 && (x = flags[0]) >= 0; tries++) value += x)
READER(wrong_other_flag, if (flags[1] != 4) while (!flags[0]))
READER(wrong_kept_first_value, value = flags[0]; while (!flags[0]))

// Every work-item of both waves runs the body.
#define UPDATER(name, ...)                                   \
    kernel void name(global int *out, int writer, int limit) \
    {                                                        \
        global int *at = out + ITEM % 2;                     \
        int old, seen;                                       \
        __VA_ARGS__;                                         \
    }
#define RETRY while ((seen = SWAP(at, old, old + 1)) != old) old = seen

UPDATER(right_expanded, RELAXED(fetch_nand, at, limit))
UPDATER(right_expanded_uniform, out[64 + ITEM] = RELAXED(fetch_nand, out + 5, limit))
UPDATER(right_expanded_byte, RELAXED(fetch_add, (global char *)out + ITEM % 8, 1))
UPDATER(right_guess, old = *at; RETRY; out[64 + ITEM] = old)
UPDATER(right_fresh_guess, do old = *(volatile global int *)at; while (SWAP(at, old, old + 1) != old))
UPDATER(right_maximum, old = *at; while (old < (int)ITEM && (seen = SWAP(at, old, ITEM)) != old) old = seen)
UPDATER(right_far_guess, old = *at; TEN(TEN(__builtin_amdgcn_s_sleep(0);)) RETRY)

UPDATER(wrong_unrelated, out[64 + ITEM] = out[2]; RELAXED(fetch_add, out + 2, 1); old = *at; RETRY)
UPDATER(wrong_guess_from_elsewhere, RELAXED(fetch_add, out + 2, 1); old = out[2]; RETRY)
UPDATER(wrong_guess_stored, out[64 + ITEM] = old = *at; RETRY)
UPDATER(wrong_guess_stored_later, int first = old = *at; RETRY; out[64 + ITEM] = first)
UPDATER(wrong_guess_stored_instead, if ((old = *at) > ITEM) { out[64 + ITEM] = old; return; } RETRY)
UPDATER(wrong_no_retry, old = *at; SWAP(at, old, old + 1))
