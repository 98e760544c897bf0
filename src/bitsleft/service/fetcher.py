"""`history update` in the background. It takes many minutes, so it outlives any one request."""

import threading
from dataclasses import dataclass, replace

from bitsleft.errors import BitsleftError, CancelledError
from bitsleft.history.upkeep import update_history
from bitsleft.work import Work


@dataclass(frozen=True)
class Fetch:
    """How the latest fetch stands. `done` and `total` count days."""

    running: bool = True
    done: int = 0
    total: int = 0
    error: str | None = None
    notes: tuple[str, ...] = ()


class Fetcher:
    """Runs one fetch at a time. Any thread may call it."""

    def __init__(self) -> None:
        self.latest: Fetch | None = None
        self._work, self._starting = Work(1), threading.Lock()

    def start(self) -> None:
        """Begin a fetch, unless one is running."""
        with self._starting:
            if not (self.latest and self.latest.running):
                self.latest, self._work = Fetch(), Work(1, self._hear)
                # Each day is stored whole as it arrives, so the program need not wait for it.
                threading.Thread(target=self._fetch, daemon=True).start()

    def stop(self) -> None:
        """Have the fetch end after the day in hand."""
        self._work.cancel()

    def _hear(self, _label: str, done: float, total: float | None) -> None:
        self.latest = Fetch(True, int(done), int(total or 0))

    def _fetch(self) -> None:
        ended = Fetch(running=False)
        try:
            ended = replace(ended, notes=update_history(work=self._work).notes)
        except CancelledError:
            pass
        except BitsleftError as error:
            ended = replace(ended, error=str(error))
        finally:
            self.latest = ended
