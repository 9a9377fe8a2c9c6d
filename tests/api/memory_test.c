#include "tests/api/gpu.h"

#include <sys/mman.h>

// Copies 64 words from the first pointer to the second.
static const char COPY[] = "global_load_dword v2, v1, s[8:9]\n s_waitcnt vmcnt(0)\n"
                           "global_store_dword v1, v2, s[10:11]";
static const uint32_t MODES[] = {0, WAVESIM_NO_CHECK};

static void *pointer_at(uint64_t address)
{
    return GSIZE_TO_POINTER(address);
}

Test(api_memory, every_kind_is_bounded_to_the_byte)
{
    for (uint32_t mode = 0; mode < 8; mode++) {
        g_autoptr(wavesim_context) gpu = gpu_new(MODES[mode & 1], 1);
        wavesim_kernel *copy = gpu_kernel(gpu, COPY, NULL, NULL);
        uint32_t flags = mode & 2 ? WAVESIM_SAME_ADDRESS : 0;
        uint8_t host[1 + 255 + 1] = {[256] = 99};
        uint64_t full = gpu_allocate(gpu, 256, flags, "full");
        uint64_t scant = gpu_allocate(gpu, 255, flags, "scant");
        if (mode & 4)
            MUST(wavesim_register(gpu, host + 1, 255, flags, "scant", &scant));
        expect_finding(gpu_launch(copy, 1, full, scant), "lane 63 at 0x");
        expect_finding(gpu_launch(copy, 1, scant, full),
                       "252 of buffer 'scant', which has only 255");
        expect_finding(gpu_launch(copy, 1, full - 1, full),
                       "1 bytes before the start of buffer 'full'");
        cr_expect_eq(host[256], 99);
    }
}

Test(api_memory, a_pointer_that_was_never_registered_is_a_fault)
{
    g_autoptr(wavesim_context) gpu = gpu_new(WAVESIM_NO_CHECK, 1);
    uint32_t host[64] = {7};
    uint64_t zeros = gpu_allocate(gpu, sizeof host, 0, NULL);
    expect_finding(gpu_launch(gpu_kernel(gpu, COPY, NULL, NULL), 1, zeros, (uintptr_t)host),
                   "writes");
    cr_expect_eq(host[0], 7);
}

Test(api_memory, a_widened_scalar_load_sees_nothing_beside_registered_bytes)
{
    for (uint32_t mode = 0; mode < 2; mode++) {
        g_autoptr(wavesim_context) gpu = gpu_new(MODES[mode] | WAVESIM_TIMING * (mode == 0), 1);
        uint8_t host[] = {1, 2, 3, 4, 5, 0xee, 0xee, 0xee};
        uint64_t five;
        MUST(wavesim_register(gpu, host, 5, 0, NULL, &five));
        uint64_t out = gpu_allocate(gpu, 8, 0, NULL);
        wavesim_kernel *kernel = gpu_kernel(
            gpu,
            "s_load_dwordx2 s[12:13], s[8:9], 0\n s_mov_b64 exec, 1\n s_waitcnt lgkmcnt(0)\n"
            "v_mov_b32 v2, s12\n v_mov_b32 v3, s13\n global_store_dwordx2 v1, v[2:3], s[10:11]",
            NULL, NULL);
        expect_finding(gpu_launch(kernel, 1, five, out), NULL);
        cr_expect(gpu_word(gpu, out) == 0x04030201 && gpu_word(gpu, out + 4) == 5);
    }
}

Test(api_memory, the_host_and_a_kernel_share_mapped_and_registered_memory)
{
    g_autoptr(wavesim_context) gpu = gpu_new(0, 1);
    uint32_t *mapped = pointer_at(gpu_allocate(gpu, 256, WAVESIM_SAME_ADDRESS, NULL));
    uint32_t host[64];
    uint64_t registered;
    MUST(wavesim_register(gpu, host, sizeof host, WAVESIM_SAME_ADDRESS, "mine", &registered));
    cr_expect_eq(pointer_at(registered), host);
    for (uint32_t i = 0; i < 64; i++)
        mapped[i] = i * i;
    expect_finding(gpu_launch(gpu_kernel(gpu, COPY, NULL, NULL), 1, (uintptr_t)mapped, registered),
                   NULL);
    cr_expect_arr_eq(host, mapped, sizeof host);
    EXPECT_REFUSAL(wavesim_register(gpu, host + 63, 8, 0, NULL, &registered), WAVESIM_BAD_INPUT,
                   "'mine'");
}

