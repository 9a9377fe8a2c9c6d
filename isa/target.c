#include "isa/target.h"

#include "isa/instruction_set.h"

#include <string.h>

#define HAS(name) ((FeatureSet)1 << FEATURE_##name)

#define GCN_FEATURES                                                                      \
    (HAS(LOADS_WRITE_IN_ORDER) | HAS(VCCZ_NEEDS_FULL_WRITE) | HAS(CLAMP_AND_IEEE_MODES) | \
     HAS(VSKIP) | HAS(IN_ORDER_VECTOR_CACHE))
#define EARLY_GCN_FEATURES (GCN_FEATURES | HAS(LDS_LIMIT_IN_M0) | HAS(SHORT_NOP))
#define GCN3_ADDITIONS (HAS(SCALAR_STORES) | HAS(GPR_INDEXING) | HAS(XNACK_VMEM_CLAUSES))
#define GFX6_FEATURES                                                      \
    (EARLY_GCN_FEATURES | HAS(VCCZ_SMEM_BUG) | HAS(STORE_DATA_ON_EXPCNT) | \
     HAS(LDS_NEGATIVE_BASE_BUG))
#define GFX7_FEATURES (EARLY_GCN_FEATURES | HAS(VCCZ_SMEM_BUG) | HAS(FLAT_FOR_GLOBAL))
#define GFX8_FEATURES (EARLY_GCN_FEATURES | GCN3_ADDITIONS | HAS(FLAT_FOR_GLOBAL))
#define GFX9_FEATURES \
    (GCN_FEATURES | GCN3_ADDITIONS | HAS(FLAT_SCRATCH_POINTER) | HAS(UNALIGNED_LDS) | HAS(XNACK))
#define GFX908_FEATURES (GFX9_FEATURES | HAS(SRAM_ECC) | HAS(AGPRS) | HAS(COMPUTE_ONLY))
#define GFX90A_FEATURES                                                                       \
    (GFX908_FEATURES | HAS(UNIFIED_AGPRS) | HAS(PACKED_WORKITEM_IDS) | HAS(KERNARG_PRELOAD) | \
     HAS(TG_SPLIT))
#define GFX942_FEATURES                                                                          \
    (GFX90A_FEATURES | HAS(ARCHITECTED_SCRATCH) | HAS(SCOPE_IN_SC_BITS) | HAS(LATE_STORE_DATA) | \
     HAS(FULL_RATE_MFMA) | HAS(MFMA_STALLS_PACKED_F32))
#define GFX950_FEATURES \
    (GFX942_FEATURES | HAS(OCP_FP8) | HAS(WIDE_LDS_DMA_ADDRESS) | HAS(HALF_RATE_DGEMM))

#define RDNA_FEATURES                                                                           \
    (HAS(WAVE32) | HAS(WORKGROUP_PROCESSORS) | HAS(FLAT_SCRATCH_POINTER) | HAS(UNALIGNED_LDS) | \
     HAS(ORDERED_FLAT) | HAS(STORE_COUNTER) | HAS(MEM_ORDERED_MODE))
#define GFX10_3_FEATURES \
    (RDNA_FEATURES | HAS(LOADS_WRITE_IN_ORDER) | HAS(CLAMP_AND_IEEE_MODES) | HAS(SCOPE_IN_DLC))
#define GFX10_1_FEATURES \
    (GFX10_3_FEATURES | HAS(SCALAR_STORES) | HAS(XNACK) | HAS(LDS_MISALIGNED_BUG))
#define RDNA3_FEATURES                                                                   \
    (RDNA_FEATURES | HAS(TRUE16) | HAS(PACKED_WORKITEM_IDS) | HAS(ARCHITECTED_SCRATCH) | \
     HAS(IDLE_LANES_UNSAFE) | HAS(FINE_SCRATCH_SIZE) | HAS(IMPLIED_ALU_WAITS) |          \
     HAS(DEALLOC_VGPRS))
#define GFX11_0_FEATURES (RDNA3_FEATURES | HAS(LOADS_WRITE_IN_ORDER) | HAS(CLAMP_AND_IEEE_MODES))
#define GFX11_5_FEATURES (GFX11_0_FEATURES | HAS(POINT_SAMPLE_AS_LOAD))
#define GFX12_FEATURES                                                              \
    (RDNA3_FEATURES | HAS(OCP_FP8) | HAS(GROUP_IDS_IN_TTMP) | HAS(SPLIT_COUNTERS) | \
     HAS(SPLIT_BARRIER) | HAS(SCOPE_FIELD) | HAS(S_WAIT_ALU))

