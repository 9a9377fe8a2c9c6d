// The text of a listing, held against the bytes beside it.
#pragma once

#include "sim/load/load.h"
#include "sim/load/target_id.h"

// The name in "0000000000001600 <saxpy>:" or "<L0>:", or NULL.
char *listing_label(const char *line);

// For a listing that does not state it: makes wave64 the functions whose lane masks are spelled so.
void listing_infer_wave_size(Program *program);

// Fails at a line whose text is not the instruction that its bytes encode.
bool listing_verify(const Program *program, const TargetId *mcpu, GError **error);
