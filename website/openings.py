"""The replies for an empty board, so that a visitor has the first advice before the engine."""

import datetime
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode

from bitsleft.priors.prior import FOR_PLAYERS, PRIORS
from bitsleft.service.defaults import Defaults
from bitsleft.service.queries import parse
from bitsleft.service.requests import REQUESTS
from bitsleft.work import Work

# What the page adds to a position when it asks for advice: see solve/advice.js.
_LISTING = {"boards": "1", "familiar": "true", "candidates": "300"}
_CHOICES: tuple[dict[str, str], ...] = (
    {},
    {"mode": "hard"},
    *({"prior": name} for name in PRIORS if name != FOR_PLAYERS),
)


def prepared_replies(days: Iterable[datetime.date], history: Path) -> dict[str, dict[str, Any]]:
    """Return, for each day, the replies by address. An address has its parameters in order."""
    asked = {day: [*_requests(day)] for day in days}
    # A search that is the same on every day is made once.
    searches = {one: day for day in asked for one in asked[day] if one.startswith("suggest")}
    found = Work().map(lambda one: _answer(one, searches[one], history), [*searches])
    searched = dict(zip(searches, found, strict=True))
    return {
        str(day): {one: searched.get(one) or _answer(one, day, history) for one in addresses}
        for day, addresses in asked.items()
    }


def stand_in_setup(setup: Mapping[str, Any]) -> dict[str, Any]:
    """Return as much of a setup as holds on any day, for the board to be drawn from at once."""
    dateless: dict[str, Any] = {"date": None, "notes": []}
    settings = {name: setup[name] | dateless for name in ("settings", "usual")}
    return {**setup, **settings, "offensive": []}


def _requests(day: datetime.date) -> Iterator[str]:
    def address(route: str, query: Mapping[str, str]) -> str:
        return f"{route}?{urlencode(sorted(query.items()))}"

    yield address("setup", {"boards": "1"})
    for choice in _CHOICES:
        position = choice if "prior" in choice else choice | {"date": str(day)}
        yield address("setup", choice)
        yield address("trail", position | {"boards": "1"})
        yield address("suggest", position | _LISTING | {"strategy": "expected-score"})
        yield address("suggest", position | _LISTING)


def _answer(address: str, today: datetime.date, history: Path) -> dict[str, Any]:
    route, _, text = address.partition("?")
    request, defaults = REQUESTS[route], Defaults({"date": today, "history": history})
    return request.answer(parse(request.query_type, parse_qsl(text)), defaults, Work(1))
