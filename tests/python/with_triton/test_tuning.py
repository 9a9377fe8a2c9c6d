"""Benchmarks and autotuning in simulated time."""
import math
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import jitted
import numpy as np
import pytest
import triton
from numpy.testing import assert_array_equal
from triton.testing import do_bench

import wavesim
import wavesim.triton

N = 4096
BLOCKS = (256, 4096, 512)  # The largest makes one trip to memory, and the others many.


def tuned(**options: Any) -> Any:
    return triton.autotune([triton.Config({"BLOCK": block}) for block in BLOCKS], ["n"], **options)(jitted.accumulate)


def test_do_bench_gives_the_launches_simulated_time(gpu: wavesim.Context) -> None:
    x, total = np.ones((2, N), np.float32)
    milliseconds = do_bench(lambda: [jitted.accumulate[(1,)](x, total, N, BLOCK=block) for block in (256, 512)])
    cycles = sum(launch.cycles or 0 for launch in gpu.launches[-2:])
    assert cycles > 0 and milliseconds == pytest.approx(cycles / gpu.device.clock_mhz / 1000)
    with pytest.warns(match="launches no kernel"):
        assert math.isnan(do_bench(lambda: None))


@pytest.mark.parametrize("on_device", [False, True])
@pytest.mark.parametrize("option, before", [("restore_value", 5), ("reset_to_zero", 0)])
def test_autotune_picks_the_fewest_cycles_and_keeps_outputs(gpu: wavesim.Context, option: str, before: int,
                                                            on_device: bool) -> None:
    x, total = np.arange(N, dtype=np.float32), np.full(N, 5, np.float32)
    output = gpu.upload(total) if on_device else total
    kernel = tuned(**{option: ["total"]})
    kernel[(1,)](x, output, N)
    assert_array_equal(np.asarray(output), x + before)
    assert kernel.best_config.kwargs == {"BLOCK": 4096} and gpu.launches[-1].cycles is None


def test_each_device_tunes_once_even_from_several_threads() -> None:
    kernel, x = tuned(restore_value=["total"], cache_results=True), np.arange(N, dtype=np.float32)

    def launches_on(device: str) -> int:
        total = np.full(N, len(device), np.float32)
        with wavesim.triton.use(wavesim.Context(device=device)) as gpu:
            kernel[(1,)](x, total, N)
        assert_array_equal(total, x + len(device))
        return gpu.launch_count

    devices = ["mi300x", "mi300a", "rx7900xtx"]
    with ThreadPoolExecutor(3) as pool:
        assert min(pool.map(launches_on, devices)) > len(BLOCKS)
        assert list(pool.map(launches_on, devices)) == [1, 1, 1]
