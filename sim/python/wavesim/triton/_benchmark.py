"""`triton.testing.do_bench` in simulated time."""
from __future__ import annotations

import math
import warnings
from typing import Any, Callable, Sequence

from triton.testing import _summarize_statistics

from .._caller import caller
from ..errors import InputError
from . import _current

MODES = ("min", "max", "mean", "median", "all")


def do_bench(fn: Callable[[], object], warmup: float = 0, rep: float = 0, grad_to_none: Sequence[Any] | None = None,
             quantiles: Sequence[float] | None = None, return_mode: str = "mean") -> Any:
    """The milliseconds of the launches in a second call. The first tunes, and brings the code into the caches."""
    if return_mode not in MODES:
        raise InputError(f"return_mode is one of {', '.join(MODES)}, not {return_mode!r}")
    for _ in range(2):
        for tensor in grad_to_none or ():
            tensor.grad = None
        with _current.required_context().timed() as launches:
            fn()
    if not launches:
        warnings.warn("the function launches no kernel on the simulator, so its time is NaN", stacklevel=caller()[2])
    milliseconds = sum(launch.seconds or 0 for launch in launches) * 1000 if launches else math.nan
    return _summarize_statistics([milliseconds], quantiles, return_mode)


def do_bench_cudagraph(fn: Callable[[], object], rep: float = 0, grad_to_none: Sequence[Any] | None = None,
                       quantiles: Sequence[float] | None = None, return_mode: str = "mean") -> Any:
    return do_bench(fn, 0, rep, grad_to_none, quantiles, return_mode)
