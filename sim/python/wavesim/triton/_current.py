"""Which context a thread's Triton kernels run on."""
from __future__ import annotations

import contextlib
import contextvars
import threading
from typing import Iterator

from ..context import Context
from ..errors import InputError

# Triton keeps its kernels by the number of the device, and real ones count from 0.
FIRST_DEVICE_NUMBER = 64

_own: contextvars.ContextVar[Context | None] = contextvars.ContextVar("wavesim", default=None)
_main_threads: list[Context] = []
_numbers: dict[object, int] = {}
_numbers_lock = threading.Lock()


@contextlib.contextmanager
def select(gpu: Context) -> Iterator[None]:
    stack = _main_threads if threading.current_thread() is threading.main_thread() else []
    token = _own.set(gpu)
    stack.append(gpu)
    try:
        yield
    finally:
        stack.pop()
        _own.reset(token)


def context() -> Context | None:
    return _own.get() or next(iter(_main_threads[-1:]), None)


def required_context() -> Context:
    gpu = context()
    if gpu is None:
        raise InputError("this needs a `with wavesim.triton.use(gpu)` block")
    return gpu


def device_number() -> int:
    """Contexts of one target and device share it, and so their compiled and tuned kernels."""
    with _numbers_lock:
        return _numbers.setdefault(required_context()._model, FIRST_DEVICE_NUMBER + len(_numbers))
