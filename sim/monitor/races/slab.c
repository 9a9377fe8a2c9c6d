// A slab's bits change only in the serial phase, so threads cannot change what is found here.
#include "sim/monitor/races/slab.h"

#include "sim/rules/device_heap.h"

#include <inttypes.h>
#include <string.h>

static void report(const CurrentAccess *current, const char *verb, uint64_t address,
                   const SlabLayout *layout)
{
    MonitoredWave *wave = current->wave;
    const Inst *inst = current->info->inst;
    Finding **slot = finding_table_count(
        &wave->group->findings, (FindingKey){RULE_MEMORY_FAULT, SEVERITY_ERROR, inst, NULL});
    if (slot == NULL)
        return;
    g_autofree char *name = monitored_wave_name(wave);
    *slot = finding_new(RULE_MEMORY_FAULT, SEVERITY_ERROR, program_of(wave), inst,
                        "%s %s 0x%" PRIx64 ", in a %u-byte block of the device's heap that was "
                        "freed, or that malloc has not given out",
                        name, verb, address, layout->block_bytes);
}

// free clears a block's bit with an atomic AND, or with the compare-and-swap that LLVM may make of
// that. `done` is the lanes before this one that clear a bit.
static uint32_t bits_cleared(const CurrentAccess *current, uint32_t lane, uint64_t done)
{
    const Access *access = current->access;
    const AccessPart *part = current->part;
    if (access->inst->memory.atomic == ATOMIC_AND)
        return ~access->data[0][lane];
    uint32_t old;
    memcpy(&old, access_host(part, lane), sizeof old);
    if (access->inst->memory.atomic != ATOMIC_CMPSWAP ||
        access->data[SECOND_OPERAND_DWORD][lane] != old)
        return 0;
    for (; done != 0; done &= done - 1)
        if (part->address[__builtin_ctzll(done)] == part->address[lane])
            return 0;
    return old & ~access->data[0][lane];
}

static void follow_frees(const CurrentAccess *current, const SlabLayout *layout,
                         RangeForgetter forget)
{
    const AccessPart *part = current->part;
    const Allocation *slab = part->allocation;
    uint64_t done = 0;
    for (uint64_t lanes = part->lanes; lanes != 0; lanes &= lanes - 1) {
        uint32_t lane = (uint32_t)__builtin_ctzll(lanes);
        uint32_t cleared = bits_cleared(current, lane, done);
        uint64_t offset = part->address[lane] - slab->base;
        if (offset < SLAB_BITS_OFFSET || cleared == 0)
            continue;
        done |= UINT64_C(1) << lane;
        uint32_t block = (uint32_t)(offset - SLAB_BITS_OFFSET) * 8 + __builtin_ctz(cleared);
        uint64_t start = slab->base + layout->first_block + (uint64_t)block * layout->block_bytes;
        if (slab_block_is_used(slab->host, block))
            forget(current->wave->group->launch, start, start + layout->block_bytes);
        else
            report(current, "frees", start, layout);
    }
}

static bool is_in_use(const Allocation *slab, const SlabLayout *layout, uint64_t address)
{
    uint64_t offset = address - slab->base;
    return offset >= layout->first_block &&
           slab_block_is_used(slab->host,
                              (uint32_t)(offset - layout->first_block) / layout->block_bytes);
}

bool slab_check_access(const CurrentAccess *current, RangeForgetter forget)
{
    static const char *const verbs[] = {
        [ACCESS_READ] = "reads", [ACCESS_WRITE] = "writes", [ACCESS_ATOMIC] = "updates"};
    const AccessPart *part = current->part;
    const Allocation *slab = part->allocation;
    SlabLayout layout;
    if (!slab_layout(slab->host, &layout))
        return true;
    if (part->high - slab->base <= layout.first_block) {
        if (part->kind == ACCESS_ATOMIC && part->bytes == sizeof(uint32_t))
            follow_frees(current, &layout, forget);
        return false;
    }
    for (uint64_t lanes = part->lanes; lanes != 0; lanes &= lanes - 1) {
        uint64_t first = part->address[__builtin_ctzll(lanes)];
        uint64_t suspect = is_in_use(slab, &layout, first) ? first + part->bytes - 1 : first;
        if (!is_in_use(slab, &layout, suspect)) {
            report(current, verbs[part->kind], suspect, &layout);
            return false;
        }
    }
    return true;
}
