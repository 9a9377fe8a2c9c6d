"""What is changed in Triton. Outside a `use` block each hook does what Triton did."""
from __future__ import annotations

import functools
import sys
import threading
import types
from typing import Any, Callable

import triton.testing
from triton.backends.amd.compiler import HIPBackend
from triton.runtime.autotuner import Autotuner, Heuristics
from triton.runtime.driver import DriverConfig
from triton.runtime.jit import JITFunction

from . import _benchmark, _current
from ._driver import Driver
from ._tensors import adapt

_lock = threading.Lock()
_is_installed = False


def _either(simulated: Callable[..., Any], original: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(original)
    def choose(*args: Any, **kwargs: Any) -> Any:
        return (original if _current.context() is None else simulated)(*args, **kwargs)
    return choose


def _adapting(run: Callable[..., Any]) -> Callable[..., Any]:
    def adapted(self: object, /, *args: Any, **kwargs: Any) -> Any:
        return run(self, *map(adapt, args), **{name: adapt(value) for name, value in kwargs.items()})
    return _either(adapted, run)


def _redirect(function: Any, simulated: Callable[..., Any]) -> None:
    """Changes the function itself, which others may have imported by name already."""
    def forward(*args: Any, _target: Any, **kwargs: Any) -> Any:
        return _target(*args, **kwargs)

    original = types.FunctionType(function.__code__, function.__globals__, None, function.__defaults__)
    function.__kwdefaults__ = {"_target": _either(simulated, original)}
    function.__code__, function.__defaults__, function.__wrapped__ = forward.__code__, None, original


def _for_each_thread(name: str) -> property:
    def values(self: Any) -> Any:
        return vars(self).setdefault("_wavesim_threads", threading.local())
    return property(lambda self: getattr(values(self), name), lambda self, value: setattr(values(self), name, value))


def _tuned_configurations(self: Any) -> Any:
    """Triton keeps one choice for all devices."""
    if _current.context() is None:
        return vars(self)["cache"]
    return vars(self).setdefault("_wavesim_caches", {}).setdefault(_current.device_number(), {})


def _set_tuned_configurations(self: Any, cache: Any) -> None:
    if _current.context() is None or "cache" not in vars(self):
        vars(self)["cache"] = cache
    else:
        vars(self).setdefault("_wavesim_caches", {})[_current.device_number()] = cache


def _tune_without_disk(self: object, key: object, configurations: object, benchmark: Callable[[], None]) -> bool:
    """A real GPU would take the stored choice for its own."""
    benchmark()
    return False


def _patch() -> None:
    driver, is_within_2gb = Driver(), HIPBackend.is_within_2gb

    def is_small(argument: Any) -> bool:
        """Triton's own imports torch."""
        if hasattr(argument, "ptr_range"):
            return bool(argument.ptr_range() < 1 << 31)
        return "torch" in sys.modules and is_within_2gb(argument)

    DriverConfig.active = property(_either(lambda self: driver, DriverConfig.active.fget))
    HIPBackend.is_within_2gb = staticmethod(_either(is_small, is_within_2gb))
    for kind in (JITFunction, Autotuner, Heuristics):
        kind.run = _adapting(kind.run)
    Autotuner.cache = property(_tuned_configurations, _set_tuned_configurations)
    Autotuner.nargs, Autotuner.restore_copies = _for_each_thread("nargs"), _for_each_thread("restore_copies")
    Autotuner.check_disk_cache = _either(_tune_without_disk, Autotuner.check_disk_cache)
    _redirect(triton.testing.do_bench, _benchmark.do_bench)
    _redirect(triton.testing.do_bench_cudagraph, _benchmark.do_bench_cudagraph)


def install() -> None:
    global _is_installed
    with _lock:
        if not _is_installed:
            _patch()
            _is_installed = True
