// .AMDGPU.config holds pairs of a register and its value: one run for each function, in order,
// that starts with a PGM_RSRC1. Source: EmitProgramInfoSI in LLVM's AMDGPUAsmPrinter.cpp.
#include "sim/load/elf/metadata.h"

#include "sim/load/bytes.h"
#include "sim/load/descriptor.h"

enum {
    COMPUTE_PGM_RSRC1 = 0xb848,
    COMPUTE_PGM_RSRC2 = 0xb84c,
    COMPUTE_TMPRING_SIZE = 0xb860,
    SPI_TMPRING_SIZE = 0x286e8,
    FIRST_STAGE_RSRC1 = 0xb028, // the pixel stage's; the other five follow, 0x100 apart
    LAST_STAGE_RSRC1 = 0xb528
};

static bool starts_function(uint32_t reg)
{
    return reg == COMPUTE_PGM_RSRC1 || (reg >= FIRST_STAGE_RSRC1 && reg <= LAST_STAGE_RSRC1 &&
                                        (reg - FIRST_STAGE_RSRC1) % 0x100 == 0);
}

static void apply_register(const Target *target, uint32_t reg, uint32_t value, Function *function)
{
    Descriptor *descriptor = &function->descriptor;
    if (reg == COMPUTE_PGM_RSRC1) {
        descriptor_apply_rsrc1(target, value, function);
        descriptor->wgp_mode &= bit_field(value, 29, 1);
    } else if (reg == COMPUTE_PGM_RSRC2) {
        descriptor->lds_bytes = bit_field(value, 15, 9) * target->resources.lds_size_unit;
    } else if (reg == COMPUTE_TMPRING_SIZE || reg == SPI_TMPRING_SIZE) {
        uint32_t granule = target_has(target, FEATURE_FINE_SCRATCH_SIZE) ? 256 : 1024;
        descriptor->scratch_bytes = bit_field(value, 12, 18) * granule / function->wave_size;
    }
}

void apply_mesa_config(Program *program, GBytes *config)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(config, &size);
    guint count = 0;
    for (size_t at = 0; at + 8 <= size; at += 8)
        count += starts_function(read_unsigned(bytes + at, 4));
    if (count != program->functions->len)
        return;
    Function *function = NULL;
    for (size_t at = 0, index = 0; at + 8 <= size; at += 8) {
        uint32_t reg = read_unsigned(bytes + at, 4);
        if (starts_function(reg))
            function = &g_array_index(program->functions, Function, index++);
        if (function && !function->is_kernel)
            apply_register(program->target, reg, read_unsigned(bytes + at + 4, 4), function);
    }
}
