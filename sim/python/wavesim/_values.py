"""The bytes of an argument that is passed by value."""
from __future__ import annotations

import ctypes
import numbers
import struct
from typing import Any

from ._arrays import is_instance
from .errors import InputError
from .parameter import Number, Parameter, number_of

FLOAT_FORMATS = {2: "<e", 4: "<f", 8: "<d"}


def _bfloat16(value: float) -> bytes:
    bits, = struct.unpack("<I", struct.pack("<f", value))
    return struct.pack("<H", 0x7fc0 if value != value else (bits + 0x7fff + (bits >> 16 & 1)) >> 16)


def encode_number(value: Any, number: Number) -> bytes:
    try:
        if number.kind == "bf":
            return _bfloat16(float(value))
        if number.kind == "f":
            return struct.pack(FLOAT_FORMATS[number.size], float(value))
        if not isinstance(value, numbers.Integral):
            raise TypeError(f"{value!r} is not an integer")
        if number.kind == "b" and int(value) not in (0, 1):
            raise OverflowError
        return int(value).to_bytes(number.size, "little", signed=number.kind == "i")
    except OverflowError:
        raise InputError(f"{value!r} is out of the type's range") from None


def _is_record(value: Any) -> bool:
    return is_instance(value, "numpy", "ndarray") and value.dtype.names is not None and value.size == 1


def exact_bytes(value: Any) -> bytes | None:
    """Of a value that has a size of its own."""
    if isinstance(value, (bytes, bytearray, ctypes._SimpleCData, ctypes.Structure, ctypes.Union, ctypes.Array)):
        return bytes(value)
    if (is_instance(value, "numpy", "generic") or _is_record(value)) and not value.dtype.hasobject:
        return bytes(value.tobytes())
    return None


def _plain(value: Any) -> Any:
    if isinstance(value, ctypes._SimpleCData):
        return value.value
    return value.item() if is_instance(value, "numpy", "generic") else value


def encode_value(value: Any, parameter: Parameter) -> bytes:
    number, plain = number_of(parameter.type), _plain(value)
    if number is not None and number.size == parameter.size and isinstance(plain, numbers.Real):
        return encode_number(plain, number)
    exact = exact_bytes(value)
    if exact is not None:
        if len(exact) != parameter.size:
            raise TypeError(f"it has {parameter.size} bytes, but this {type(value).__name__} has {len(exact)}")
        return exact
    if not isinstance(value, (int, float)):
        raise TypeError(f"it is a value of {parameter.size} bytes, which a {type(value).__name__} is not; "
                        "pass a number, a structure or bytes")
    if isinstance(value, float) and parameter.size in (4, 8) and parameter.type is None:
        return encode_number(value, Number("f", parameter.size))
    # Any other integer might be meant for a float, as the 2 in "2 * x".
    if isinstance(value, int) and (value == 0 or (isinstance(value, bool) and parameter.size == 1)):
        return value.to_bytes(parameter.size, "little")
    bits = 8 * parameter.size
    examples = f"np.int{bits}({value}) or np.float{bits}({value})" if bits in (16, 32, 64) else "bytes or a NumPy value"
    raise TypeError(f"the code does not say what kind of number its {parameter.size} bytes hold; "
                    f"pass {examples}, or give Module.kernel the types")
