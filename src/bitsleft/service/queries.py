"""What a request may ask: the commands' options, less those that name files, and with limits."""

import datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from bitsleft.game.boards import MOST_BOARDS
from bitsleft.priors.prior import PRIORS
from bitsleft.rules import Mode

MOST_CLUES = 100
MOST_EFFORT = 20
MOST_BREADTH = 1000


def _prior_name(name: str) -> str:
    # `Game` would take any other text for the name of a file.
    if name not in PRIORS:
        raise ValueError(f"a request takes a name and never a file: {', '.join(PRIORS)}")
    return name


def _date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise ValueError("give a date such as 2025-01-31") from None


def _limit(text: str) -> int | str:
    try:
        return "none" if text.lower() == "none" else int(text)
    except ValueError:
        raise ValueError("give a whole number, or none") from None


Name = Annotated[str, Field(max_length=60)]
Flag = Annotated[bool, BeforeValidator(lambda value: True if value == "" else value)]
Words = Annotated[list[Name], Field(max_length=MOST_CLUES)]


class Query(BaseModel):
    """Parameters are spelt as options are, `max-guesses`, or as Python has them, `max_guesses`."""

    model_config = ConfigDict(
        extra="forbid", allow_inf_nan=False, alias_generator=lambda name: name.replace("_", "-")
    )

    @model_validator(mode="before")
    @classmethod
    def _with_hyphens(cls, values: dict[str, Any]) -> dict[str, Any]:
        return {name.replace("_", "-"): value for name, value in values.items()}


class GameQuery(Query):
    """The lists, prior and rules. What is left out is as the server was started."""

    words: Name | None = Field(None, description="Built-in lists: nyt or original.")
    language: Name | None = None
    length: int | None = None
    prior: Annotated[str, AfterValidator(_prior_name)] | None = Field(
        None, description=f"One of: {', '.join(PRIORS)}."
    )
    common: int | None = Field(None, le=10**9)
    width: float | None = None
    date: Annotated[datetime.date, BeforeValidator(_date)] | None = None
    mode: Mode | None = None
    max_guesses: Annotated[int | Literal["none"], BeforeValidator(_limit)] | None = None
    threads: int | None = Field(None, description="At most the server's own are used.")


class BoardsQuery(GameQuery):
    """A game that may have several boards."""

    boards: int | None = Field(None, ge=1, le=MOST_BOARDS)


class CluesQuery(GameQuery):
    """A position."""

    clue: list[str] = Field([], max_length=MOST_CLUES, description="Such as crane=bbybg.")
    allow_unlisted: Flag = False


class TrailQuery(CluesQuery, BoardsQuery):
    """A position, on one board or several."""


class StrategyQuery(Query):
    """A strategy. What is left out is as the server was started."""

    strategy: Name | None = None
    effort: float | None = Field(None, le=MOST_EFFORT)
    loss_penalty: float | None = None
    breadth: int | None = Field(None, le=MOST_BREADTH)


class SuggestQuery(TrailQuery, StrategyQuery):
    """The options of `suggest`."""

    top: int | None = None
    first: Name | None = None
    candidates: int | None = Field(None, ge=0, description="List only the likeliest this many.")


class ExplainQuery(CluesQuery):
    """The options of `explain`."""

    word: Name


class CoachQuery(CluesQuery):
    """A position, and the best guess there if it is known."""

    best: Name | None = None


class ReviewQuery(GameQuery, StrategyQuery):
    """The options of `review`."""

    word: Words = Field([], description="The words played, in order.")
    answer: Name | None = None
    share: str | None = Field(None, description="Share text itself, and never a file.")


class OpenersQuery(GameQuery):
    """The options of `openers`, for the measures that need no strategy."""

    by: Literal["bits", "two-step", "optimal"] = "bits"
    top: int | None = None
    only: str | None = Field(None, description="Rank just these words, joined by commas.")


class OpenerQuery(GameQuery):
    """A first guess."""

    word: Name