// clang-format off
// The features that execution and timing ask for, each with the families that have it.
#define ROW(f, feature, families) ((FeatureSet)((families) >> (f) & 1) << FEATURE_##feature)
#define FEATURES_BY_ROW(f)                                                                         \
    (ROW(f, WAVE_INDEX_IN_GROUP_INFO,   FAMILIES(GFX942, GFX950) | FAMILIES(GFX10_3, GFX11_5)) |   \
     ROW(f, DISPATCH_IN_TTMP,           FAMILIES(GFX942, GFX950)) |                                \
     ROW(f, SPLIT_STATUS,               FAMILY(GFX12)) |                                           \
     ROW(f, SCRATCH_EN_IN_BIT_29,       FAMILIES(GFX11_0, GFX11_5)) |                              \
     ROW(f, LONG_CYCLE_COUNTER,         FAMILY(GFX12)) |                                           \
     ROW(f, INTEGER_CLAMP,              FAMILIES(GFX8, GFX12)) |                                   \
     ROW(f, MIN_MAX_FLUSHES,            FAMILIES(GFX9, GFX12)) |                                   \
     ROW(f, DOT_FLUSHES_F32,            FAMILIES(GFX9, GFX10_3)) |                                 \
     ROW(f, FLUSHES_16_BIT_FACTORS,     FAMILY(GFX90A)) |                                          \
     ROW(f, FIXED_POINT_DOT,            FAMILIES(GFX11_0, GFX12)) |                                \
     ROW(f, TRUNCATING_DOT,             FAMILIES(GFX11_0, GFX11_5)) |                              \
     ROW(f, REPEATS_CONSTANTS,          FAMILIES(GFX11_0, GFX12)) |                                \
     ROW(f, MFMA_SATURATES,             FAMILIES(GFX942, GFX950)) |                                \
     ROW(f, WMMA,                       FAMILIES(GFX11_0, GFX12)) |                                \
     ROW(f, REPLICATED_WMMA,            FAMILIES(GFX11_0, GFX11_5)) |                              \
     ROW(f, BUFFER_ELEMENT_SIZE,        FAMILIES(GFX6, GFX8)) |                                    \
     ROW(f, TWO_SWIZZLE_BITS,           FAMILIES(GFX11_0, GFX12)) |                                \
     ROW(f, OOB_SELECT,                 FAMILIES(GFX10_1, GFX12)) |                                \
     ROW(f, OOB_COUNTS_PAYLOAD,         FAMILIES(GFX11_0, GFX12)) |                                \
     ROW(f, SHORT_BUFFER_FORMAT,        FAMILIES(GFX11_0, GFX12)) |                                \
     ROW(f, STRIDE_SCALE,               FAMILY(GFX12)) |                                           \
     ROW(f, LONG_LANE_STRIDE,           FAMILIES(GFX8, GFX950)) |                                  \
     ROW(f, RECORDS_IN_BYTES,           FAMILY(GFX8)) |                                            \
     ROW(f, RECORDS_BY_IDXEN,           FAMILIES(GFX9, GFX950)) |                                  \
     ROW(f, BUFFER_CHECKS_TYPE,         FAMILIES(GFX11_0, GFX12)) |                                \
     ROW(f, SWIZZLES_ONLY_INDEXED,      FAMILIES(GFX9, GFX12)) |                                   \
     ROW(f, INDEX_REPLACES_LANE,        FAMILIES(GFX11_0, GFX12)) |                                \
     ROW(f, LINEAR_INDEX_REPLACES_LANE, FAMILIES(GFX942, GFX950)) |                                \
     ROW(f, TRUNCATES_STORED_HALVES,    FAMILIES(GFX11_0, GFX12)) |                                \
     ROW(f, WRAPS_SELECTS,              FAMILIES(GFX11_0, GFX12)) |                                \
     ROW(f, STORE_REPEATS_FIRST,        FAMILY(GFX12)) |                                           \
     ROW(f, SMEM_ALIGNS_PARTS,          FAMILIES(GFX9, GFX12)) |                                   \
     ROW(f, SMEM_ALIGNS_BUFFER_PARTS,   FAMILY(GFX12)) |                                           \
     ROW(f, LDS_CHECKS_EACH_DWORD,      FAMILY(GFX12)) |                                           \
     ROW(f, ALIGNED_LDS_DMA,            FAMILIES(GFX942, GFX950)) |                                \
     ROW(f, WIDE_DS_SWIZZLE,            FAMILIES(GFX9, GFX12)) |                                   \
     ROW(f, PERMUTES_BY_HALVES,         FAMILIES(GFX10_1, GFX11_5)) |                              \
     ROW(f, CACHE_ADDS_DENORMALS,       FAMILIES(GFX942, GFX950) | FAMILIES(GFX11_0, GFX12)) |     \
     ROW(f, CACHE_COMPARES_BY_MODE,     FAMILIES(GFX6, GFX7) | FAMILIES(GFX10_1, GFX11_5)) |       \
     ROW(f, LDS_FLUSHES_WINNER,         FAMILIES(GFX942, GFX950) | FAMILIES(GFX11_0, GFX12)) |     \
     ROW(f, ATOMIC_MIN_MAX_NUM,         FAMILY(GFX12)) |                                           \
     ROW(f, FLAT_ATOMICS_IGNORE_MODE,   FAMILY(GFX12)) |                                           \
     ROW(f, SIMD32,                     FAMILIES(GFX10_1, GFX12)) |                                \
     ROW(f, DUAL_ISSUE,                 FAMILIES(GFX11_0, GFX12)) |                                \
     ROW(f, DELAY_ALU,                  FAMILIES(GFX11_0, GFX12)) |                                \
     ROW(f, TRANSCENDENTAL_PIPE,        FAMILIES(GFX10_1, GFX12)) |                                \
     ROW(f, SALU_PER_SIMD,              FAMILIES(GFX10_1, GFX12)) |                                \
     ROW(f, LONG_NOP,                   FAMILIES(GFX10_1, GFX12)) |                                \
     ROW(f, CACHE_SERVES_QUADS,         FAMILIES(GFX6, GFX950)) |                                  \
     ROW(f, LDS_READS_IN_RUNS,          FAMILY(GFX12)) |                                           \
     ROW(f, TEMPORAL_HINTS,             FAMILY(GFX12)))

