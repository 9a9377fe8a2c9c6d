// The printf service: joins packets into messages, and prints those.
#pragma once

#include "sim/exec/dispatch.h"

// Of one run of a launch. Zeros are the start.
typedef struct {
    GHashTable *open; // GByteArray, by id
    uint64_t last_id, open_bytes;
    GHashTable *errors; // by wave: the last text that it sent to standard error
    Output held;        // until it is known that this run is the last
} Messages;

// Answers one lane's payload in place. It may stop the wave.
void messages_serve(Messages *messages, Wave *wave, uint64_t *payload);

// Stops a wave at its s_trap, which is a failed assertion if the wave has just said so.
// `messages` may be NULL.
void messages_stop_at_trap(const Messages *messages, Wave *wave, const Inst *inst);

// The text is delivered only if no other run follows.
void messages_end(Messages *messages, const Dispatch *dispatch, bool is_last);
