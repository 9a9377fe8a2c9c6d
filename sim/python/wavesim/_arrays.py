"""Where an array of the host's lies. Neither NumPy nor torch is imported: their objects exist only if they are."""
from __future__ import annotations

import ctypes
import sys
from typing import Any, NamedTuple, Sequence

from .errors import InputError


class Strided:
    """An array of any layout, for a kernel that is told its strides. The kernel gets its first element's address."""

    def __init__(self, array: object) -> None:
        self.array = array


class Element(NamedTuple):
    kind: str  # NumPy's letter: "f", "i", "u", or another for what is no plain number
    size: int
    name: str


class Extent(NamedTuple):
    pointer: int  # to the first element
    start: int  # of the lowest byte
    end: int
    is_writable: bool
    is_contiguous: bool
    element: Element
    owner: object  # keeps the memory alive


BYTE = Element("u", 1, "uint8")


def is_instance(value: object, module: str, name: str) -> bool:
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def element_of_dtype(dtype: Any) -> Element:
    if dtype.hasobject:
        raise TypeError("an array of Python objects means nothing to a kernel")
    if not dtype.isnative:
        raise TypeError(f"the array's type {dtype} is big-endian")
    return Element(dtype.kind, dtype.itemsize, dtype.type.__name__)


def _bounds(pointer: int, shape: Sequence[int], strides: Sequence[int], size: int) -> tuple[int, int]:
    if 0 in shape:
        return pointer, pointer
    steps = [(count - 1) * stride for count, stride in zip(shape, strides)]
    return pointer + sum(step for step in steps if step < 0), pointer + sum(step for step in steps if step > 0) + size


def _of_numpy(array: Any) -> Extent:
    element, pointer, flags = element_of_dtype(array.dtype), array.ctypes.data, array.flags
    start, end = ((pointer, pointer + array.nbytes) if flags.c_contiguous
                  else _bounds(pointer, array.shape, array.strides, element.size))
    return Extent(pointer, start, end, flags.writeable, flags.c_contiguous, element, array)


def _of_torch(tensor: Any) -> Extent:
    if tensor.device.type != "cpu" or str(tensor.layout) != "torch.strided":
        raise TypeError(f"the tensor is {tensor.layout} on {tensor.device}, not torch.strided on cpu")
    dtype, size, pointer = tensor.dtype, tensor.element_size(), tensor.data_ptr()
    element = Element("f" if dtype.is_floating_point else "c" if dtype.is_complex else "i", size, str(dtype))
    start, end = _bounds(pointer, tensor.shape, [stride * size for stride in tensor.stride()], size)
    storage = tensor.untyped_storage()
    if start < end and end > storage.data_ptr() + storage.nbytes():
        raise InputError("the tensor is larger than its storage")
    return Extent(pointer, start, end, True, tensor.is_contiguous(), element, storage)


def _of_storage(storage: Any) -> Extent:
    pointer = storage.data_ptr()
    return Extent(pointer, pointer, pointer + storage.nbytes(), True, True, BYTE, storage)


def _of_buffer(view: memoryview) -> Extent:
    if not view.c_contiguous:
        raise InputError("the buffer is not contiguous")
    if view.format.startswith((">", "!")) or view.format.endswith("O"):
        raise TypeError(f"the buffer's format {view.format!r} means nothing to a kernel")
    letter = view.format.lstrip("@=<")
    kind = "f" if letter in ("e", "f", "d") else "i" if letter.lower() in ("h", "i", "l", "q") else "V"
    # ctypes gives no address of what is read-only.
    chars: Any = ctypes.c_char * view.nbytes
    memory = chars.from_buffer_copy(view) if view.readonly else chars.from_buffer(view)
    pointer = ctypes.addressof(memory)
    return Extent(pointer, pointer, pointer + view.nbytes, not view.readonly, True,
                  Element(kind, view.itemsize, repr(view.format)), memory)


def extent_of(array: Any) -> Extent | None:
    """None for what is no array."""
    if is_instance(array, "numpy", "ndarray"):
        return _of_numpy(array)
    if is_instance(array, "torch", "Tensor"):
        return _of_torch(array)
    if is_instance(array, "torch", "UntypedStorage"):
        return _of_storage(array)
    if is_instance(array, "numpy", "generic") or isinstance(array, ctypes._SimpleCData):
        return None
    try:
        view = memoryview(array)
    except TypeError:
        return None
    return _of_buffer(view)
