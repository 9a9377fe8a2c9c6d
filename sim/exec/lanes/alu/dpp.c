// The lane patterns of "Data Parallel Processing".
#include "sim/exec/lanes/alu/lanewise.h"

enum { NO_LANE = -1, RESERVED = -2, ROW = 16 };

static int32_t within_row(int32_t lane, int32_t column)
{
    return column >= 0 && column < ROW ? lane / ROW * ROW + column : NO_LANE;
}

static int32_t across_rows(uint32_t control, int32_t lane)
{
    switch (control) {
    case 0x130: // wave_shl
        return lane + 1;
    case 0x134: // wave_rol
        return (lane + 1) % MAX_LANES;
    case 0x138: // wave_shr
        return lane - 1;
    case 0x13c: // wave_ror
        return (lane + MAX_LANES - 1) % MAX_LANES;
    case 0x140: // row_mirror
        return lane ^ 15;
    case 0x141: // row_half_mirror
        return lane ^ 7;
    // The manuals apply bound_ctrl to neither of these: the first rows keep their own source.
    case 0x142: // row_bcast:15
        return lane >= ROW ? lane / ROW * ROW - 1 : lane;
    case 0x143: // row_bcast:31
        return lane >= 32 ? 31 : lane;
    default:
        return RESERVED;
    }
}

static int32_t dpp16_source(uint32_t control, int32_t lane)
{
    int32_t column = lane % ROW, amount = (int32_t)(control % ROW);
    if (control < 0x100) // quad_perm
        return (lane & ~3) + (int32_t)(control >> 2 * (lane & 3) & 3);
    switch (control / ROW) {
    case 0x10: // row_shl
        return within_row(lane, column + amount);
    case 0x11: // row_shr
        return within_row(lane, column - amount);
    case 0x12: // row_ror
        return within_row(lane, (column + ROW - amount) % ROW);
    case 0x15: // row_share, row_newbcast
        return within_row(lane, amount);
    case 0x16: // row_xmask
        return lane ^ amount;
    default:
        return across_rows(control, lane);
    }
}

const Dpp *ON_PATH(bind_dpp)(Binder *binder, const Inst *inst)
{
    const AluFields *alu = &inst->alu;
    bool is_dpp8 = alu->variant == VARIANT_DPP8;
    Dpp *dpp = binder_allocate(binder, sizeof *dpp);
    dpp->fetches_inactive = alu->dpp.fetch_inactive;
    dpp->zeroes_missing = is_dpp8 || alu->dpp.bound_ctrl;
    int32_t lanes = (int32_t)binder->layout.lanes;
    for (int32_t lane = 0; lane < lanes; lane++) {
        int32_t from = is_dpp8 ? (lane & ~7) + (int32_t)(alu->dpp.control >> 3 * (lane & 7) & 7)
                               : dpp16_source(alu->dpp.control, lane);
        if (from == RESERVED)
            return NULL;
        uint64_t bit = UINT64_C(1) << lane;
        if (from != NO_LANE && from < lanes) {
            dpp->from[lane] = (uint8_t)from;
            dpp->in_range |= bit;
        }
        if (is_dpp8 || (alu->dpp.row_mask >> lane / ROW & alu->dpp.bank_mask >> lane / 4 % 4 & 1))
            dpp->enabled |= bit;
    }
    return dpp;
}
