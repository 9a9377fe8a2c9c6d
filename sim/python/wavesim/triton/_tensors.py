"""Gives NumPy's arrays and wavesim's buffers the methods of a torch tensor that Triton calls."""
from __future__ import annotations

import math
from typing import Any

import numpy

from .._arrays import element_of_dtype, extent_of
from ..buffer import Buffer
from . import _current

UNKNOWN_RANGE = 1 << 63


class ArrayTensor(numpy.ndarray):  # type: ignore[type-arg]
    """Still an array, for the grids and heuristics that get it."""

    device = "cpu"

    def data_ptr(self) -> int:
        return int(self.ctypes.data)

    def ptr_range(self) -> int:
        """Within 2 GiB Triton uses buffer instructions, which reach nothing below the first element."""
        extent = extent_of(self)
        assert extent is not None
        return extent.end - extent.start if extent.start == extent.pointer else UNKNOWN_RANGE

    def stride(self, axis: int | None = None) -> Any:
        strides = tuple(stride // self.itemsize for stride in self.strides)
        return strides if axis is None else strides[axis]

    def numel(self) -> int:
        return self.size

    def element_size(self) -> int:
        return self.itemsize

    def zero_(self) -> None:
        self[...] = 0

    def clone(self) -> Any:
        return self.copy()

    def copy_(self, other: Any) -> None:
        self[...] = other


class BufferTensor(Buffer):
    device, data = "wavesim", None

    def data_ptr(self) -> int:
        return self.address

    def ptr_range(self) -> int:
        return self.nbytes

    def stride(self, axis: int | None = None) -> Any:
        strides = tuple(math.prod(self.shape[index + 1:]) for index in range(len(self.shape)))
        return strides if axis is None else strides[axis]

    def numel(self) -> int:
        return self.size

    def element_size(self) -> int:
        return self.dtype.itemsize

    def zero_(self) -> None:
        self.write(0)

    def clone(self) -> Any:
        return tensor(_current.required_context().upload(self.read()))

    def copy_(self, other: Any) -> None:
        self.write(other)


def tensor(array: Any) -> Any:
    """A view of an array or a buffer for `triton.reinterpret` and `TensorDescriptor`. A launch needs none."""
    if isinstance(array, Buffer):
        return BufferTensor(array._handle, array.address, array.shape, array.dtype, owner=array)
    if not isinstance(array, numpy.ndarray):
        raise TypeError(f"a {type(array).__name__} is no NumPy array or wavesim.Buffer")
    element_of_dtype(array.dtype)
    if array.dtype.kind in "cSUMm" or array.dtype.names is not None:
        raise TypeError(f"Triton has no type for an array of {array.dtype}")
    if any(count > 1 and stride % array.itemsize for count, stride in zip(array.shape, array.strides)):
        raise TypeError(f"the array's strides {array.strides} are no whole numbers of its elements")
    return array.view(ArrayTensor)


def adapt(value: Any) -> Any:
    """Any argument of a kernel, as Triton can take it."""
    if isinstance(value, (numpy.ndarray, Buffer)):
        return value if isinstance(value, (ArrayTensor, BufferTensor)) else tensor(value)
    if isinstance(value, numpy.generic):
        return value.item()
    if isinstance(value, tuple):
        items = [adapt(item) for item in value]
        if any(new is not old for new, old in zip(items, value)):
            return getattr(value, "_make", tuple)(items)
    return value
