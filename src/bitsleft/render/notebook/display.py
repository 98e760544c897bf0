"""Positions and results in a notebook, in the same words as in a terminal."""

from collections.abc import Callable
from functools import singledispatch
from typing import Any

from bitsleft.render.blocks import Page
from bitsleft.render.notebook.markup import draw
from bitsleft.render.wording import (
    advice,
    backtest,
    certificate,
    contest,
    coverage,
    explanation,
    group,
    history,
    lab,
    log,
    many_games,
    openers,
    plan,
    practice,
    reading,
    review,
    simulation,
    solution,
    verification,
)
from bitsleft.results import language_of
from bitsleft.rules import capitals_of


def display(value: Any) -> str | None:
    """Return a value as HTML in the capitals of its language, or None if nothing describes it."""
    with capitals_of(language_of(getattr(value, "game", value))):
        page = _describe(value)
        return None if page is None else draw(page)


@singledispatch
def _describe(value: object) -> Page | None:
    return None


# Each is chosen for the types of its first argument.
_DESCRIBERS: tuple[Callable[..., Page], ...] = (
    advice.describe,
    backtest.describe,
    certificate.describe,
    contest.describe,
    coverage.describe,
    explanation.describe,
    group.describe,
    history.describe,
    lab.describe,
    log.describe,
    many_games.describe,
    openers.describe,
    plan.describe,
    practice.describe,
    reading.describe,
    review.describe,
    simulation.describe,
    solution.describe,
    verification.describe,
)
for describer in _DESCRIBERS:
    _describe.register(describer)
