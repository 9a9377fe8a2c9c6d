"""Runs Triton's kernels on the simulator, through Triton's own AMD back end."""
from __future__ import annotations

import contextlib
from typing import Iterator

from triton import knobs

from ..context import Context
from ..errors import InputError
from . import _current, _hooks
from ._cuda import cuda_on_cpu
from ._tensors import tensor

__all__ = ["cuda_on_cpu", "tensor", "use"]


@contextlib.contextmanager
def use(gpu: Context) -> Iterator[Context]:
    """In the block, this thread's Triton kernels run on `gpu`. A thread with no block follows the main thread."""
    if not isinstance(gpu, Context):
        raise TypeError(f"use takes a wavesim.Context, not {gpu!r}")
    if knobs.runtime.interpret:
        raise InputError("TRITON_INTERPRET is set, so Triton would run its kernels without the simulator")
    _hooks.install()
    with _current.select(gpu):
        yield gpu
