// The immediates of scalar instructions, most of which have a symbolic form.
#include "isa/print/printer.h"

typedef struct {
    uint8_t id;
    FamilySet families;
    const char *name;
} Name;

static const Name hardware_registers[] = {
    {1, FAMILIES(GFX6, GFX11_5), "MODE"},
    {2, FAMILIES(GFX6, GFX11_5), "STATUS"},
    {3, FAMILIES(GFX6, GFX11_5), "TRAPSTS"},
    {4, FAMILIES(GFX6, GFX950), "HW_ID"},
    {5, FAMILIES(GFX6, GFX11_5), "GPR_ALLOC"},
    {6, FAMILIES(GFX6, GFX11_5), "LDS_ALLOC"},
    {7, FAMILIES(GFX6, GFX1250), "IB_STS"},
    {15, FAMILIES(GFX9, GFX11_5), "SH_MEM_BASES"},
    {16, FAMILIES(GFX9, GFX10_3), "TBA_LO"},
    {17, FAMILIES(GFX9, GFX10_3), "TBA_HI"},
    {18, FAMILIES(GFX9, GFX10_3), "TMA_LO"},
    {19, FAMILIES(GFX9, GFX10_3), "TMA_HI"},
    {20, FAMILIES(GFX942, GFX950), "XCC_ID"},
    {21, FAMILIES(GFX942, GFX950), "SQ_PERF_SNAPSHOT_DATA"},
    {22, FAMILIES(GFX942, GFX950), "SQ_PERF_SNAPSHOT_DATA1"},
    {23, FAMILIES(GFX942, GFX950), "SQ_PERF_SNAPSHOT_PC_LO"},
    {24, FAMILIES(GFX942, GFX950), "SQ_PERF_SNAPSHOT_PC_HI"},
    {18, FAMILIES(GFX11_0, GFX11_5), "PERF_SNAPSHOT_PC_LO"},
    {19, FAMILIES(GFX11_0, GFX11_5), "PERF_SNAPSHOT_PC_HI"},
    {20, FAMILIES(GFX10_1, GFX11_5), "FLAT_SCR_LO"},
    {21, FAMILIES(GFX10_1, GFX11_5), "FLAT_SCR_HI"},
    {22, FAMILY(GFX10_1), "XNACK_MASK"},
    {23, FAMILIES(GFX10_1, GFX11_5), "HW_ID1"},
    {24, FAMILIES(GFX10_1, GFX11_5), "HW_ID2"},
    {25, FAMILIES(GFX10_1, GFX10_3), "POPS_PACKER"},
    {27, FAMILIES(GFX11_0, GFX11_5), "PERF_SNAPSHOT_DATA"},
    {29, FAMILIES(GFX10_3, GFX11_5), "SHADER_CYCLES"},
    {1, FAMILIES(GFX12, GFX1250), "WAVE_MODE"},
    {2, FAMILIES(GFX12, GFX1250), "WAVE_STATUS"},
    {4, FAMILIES(GFX12, GFX1250), "WAVE_STATE_PRIV"},
    {5, FAMILIES(GFX12, GFX1250), "WAVE_GPR_ALLOC"},
    {6, FAMILIES(GFX12, GFX1250), "WAVE_LDS_ALLOC"},
    {10, FAMILIES(GFX12, GFX1250), "PERF_SNAPSHOT_DATA"},
    {11, FAMILIES(GFX12, GFX1250), "PERF_SNAPSHOT_PC_LO"},
    {12, FAMILIES(GFX12, GFX1250), "PERF_SNAPSHOT_PC_HI"},
    {15, FAMILIES(GFX12, GFX1250), "PERF_SNAPSHOT_DATA1"},
    {16, FAMILIES(GFX12, GFX1250), "PERF_SNAPSHOT_DATA2"},
    {17, FAMILIES(GFX12, GFX1250), "WAVE_EXCP_FLAG_PRIV"},
    {18, FAMILIES(GFX12, GFX1250), "WAVE_EXCP_FLAG_USER"},
    {19, FAMILIES(GFX12, GFX1250), "WAVE_TRAP_CTRL"},
    {20, FAMILIES(GFX12, GFX1250), "WAVE_SCRATCH_BASE_LO"},
    {21, FAMILIES(GFX12, GFX1250), "WAVE_SCRATCH_BASE_HI"},
    {23, FAMILIES(GFX12, GFX1250), "WAVE_HW_ID1"},
    {24, FAMILIES(GFX12, GFX1250), "WAVE_HW_ID2"},
    {26, FAMILIES(GFX12, GFX1250), "WAVE_SCHED_MODE"},
    {29, FAMILIES(GFX12, GFX1250), "SHADER_CYCLES_LO"},
    {30, FAMILIES(GFX12, GFX1250), "SHADER_CYCLES_HI"},
    {31, FAMILIES(GFX12, GFX1250), "WAVE_DVGPR_ALLOC_LO"},
    {32, FAMILIES(GFX12, GFX1250), "WAVE_DVGPR_ALLOC_HI"},
    {28, FAMILY(GFX1250), "IB_STS2"},
    {33, FAMILY(GFX1250), "XNACK_STATE_PRIV"},
    {34, FAMILY(GFX1250), "XNACK_MASK"},
    {0},
};

