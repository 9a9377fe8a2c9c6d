"""Code that is loaded on a device."""
from __future__ import annotations

import ctypes
from functools import partial
from typing import TYPE_CHECKING, Sequence

from . import _library
from ._arrays import element_of_dtype
from .buffer import Buffer
from .errors import InputError
from .kernel import Kernel

if TYPE_CHECKING:
    from numpy.typing import DTypeLike

    from .context import Context


class Module:
    """From `Context.load`. It stays loaded while it, or one of its kernels or variables, is in use."""

    def __init__(self, context: Context, source: _library.Source) -> None:
        self.context = context
        self._pointer = ctypes.c_void_p()
        with context._handle as pointer:
            _library.module_load(pointer, source, self._pointer)
        self._collection = context._handle.release_with(self, partial(_library.module_unload, self._pointer))

    def kernel(self, name: str | None = None, types: Sequence[str] | None = None) -> Kernel:
        """By symbol or C++ name; None will do if there is only one.

        `types` are the C types of its parameters, as in `["float*", "int"]`, for code that does not state them.
        """
        pointer, info = ctypes.c_void_p(), _library.KernelInfo()
        with self.context._handle:
            _library.module_kernel(self._pointer, _library.c_string(name), pointer)
            _library.kernel_describe(pointer, info)
            return Kernel(self, pointer, info, types)

    def variable(self, name: str, dtype: DTypeLike = "uint8") -> Buffer:
        """A `__device__` or `__constant__` variable, as an array of one axis."""
        import numpy
        address, size, element = ctypes.c_uint64(), ctypes.c_uint64(), numpy.dtype(dtype)
        with self.context._handle:
            _library.module_variable(self._pointer, _library.c_string(name), address, size)
        if element_of_dtype(element).size == 0 or size.value % element.itemsize != 0:
            raise InputError(f"{name} has {size.value} bytes, which is no whole number of {element}")
        return Buffer(self.context._handle, address.value, (size.value // element.itemsize,), element, owner=self)

    def unload(self) -> None:
        """Unloads it before the collector would."""
        with self.context._handle:
            self._collection.detach()
            _library.module_unload(self._pointer)
