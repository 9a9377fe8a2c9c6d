from typing import Iterator

import pytest

import wavesim
import wavesim.triton

pytest_plugins = ["pytester"]


@pytest.fixture
def gpu() -> Iterator[wavesim.Context]:
    with wavesim.Context("gfx942") as context, wavesim.triton.use(context):
        yield context