Test(api_memory, read_only_pages_are_never_written)
{
    void *page = mmap(NULL, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (uint32_t mode = 0; mode < 2; mode++) {
        g_autoptr(wavesim_context) gpu = gpu_new(MODES[mode], 1);
        wavesim_kernel *copy = gpu_kernel(gpu, COPY, NULL, NULL);
        uint64_t constants;
        MUST(wavesim_register(gpu, page, 4096, WAVESIM_READ_ONLY, "c", &constants));
        uint64_t other = gpu_allocate(gpu, 256, 0, NULL);
        expect_finding(gpu_launch(copy, 1, constants, other), NULL);
        expect_finding(gpu_launch(copy, 1, other, constants), "read-only part of buffer 'c'");
        EXPECT_REFUSAL(wavesim_write(gpu, constants, "x", 1), WAVESIM_BAD_INPUT, "read-only");
    }
}

Test(api_memory, freed_memory_is_a_fault_that_names_the_free)
{
    for (uint32_t mode = 0; mode < 4; mode++) {
        g_autoptr(wavesim_context) gpu = gpu_new(MODES[mode & 1], 1);
        wavesim_kernel *copy = gpu_kernel(gpu, COPY, NULL, NULL);
        uint32_t flags = mode & 2 ? WAVESIM_SAME_ADDRESS : 0;
        uint64_t old = gpu_allocate(gpu, 256, flags, "old");
        expect_finding(gpu_launch(copy, 1, old, old), NULL);
        MUST(wavesim_free_at(gpu, old, "main.c", 42));
        uint64_t fresh = gpu_allocate(gpu, 256, flags, NULL);
        expect_finding(gpu_launch(copy, 1, old, fresh), "'old', which was freed at main.c:42");
        EXPECT_REFUSAL(wavesim_free(gpu, old), WAVESIM_BAD_INPUT, "freed at main.c:42");
        EXPECT_REFUSAL(wavesim_free(gpu, fresh + 4), WAVESIM_BAD_INPUT, "offset 4");
    }
}

Test(api_memory, a_million_allocations_come_and_a_tenth_stay)
{
    g_autoptr(wavesim_context) gpu = gpu_new(0, 1);
    uint64_t first = gpu_allocate(gpu, 256, 0, "first");
    MUST(wavesim_free_at(gpu, first, "early.c", 1));
    uint64_t last = 0;
    bool all_succeed = true;
    for (uint32_t i = 0; i < 1000000; i++) {
        all_succeed &= wavesim_allocate(gpu, 256, i % 5 == 0 ? WAVESIM_SAME_ADDRESS : 0, NULL,
                                        &last) == WAVESIM_OK;
        all_succeed &= i % 10 == 0 || i == 999999 || wavesim_free(gpu, last) == WAVESIM_OK;
    }
    cr_assert(all_succeed, "%s", wavesim_message());
    wavesim_kernel *copy = gpu_kernel(gpu, COPY, NULL, NULL);
    expect_finding(gpu_launch(copy, 1, last, last), NULL);
    expect_finding(gpu_launch(copy, 1, first, last), "freed at early.c:1");
}

// 80 TiB in all, which is twice round the device's addresses.
Test(api_memory, addresses_are_used_again_around_what_is_live)
{
    g_autoptr(wavesim_context) gpu = gpu_new(0, 1);
    const uint64_t size = UINT64_C(1) << 40;
    uint64_t kept = gpu_allocate(gpu, 4, 0, NULL);
    MUST(wavesim_write(gpu, kept, &(uint32_t){77}, 4));
    for (uint32_t i = 0; i < 80; i++) {
        uint64_t address;
        MUST(wavesim_register(gpu, pointer_at(4096), size, 0, NULL, &address));
        cr_assert(kept < address || kept >= address + size);
        MUST(wavesim_free(gpu, address));
    }
    cr_expect_eq(gpu_word(gpu, kept), 77);
}

Test(api_memory, a_refused_allocation_leaves_the_context_usable)
{
    g_autoptr(wavesim_context) gpu = gpu_new(0, 1);
    uint64_t address;
    for (uint32_t flags = 0; flags <= WAVESIM_SAME_ADDRESS; flags++) {
        EXPECT_REFUSAL(wavesim_allocate(gpu, UINT64_MAX, flags, NULL, &address), WAVESIM_NO_MEMORY,
                       "cannot provide");
        EXPECT_REFUSAL(wavesim_allocate(gpu, UINT64_C(1) << 46, flags, NULL, &address),
                       WAVESIM_NO_MEMORY, "cannot provide");
    }
    address = gpu_allocate(gpu, 4, 0, NULL);
    cr_expect_eq(gpu_word(gpu, address), 0);
    EXPECT_REFUSAL(wavesim_write(gpu, address + 1, "abcd", 4), WAVESIM_BAD_INPUT, "only 4 bytes");
    EXPECT_REFUSAL(wavesim_write(gpu, address + 1, "abcd", UINT64_MAX), WAVESIM_BAD_INPUT,
                   "only 4");
}
