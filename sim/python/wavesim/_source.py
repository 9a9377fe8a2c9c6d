"""The three ways to give code."""
from __future__ import annotations

import os
from typing import Union

from . import _library

Code = Union[str, "os.PathLike[str]", bytes, bytearray, memoryview]


def source_of(code: Code, name: str | None, kernel: str | None, wave_size: int) -> _library.Source:
    source = _library.Source(kernel=_library.c_string(kernel), wave_size=_library.unsigned("wave_size", wave_size))
    if isinstance(code, str) and "\n" in code:
        code = code.encode()
    if isinstance(code, (str, os.PathLike)):
        source.path = _library.c_string(code)
    elif isinstance(code, (bytes, bytearray, memoryview)):
        content = bytes(code)
        source.path, source.bytes, source.size = _library.c_string(name), content, len(content)
    else:
        raise TypeError(f"code is a path, bytes or lines of assembly, not {type(code).__name__}")
    return source
