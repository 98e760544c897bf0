"""Work on the core's coverage jobs, with a time limit."""

import math
import time
from collections.abc import Callable, Iterable
from itertools import takewhile

from bitsleft.core.stop import Stop, new_stop
from bitsleft.errors import InputError
from bitsleft.work import Item, Value, Work


class TimedWork:
    """A `Work` whose jobs are cut short when time is up."""

    def __init__(self, work: Work | None, seconds: float | None = None) -> None:
        if seconds is not None and not 0 < seconds < math.inf:
            raise InputError(f"`seconds` is a number of seconds above zero, not {seconds}.")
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
        """As `Work.run`. When time is up, `take` gets what the jobs in hand had found.

        `share_done` turns the number of values taken into progress.
        """
        taken = 0

        def poll() -> bool:
            share = share_done(taken)
            self.work.report(label, share or 0, None if share is None else 1)
            self.work.check()
            self.timed_out = self.share_of_time == 1
            return self.timed_out

        def watch() -> None:
            if poll():
                stop.request()

        def take_checked(item: Item, value: Value) -> bool:
            nonlocal taken
            stop.raise_kept_error()
            taken += 1
            return take(item, value)

        stop, in_time = new_stop(poll), takewhile(lambda _: not self.timed_out, items)
        self.work.run(lambda item: job(item, stop), in_time, take_checked, watch, stop=stop.request)


def pieces(count: int, step: int) -> list[range]:
    """Return the numbers below `count`, `step` at a time."""
    return [range(first, min(first + step, count)) for first in range(0, count, step)]
