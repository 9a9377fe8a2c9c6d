// All the code that a launch may execute, decoded. Its stages name an instruction by its index.
#pragma once

#include "sim/model/program.h"

#define NO_INST UINT32_MAX

typedef struct {
    const Program *program;
    const Function *entry;
    Isa isa;
    Inst *insts; // by address
    uint32_t count;
    bool has_gws; // an instruction of the global wave sync unit
} Listing;

// The entry function and, if control can leave it, every function that is not a kernel.
Listing *listing_new(const Program *program, const Function *entry);
// That function alone.
Listing *listing_of_function(const Program *program, const Function *function);
void listing_free(Listing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listing, listing_free)

// NO_INST if no instruction starts at the address.
uint32_t listing_index_at(const Listing *listing, uint64_t address);

static inline uint32_t listing_index_of(const Listing *listing, const Inst *inst)
{
    return (uint32_t)(inst - listing->insts);
}
