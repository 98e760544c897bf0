"""Work that a time limit or Ctrl-C ends early, after which its caller goes on with what it has."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from bitsleft.errors import CancelledError, check_seconds
from bitsleft.proof.solving.solution import Stopped
from bitsleft.work import Work


class Stoppable(Work):
    """A part of some work. Its time runs from now, but runs out only inside `until_stopped`."""

    def __init__(self, whole: Work | None, seconds: float | None) -> None:
        check_seconds(seconds)
        self._whole = whole or Work()
        super().__init__(self._whole.threads, self._pass_on)
        self._parent = self._whole
        self._due = time.monotonic() + (math.inf if seconds is None else seconds)
        self._deadline = math.inf
        self.stopped: Stopped | None = None

    @property
    def cancelled(self) -> bool:
        return super().cancelled or time.monotonic() >= self._deadline

    @contextmanager
    def until_stopped(self) -> Iterator[None]:
        """Run a block, and leave it quietly when time is up or on Ctrl-C."""
        self._deadline = self._due
        try:
            yield
        except KeyboardInterrupt:
            self.stopped = "interrupt"
        except CancelledError:
            self._whole.check()
            self.stopped = "time"
        finally:
            self._deadline = math.inf
            self._cancelled.clear()

    def _pass_on(self, label: str, done: float, total: float | None) -> None:
        self._whole.leaders = self.leaders
        self._whole.report(label, done, total)
