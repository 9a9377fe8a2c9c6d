"""Device memory, modules, and how long they live."""
import ctypes
import gc
import weakref

import numpy as np
from numpy.testing import assert_array_equal
from support import SAXPY, GpuTest, code

import wavesim


class Buffers(GpuTest):
    def test_a_buffer_stays_between_launches(self) -> None:
        x = np.arange(128, dtype=np.float32)[::2].reshape(8, 8)
        source, result = self.gpu.upload(x), self.gpu.zeros((8, 8), np.float32)
        self.scale(result, source, 2, 64)
        self.scale(result[6:], result[6:], 5, 16)
        result[:1].write(-1)
        assert_array_equal(np.asarray(result), np.vstack([np.full((1, 8), -1), 2 * x[1:6], 10 * x[6:]]))

    def test_use_after_free_names_the_line(self) -> None:
        buffer = self.gpu.zeros(64, "f4", name="scores")
        buffer.free()
        with self.assertRaisesRegex(wavesim.HazardError, r"'scores', which was freed at .*buffers_test.py:\d+"):
            self.scale(buffer, buffer, 1, 64)
        for action in (buffer.read, buffer.free):
            self.assertRaisesRegex(ValueError, "freed", action)

    def test_a_buffer_serves_only_its_context_and_type(self) -> None:
        with self.assertRaisesRegex(ValueError, "another context"):
            self.scale(wavesim.Context("gfx900").zeros(64, "f4"), None, 1, 0)
        with self.assertRaisesRegex(TypeError, "holds float64"):
            self.scale(self.gpu.zeros(64, "f8"), None, 1, 0)
        self.assertRaises(MemoryError, self.gpu.zeros, 1 << 60)

    def test_each_load_has_its_own_variables(self) -> None:
        totals = self.module.variable("totals", np.int32)
        totals[3:].write(40)
        self.module.kernel("count")[1, 4](10)
        assert_array_equal(totals.read(), [11, 12, 13, 50])
        assert_array_equal(self.gpu.load(code()).variable("totals", np.int32).read(), [1, 2, 3, 4])
        self.assertRaises(wavesim.NotFoundError, self.module.variable, "total")

    def test_what_is_dropped_is_freed_but_not_while_a_part_is_in_use(self) -> None:
        part = self.gpu.upload(np.ones(8, "f4"))[4:]
        totals = self.gpu.load(code()).variable("totals", np.int32)
        assert_array_equal(part.read(), 1)
        assert_array_equal(totals.read(), [1, 2, 3, 4])
        addresses = [part.address, totals.address]
        del part, totals
        for address in addresses:
            with self.assertRaisesRegex(wavesim.HazardError, "freed"):
                self.scale(np.zeros(1, "f4"), ctypes.c_void_p(address), 1, 1)

    def test_a_launch_keeps_no_array_and_no_context(self) -> None:
        gpu, x = wavesim.Context("gfx900", timing=True, history=2), np.ones(64, "f4")
        launches = [gpu.load(SAXPY).kernel()[1, 64](x, x, 1.0, np.uint32(64)) for _ in range(5)]
        self.assertEqual((gpu.launches, gpu.launch_count), (launches[-2:], 5))
        gpu_left, x_left = weakref.ref(gpu), weakref.ref(x)
        del gpu, x
        gc.collect()
        self.assertEqual((gpu_left(), x_left()), (None, None))
        self.assertIn("Ran ", launches[0].render())

    def test_what_has_ended_is_refused(self) -> None:
        buffer = self.gpu.zeros(4)
        self.module.unload()
        self.assertRaisesRegex(ValueError, "unloaded", self.scale, None, None, 1, 0)
        self.gpu.close()
        self.gpu.interrupt()
        for action in (buffer.read, lambda: self.gpu.load(SAXPY), lambda: self.scale(None, None, 1, 0)):
            self.assertRaisesRegex(ValueError, "closed", action)
