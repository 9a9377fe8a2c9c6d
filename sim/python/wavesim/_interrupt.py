"""Lets Ctrl-C stop a launch.

Python runs a signal's handler only when the main thread is back from C. But it writes the signal's number to the
wake-up descriptor at once, and a thread that reads it can end the launch.
"""
from __future__ import annotations

import contextlib
import functools
import os
import select
import signal
import threading
import time
from typing import Callable

# Other signals, such as a child's end or a profiler's tick, are no request to stop.
STOPPING = {signal.SIGINT, signal.SIGTERM, signal.SIGALRM}
RETRY_SECONDS = 0.01


class _Watcher:
    def __init__(self) -> None:
        self.reader, self.writer = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        self.lock = threading.Lock()
        self.stop: Callable[[], None] | None = None
        self.signals = b""  # of the present call
        threading.Thread(target=self.watch, name="wavesim-signals", daemon=True).start()

    def collect(self) -> None:
        with contextlib.suppress(BlockingIOError):
            self.signals += os.read(self.reader, 1 << 16)

    def stop_if_asked(self) -> bool:
        with self.lock:
            self.collect()
            if self.stop is None or STOPPING.isdisjoint(self.signals):
                return False
            self.stop()
            return True

    def watch(self) -> None:
        poll = select.poll()
        poll.register(self.reader, select.POLLIN)
        while poll.poll():
            while self.stop_if_asked():  # Again and again, since a launch forgets what came before its start.
                time.sleep(RETRY_SECONDS)

    def call(self, work: Callable[[], object], stop: Callable[[], None]) -> None:
        others: list[int] = []
        try:
            self.signals, self.stop = b"", stop
            others.extend(map(signal.set_wakeup_fd, [self.writer]))  # One step, which no handler can split.
            work()
        finally:
            self.stop = None
            if others:
                signal.set_wakeup_fd(others[0])
            with self.lock:
                self.collect()
            if self.signals and others and others[0] >= 0:  # asyncio learns of signals in the same way.
                with contextlib.suppress(OSError):
                    os.write(others[0], self.signals)


@functools.cache
def _watcher(process: int) -> _Watcher:
    """A child of fork needs its own."""
    return _Watcher()


def interruptibly(work: Callable[[], object], stop: Callable[[], None]) -> None:
    if threading.current_thread() is threading.main_thread():
        _watcher(os.getpid()).call(work, stop)
    else:
        work()
