#include "tests/fuzz/code.h"

#include "sim/load/descriptor.h"
#include "sim/load/target_id.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/encodings.h"

#include <string.h>

enum { LONGEST_BRANCH = 12 };

static Isa isa_of(const uint8_t *data)
{
    const CodeHeader *header = (const CodeHeader *)data;
    const Target *target = target_at(header->target % target_count());
    return (Isa){target, header->wave_size & 1 ? 64 : target_default_wave_size(target)};
}

Program *program_of_input(const uint8_t *data, size_t size)
{
    if (size < sizeof(CodeHeader) + 4)
        return NULL;
    Isa isa = isa_of(data);
    TargetSetting xnack = ((const CodeHeader *)data)->xnack & 1 ? SETTING_ON : SETTING_OFF;
    TargetId id = target_id_new(isa.target, xnack, SETTING_ANY);
    Program *program = program_new_for_target("fuzz.bin", &id);
    size = (size - sizeof(CodeHeader)) & ~(size_t)3;
    Segment segment = {
        .size = size, .bytes = g_bytes_new(data + sizeof(CodeHeader), size), .is_executable = true};
    g_array_append_val(program->segments, segment);
    add_plain_function(program, UNNAMED_FUNCTION, 0, size, isa.wave_size);
    return program;
}

// Random bytes seldom decode, so most mutations insert an instruction that does.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned int seed)
{
    if (seed % 3 == 0 || size < sizeof(CodeHeader) || size + 4 * INST_MAX_WORDS > most)
        return LLVMFuzzerMutate(data, size, most);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Isa isa = isa_of(data);
    Inst inst;
    bool wants_control = g_rand_int(random) % 8 == 0;
    for (;;) {
        uint32_t slot = g_rand_int(random) % opcode_slot_count(isa.target);
        Encoded encoded = random_words(isa.target, slot, random);
        if (decode_words(isa, &encoded, &inst) == DECODE_OK &&
            (!wants_control || inst.unit == UNIT_CONTROL))
            break;
    }
    if (inst_has_branch_target(&inst)) {
        uint16_t offset = (uint16_t)g_rand_int_range(random, -LONGEST_BRANCH, LONGEST_BRANCH);
        inst.words[0] = (inst.words[0] & ~0xffffU) | offset;
    }
    size_t at = 4 * (size_t)g_rand_int_range(random, 1, (gint32)(size / 4) + 1);
    memmove(data + at + inst.size, data + at, size - at);
    memcpy(data + at, inst.words, inst.size);
    return size + inst.size;
}
