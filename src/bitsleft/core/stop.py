"""How a long call into the core is watched and ended, on the thread that made it."""

from collections.abc import Callable
from typing import Protocol

from bitsleft.core.native import native


class Stop(Protocol):
    """A flag that makes the calls which were given it return early, with what they have."""

    def request(self) -> None:
        """Raise the flag, from any thread."""

    def raise_kept_error(self) -> None:
        """Raise what the poll raised, if anything. Call this before trusting a call's value."""


def new_stop(poll: Callable[[], bool]) -> Stop:
    """Return a flag whose calls run `poll` about twenty times a second, if made on this thread.

    The flag is raised when `poll` returns true or raises, as it does on Ctrl-C.
    """
    stop: Stop = native.Stop(poll)
    return stop
