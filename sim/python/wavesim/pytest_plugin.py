"""`pytest --wavesim TARGET` runs Triton tests on the simulator. Without the option it does nothing."""
from __future__ import annotations

import contextlib
from typing import Any

import pytest

from .context import Context
from .errors import Error


class Session:
    def __init__(self, gpu: Context) -> None:
        self.gpu = gpu

    @pytest.fixture(scope="session")
    def device(self) -> str:
        """The torch device of the simulator."""
        return "cuda"

    @pytest.fixture(scope="session")
    def wavesim_gpu(self) -> Context:
        """The context that the kernels run on."""
        return self.gpu

    def pytest_report_header(self) -> str:
        return f"wavesim: {self.gpu.target}, {self.gpu.device.name}"

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if not terminalreporter.config.pluginmanager.has_plugin("dsession"):  # xdist's workers have their own counts.
            terminalreporter.write_line(f"wavesim: {self.gpu.launch_count} launches on {self.gpu.target}")


def pytest_addoption(parser: Any) -> None:
    group = parser.getgroup("wavesim")
    group.addoption("--wavesim", metavar="TARGET", help="run Triton's kernels on a simulated AMD GPU, as gfx942")
    group.addoption("--wavesim-device", metavar="NAME", help="a name from `wavesim device`, or a file")
    group.addoption("--wavesim-ignore", metavar="RULE", action="append", default=[], help="let its findings pass")
    group.addoption("--wavesim-no-check", action="store_true", help="look for no hazards")
    group.addoption("--wavesim-timing", action="store_true", help="give each launch cycles and a profile")


def _start(config: Any, options: Any) -> None:
    if options.wavesim is None or config.pluginmanager.has_plugin("wavesim-session"):
        return
    try:
        from .triton import cuda_on_cpu, use
        gpu = Context(options.wavesim, device=options.wavesim_device, check=not options.wavesim_no_check,
                      ignore=options.wavesim_ignore, timing=options.wavesim_timing)
    except (Error, ImportError) as error:
        raise pytest.UsageError(f"--wavesim: {error}") from None
    stack = contextlib.ExitStack()
    config.add_cleanup(stack.close)
    stack.enter_context(use(stack.enter_context(gpu)))
    stack.enter_context(cuda_on_cpu())
    config.pluginmanager.register(Session(gpu), "wavesim-session")


def pytest_load_initial_conftests(early_config: Any) -> None:
    """A conftest.py may ask for the GPU as it is imported."""
    _start(early_config, early_config.known_args_namespace)


def pytest_configure(config: Any) -> None:
    _start(config, config.option)
