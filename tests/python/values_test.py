"""Numbers and structures as arguments, and the shape of a launch."""
import ctypes
import subprocess
from typing import Any

import numpy as np
from numpy.testing import assert_array_equal
from support import HAZARDS, SAXPY, GpuTest

import wavesim

NUMBERS = (True, -5, 65535, -2**31, 2**63, 0.5, 1.01171875, 3, 0.1)


class Values(GpuTest):
    def widen(self, *values: object) -> Any:
        got = np.zeros(9)
        self.module.kernel("widen")[1, 1](got, *values)
        return got

    def test_numbers_take_the_parameters_types(self) -> None:
        expected = np.array([*NUMBERS[:6], 1.015625, *NUMBERS[7:]], np.float64)  # bfloat16 rounds a tie to even.
        assert_array_equal(self.widen(*NUMBERS), expected)
        assert_array_equal(self.widen(*(np.array(number)[()] for number in NUMBERS)), expected)

    def test_a_number_that_would_change_is_refused(self) -> None:
        for index, value, words in ((0, 2, "range"), (1, 128, "range"), (2, -1, "range"), (5, 1e6, "range"),
                                    (3, 1.5, "not an integer"), (3, np.float32(1), "not an integer"),
                                    (7, None, "NoneType"), (7, np.zeros(1, "f4"), "ndarray")):
            with self.assertRaisesRegex((TypeError, ValueError), f"argument {index + 2} .*{words}"):
                self.widen(*NUMBERS[:index], value, *NUMBERS[index + 1:])

    def test_without_types_only_what_is_certain_is_taken(self) -> None:
        module, x, y = self.gpu.load(SAXPY), np.arange(64, dtype=np.float32), np.zeros(64, np.float32)
        saxpy = module.kernel()[1, 64]
        with self.assertRaisesRegex(TypeError, r"argument 3: .*np.int32\(2\) or np.float32\(2\)"):
            saxpy(y, x, 2, np.uint32(64))
        with self.assertRaisesRegex(TypeError, "argument 4: it has 4 bytes, but this int64 has 8"):
            saxpy(y, x, 2.0, np.int64(64))
        with self.assertRaisesRegex(TypeError, "takes 4 arguments .* gives 2"):
            saxpy(y, x)
        saxpy(y, x, 2.0, 0)
        saxpy(y, x, 2.0, ctypes.c_uint(64))
        module.kernel(types=["float *", "const float *", "float", "unsigned"])[1, 64](y, x, 3, 64)
        assert_array_equal(y, 5 * x)
        with self.assertRaisesRegex(ValueError, "'double' has 8 bytes, but its parameter has 4"):
            module.kernel(types=["float*", "float*", "double", "int"])

    def test_code_without_a_list_of_parameters(self) -> None:
        gpu, ids = wavesim.Context("gfx1030"), np.zeros((2, 5), np.uint32)
        module = gpu.load(HAZARDS / "memory-fault/right.s")
        self.assertIsNone(module.kernel().parameters)
        with self.assertRaisesRegex(TypeError, "how large"):
            module.kernel()[1, 32](ids[0], 5)
        module.kernel()[1, 32](ids[0], np.uint32(5))
        module.kernel(types=["uint*", "uint"])[1, 32](ids[1], 5)
        assert_array_equal(ids, [np.arange(5)] * 2)

    def test_structures(self) -> None:
        class Job(ctypes.Structure):
            _fields_ = [("source", ctypes.c_void_p), ("offset", ctypes.c_float), ("count", ctypes.c_int)]

        x = np.arange(8, dtype=np.float32)
        fields, run_job = (self.gpu.expose(x), 0.5, 8), self.module.kernel("run_job")[1, 8]
        record = np.array([fields], "u8,f4,i4")
        for job in (Job(*fields), record, record[0], record.tobytes()):
            y = np.zeros_like(x)
            run_job(y, job)
            assert_array_equal(y, x + 0.5)
        with self.assertRaisesRegex(TypeError, r"\(Job\): it has 16 bytes, but this bytes has 12"):
            run_job(y, bytes(12))

    def test_dynamic_lds(self) -> None:
        values = np.arange(128, dtype=np.int32)
        self.module.kernel("reverse")[1, 128, 512](values)
        assert_array_equal(values, np.arange(128)[::-1])

    def test_a_pointer_to_lds_takes_its_size(self) -> None:
        source = b"""kernel void gap(global uint *to, local char *a, local char *b) { *to = b - a; }"""
        code = subprocess.check_output("env -u LD_PRELOAD clang-22 -x cl -target amdgcn-amd-amdhsa -mcpu=gfx900 "
                                       "-nogpulib -O2 -S -o - -".split(), input=source)
        gap = np.zeros(1, np.uint32)
        self.gpu.load(code).kernel("gap")[1, 1](gap, 48, 16)
        self.assertEqual(gap[0], 48)

    def test_a_bad_shape_is_refused(self) -> None:
        count = self.module.kernel("count")
        shape: Any
        for shape, words in (((0, 1), "grid is 0"), (((1, 0), 1), "grid is 0"), ((2**32 + 1, 1), "grid is 4294967297"),
                             ((1, -1), "block is -1"), ((1.0, 1), "integer"), (((1,) * 4, 1), "4 sides"),
                             ((1, 2048), "block is 2048"), (1, "grid, block"), ((1, 1, -4), "lds is -4")):
            with self.assertRaisesRegex((TypeError, ValueError), words):
                count[shape](1)
        self.assertEqual(self.gpu.launch_count, 0)
