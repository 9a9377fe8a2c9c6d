// Moves data between memory and Access.data.
#include "sim/exec/lanes/memory/conversions.h"

#include <string.h>

typedef uint32_t Row[MAX_LANES];
typedef uint32_t Quad __attribute__((vector_size(16), may_alias));

// Each of these is inlined with a constant size, so that its copies become single moves.
#define SIZED static inline __attribute__((always_inline))

SIZED void read_lane(Row *rows, uint64_t lane, const uint8_t *from, uint32_t bytes)
{
    for (uint32_t at = 0; at < bytes; at += 4) {
        uint32_t dword = 0;
        memcpy(&dword, from + at, MIN(bytes, 4));
        rows[at / 4][lane] = dword;
    }
}

SIZED void write_lane(uint8_t *to, Row *rows, uint64_t lane, uint32_t bytes)
{
    for (uint32_t at = 0; at < bytes; at += 4)
        memcpy(to + at, &rows[at / 4][lane], MIN(bytes, 4));
}

// Four lanes at a time, as a 4 by 4 transposition.
static void read_quads(Row *rows, const AccessPart *part, uint32_t lanes)
{
    for (uint32_t lane = 0; lane < lanes; lane += 4) {
        Quad in[4];
        for (uint32_t i = 0; i < 4; i++)
            memcpy(&in[i], access_host(part, lane + i), sizeof in[i]);
        Quad low01 = __builtin_shufflevector(in[0], in[1], 0, 4, 1, 5);
        Quad low23 = __builtin_shufflevector(in[2], in[3], 0, 4, 1, 5);
        Quad high01 = __builtin_shufflevector(in[0], in[1], 2, 6, 3, 7);
        Quad high23 = __builtin_shufflevector(in[2], in[3], 2, 6, 3, 7);
        *(Quad *)&rows[0][lane] = __builtin_shufflevector(low01, low23, 0, 1, 4, 5);
        *(Quad *)&rows[1][lane] = __builtin_shufflevector(low01, low23, 2, 3, 6, 7);
        *(Quad *)&rows[2][lane] = __builtin_shufflevector(high01, high23, 0, 1, 4, 5);
        *(Quad *)&rows[3][lane] = __builtin_shufflevector(high01, high23, 2, 3, 6, 7);
    }
}

SIZED void read_part(Row *restrict rows, const AccessPart *restrict part, uint32_t lanes,
                     uint32_t bytes)
{
    if (part->lanes != lanes_below(lanes)) {
        FOR_EACH_LANE (lane, part->lanes)
            read_lane(rows, lane, access_host(part, lane), bytes);
    } else if (bytes == sizeof(Quad)) {
        read_quads(rows, part, lanes);
    } else if (part->is_contiguous) {
        const uint8_t *restrict from = access_host(part, 0);
        for (uint64_t lane = 0; lane < lanes; lane++)
            read_lane(rows, lane, from + lane * bytes, bytes);
    } else {
        for (uint32_t lane = 0; lane < lanes; lane++)
            read_lane(rows, lane, access_host(part, lane), bytes);
    }
}

// Where lanes share an address, the last one wins.
SIZED void write_part(Row *restrict rows, const AccessPart *restrict part, uint32_t lanes,
                      uint32_t bytes)
{
    if (part->is_contiguous && part->lanes == lanes_below(lanes)) {
        uint8_t *restrict to = access_host(part, 0);
        for (uint64_t lane = 0; lane < lanes; lane++)
            write_lane(to + lane * bytes, rows, lane, bytes);
    } else {
        FOR_EACH_LANE (lane, part->lanes)
            write_lane(access_host(part, lane), rows, lane, bytes);
    }
}

SIZED void move_sized(Row *rows, const AccessPart *part, uint32_t lanes, uint32_t bytes)
{
    if (part->kind == ACCESS_READ)
        read_part(rows, part, lanes, bytes);
    else
        write_part(rows, part, lanes, bytes);
}

static void move_part(const Wave *wave, Access *access, const AccessPart *part)
{
    Row *rows = access->data + part->first_dword;
    uint32_t lanes = lanes_of(wave);
    switch (part->bytes) {
    case 1:
        move_sized(rows, part, lanes, 1);
        break;
    case 2:
        move_sized(rows, part, lanes, 2);
        break;
    case 4:
        move_sized(rows, part, lanes, 4);
        break;
    case 8:
        move_sized(rows, part, lanes, 8);
        break;
    case 12:
        move_sized(rows, part, lanes, 12);
        break;
    default:
        move_sized(rows, part, lanes, 16);
        break;
    }
}

// A lane that a bounds rule dropped gets zero back. ds_append and ds_consume tell every lane.
static void finish_atomic(Access *access)
{
    const Inst *inst = access->inst;
    uint64_t served = 0;
    for (uint32_t i = 0; i < access->part_count; i++)
        served |= access->parts[i].lanes;
    bool is_shared = inst->op != OP_ATOMIC && served != 0;
    FOR_EACH_LANE (lane, access->exec & ~served) {
        access->data[0][lane] = is_shared ? access->data[0][__builtin_ctzll(served)] : 0;
        access->data[1][lane] = 0;
    }
}

void ON_PATH(perform)(const Wave *wave, Transfer *transfer)
{
    const uint32_t conversions = MEMORY_FORMATTED | MEMORY_SIGNED | MEMORY_TRANSPOSED;
    Access *access = &transfer->access;
    const Inst *inst = access->inst;
    const AccessPart *part = access->parts;
    const AccessPart *end = part + access->part_count;
    for (; part < end && part->kind == ACCESS_READ; part++)
        move_part(wave, access, part);
    if ((inst->memory.flags & conversions) && kind_of(inst) == ACCESS_READ)
        ON_PATH(convert_loaded)(wave, transfer);
    for (; part < end && part->kind == ACCESS_WRITE; part++)
        move_part(wave, access, part);
    for (; part < end; part++)
        ON_PATH(perform_atomic)(wave, access, part);
    if (inst->op == OP_ATOMIC || inst->op == OP_DS_APPEND || inst->op == OP_DS_CONSUME)
        finish_atomic(access);
}
