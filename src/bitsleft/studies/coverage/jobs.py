"""Runs jobs on threads and hands their values over in order, so threads change no result."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import TypeVar

from bitsleft.core.coverage import Stop, new_stop
from bitsleft.errors import InputError
from bitsleft.work import Work

Item = TypeVar("Item")
Value = TypeVar("Value")

_POLL_SECONDS = 0.05


class Jobs:
    """A `Work` and a time limit. Unlike `Work.map`, it can end once enough has been found."""

    def __init__(self, work: Work | None, seconds: float | None = None) -> None:
        if seconds is not None and not 0 < seconds < math.inf:
            raise InputError(f"--time is a number of seconds above zero, not {seconds}.")
        self.work = work or Work()
        self.timed_out = False
        """Whether the time limit may have cut a job short, or kept one from starting."""
        self._began, self._seconds = time.monotonic(), seconds or math.inf

    @property
    def share_of_time(self) -> float:
        """How much of the time limit is spent."""
        return min((time.monotonic() - self._began) / self._seconds, 1)

    def run(
        self,
        job: Callable[[Item, Stop], Value],
        items: Iterable[Item],
        take: Callable[[Item, Value], bool],
        label: str,
        share_done: Callable[[int], float | None],
    ) -> None:
        """Give `take` each job's value until it returns true, which means enough.

        When time is up, it gets what the jobs in hand had found. `share_done` turns the number of
        values taken into progress.
        """
        stop, waiting, taken = new_stop(), iter(items), 0
        started: deque[tuple[Item, Future[Value]]] = deque()
        with ThreadPoolExecutor(self.work.threads) as threads:
            try:
                while True:
                    room = 0 if self.timed_out else 2 * self.work.threads - len(started)
                    for item in islice(waiting, room):
                        started.append((item, threads.submit(job, item, stop)))
                    if not started:
                        return
                    share = share_done(taken)
                    self.work.report(label, share or 0, None if share is None else 1)
                    self.work.check()
                    item, future = started[0]
                    if wait([future], _POLL_SECONDS).done:
                        started.popleft()
                        taken += 1
                        if take(item, future.result()):
                            return
                    if self.share_of_time == 1:
                        self.timed_out = True
                        stop.request()
            finally:
                stop.request()


def pieces(count: int, step: int) -> list[range]:
    """Return the numbers below `count`, `step` at a time."""
    return [range(first, min(first + step, count)) for first in range(0, count, step)]


def check_range(option: str, value: int | None, least: int, most: int) -> None:
    """Refuse a number that was given and is out of range."""
    if value is not None and not least <= value <= most:
        raise InputError(f"--{option} is {least:,} to {most:,}, not {value}.")
