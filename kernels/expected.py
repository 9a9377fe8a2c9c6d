"""Computes the examples' expected results on the host. Run by `make kernels`."""
import struct
from collections.abc import Sequence
from pathlib import Path

HERE = Path(__file__).parent


def save(name: str, code: str, values: Sequence[int]) -> None:
    """Writes a NumPy file of f16 ("e"), f32 ("f") or u32 ("I") values."""
    dtype = {"e": "<f2", "f": "<f4", "I": "<u4"}[code]
    header = f"{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({len(values)},), }}".ljust(117) + "\n"
    data = struct.pack(f"<{len(values)}{code}", *values)
    (HERE / name).write_bytes(b"\x93NUMPY\x01\x00" + struct.pack("<H", len(header)) + header.encode() + data)


def saxpy(count: int = 1024, n: int = 1000) -> None:
    save("saxpy/expected.npy", "f", [2 * i + 1 if i < n else 1 for i in range(count)])


def matmul(n: int = 256) -> None:
    """Small whole numbers, so that every order of summation gives the same bits."""
    a = [i % 7 - 3 for i in range(n * n)]
    b = [i % 5 - 2 for i in range(n * n)]
    save("matmul/a.npy", "f", a)
    save("matmul/b.npy", "f", b)
    save("matmul/expected.npy", "f", [sum(x * y for x, y in zip(a[row * n:][:n], b[column::n]))
                                      for row in range(n) for column in range(n)])


def gemm(n: int = 64) -> None:
    a = [i % 7 - 3 for i in range(n * n)]
    b = [i % 5 - 2 for i in range(n * n)]
    save("gemm/a.npy", "e", a)
    save("gemm/b.npy", "e", b)
    save("gemm/expected.npy", "f", [sum(x * y for x, y in zip(a[row * n:][:n], b[column * n:]))
                                    for row in range(n) for column in range(n)])


def transpose(n: int = 128) -> None:
    save("transpose/expected.npy", "f", [column * n + row for row in range(n) for column in range(n)])


def pipeline(groups: int = 64, rows: int = 16, lanes: int = 64) -> None:
    hashes = []
    for group in range(groups):
        for lane in range(lanes):
            value = 0
            for row in range(rows):
                value = (value * 31 + (group * rows + row) * lanes + lanes - 1 - lane) % 2**32
            hashes.append(value)
    save("pipeline/expected.npy", "I", hashes)


saxpy()
matmul()
gemm()
transpose()
pipeline()
