// Random machine code for every opcode, built from the manuals' layouts without the decoder.
#pragma once

#include "isa/decode.h"

#include <glib.h>

typedef struct {
    uint32_t words[INST_MAX_WORDS];
    uint32_t size; // bytes, with room for a literal, a DPP word or more addresses
} Encoded;

// Every opcode number of every encoding has a slot, whether or not the target assigns it.
uint32_t opcode_slot_count(const Target *target);

// The slot's opcode with random operands and modifiers, which need not be legal.
Encoded random_words(const Target *target, uint32_t slot, GRand *random);

static inline DecodeStatus decode_words(Isa isa, const Encoded *encoded, Inst *inst)
{
    return decode(isa, (const uint8_t *)encoded->words, encoded->size, 0, inst);
}

// A random instance of the slot that decodes. False if the target does not assign the opcode.
bool random_encoding(Isa isa, uint32_t slot, GRand *random, Inst *inst);
