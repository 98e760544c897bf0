"""How a long request stands, for the page to show while it waits."""

from dataclasses import dataclass

from bitsleft.results import Result
from bitsleft.work import Leader


@dataclass(frozen=True)
class Progress(Result):
    """How much is done, of how much, and the best first guesses so far."""

    done: float
    total: float | None
    leaders: tuple[Leader, ...]
