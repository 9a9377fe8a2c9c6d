// As with an ALU instruction, the executor's own code runs again on copies, so no operation needs a
// rule of its own. An atomic or, for one, defines the bits that it sets.
#include "sim/monitor/undefined/replay.h"

#include "sim/exec/lanes/memory/memory.h"

#include <string.h>

typedef struct {
    Access access;
    uint64_t words[MAX_LANES]; // lanes with one address share the word of the first
} Copy;

static uint32_t first_at_address(const AccessPart *part, uint32_t lane)
{
    uint64_t lanes = part->lanes;
    while (part->address[__builtin_ctzll(lanes)] != part->address[lane])
        lanes &= lanes - 1;
    return (uint32_t)__builtin_ctzll(lanes);
}

static bool only_moves_bits(AtomicOp op)
{
    return op == ATOMIC_SWAP || op == ATOMIC_CMPSWAP || op == ATOMIC_CMPSWAP_FLOAT ||
           op == ATOMIC_AND || op == ATOMIC_OR || op == ATOMIC_XOR || op == ATOMIC_MSKOR;
}

void atomic_deltas(const Wave *state, const Access *access, const AccessPart *part,
                   const DataShadow *sent, DataShadow *held, DataShadow *left)
{
    Copy real = {.access = *access};
    Copy twin = real;
    AccessPart copied = *part;
    copied.host_start = 0;
    FOR_EACH_LANE (lane, part->lanes) {
        copied.address[lane] = first_at_address(part, (uint32_t)lane) * sizeof(uint64_t);
        memcpy(&real.words[lane], access_host(part, (uint32_t)lane), MIN(part->bytes, 8));
        twin.words[lane] = real.words[lane] ^ held->of[0][lane] ^ (uint64_t)held->of[1][lane] << 32;
        for (uint32_t dword = 0; dword < MAX_ACCESS_DWORDS; dword++)
            twin.access.data[dword][lane] ^= sent->of[dword][lane];
    }
    copied.host = (uint8_t *)real.words;
    ON_PATH(perform_atomic)(state, &real.access, &copied);
    copied.host = (uint8_t *)twin.words;
    ON_PATH(perform_atomic)(state, &twin.access, &copied);

    FOR_EACH_LANE (lane, part->lanes) {
        uint64_t word = copied.address[lane] / sizeof(uint64_t);
        for (uint32_t dword = 0; dword < (part->bytes == 8 ? 2U : 1U); dword++) {
            held->of[dword][lane] = real.access.data[dword][lane] ^ twin.access.data[dword][lane];
            left->of[dword][lane] = (uint32_t)((real.words[word] ^ twin.words[word]) >> 32 * dword);
        }
    }
    if (held->origin.inst == NO_INST)
        held->origin = sent->origin;
    left->origin = held->origin;
    left->origin.is_computed |=
        sent->origin.is_computed || !only_moves_bits(access->inst->memory.atomic);
}

void exchange_deltas(const Wave *state, const Access *access, uint32_t deltas[MAX_LANES])
{
    _Alignas(VECTOR_ALIGNMENT) uint32_t vectors[2 * MAX_LANES];
    Wave wave = *state;
    wave.vectors = vectors;
    Inst inst = *access->inst;
    size_t bytes = state->layout.lanes * sizeof *deltas;
    memcpy(wave_vector(&wave, REG_V0), wave_vector(state, inst.src[SRC_ADDRESS].reg), bytes);
    memcpy(wave_vector(&wave, REG_V0 + 1), deltas, bytes);
    inst.src[SRC_ADDRESS].reg = REG_V0;
    inst.src[exchanged_source(&inst)].reg = REG_V0 + 1;
    Transfer transfer = {.access = {.inst = &inst, .exec = access->exec}};
    ON_PATH(exchange_lanes)(&wave, &transfer);
    memcpy(deltas, transfer.access.data[0], bytes);
}