// Before gfx11 the id here includes the operation, in bits 6:4.
static const Name messages[] = {
    {0x01, FAMILIES(GFX6, GFX1250), "INTERRUPT"},
    {0x02, FAMILIES(GFX11_0, GFX1250), "HS_TESSFACTOR"},
    {0x03, FAMILIES(GFX11_0, GFX1250), "DEALLOC_VGPRS"},
    {0x03, FAMILIES(GFX6, GFX10_3), "GS_DONE, GS_OP_NOP"},
    {0x04, FAMILIES(GFX8, GFX10_3), "SAVEWAVE"},
    {0x05, FAMILIES(GFX9, GFX11_5), "STALL_WAVE_GEN"},
    {0x06, FAMILIES(GFX9, GFX11_5), "HALT_WAVES"},
    {0x07, FAMILIES(GFX9, GFX10_3), "ORDERED_PS_DONE"},
    {0x08, FAMILIES(GFX9, GFX10_3), "EARLY_PRIM_DEALLOC"},
    {0x09, FAMILIES(GFX9, GFX1250), "GS_ALLOC_REQ"},
    {0x0a, FAMILIES(GFX9, GFX10_3), "GET_DOORBELL"},
    {0x0b, FAMILIES(GFX10_1, GFX10_3), "GET_DDID"},
    {0x12, FAMILIES(GFX6, GFX10_3), "GS, GS_OP_CUT"},
    {0x22, FAMILIES(GFX6, GFX10_3), "GS, GS_OP_EMIT"},
    {0x32, FAMILIES(GFX6, GFX10_3), "GS, GS_OP_EMIT_CUT"},
    {0x13, FAMILIES(GFX6, GFX10_3), "GS_DONE, GS_OP_CUT"},
    {0x23, FAMILIES(GFX6, GFX10_3), "GS_DONE, GS_OP_EMIT"},
    {0x33, FAMILIES(GFX6, GFX10_3), "GS_DONE, GS_OP_EMIT_CUT"},
    {0x1f, FAMILIES(GFX6, GFX10_3), "SYSMSG, SYSMSG_OP_ECC_ERR_INTERRUPT"},
    {0x2f, FAMILIES(GFX6, GFX10_3), "SYSMSG, SYSMSG_OP_REG_RD"},
    {0x3f, FAMILIES(GFX6, GFX8), "SYSMSG, SYSMSG_OP_HOST_TRAP_ACK"},
    {0x4f, FAMILIES(GFX6, GFX10_3), "SYSMSG, SYSMSG_OP_TTRACE_PC"},
    {0x80, FAMILIES(GFX11_0, GFX1250), "RTN_GET_DOORBELL"},
    {0x81, FAMILIES(GFX11_0, GFX1250), "RTN_GET_DDID"},
    {0x82, FAMILIES(GFX11_0, GFX1250), "RTN_GET_TMA"},
    {0x83, FAMILIES(GFX11_0, GFX1250), "RTN_GET_REALTIME"},
    {0x84, FAMILIES(GFX11_0, GFX1250), "RTN_SAVE_WAVE"},
    {0x85, FAMILIES(GFX11_0, GFX1250), "RTN_GET_TBA"},
    {0x86, FAMILIES(GFX11_0, GFX1250), "RTN_GET_TBA_TO_PC"},
    {0x87, FAMILIES(GFX12, GFX1250), "RTN_GET_SE_AID_ID"},
    {0x0a, FAMILY(GFX1250), "SAVEWAVE_HAS_TDM"},
    {0x88, FAMILY(GFX1250), "RTN_GET_CLUSTER_BARRIER_STATE"},
    {0},
};

