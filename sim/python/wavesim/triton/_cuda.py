"""Lets code that asks torch for a GPU run on CPU tensors."""
from __future__ import annotations

import contextlib
import functools
import importlib.util
import inspect
import types
from typing import Any, Callable, Iterator
from unittest import mock

from . import _current
from ._driver import architecture, wave_size

FACTORIES = """arange as_tensor asarray bartlett_window blackman_window empty empty_like empty_permuted empty_strided
    eye full full_like hamming_window hann_window kaiser_window linspace logspace normal ones ones_like rand rand_like
    randint randint_like randn randn_like randperm scalar_tensor tensor tril_indices triu_indices zeros zeros_like
    """.split()
METHODS = "new_empty new_empty_strided new_full new_ones new_tensor new_zeros".split()
NO_EFFECT = "empty_cache init manual_seed manual_seed_all reset_peak_memory_stats set_device set_stream synchronize"
OWN_PACKAGES = ("torch", "triton", "wavesim")
HIP_VERSION = "6.4.0"  # Code tells AMD's GPUs from NVIDIA's by it.


def _is_gpu(device: Any) -> bool:
    return type(device) is int or (type(device).__name__ in ("str", "device") and str(device).startswith("cuda"))


def _on_cpu(device: Any) -> Any:
    return "cpu" if _is_gpu(device) else device


def _mark(tensor: Any) -> Any:
    """Remembers that it is on the GPU, to which it then moves without a copy."""
    tensor.untyped_storage()._is_on_gpu = True
    return tensor


def _factory(original: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(original)
    def make(*args: Any, **kwargs: Any) -> Any:
        kwargs.pop("pin_memory", None)
        if not _is_gpu(kwargs.get("device")):
            return original(*args, **kwargs)
        return _mark(original(*args, **{**kwargs, "device": "cpu"}))
    return make


def _torch_functions(torch: Any) -> dict[str, Any]:
    original = torch.Generator

    class Kind(type):
        def __call__(cls, device: Any = "cpu") -> Any:
            return original(_on_cpu(device))

        def __instancecheck__(cls, value: object) -> bool:
            return isinstance(value, original)

    return {"Generator": Kind("Generator", (), {}), **{name: _factory(getattr(torch, name)) for name in FACTORIES}}


def _tensor_methods(tensor: Any) -> dict[str, Any]:
    original_to, original_data_ptr = tensor.to, tensor.data_ptr

    # A move copies, or what a kernel writes would also change the test's reference.
    def to(self: Any, *args: Any, **kwargs: Any) -> Any:
        device = args[0] if args else kwargs.get("device")
        if not _is_gpu(device) and not (isinstance(device, str) and device == "cpu"):
            return original_to(self, *args, **kwargs)
        if not _is_gpu(device) or not hasattr(self.untyped_storage(), "_is_on_gpu"):
            kwargs["copy"] = True
        moved = original_to(self, "cpu", *args[1:], **{name: kwargs[name] for name in kwargs.keys() - {"device"}})
        return _mark(moved) if _is_gpu(device) else moved

    def data_ptr(self: Any) -> Any:
        """An address that the user's code takes may reach a kernel in a table, or as a number."""
        gpu, frame = _current.context(), inspect.currentframe()
        asker = frame.f_back.f_globals.get("__name__", "") if frame and frame.f_back else ""
        if gpu is not None and asker.partition(".")[0] not in OWN_PACKAGES:
            gpu.expose(self.untyped_storage())
        return original_data_ptr(self)

    return {"to": to, "data_ptr": data_ptr, "is_cuda": property(lambda self: True),
            "cuda": lambda self, device=None, non_blocking=False, **kwargs: to(self, "cuda", **kwargs),
            "cpu": lambda self, **kwargs: to(self, "cpu", **kwargs), "pin_memory": lambda self: self.clone(),
            **{name: _factory(getattr(tensor, name)) for name in METHODS}}


class Stream:
    """A launch has ended when it returns, so there is nothing to wait for."""

    cuda_stream = 0

    def __init__(self, *args: object, **kwargs: object) -> None:
        pass

    def synchronize(self, *others: object) -> None:
        pass

    wait_stream = synchronize


def _properties(device: object = None) -> Any:
    gpu = _current.required_context()
    version = architecture(gpu)[3:]
    return types.SimpleNamespace(
        name=gpu.device.name, gcnArchName=gpu.target, major=int(version[:-2]), minor=int(version[-2], 16),
        multi_processor_count=gpu.device.compute_units, warp_size=wave_size(gpu),
        shared_memory_per_block=gpu.device.lds_bytes)


def _cuda_functions() -> dict[str, Any]:
    return {"is_available": lambda: True, "device_count": lambda: 1, "current_device": _current.device_number,
            "is_bf16_supported": lambda *args, **kwargs: True, "is_current_stream_capturing": lambda: False,
            "get_device_properties": _properties, "get_device_name": lambda device=None: _properties().name,
            "get_device_capability": lambda device=None: (_properties().major, _properties().minor),
            "device": contextlib.nullcontext, "stream": contextlib.nullcontext,
            "Stream": Stream, "current_stream": Stream, "default_stream": Stream,
            **{name: lambda *args, **kwargs: None for name in NO_EFFECT.split()}}


@contextlib.contextmanager
def cuda_on_cpu() -> Iterator[None]:
    """In the block, and on all threads, torch's "cuda" is the CPU. Without torch it does nothing."""
    with contextlib.ExitStack() as stack:
        if importlib.util.find_spec("torch") is not None:
            import torch
            from torch.utils._device import DeviceContext, _device_constructors
            _device_constructors()  # torch lists them once, and must list its own.
            set_device = DeviceContext.__init__
            stack.enter_context(mock.patch.object(DeviceContext, "__init__",
                                                  lambda self, device: set_device(self, _on_cpu(device))))
            stack.enter_context(mock.patch.object(torch.version, "hip", HIP_VERSION))
            stack.enter_context(mock.patch.multiple(torch, **_torch_functions(torch)))
            stack.enter_context(mock.patch.multiple(torch.Tensor, **_tensor_methods(torch.Tensor)))
            stack.enter_context(mock.patch.multiple(torch.cuda, **_cuda_functions()))
        yield
