"""What a review of many games returns."""

from collections.abc import Iterable
from dataclasses import dataclass

from bitsleft.results import Settings
from bitsleft.studies.csv_results import CsvResult


@dataclass(frozen=True)
class ReviewedTurn:
    """One move, with the numbers of a `Turn`. `loss` is its regret, in expected guesses."""

    guess: str
    pattern: str | None
    """None for an illegal word, which gets no colours."""
    illegal: str | None
    """Why the turn was wasted: `malformed`, `unknown`, or against the `mode`."""
    remaining: int
    """The possible answers after the guess."""
    best_guess: str
    """Empty if only an offensive word is best."""
    loss: float
    luck: float
    expected: float
    best_expected: float
    risk: float | None
    best_risk: float | None
    proven: bool
    """Whether both `loss` and `luck` come from proven optima."""


@dataclass(frozen=True)
class ReviewedGame:
    """One game of many. `outcome` is `won`, `lost` or `unfinished`."""

    answer: str
    outcome: str
    score: int | None
    """The guesses taken, or one more than the limit if it was lost. None if it is unfinished."""
    par: float
    loss: float
    luck: float
    still_expected: float
    proven: bool
    turns: tuple[ReviewedTurn, ...]


@dataclass(frozen=True)
class GamesReview(CsvResult):
    """Many games, in the order given. `loss` and `luck` are means over them all."""

    _CSV_NOUN = "an earlier table of reviewed games"
    _CSV_HEADERS = ("guesses,answer,outcome,score,loss,luck,proven,illegal,losses",)

    games: tuple[ReviewedGame, ...]
    mean: float | None
    """The mean `score` of the games that have one."""
    loss: float
    luck: float
    proven: bool
    strategy: str
    settings: Settings

    def _records(self) -> Iterable[object]:
        for game in self.games:
            yield {
                # Each stays one word, so that the cell reads back as the same turns.
                "guesses": ["_".join(turn.guess.split()) for turn in game.turns],
                "answer": game.answer,
                "outcome": game.outcome,
                "score": game.score,
                "loss": game.loss,
                "luck": game.luck,
                "proven": game.proven,
                "illegal": sum(turn.illegal is not None for turn in game.turns),
                "losses": [str(turn.loss) for turn in game.turns],
            }