static const char *find_name(const Printer *printer, const Name *names, uint32_t id)
{
    for (; names->name; names++)
        if (names->id == id && target_in(printer->isa.target, names->families))
            return names->name;
    return NULL;
}

static void put_hardware_register(const Printer *printer, uint32_t immediate)
{
    uint32_t id = immediate & 63, offset = immediate >> 6 & 31, width = (immediate >> 11) + 1;
    const char *name = find_name(printer, hardware_registers, id);
    if (name)
        put_format(printer, "hwreg(HW_REG_%s", name);
    else
        put_format(printer, "hwreg(%u", id);
    if (offset != 0 || width != 32)
        put_format(printer, ", %u, %u", offset, width);
    put(printer, ")");
}

static void put_message(const Printer *printer, uint32_t immediate)
{
    bool has_operations = printer->dialect < DIALECT_GFX11;
    uint32_t id = immediate & (has_operations ? 15 : 255);
    uint32_t operation = has_operations ? immediate >> 4 & 7 : 0;
    uint32_t stream = has_operations ? immediate >> 8 & 3 : 0;
    const char *name = find_name(printer, messages, id | operation << 4);
    if (name && operation != 0 && (id == 2 || id == 3))
        put_format(printer, "sendmsg(MSG_%s, %u)", name, stream);
    else if (name && stream == 0)
        put_format(printer, "sendmsg(MSG_%s)", name);
    else if (immediate == (id | operation << 4 | stream << 8))
        put_format(printer, "sendmsg(%u, %u, %u)", id, operation, stream);
    else
        put_format(printer, "%u", immediate);
}

typedef struct {
    const char *name;
    uint32_t value, most;
} Count;

// Those that wait for something, or all if none does.
static void put_counts(const Printer *printer, const Count *counts, size_t length)
{
    bool any_waits = false;
    for (size_t i = 0; i < length; i++)
        any_waits |= counts[i].value != counts[i].most;
    const char *separator = "";
    for (size_t i = 0; i < length; i++) {
        if (any_waits && counts[i].value == counts[i].most)
            continue;
        put_format(printer, "%s%s(%u)", separator, counts[i].name, counts[i].value);
        separator = " ";
    }
}

static void put_waitcnt(const Printer *printer, uint32_t immediate)
{
    WaitcntFields fields = waitcnt_fields(printer->dialect, immediate);
    WaitcntFields most = waitcnt_fields(printer->dialect, UINT16_MAX);
    Count counts[] = {{"vmcnt", fields.vm, most.vm},
                      {"expcnt", fields.exp, most.exp},
                      {"lgkmcnt", fields.lgkm, most.lgkm}};
    put_counts(printer, counts, G_N_ELEMENTS(counts));
}

static void put_alu_wait(const Printer *printer, uint32_t immediate)
{
    bool lacks_hold_count = printer->isa.target->family < FAMILY_GFX10_3;
    Count counts[] = {
        {"depctr_hold_cnt", immediate >> 7 & 1, 1}, {"depctr_sa_sdst", immediate & 1, 1},
        {"depctr_va_vdst", immediate >> 12, 15},    {"depctr_va_sdst", immediate >> 9 & 7, 7},
        {"depctr_va_ssrc", immediate >> 8 & 1, 1},  {"depctr_va_vcc", immediate >> 1 & 1, 1},
        {"depctr_vm_vsrc", immediate >> 2 & 7, 7}};
    if (immediate & (lacks_hold_count ? 0xe0 : 0x60)) // bits that have no name
        put_format(printer, "0x%x", immediate);
    else
        put_counts(printer, counts + lacks_hold_count, G_N_ELEMENTS(counts) - lacks_hold_count);
}

