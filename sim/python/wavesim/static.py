"""`wavesim check`."""
from __future__ import annotations

import ctypes

from . import _library
from ._source import Code, source_of
from .report import Report


def check(code: Code, target: str | None = None, *, kernel: str | None = None, name: str | None = None,
          wave_size: int = 0, pedantic: bool = False, over_waits: bool = False, strict: bool = True) -> Report:
    """Checks every path through the code, which is given as for `Context.load`.

    Raises `HazardError` or `IncompleteError`. With `strict=False` it returns the report whatever it says.
    """
    handle = ctypes.c_void_p()
    flags = bool(pedantic) * _library.PEDANTIC | bool(over_waits) * _library.OVER_WAITS
    _library.check(source_of(code, name, kernel, wave_size), _library.c_string(target), flags, handle)
    report = Report(handle)
    if strict:
        report.enforce()
    return report