//                         vm  store sample bvh lgkm km  exp
#define GFX6_COUNTERS     {15, 0,    0,     0,  15,  0,  7}
#define GFX9_COUNTERS     {63, 0,    0,     0,  15,  0,  7}
#define GFX10_COUNTERS    {63, 63,   0,     0,  63,  0,  7}
#define GFX12_COUNTERS    {63, 63,   63,    7,  63,  31, 7}

// The figures that reproduce the occupancy of LLVM's AMDGPUBaseInfo.cpp.
//                         waves VGPRs     SGPRs    LDS                   LDS_SIZE
#define GFX6_RESOURCES    {10,   256,  4,  512, 8,  65536,  32768,  256,  256}
#define GFX7_RESOURCES    {10,   256,  4,  512, 8,  65536,  65536,  512,  512}
#define GFX8_RESOURCES    {10,   256,  4,  800, 16, 65536,  65536,  512,  512}
#define GFX90A_RESOURCES  {8,    512,  8,  800, 16, 65536,  65536,  512,  512}
#define GFX950_RESOURCES  {8,    512,  8,  800, 16, 163840, 163840, 1280, 1280}
#define GFX10_1_RESOURCES {20,   1024, 8,  0,   0,  131072, 65536,  512,  512}
#define GFX10_3_RESOURCES {16,   1024, 16, 0,   0,  131072, 65536,  1024, 512}
#define LARGE_RESOURCES   {16,   1536, 24, 0,   0,  131072, 65536,  1024, 512}

