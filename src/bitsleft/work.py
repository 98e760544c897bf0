"""How long work runs: on how many threads, who hears of its progress, and how it is stopped."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeAlias, TypeVar

from bitsleft.errors import CancelledError, InputError

Item = TypeVar("Item")
Value = TypeVar("Value")

Progress: TypeAlias = Callable[[str, float, float | None], None]
"""Called with what is being done, how much of it is done, and how much there is if known."""

MOST_LEADERS = 20
_POLL_SECONDS = 0.05
_MOST_THREADS = 1024
# Enough that one long item seldom leaves a thread idle, and few enough to hold in memory.
_ITEMS_AHEAD = 256


def usable_cores() -> int:
    """Return the number of cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@dataclass(frozen=True)
class Leader:
    """A first guess, and the mean of the best strategy found after it."""

    word: str
    mean: float


class Work:
    """The threads, progress callback and stop button of a call. No result depends on them.

    With one thread, everything runs on the caller's own, and none is started.
    """

    def __init__(self, threads: int | None = None, progress: Progress | None = None) -> None:
        if threads is not None and not 1 <= threads <= _MOST_THREADS:
            raise InputError(f"Threads must number 1 to {_MOST_THREADS}, not {threads}.")
        self.threads = threads or usable_cores()
        self.leaders: tuple[Leader, ...] = ()
        """The best so far, for a progress callback to show."""
        self._progress = progress
        self._cancelled = threading.Event()
        self._parent: Work | None = None

    def cancel(self) -> None:
        """Stop the work, from any thread. It raises `CancelledError`."""
        self._cancelled.set()

    @property
    def cancelled(self) -> bool:
        """Whether the work was told to stop."""
        return self._cancelled.is_set() or (self._parent is not None and self._parent.cancelled)

    def check(self) -> None:
        """Raise `CancelledError` if the work was told to stop."""
        if self.cancelled:
            raise CancelledError("The work was cancelled.")

    def report(self, label: str, done: float, total: float | None = None) -> None:
        """Tell the progress callback, if there is one."""
        if self._progress:
            self._progress(label, done, total)

    def part(self, threads: int = 1, progress: Progress | None = None) -> "Work":
        """Return the work of one piece. It is cancelled when this is, and reports apart from it."""
        part = Work(threads, progress)
        part._parent = self
        return part

    def alone(self) -> "Work":
        """Return the same work on the caller's thread."""
        return self.part(1, self._progress)

    def map(
        self, job: Callable[[Item], Value], items: Sequence[Item], label: str | None = None
    ) -> list[Value]:
        """Return the job's value for each item, in order. Long jobs should watch a `part()`."""
        values: list[Value] = []

        def report() -> None:
            if label:
                self.report(label, len(values), len(items))

        runner = self if len(items) > 1 else self.part()
        runner.run(job, items, lambda _, value: values.append(value), report, ahead=_ITEMS_AHEAD)
        report()
        return values

    def run(
        self,
        job: Callable[[Item], Value],
        items: Iterable[Item],
        take: Callable[[Item, Value], bool | None],
        watch: Callable[[], None],
        *,
        stop: Callable[[], None] = lambda: None,
        ahead: int = 2,
    ) -> None:
        """Give `take` each item with its job's value until it returns true, which means enough.

        The order is that of the items, so threads change no result. `take` and `watch` run on the
        caller's thread, `watch` now and then. Up to `ahead` jobs for each thread are begun before
        they are wanted. At the end, however it comes, `stop` is called and they are waited for.
        """
        if self.threads == 1:
            for item in items:
                self.check()
                watch()
                if take(item, job(item)):
                    return
            return

        from concurrent.futures import Future, ThreadPoolExecutor, wait

        pool, waiting = ThreadPoolExecutor(self.threads), iter(items)
        begun: deque[tuple[Item, Future[Value]]] = deque()
        try:
            while True:
                self.check()
                for item in islice(waiting, ahead * self.threads - len(begun)):
                    begun.append((item, pool.submit(job, item)))
                if not begun:
                    return
                watch()
                # Several at a time, since each waking takes the GIL from the jobs.
                wait([future for _, future in islice(begun, 1 + len(begun) // 8)], _POLL_SECONDS)
                while begun and begun[0][1].done():
                    item, future = begun.popleft()
                    if take(item, future.result()):
                        return
        except KeyboardInterrupt:
            # Only this thread sees Ctrl-C.
            self.cancel()
            raise
        finally:
            stop()
            pool.shutdown(cancel_futures=True)
