"""The host's arrays as arguments."""
import array
import ctypes
from typing import Any

import numpy as np
from numpy.testing import assert_array_equal
from support import SAXPY, GpuTest

import wavesim


class Arrays(GpuTest):
    def setUp(self) -> None:
        super().setUp()
        self.x, self.y = np.arange(64, dtype=np.float32), np.zeros(64, np.float32)

    def test_arrays_change_in_place(self) -> None:
        x, y = np.random.default_rng(0).integers(100, size=(2, 1000)).astype(np.float32)
        expected = 2 * x + y
        launch = self.gpu.load(SAXPY).kernel("saxpy")[16, 64](y, x, np.float32(2), np.uint32(1000))
        assert_array_equal(y, expected)
        self.assertEqual((launch.findings, launch.grid, self.gpu.launches), ([], (16, 1, 1), [launch]))

    def test_a_view_reaches_only_its_own_elements(self) -> None:
        self.scale(self.y[3:13], self.x[5:15], 1, 10)
        assert_array_equal(self.y, np.pad(self.x[5:15], (3, 51)))
        with self.assertRaisesRegex(wavesim.HazardError, "offset 40 of buffer 'argument 1', which has only 40"):
            self.scale(self.y[3:13], self.x, 1, 11)
        self.assertEqual(self.y[13], 0)

    def test_an_overrun_into_a_neighbouring_argument_is_a_fault(self) -> None:
        with self.assertRaisesRegex(wavesim.HazardError, "memory-fault"):
            self.scale(self.x[:10], self.x[10:], 1, 11)

    def test_overlapping_arguments_share_their_memory(self) -> None:
        self.scale(self.x, self.x, 3, 64)
        assert_array_equal(self.x, 3 * np.arange(64))
        self.scale(self.x[1:], self.x[:-1], 1, 63)
        assert_array_equal(self.x[1:], 3 * np.arange(63))

    def test_a_race_through_two_arguments_is_found(self) -> None:
        x = np.arange(129, dtype=np.float32)
        with self.assertRaisesRegex(wavesim.HazardError, "global-race"):
            self.module.kernel("scale")[2, 64](x[1:], x[:-1], 2, 128)

    def test_an_aligned_view_stays_aligned_beside_one_that_is_not(self) -> None:
        got = np.zeros(2, np.uint64)
        self.module.kernel("addresses")[1, 1](got, self.x[1:], self.x[4:])
        self.assertEqual((int(got[1]) % 16, int(got[1] - got[0])), (0, 12))

    def test_a_read_only_array_is_never_written(self) -> None:
        self.x.flags.writeable = False
        self.scale(self.y, self.x, 2, 64)
        assert_array_equal(self.y, 2 * self.x)
        with self.assertRaisesRegex(wavesim.HazardError, "read-only"):
            self.scale(self.x, self.y, 2, 64)
        assert_array_equal(self.x, np.arange(64))

    def test_an_empty_array_and_none_may_be_passed_but_not_touched(self) -> None:
        self.assertEqual(self.scale(self.y[:0], None, 1, 0).verdict, "clean")
        with self.assertRaisesRegex(wavesim.HazardError, "argument 2', which has only 0 bytes"):
            self.scale(self.y, self.y[5:5], 1, 1)
        with self.assertRaisesRegex(wavesim.HazardError, "null pointer"):
            self.scale(self.y, None, 1, 1)

    def test_other_layouts_need_strided(self) -> None:
        for view in (self.x[::2], self.x[::-1], self.x[40::-3], np.broadcast_to(self.x[7], 9)):
            with self.assertRaisesRegex(ValueError, "argument 2.*not contiguous"):
                self.scale(self.y, view, 1, 1)
            self.module.kernel("gather")[1, view.size](self.y, wavesim.Strided(view), view.strides[0] // 4)
            assert_array_equal(self.y[:view.size], view)
        with self.assertRaisesRegex(ValueError, "not contiguous"):
            self.scale(self.y, self.x.reshape(8, 8).T, 1, 64)
        with self.assertRaisesRegex(wavesim.HazardError, "lane 10 .*memory-fault"):
            self.module.kernel("gather")[1, 11](self.y, wavesim.Strided(self.x[20:10:-1]), -1)

    def test_the_elements_must_be_the_parameters(self) -> None:
        for dtype, words in (("f8", r"\(float const\*\): the array holds float64"), ("i4", "holds int32"),
                             (">f4", "big-endian"), ("O", "Python objects")):
            with self.assertRaisesRegex(TypeError, words):
                self.scale(self.y, self.x.astype(dtype), 1, 64)
        for wrong in ([1.0], 5, np.float32(1), "x"):
            with self.assertRaisesRegex(TypeError, "it is a pointer"):
                self.scale(self.y, wrong, 1, 1)
        self.scale(self.y.view(np.uint8), self.x, 1, 64)
        assert_array_equal(self.y, self.x)

    def test_any_buffer_will_do(self) -> None:
        to: Any
        for to in (array.array("f", [0] * 4), bytearray(16), (ctypes.c_float * 4)()):
            self.scale(to, self.x[:4].tobytes(), 2, 4)
            assert_array_equal(np.frombuffer(to, np.float32), 2 * self.x[:4])
        with self.assertRaisesRegex(wavesim.HazardError, "read-only"):
            self.scale(bytes(16), self.x, 2, 4)

    def test_an_exposed_array_is_reached_by_its_address_while_it_lives(self) -> None:
        address = ctypes.c_void_p(self.gpu.expose(self.x))
        self.scale(self.y, address, 2, 64)
        assert_array_equal(self.y, 2 * self.x)
        del self.x
        with self.assertRaisesRegex(wavesim.HazardError, "freed"):
            self.scale(self.y, address, 2, 64)