static void put_index_mode(const Printer *printer, uint32_t immediate)
{
    static const char *const names[] = {"SRC0", "SRC1", "SRC2", "DST"};
    if (immediate > 15) {
        put_format(printer, "0x%x", immediate);
        return;
    }
    put(printer, "gpr_idx(");
    for (uint32_t i = 0; i < 4; i++)
        if (immediate >> i & 1)
            put_format(printer, "%s%s", names[i], immediate >> i > 1 ? "," : "");
    put(printer, ")");
}

static void put_delay(const Printer *printer, uint32_t immediate)
{
    static const char *const delays[] = {"NO_DEP",        "VALU_DEP_1",    "VALU_DEP_2",
                                         "VALU_DEP_3",    "VALU_DEP_4",    "TRANS32_DEP_1",
                                         "TRANS32_DEP_2", "TRANS32_DEP_3", "FMA_ACCUM_CYCLE_1",
                                         "SALU_CYCLE_1",  "SALU_CYCLE_2",  "SALU_CYCLE_3"};
    static const char *const skips[] = {"SAME", "NEXT", "SKIP_1", "SKIP_2", "SKIP_3", "SKIP_4"};
    uint32_t first = immediate & 15, skip = immediate >> 4 & 7, second = immediate >> 7 & 15;
    if (first >= G_N_ELEMENTS(delays) || skip >= G_N_ELEMENTS(skips) ||
        second >= G_N_ELEMENTS(delays)) {
        put_format(printer, "0x%x", immediate);
        return;
    }
    if (first)
        put_format(printer, "instid0(%s)", delays[first]);
    if (skip)
        put_format(printer, "%sinstskip(%s)", first ? " | " : "", skips[skip]);
    if (second)
        put_format(printer, "%sinstid1(%s)", first || skip ? " | " : "", delays[second]);
    if (!first && !skip && !second)
        put(printer, "0");
}

static void put_small_or_hex(const Printer *printer, uint32_t immediate)
{
    // The workgroup's and the cluster's barriers, as the compiler writes them.
    if (printer->inst->op == OP_S_BARRIER_WAIT && immediate > UINT16_MAX - 4)
        put_format(printer, "%d", (int16_t)immediate);
    else
        put_format(printer, immediate <= 64 ? "%u" : "0x%x", immediate);
}

static void put_decimal(const Printer *printer, uint32_t immediate)
{
    put_format(printer, "%u", immediate);
}

static void put_hex(const Printer *printer, uint32_t immediate)
{
    put_format(printer, "0x%x", immediate);
}

void print_immediate(Printer *printer)
{
    static void (*const syntaxes[])(const Printer *, uint32_t) = {
        [IMMEDIATE_NUMBER] = put_small_or_hex,
        [IMMEDIATE_OPTIONAL] = put_decimal,
        [IMMEDIATE_HEX] = put_hex,
        [IMMEDIATE_BRANCH] = put_decimal,
        [IMMEDIATE_WAITCNT] = put_waitcnt,
        [IMMEDIATE_ALU_WAIT] = put_alu_wait,
        [IMMEDIATE_HARDWARE_REGISTER] = put_hardware_register,
        [IMMEDIATE_MESSAGE] = put_message,
        [IMMEDIATE_INDEX_MODE] = put_index_mode,
        [IMMEDIATE_DELAY] = put_delay,
        [IMMEDIATE_VERSION] = put_hex,
    };
    const Inst *inst = printer->inst;
    if (inst->row->immediate == IMMEDIATE_OPTIONAL && inst->simm16 == 0)
        return;
    start_operand(printer);
    syntaxes[inst->row->immediate](printer, inst->simm16);
}
