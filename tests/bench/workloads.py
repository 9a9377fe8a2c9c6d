"""The benchmark's kernels at a given size, described once for wavesim and for its peers."""
from dataclasses import dataclass
from pathlib import Path

import numpy

SOURCE = Path(__file__).with_name("kernels.cl")


@dataclass
class Workload:
    kernel: str
    n: int

    @property
    def is_matrix(self) -> bool:
        return self.kernel == "matmul"

    @property
    def items(self) -> list[int]:
        return [self.n, self.n] if self.is_matrix else [self.n]

    @property
    def block(self) -> list[int]:
        return [16, 16] if self.is_matrix else [256]

    @property
    def work(self) -> int:
        """Roughly proportional to the instructions executed."""
        return self.n ** 3 if self.is_matrix else self.n

    def inputs(self) -> list[numpy.ndarray]:
        """Small whole numbers, so that every order of summation gives the same bits."""
        positions = numpy.arange(numpy.prod(self.items))
        return [(positions % period).astype(numpy.float32) for period in (7, 5)]
