"""A kernel's parameters, and what their types say."""
from __future__ import annotations

import functools
import re
from typing import Literal, NamedTuple

Kind = Literal["value", "pointer", "lds"]
KINDS: tuple[Kind, ...] = ("value", "pointer", "lds")


class Parameter(NamedTuple):
    """`name` and `type` are None where the code does not say. An "lds" parameter takes a number of bytes."""

    name: str | None
    type: str | None
    kind: Kind
    size: int


class Number(NamedTuple):
    kind: str  # "i", "u" or "f" as in NumPy, "b" for bool, and "bf" for bfloat16
    size: int


_NAMES = {
    Number("b", 1): "bool",
    Number("i", 1): "char, signed char, int8_t",
    Number("u", 1): "uchar, unsigned char, uint8_t",
    Number("i", 2): "short, int16_t",
    Number("u", 2): "ushort, unsigned short, uint16_t",
    Number("i", 4): "int, int32_t",
    Number("u", 4): "uint, unsigned, unsigned int, uint32_t",
    Number("i", 8): "long, long long, int64_t",
    Number("u", 8): "ulong, unsigned long, unsigned long long, size_t, uint64_t",
    Number("f", 2): "half, __half, _Float16",
    Number("bf", 2): "__bf16, std::bfloat16_t, __hip_bfloat16, hip_bfloat16",
    Number("f", 4): "float",
    Number("f", 8): "double",
}
_NUMBERS = {name: number for number, names in _NAMES.items() for name in names.split(", ")}


@functools.lru_cache(maxsize=1024)
def number_of(type: str | None, stars: int = 0) -> Number | None:
    """The number that a C type is, or with one star, that it points to. None for any other type."""
    if type is None or type.count("*") != stars:
        return None
    name = " ".join(re.sub(r"\*|\b(const|volatile|restrict|__restrict__)\b", " ", type).split())
    # An array of numbers serves as one of OpenCL's vectors.
    return _NUMBERS.get(name) or (_NUMBERS.get(name.rstrip("0123456789")) if stars else None)
