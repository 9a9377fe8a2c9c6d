"""What the package's tests share."""
import functools
import subprocess
import unittest
from pathlib import Path

import wavesim

ROOT = Path(__file__).resolve().parents[2]
SAXPY = ROOT / "kernels/saxpy/gfx900.s"
HAZARDS = ROOT / "kernels/hazards"


@functools.cache
def code() -> bytes:
    """kernels.hip, as assembly."""
    return subprocess.check_output(
        ["env", "-u", "LD_PRELOAD", "clang-22", "-x", "hip", "--offload-arch=gfx900", "--offload-device-only",
         "-nogpulib", "-nogpuinc", "-O2", "-S", "-o", "-", Path(__file__).with_name("kernels.hip")])


class GpuTest(unittest.TestCase):
    def setUp(self) -> None:
        self.gpu = wavesim.Context("gfx900")
        self.addCleanup(self.gpu.close)
        self.module = self.gpu.load(code())
        self.scale = self.module.kernel("scale")[1, 64]
