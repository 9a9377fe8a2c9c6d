// What each atomic makes of the old value. Source: the instruction pages of AMD's ISA manuals, and
// "Float Memory Atomics" in RDNA3's.
#include "sim/exec/lanes/memory/memory.h"
#include "sim/model/float_formats.h"

#include <math.h>

typedef struct {
    uint64_t old, data, second;
    uint32_t bits;
    bool flushes_denormals;
} Update;

static int64_t as_signed(uint64_t value, uint32_t bits)
{
    return (int64_t)(value << (64 - bits)) >> (64 - bits);
}

static double as_real(const Update *update, uint64_t value)
{
    if (update->bits == 64)
        return double_of_bits(value);
    float real = float_of_bits((uint32_t)value);
    return update->flushes_denormals && fpclassify(real) == FP_SUBNORMAL ? copysignf(0, real)
                                                                         : real;
}

static uint64_t add_floats(const Update *update)
{
    double sum = as_real(update, update->old) + as_real(update, update->data);
    // The host's NaN would depend on the order in which the compiler put the operands.
    sum = isnan(sum) ? NAN : sum;
    if (update->bits == 64)
        return bits_of_double(sum);
    return bits_of_float((float)as_real(update, bits_of_float((float)sum)));
}

// A number beats a NaN, and -0 is below +0.
static uint64_t pick_float(const Update *update, bool wants_less)
{
    double old = as_real(update, update->old);
    double data = as_real(update, update->data);
    if (isnan(old) || isnan(data))
        return isnan(data) ? update->old : update->data;
    bool is_less = data == old ? signbit(data) && !signbit(old) : data < old;
    return is_less == wants_less ? update->data : update->old;
}

static uint64_t add_halves(const Update *update, FloatFormat format)
{
    uint64_t result = 0;
    for (uint32_t shift = 0; shift < 32; shift += 16) {
        double sum = (double)float_decode(format, (uint32_t)(update->old >> shift)) +
                     float_decode(format, (uint32_t)(update->data >> shift));
        result |= float_encode(format, isnan(sum) ? NAN : sum, ROUND_NEAREST_EVEN) << shift;
    }
    return result;
}

// Each dword whose top bit is set in the data is replaced by the data's other bits.
static uint64_t exchange_conditionally(const Update *update)
{
    uint64_t marks = update->data & UINT64_C(0x8000000080000000);
    uint64_t replaced = (marks >> 31) * UINT32_MAX;
    return (update->old & ~replaced) | (update->data & replaced & ~marks);
}

static uint64_t new_value(AtomicOp op, const Update *update)
{
    uint64_t old = update->old;
    uint64_t data = update->data;
    bool is_below = as_signed(data, update->bits) < as_signed(old, update->bits);
    switch (op) {
    case ATOMIC_SWAP:
        return data;
    case ATOMIC_CMPSWAP:
        return old == update->second ? data : old;
    case ATOMIC_CMPSWAP_FLOAT:
        return as_real(update, old) == as_real(update, update->second) ? data : old;
    case ATOMIC_ADD:
        return old + data;
    case ATOMIC_SUB:
        return old - data;
    case ATOMIC_RSUB:
        return data - old;
    case ATOMIC_SUB_CLAMP:
        return old >= data ? old - data : 0;
    case ATOMIC_COND_SUB:
        return old >= data ? old - data : old;
    case ATOMIC_INC:
        return old >= data ? 0 : old + 1;
    case ATOMIC_DEC:
        return old == 0 || old > data ? data : old - 1;
    case ATOMIC_SMIN:
        return is_below ? data : old;
    case ATOMIC_SMAX:
        return is_below ? old : data;
    case ATOMIC_UMIN:
        return MIN(old, data);
    case ATOMIC_UMAX:
        return MAX(old, data);
    case ATOMIC_AND:
        return old & data;
    case ATOMIC_OR:
        return old | data;
    case ATOMIC_XOR:
        return old ^ data;
    case ATOMIC_MSKOR:
        return (old & ~data) | update->second;
    case ATOMIC_WRAP:
        return old >= data ? old - data : old + update->second;
    case ATOMIC_ADD_FLOAT:
        return add_floats(update);
    case ATOMIC_MIN_FLOAT:
    case ATOMIC_MAX_FLOAT:
        return pick_float(update, op == ATOMIC_MIN_FLOAT);
    case ATOMIC_PK_ADD_F16:
    case ATOMIC_PK_ADD_BF16:
        return add_halves(update, op == ATOMIC_PK_ADD_F16 ? FLOAT_F16 : FLOAT_BF16);
    case ATOMIC_CONDXCHG32:
        return exchange_conditionally(update);
    case ATOMIC_ORDERED_ADD: // never bound
        break;
    }
    return old;
}

// The adder of the caches flushes f32 denormals before gfx942 and gfx11 (LLVM's
// memory-atomic-fadd-f32-denormal-support); everything else follows MODE.
static bool flushes_denormals(const Wave *wave, AtomicOp op, const AccessPart *part)
{
    if (op == ATOMIC_ADD_FLOAT && part->space != SPACE_LDS)
        return !target_in(target_of(wave), FAMILIES(GFX942, GFX950) | FAMILIES(GFX11_0, GFX12));
    return (wave->mode >> MODE_DENORM_32_SHIFT & 1) == 0;
}

static uint64_t operand_of(const Access *access, uint32_t dword, uint64_t lane, uint32_t bytes)
{
    return access->data[dword][lane] |
           (bytes == 8 ? (uint64_t)access->data[dword + 1][lane] << 32 : 0);
}

void ON_PATH(perform_atomic)(const Wave *wave, Access *access, const AccessPart *part)
{
    const Inst *inst = access->inst;
    AtomicOp op = inst->op == OP_ATOMIC      ? inst->memory.atomic
                  : inst->op == OP_DS_APPEND ? ATOMIC_ADD
                                             : ATOMIC_SUB;
    uint32_t bytes = part->bytes == 8 ? 8 : 4;
    Update update = {.bits = 8 * bytes, .flushes_denormals = flushes_denormals(wave, op, part)};
    FOR_EACH_LANE (lane, part->lanes) {
        update.old = 0;
        memcpy(&update.old, access_host(part, lane), bytes);
        update.data = operand_of(access, part->first_dword, lane, bytes);
        update.second = operand_of(access, SECOND_OPERAND_DWORD, lane, bytes);
        uint64_t value = new_value(op, &update);
        memcpy(access_host(part, lane), &value, bytes);
        access->data[part->first_dword][lane] = (uint32_t)update.old;
        if (bytes == 8)
            access->data[part->first_dword + 1][lane] = (uint32_t)(update.old >> 32);
    }
}
