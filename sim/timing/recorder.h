// The executor's side of the timing model: turns what a wave does into events.
#pragma once

#include "sim/exec/observer.h"
#include "sim/rules/gws.h"
#include "sim/timing/banks.h"
#include "sim/timing/coalesce.h"

enum { FLAG_SLOTS = 4096 };

typedef struct {
    const Listing *listing;
    BankModel banks;
    Coalescer coalescer;
    // The latest synchronising writes, by a hash of their address. Only the serial phase has them.
    uint32_t flag_count;
    struct {
        uint64_t address;
        Flag flag;
    } flags[FLAG_SLOTS];
    uint32_t gws_signals[GWS_RESOURCES];
} Recorder;

// A workgroup that the executor has begun, and that the replay has not ended.
typedef struct {
    Recorder *recorder;
    uint64_t index;
    uint32_t wave_count;
    bool is_executing;
    Stream streams[];
} Recording;

Recorder *recorder_new(const Device *device, const LaunchView *launch);

Recording *recording_new(Recorder *recorder, const GroupView *group, uint32_t quota);
void recording_free(Recording *recording);

// Hooks of an Observer, whose `group` is a Recording.
void record_instruction(void *group, const Wave *wave, const Inst *inst, const Access *access);
void record_gws(void *group, const Wave *wave, GwsEvent event, uint32_t resource);
void record_wave_end(void *group, const Wave *wave);
void record_group_end(void *group);
uint32_t recording_room(void *group, const Wave *wave);
bool recording_clock(void *group, const Wave *wave, uint64_t *cycle);
