"""What a proof is asked for."""

from dataclasses import dataclass

from bitsleft.errors import IllegalGuessError, InputError
from bitsleft.game.game import Position
from bitsleft.proof.solving.solution import OBJECTIVES, Objective


@dataclass(frozen=True)
class Goal:
    """The best strategy by an objective that begins with the `opening`, in `memory` bytes."""

    opening: tuple[str, ...]
    objective: Objective
    loss_penalty: float | None
    memory: int

    def __post_init__(self) -> None:
        if self.objective not in OBJECTIVES:
            raise InputError(f"There is no objective {self.objective!r}. Choose mean or worst.")
        if self.objective == "worst" and self.loss_penalty is not None:
            raise InputError("`loss_penalty` is for `objective='mean'`.")


def check_unsolved(position: Position) -> None:
    """Refuse a position in which the game is won."""
    if position.solved:
        raise IllegalGuessError(f"{position.clues[-1].guess!r} won the game: nothing is left.")
