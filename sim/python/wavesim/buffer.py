"""Device memory that stays between launches."""
from __future__ import annotations

import math
import os
from functools import partial
from typing import TYPE_CHECKING, Any

from . import _library
from ._caller import caller
from ._handle import Handle
from .errors import InputError

if TYPE_CHECKING:
    from numpy import dtype as DType
    from numpy.typing import ArrayLike, NDArray


class Buffer:
    """An array on the device, from `Context.zeros`, `Context.upload` or `Module.variable`. It needs NumPy."""

    def __init__(self, handle: Handle, address: int, shape: tuple[int, ...], dtype: DType[Any],
                 owner: object = None) -> None:
        """The memory is the owner's, or else its own."""
        self.address, self.shape, self.dtype = address, shape, dtype
        self._handle, self._owner = handle, owner
        if owner is None:
            self._collection = handle.release_with(self, partial(_library.free_at, handle.pointer, address, None, 0))

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def nbytes(self) -> int:
        return self.size * self.dtype.itemsize

    def read(self) -> NDArray[Any]:
        """A copy on the host."""
        import numpy
        array = numpy.empty(self.shape, self.dtype)
        with self._handle as context:
            _library.read(context, self.address, array.ctypes.data, self.nbytes)
        return array

    def write(self, values: ArrayLike) -> None:
        """As `array[...] = values`."""
        import numpy
        array = numpy.empty(self.shape, self.dtype)
        array[...] = values
        with self._handle as context:
            _library.write(context, self.address, array.ctypes.data, self.nbytes)

    def free(self) -> None:
        """Frees it before the collector would. A kernel's later access is a fault that names this line."""
        if self._owner is not None:
            raise InputError("a slice or a module's variable cannot be freed")
        file, line, _ = caller()
        with self._handle as context:
            if not self._collection.detach():
                raise InputError("the buffer was freed already")
            _library.free_at(context, self.address, os.fsencode(file), line)

    def __getitem__(self, rows: slice) -> Buffer:
        """A range of the first axis, in the same memory."""
        if not isinstance(rows, slice) or rows.step not in (None, 1) or not self.shape:
            raise TypeError("a buffer takes only a slice of its first axis, with no step; read() gives an array")
        start, stop, _ = rows.indices(self.shape[0])
        address = self.address + start * math.prod(self.shape[1:]) * self.dtype.itemsize
        return Buffer(self._handle, address, (max(stop - start, 0), *self.shape[1:]), self.dtype, owner=self)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("the host can only have a copy of a buffer")
        return self.read().astype(self.dtype if dtype is None else dtype, copy=False)

    def __repr__(self) -> str:
        return f"<Buffer of {self.shape} {self.dtype} at {self.address:#x}>"

    def _address_in(self, handle: Handle) -> int:
        if handle is not self._handle:
            raise InputError("the buffer belongs to another context")
        return self.address
