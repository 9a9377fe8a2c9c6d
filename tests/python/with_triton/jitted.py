"""The kernels of the tests."""
# mypy: allow-untyped-defs
import triton
import triton.language as tl


@triton.jit
def add(x, y, out, n, BLOCK: tl.constexpr):
    index = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(out + index, tl.load(x + index, mask=index < n) + tl.load(y + index, mask=index < n), mask=index < n)


@triton.jit
def copy(source, out, stride, N: tl.constexpr):
    index = tl.arange(0, N)
    tl.store(out + index, tl.load(source + index * stride).to(out.dtype.element_ty))


@triton.jit
def matmul(a, b, c, K, M: tl.constexpr, N: tl.constexpr, STEP: tl.constexpr):
    rows, columns, inner = tl.arange(0, M)[:, None], tl.arange(0, N)[None, :], tl.arange(0, STEP)
    total = tl.zeros((M, N), tl.float32)
    for k in range(0, K, STEP):
        total += tl.dot(tl.load(a + rows * K + k + inner[None, :]), tl.load(b + (k + inner[:, None]) * N + columns))
    tl.store(c + rows * N + columns, total)


@triton.jit
def scalars(out, pair, absent, flag, half: tl.float16, brain: tl.bfloat16, wide: tl.float64, byte: tl.int8, large):
    tl.static_assert(absent is None)
    tl.store(out, tl.load(pair[0]) * pair[1])
    tl.store(out + 1, flag)
    tl.store(out + 2, half)
    tl.store(out + 3, brain)
    tl.store(out + 4, wide)
    tl.store(out + 5, byte)
    tl.store(out + 6, large)


@triton.jit
def corner(descriptor, out):
    tl.store(out + tl.arange(0, 8)[:, None] * 8 + tl.arange(0, 8)[None, :], descriptor.load([8, 8]))


@triton.jit
def store_program_id(out):
    tl.store(out, tl.program_id(0))


@triton.jit
def unwaited_load(out, rarely):
    if rarely:
        tl.store(out, tl.inline_asm_elementwise("global_load_dword $0, $1, off", "=v,v", [out.to(tl.int64)], tl.int32,
                                                is_pure=False, pack=1))


@triton.jit
def accumulate(x, total, n, BLOCK: tl.constexpr):
    for start in range(0, n, BLOCK):
        index = start + tl.arange(0, BLOCK)
        tl.store(total + index, tl.load(total + index) + tl.load(x + index))
