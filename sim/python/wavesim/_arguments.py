"""Matches a launch's arguments with the kernel's parameters."""
from __future__ import annotations

import ctypes
from typing import Any, Sequence, Union

from . import _library
from ._arrays import Element, Strided, element_of_dtype, extent_of, is_instance
from ._handle import Handle
from ._lending import Loan
from ._values import encode_value, exact_bytes
from .buffer import Buffer
from .errors import InputError
from .parameter import Parameter, number_of

# An array has its address only during the launch.
Argument = Union[bytes, Loan]
POINTER_BYTES = 8


def pointer_bytes(address: int) -> bytes:
    return address.to_bytes(POINTER_BYTES, "little")


def _check_element(element: Element, parameter: Parameter) -> None:
    """Bytes go with anything, and integers may hold the bits of 16-bit floats."""
    number = number_of(parameter.type, stars=1)
    if number is None or element.kind not in "fiu" or 1 in (number.size, element.size):
        return
    wants_float, is_float = number.kind in ("f", "bf"), element.kind == "f"
    if number.size == element.size == 2 and wants_float:
        matches = not is_float or (number.kind == "bf") == ("bfloat" in element.name)
    else:
        matches = number.size == element.size and wants_float == is_float
    if not matches:
        raise TypeError(f"the array holds {element.name}")


def encode_pointer(value: Any, parameter: Parameter, name: str, handle: Handle) -> Argument:
    if value is None:
        return pointer_bytes(0)
    if isinstance(value, ctypes.c_void_p):
        return pointer_bytes(value.value or 0)
    if isinstance(value, Buffer):
        _check_element(element_of_dtype(value.dtype), parameter)
        return pointer_bytes(value._address_in(handle))
    extent = extent_of(value.array if isinstance(value, Strided) else value)
    if extent is None:
        raise TypeError(f"it is a pointer, which a {type(value).__name__} is not; "
                        "pass an array, a Buffer, None, or an address as ctypes.c_void_p")
    if not extent.is_contiguous and not isinstance(value, Strided):
        raise InputError("the array is not contiguous in C's order; pass a copy that is, "
                         "or wavesim.Strided(array) if the kernel is told its strides")
    _check_element(extent.element, parameter)
    return Loan(name, extent)


def _encode(value: Any, parameter: Parameter, name: str, handle: Handle) -> Argument:
    if parameter.kind == "lds":
        return _library.unsigned("its number of LDS bytes", value).to_bytes(4, "little")
    if parameter.kind == "pointer":
        if parameter.size != POINTER_BYTES:
            raise TypeError(f"it is a pointer of {parameter.size} bytes, which cannot reach device memory")
        return encode_pointer(value, parameter, name, handle)
    return encode_value(value, parameter)


def _implied_parameter(value: Any) -> Parameter:
    """For code that has no list of its parameters."""
    if isinstance(value, (int, float)) and exact_bytes(value) is None:
        raise TypeError(f"the code does not say how large it is; pass a NumPy value, as np.int32({value}), "
                        "or give Module.kernel the types")
    is_memory = isinstance(value, (bytearray, ctypes.Array)) or is_instance(value, "numpy", "ndarray")
    exact = None if is_memory else exact_bytes(value)
    if exact is None:
        return Parameter(None, None, "pointer", POINTER_BYTES)
    return Parameter(None, None, "value", len(exact))


def encode_arguments(kernel: str, parameters: Sequence[Parameter] | None, values: Sequence[Any],
                     handle: Handle) -> list[Argument]:
    if parameters is not None and len(values) != len(parameters):
        listed = ", ".join(each.type or f"{each.kind} of {each.size} bytes" for each in parameters)
        raise TypeError(f"{kernel} takes {len(parameters)} arguments ({listed}), but the launch gives {len(values)}")
    arguments = []
    for index, value in enumerate(values):
        known, place = parameters[index] if parameters is not None else None, f"argument {index + 1}"
        try:
            parameter = known or _implied_parameter(value)
            arguments.append(_encode(value, parameter, parameter.name or place, handle))
        except (TypeError, InputError) as error:
            declared = " ".join(filter(None, (known.type, known.name))) if known else ""
            raise type(error)(f"{kernel}: {place}{declared and f' ({declared})'}: {error}") from None
    return arguments


def pack(arguments: Sequence[bytes]) -> bytes:
    """Each is aligned to the greatest power of two in its size, up to 8."""
    packed = b""
    for argument in arguments:
        alignment = min(len(argument) & -len(argument), POINTER_BYTES) or 1
        packed += bytes(-len(packed) % alignment) + argument
    return packed
