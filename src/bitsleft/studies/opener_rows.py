"""A ranking of first guesses, as a result."""

from collections.abc import Iterable
from dataclasses import dataclass

from bitsleft.proof.solving.solution import Stopped
from bitsleft.results import Settings
from bitsleft.studies.csv_results import CsvResult

_PLAIN = "word,value,mean,bits"


@dataclass(frozen=True)
class Opener:
    """A first guess. `value` is bits or a total, and None where there is no sure win.

    A total is weighted by the prior, and holds the price of any losses. The fields after `bits` are
    None where the measure does not give them.
    """

    word: str
    value: float | None
    mean: float | None
    """Guesses a game, where `value` is a total."""
    bits: float
    unweighted_mean: float | None = None
    """Of a strategy over the answer list, where the prior is uneven."""
    risk: float | None = None
    within_three: float | None = None
    """The chance of a win by the third guess."""
    sure: bool | None = None
    """Whether it loses no known word."""
    proven: bool | None = None
    """Whether no play after it does better."""
    behind: float | None = None
    """Its `mean` less that of the best opener found. A riskier one may be quicker."""


@dataclass(frozen=True)
class Openers(CsvResult):
    """First guesses, best first."""

    by: str
    openers: tuple[Opener, ...]
    settings: Settings
    best: Opener | None = None
    """Where the advice plays them: the best opener that it finds, among the rows or not."""
    loss_penalty: float | None = None
    stopped: Stopped | None = None

    _CSV_NOUN = "an earlier ranking of openers"
    _CSV_HEADERS = (
        _PLAIN,
        f"{_PLAIN},unweighted_mean",
        f"{_PLAIN},risk,proven",
        f"{_PLAIN},risk,sure,proven",
        f"{_PLAIN},risk,within_three,sure,proven",
        f"{_PLAIN},risk,within_three,sure,proven,behind",
    )

    def _records(self) -> Iterable[object]:
        first = vars(self.openers[0])
        names = [name for name in first if first[name] is not None or name in _PLAIN.split(",")]
        return ({name: getattr(one, name) for name in names} for one in self.openers)
