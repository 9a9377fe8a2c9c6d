"""torch's tensors, and code that asks for a GPU."""
import re
import sys
from pathlib import Path
from typing import Any

import jitted
import numpy as np
import pytest
from numpy.testing import assert_array_equal

import wavesim
import wavesim.triton

torch = pytest.importorskip("torch")


@pytest.mark.parametrize("dtype", ["float32", "bfloat16", "float8_e5m2", "float8_e4m3fn", "float8_e4m3fnuz"])
def test_a_column_of_a_tensor(gpu: wavesim.Context, dtype: str) -> None:
    values = (np.arange(192, dtype=np.float32) % 7 - 3).reshape(64, 3)
    column, out = torch.from_numpy(values).to(getattr(torch, dtype))[:, 1], torch.zeros(64)
    jitted.copy[(1,)](column, out, column.stride(0), N=64)
    assert_array_equal(out.numpy(), values[:, 1])


def test_a_tensor_without_memory_is_refused(gpu: wavesim.Context) -> None:
    with pytest.raises(TypeError, match="copy: source: .* on meta"):
        jitted.copy[(1,)](torch.zeros(64, device="meta"), torch.zeros(64), 1, N=64)


def test_moves_copy_as_they_would_with_a_gpu(gpu: wavesim.Context) -> None:
    with wavesim.triton.cuda_on_cpu():
        host = torch.arange(256.0)
        x = host.cuda()
        before = x.cpu()
        jitted.add[(1,)](x, x, x.to("cuda:0"), 256, BLOCK=256)
        assert x.is_cuda and torch.cuda.get_device_properties(0).multi_processor_count == gpu.device.compute_units
    assert_array_equal([host.numpy(), before.numpy(), x.numpy() / 2], [np.arange(256)] * 3)
    assert not x.is_cuda


def test_a_model_trains_on_the_imitated_gpu(gpu: wavesim.Context) -> None:
    with wavesim.triton.cuda_on_cpu():
        model = torch.nn.Linear(4, 1, bias=False, device="cuda").to("cuda").cuda()
        expected = model.weight.detach().cpu().numpy() - 1
        with torch.device("cuda"):
            model(torch.ones(4)).backward()
        torch.optim.SGD(model.parameters(), lr=1).step()
        with torch.device("meta"):
            assert torch.ones(1).is_meta
        assert torch.version.hip and isinstance(torch.default_generator, torch.Generator)
    assert_array_equal(model.weight.detach().numpy(), expected)


EXISTING_TESTS = """
import pytest, torch, triton, triton.language as tl

@triton.jit
def through_table(table, out, N: tl.constexpr):
    source = tl.load(table).to(tl.pointer_type(tl.float32))
    tl.store(out + tl.arange(0, N), 2 * tl.load(source + tl.arange(0, N)))

def double(x):
    out = torch.empty(x.numel(), device="cuda")
    through_table[(1,)](torch.tensor([x.data_ptr()], device=x.device), out, N=64)
    torch.cuda.synchronize()
    return out

class Double(torch.autograd.Function):
    forward = staticmethod(lambda context, x: double(x))
    backward = staticmethod(lambda context, gradient: double(gradient.contiguous()))

@pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")
def test_both_ways(device):
    x = torch.randn(64, device=device, requires_grad=True, generator=torch.Generator(device))
    y = Double.apply(x)
    y.sum().backward()
    assert torch.equal(y, 2 * x) and torch.all(x.grad == 2)

def test_overrun():
    double(torch.ones(63, device="cuda"))

if __name__ == "__main__":
    test_both_ways("cuda")
    print(triton.runtime.driver.active.get_current_target().arch)
"""


def test_the_pytest_option(pytester: Any) -> None:
    pytester.makepyfile(EXISTING_TESTS)
    pytester.makeconftest("import torch\nassert torch.cuda.is_available()")
    result = pytester.runpytest_subprocess("--wavesim", "gfx1100")
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["E *HazardError*memory-fault*", "wavesim: 3 launches on gfx1100"])


def test_a_script(pytester: Any) -> None:
    result = pytester.run(sys.executable, "-m", "wavesim.triton", "gfx90a", pytester.makepyfile(EXISTING_TESTS))
    assert (result.ret, result.outlines) == (0, ["gfx90a"])


def test_the_manuals_example(pytester: Any) -> None:
    manual = (Path(__file__).parents[3] / "docs/python.md").read_text()
    example, = re.findall(r"^```python\n(.*?)^```", manual, re.MULTILINE | re.DOTALL)
    result = pytester.runpython(pytester.makepyfile(example))
    assert result.ret == 0 and re.fullmatch(r"\d+ cycles", result.outlines[-1])
