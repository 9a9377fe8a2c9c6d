"""The driver that Triton sees: the current context, whichever that is."""
from __future__ import annotations

from typing import Any

import triton.testing
from triton.backends.amd.driver import ty_to_cpp
from triton.backends.compiler import GPUTarget
from triton.backends.driver import DriverBase

from ..context import Context
from . import _current
from ._launcher import Binary, Launcher

MOST_WORK_ITEMS = 1024


def architecture(gpu: Context) -> str:
    return gpu.target.partition(":")[0]


def wave_size(gpu: Context) -> int:
    """Triton's choice, which goes by the generation alone."""
    return 32 if int(architecture(gpu)[3:-2]) >= 10 else 64


class Utilities:
    def load_binary(self, name: str, code: bytes, lds: int, device: int) -> tuple[Binary, Binary, int, int, int]:
        binary = Binary(name, code)
        kernel = binary.kernel_on(_current.required_context())
        return binary, binary, kernel.vgprs, kernel.scratch_bytes // 4, kernel.max_block_size or MOST_WORK_ITEMS

    def get_device_properties(self, device: object = None) -> dict[str, Any]:
        """The last two are CDNA's on any target. A device file has no memory clock or bus width."""
        gpu = _current.required_context()
        return {"arch": gpu.target, "warpSize": wave_size(gpu), "max_shared_mem": gpu.device.lds_bytes,
                "multiprocessor_count": gpu.device.compute_units, "sm_clock_rate": round(gpu.device.clock_mhz * 1000),
                "max_num_regs": 65536, "max_threads_per_sm": 2048}


class Driver(DriverBase):
    utils, launcher_cls = Utilities(), Launcher

    @classmethod
    def is_active(cls) -> bool:
        return _current.context() is not None

    def get_current_target(self) -> Any:
        gpu = _current.required_context()
        return GPUTarget("hip", architecture(gpu), wave_size(gpu))

    def get_current_device(self) -> int:
        return _current.device_number()

    def set_current_device(self, device: object) -> None:
        """There is only one."""

    def get_current_stream(self, device: object = None) -> int:
        return 0

    def get_active_torch_device(self) -> Any:
        import torch
        return torch.device("cpu")

    def get_device_interface(self) -> Any:
        import torch
        return torch.cuda

    def get_benchmarker(self) -> Any:
        return triton.testing.do_bench

    def map_python_to_cpp_type(self, type: str) -> str:
        return str(ty_to_cpp(type))
