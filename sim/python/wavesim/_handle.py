"""The C context, which serves one thread at a time."""
from __future__ import annotations

import collections
import ctypes
import threading
import weakref
from typing import Any, Callable, NoReturn

from . import _library
from .errors import InputError


class Handle:
    """`with handle as pointer` waits for the context's turn."""

    def __init__(self, options: _library.Options) -> None:
        self.pointer = ctypes.c_void_p()
        _library.context_create(options, self.pointer)
        self._turn = threading.RLock()
        self._existence = threading.RLock()  # An interrupt cannot wait for its turn.
        self._garbage: collections.deque[Callable[[], object]] = collections.deque()
        self._destroy = weakref.finalize(self, _library.context_destroy, self.pointer)
        self._destroy.atexit = False  # A daemon thread may still be in a launch.

    def __enter__(self) -> ctypes.c_void_p:
        self._turn.acquire()
        try:
            if not self._destroy.alive:
                raise InputError("the context is closed")
            while self._garbage:
                self._garbage.popleft()()
        except BaseException:
            self._turn.release()
            raise
        return self.pointer

    def __exit__(self, *exception: object) -> None:
        self._turn.release()

    def release_with(self, owner: object, release: Callable[[], object]) -> weakref.finalize:
        """The collector may run on any thread and during a launch, so `release` waits for the next turn."""
        return weakref.finalize(owner, self._garbage.append, release)

    def interrupt(self) -> None:
        with self._existence:
            if self._destroy.alive:
                _library.context_interrupt(self.pointer)

    def close(self) -> None:
        with self._turn, self._existence:
            self._destroy()

    def __reduce_ex__(self, protocol: Any) -> NoReturn:
        raise TypeError("a context, with its modules, kernels and buffers, cannot be copied or leave its process; "
                        "make one in each worker")