#define SPANNING(name, machine, family, set, counters, resources, more_features, later)    \
    {name, FAMILY_##family, machine, SET_##set,                                            \
     family##_FEATURES | FEATURES_BY_ROW(FAMILY_##family) | (more_features),               \
     counters##_COUNTERS, resources##_RESOURCES, later}
#define TARGET(...) SPANNING(__VA_ARGS__, NULL)

// A generic target has the family of its oldest member, that member's instructions, and the
// errata of them all. Source: "AMDGPU Generic Processors" in LLVM's AMDGPUUsage.
static const Target targets[] = {
    //     name               ELF   family   opcodes  counters resources
    TARGET("gfx600",          0x20, GFX6,    GFX600,  GFX6,    GFX6,    0),
    TARGET("gfx601",          0x21, GFX6,    GFX600,  GFX6,    GFX6,    0),
    TARGET("gfx602",          0x3a, GFX6,    GFX600,  GFX6,    GFX6,    0),
    TARGET("gfx700",          0x22, GFX7,    GFX700,  GFX6,    GFX7,    0),
    TARGET("gfx701",          0x23, GFX7,    GFX700,  GFX6,    GFX7,    0),
    TARGET("gfx702",          0x24, GFX7,    GFX700,  GFX6,    GFX7,    0),
    TARGET("gfx703",          0x25, GFX7,    GFX700,  GFX6,    GFX7,    0),
    TARGET("gfx704",          0x26, GFX7,    GFX700,  GFX6,    GFX7,    0),
    TARGET("gfx705",          0x3b, GFX7,    GFX700,  GFX6,    GFX7,    0),
    TARGET("gfx801",          0x28, GFX8,    GFX803,  GFX6,    GFX8,    HAS(XNACK)),
    TARGET("gfx802",          0x29, GFX8,    GFX803,  GFX6,    GFX8,    0),
    TARGET("gfx803",          0x2a, GFX8,    GFX803,  GFX6,    GFX8,    0),
    TARGET("gfx805",          0x3c, GFX8,    GFX803,  GFX6,    GFX8,    0),
    TARGET("gfx810",          0x2b, GFX8,    GFX810,  GFX6,    GFX8,    HAS(XNACK)),
    TARGET("gfx900",          0x2c, GFX9,    GFX900,  GFX9,    GFX8,    0),
    TARGET("gfx902",          0x2d, GFX9,    GFX900,  GFX9,    GFX8,    0),
    TARGET("gfx904",          0x2e, GFX9,    GFX904,  GFX9,    GFX8,    0),
    TARGET("gfx906",          0x2f, GFX9,    GFX906,  GFX9,    GFX8,    HAS(SRAM_ECC)),
    TARGET("gfx908",          0x30, GFX908,  GFX908,  GFX9,    GFX8,    0),
    TARGET("gfx909",          0x31, GFX9,    GFX900,  GFX9,    GFX8,    0),
    TARGET("gfx90a",          0x3f, GFX90A,  GFX90A,  GFX9,    GFX90A,  0),
    TARGET("gfx90c",          0x32, GFX9,    GFX900,  GFX9,    GFX8,    0),
    TARGET("gfx942",          0x4c, GFX942,  GFX942,  GFX9,    GFX90A,  0),
    TARGET("gfx950",          0x4f, GFX950,  GFX950,  GFX9,    GFX950,  0),
    TARGET("gfx1010",         0x33, GFX10_1, GFX1010, GFX10,   GFX10_1, 0),
    TARGET("gfx1011",         0x34, GFX10_1, GFX1011, GFX10,   GFX10_1, 0),
    TARGET("gfx1012",         0x35, GFX10_1, GFX1011, GFX10,   GFX10_1, 0),
    TARGET("gfx1013",         0x42, GFX10_1, GFX1013, GFX10,   GFX10_1, 0),
    TARGET("gfx1030",         0x36, GFX10_3, GFX1030, GFX10,   GFX10_3, 0),
    TARGET("gfx1031",         0x37, GFX10_3, GFX1030, GFX10,   GFX10_3, 0),
    TARGET("gfx1032",         0x38, GFX10_3, GFX1030, GFX10,   GFX10_3, 0),
    TARGET("gfx1033",         0x39, GFX10_3, GFX1030, GFX10,   GFX10_3, 0),
    TARGET("gfx1034",         0x3e, GFX10_3, GFX1030, GFX10,   GFX10_3, 0),
    TARGET("gfx1035",         0x3d, GFX10_3, GFX1030, GFX10,   GFX10_3, 0),
    TARGET("gfx1036",         0x45, GFX10_3, GFX1030, GFX10,   GFX10_3, 0),
    TARGET("gfx1100",         0x41, GFX11_0, GFX1100, GFX10,   LARGE,   0),
    TARGET("gfx1101",         0x46, GFX11_0, GFX1100, GFX10,   LARGE,   0),
    TARGET("gfx1102",         0x47, GFX11_0, GFX1100, GFX10,   GFX10_3, 0),
    TARGET("gfx1103",         0x44, GFX11_0, GFX1100, GFX10,   GFX10_3, 0),
    TARGET("gfx1150",         0x43, GFX11_5, GFX1150, GFX10,   GFX10_3, 0),
    TARGET("gfx1151",         0x4a, GFX11_5, GFX1150, GFX10,   LARGE,   0),
    TARGET("gfx1152",         0x55, GFX11_5, GFX1150, GFX10,   GFX10_3, 0),
    TARGET("gfx1153",         0x58, GFX11_5, GFX1150, GFX10,   GFX10_3, 0),
    TARGET("gfx1200",         0x48, GFX12,   GFX1200, GFX12,   LARGE,   0),
    TARGET("gfx1201",         0x4e, GFX12,   GFX1200, GFX12,   LARGE,   0),
    TARGET("gfx9-generic",    0x51, GFX9,    GFX900,  GFX9,    GFX8,    0),
    SPANNING("gfx9-4-generic", 0x5f, GFX942, GFX942,  GFX9,    GFX90A,  0, "gfx950"),
    TARGET("gfx10-1-generic", 0x52, GFX10_1, GFX1010, GFX10,   GFX10_1, 0),
    TARGET("gfx10-3-generic", 0x53, GFX10_3, GFX1030, GFX10,   GFX10_3, 0),
    SPANNING("gfx11-generic", 0x54, GFX11_0, GFX1100, GFX10,   GFX10_3, HAS(POINT_SAMPLE_AS_LOAD),
             "gfx1150"),
    TARGET("gfx12-generic",   0x59, GFX12,   GFX1200, GFX12,   LARGE,   0),
};
// clang-format on

static const struct {
    const char *name, *target;
    uint8_t elf_machine; // 0 where it is the target's
} aliases[] = {
    {"tahiti", "gfx600", 0},    {"pitcairn", "gfx601", 0},  {"verde", "gfx601", 0},
    {"hainan", "gfx602", 0},    {"oland", "gfx602", 0},     {"kaveri", "gfx700", 0},
    {"hawaii", "gfx701", 0},    {"kabini", "gfx703", 0},    {"mullins", "gfx703", 0},
    {"bonaire", "gfx704", 0},   {"carrizo", "gfx801", 0},   {"iceland", "gfx802", 0},
    {"tonga", "gfx802", 0},     {"fiji", "gfx803", 0},      {"polaris10", "gfx803", 0},
    {"polaris11", "gfx803", 0}, {"tongapro", "gfx805", 0},  {"stoney", "gfx810", 0},
    {"gfx940", "gfx942", 0x40}, {"gfx941", "gfx942", 0x4b},
};

static const struct {
    const char *name;
    uint8_t elf_machine;
} unsupported[] = {{"gfx1250", 0x49}, {"gfx1251", 0x5a}};

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

const Target *target_by_name(const char *name)
{
    for (size_t i = 0; i < COUNT(aliases); i++)
        if (strcmp(aliases[i].name, name) == 0)
            name = aliases[i].target;
    for (size_t i = 0; i < COUNT(targets); i++)
        if (strcmp(targets[i].name, name) == 0)
            return &targets[i];
    return NULL;
}

const Target *target_by_elf_machine(uint32_t machine)
{
    for (size_t i = 0; i < COUNT(targets); i++)
        if (targets[i].elf_machine == machine)
            return &targets[i];
    for (size_t i = 0; i < COUNT(aliases); i++)
        if (machine != 0 && aliases[i].elf_machine == machine)
            return target_by_name(aliases[i].target);
    return NULL;
}

bool target_name_is_unsupported(const char *name)
{
    for (size_t i = 0; i < COUNT(unsupported); i++)
        if (strcmp(unsupported[i].name, name) == 0)
            return true;
    return false;
}

const char *target_unsupported_machine_name(uint32_t machine)
{
    for (size_t i = 0; i < COUNT(unsupported); i++)
        if (unsupported[i].elf_machine == machine)
            return unsupported[i].name;
    return NULL;
}

uint32_t target_members(const Target *target, const Target *members[MAX_TARGET_FAMILIES])
{
    members[0] = target;
    if (target->later_member == NULL)
        return 1;
    members[1] = target_by_name(target->later_member);
    return 2;
}

size_t target_count(void)
{
    return COUNT(targets);
}

const Target *target_at(size_t index)
{
    return &targets[index];
}

bool target_packs_d16(const Target *target)
{
    return target->instruction_set != SET_GFX803;
}
