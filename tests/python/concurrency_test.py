"""Threads, processes and signals."""
import contextlib
import multiprocessing
import os
import signal
import socket
import threading
import time
import unittest
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from typing import Any, Callable, Iterator

import numpy as np
from numpy.testing import assert_array_equal
from support import SAXPY, code

import wavesim

FOR_EVER = 1 << 60


def time_saxpy(groups: int) -> wavesim.Launch:
    """Overruns its arrays from 9 groups on."""
    x, y = np.ones((2, 512), np.float32)
    with wavesim.Context("gfx900", timing=True, threads=1) as gpu:
        return gpu.load(SAXPY).kernel()[groups, 64](y, x, 2.0, np.uint32(64 * groups))


@contextlib.contextmanager
def handler(number: int, handle: Any) -> Iterator[None]:
    previous = signal.signal(number, handle)
    try:
        yield
    finally:
        signal.signal(number, previous)


class Sweeps(unittest.TestCase):
    def test_threads_and_processes_give_the_same_launches_and_errors(self) -> None:
        expected = [time_saxpy(groups).profile for groups in (1, 4, 8)]
        for pool in (ThreadPoolExecutor(2), ProcessPoolExecutor(2, multiprocessing.get_context("spawn")),
                     ProcessPoolExecutor(2, multiprocessing.get_context("fork"))):
            with pool:
                self.assertEqual([launch.profile for launch in pool.map(time_saxpy, (1, 4, 8))], expected)
                with self.assertRaises(wavesim.HazardError) as caught:
                    pool.submit(time_saxpy, 9).result()
                self.assertEqual(caught.exception.findings[0]["rule"], "memory-fault")

    def test_threads_that_share_a_context_take_turns(self) -> None:
        saxpy = wavesim.Context("gfx900").load(SAXPY).kernel()[4, 64]
        x, y = np.ones(256, np.float32), np.zeros(256, np.float32)
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda _: saxpy(y, x, 1.0, np.uint32(256)), range(200)))
        assert_array_equal(y, 200)


class Interrupts(unittest.TestCase):
    def setUp(self) -> None:
        self.gpu = wavesim.Context("gfx900", max_instructions=FOR_EVER)
        self.spin = self.gpu.load(code()).kernel("spin")[1, 1]

    def spin_while(self, action: Callable[[], object], trips: int = FOR_EVER) -> wavesim.Launch:
        """The action runs during the launch, which it could not if the launch held the GIL."""
        started = np.zeros(1, np.int32)

        def act() -> None:
            while not started[0]:
                time.sleep(0.001)
            action()

        threading.Thread(target=act, daemon=True).start()
        return self.spin(started, trips)

    def test_ctrl_c_stops_a_launch_and_leaves_the_context_usable(self) -> None:
        with handler(signal.SIGINT, signal.default_int_handler):
            self.assertRaises(KeyboardInterrupt, self.spin_while, lambda: os.kill(os.getpid(), signal.SIGINT))
        self.assertEqual(self.spin(np.zeros(1, np.int32), 100000).verdict, "clean")

    def test_another_thread_stops_a_launch(self) -> None:
        self.assertRaisesRegex(wavesim.IncompleteError, "interrupted", self.spin_while, self.gpu.interrupt)

    def test_other_signals_stop_nothing_and_reach_an_event_loop(self) -> None:
        reader, writer = socket.socketpair()
        with reader, writer, handler(signal.SIGUSR1, lambda *_: None):
            writer.setblocking(False)
            reader.settimeout(60)
            signal.set_wakeup_fd(writer.fileno())
            launch = self.spin_while(lambda: os.kill(os.getpid(), signal.SIGUSR1), trips=1000000)
            self.assertEqual((launch.verdict, reader.recv(1)), ("clean", bytes([signal.SIGUSR1])))
            self.assertEqual(signal.set_wakeup_fd(-1), writer.fileno())

    def test_an_interrupt_at_any_moment_leaves_no_array_lent(self) -> None:
        started = np.zeros(1, np.int32)
        with handler(signal.SIGALRM, signal.default_int_handler):
            for microseconds in range(1, 400):
                with contextlib.suppress(KeyboardInterrupt):
                    signal.setitimer(signal.ITIMER_REAL, microseconds / 1e6)
                    self.spin(started, FOR_EVER)
                self.assertEqual(self.spin(started, 1).verdict, "clean")
