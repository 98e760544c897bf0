"""The requests that look after the stored history. None of them tells today's answer."""

import datetime
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from bitsleft.errors import InputError
from bitsleft.files.csv_text import csv_text
from bitsleft.files.text_files import decode
from bitsleft.history import stored
from bitsleft.history.address import default_address
from bitsleft.history.upkeep import HistoryChange, import_answers, stored_history
from bitsleft.player.log.log_files import read_log
from bitsleft.player.log.upkeep import LogChange, import_games
from bitsleft.results import Result
from bitsleft.service.defaults import Defaults
from bitsleft.service.fetcher import Fetch
from bitsleft.service.games import Export
from bitsleft.service.queries import ImportQuery, Query
from bitsleft.work import Work


@dataclass(frozen=True)
class Clash:
    """A day for which the player has imported another answer than the site's, which is used."""

    date: datetime.date
    imported: str
    shipped: str


@dataclass(frozen=True)
class Stock(Result):
    """How many past answers are stored, and how more may be had."""

    days: int
    missing: int
    used: bool
    """False if the server was started with a history file of its own."""
    host: str | None
    """Whom a fetch contacts. None if fetching is off."""
    fetch: Fetch | None
    last: datetime.date | None
    """The latest day that is stored."""
    clashes: tuple[Clash, ...]


def stock(_query: Query, defaults: Defaults, _: Work) -> Stock:
    """The days that are stored and missing, and the progress of any fetch."""
    # Read first, so that a fetch that is said to be over has all its days counted.
    fetch = defaults.fetcher.latest
    history, used = stored_history(), defaults.game_options.get("history") is None
    try:
        host = urlsplit(default_address()).hostname
    except ValueError:
        host = None
    clashes = tuple(Clash(day, word, stored.shipped[day]) for day, word in stored.clashes().items())
    return Stock(history.days, history.missing, used, host, fetch, history.last, clashes)


def import_file(query: ImportQuery, _defaults: Defaults, _: Work) -> HistoryChange | LogChange:
    """Store the answers in the body, as `bitsleft history import` does. Games go to the log."""
    store = import_games if _holds_games(query) else import_answers
    return store(decode(query.name, query.content), query.replace)


def _holds_games(query: ImportQuery) -> bool:
    with suppress(InputError):
        games = read_log(decode(query.name, query.content), stored.stored_answers(), {})
        return any(len(game.guesses) > 1 for game in games.values())
    return False


def forget(query: Query, defaults: Defaults, work: Work) -> Stock:
    """Drop the imported answers that clash with the site's own."""
    stored.forget_clashes()
    return stock(query, defaults, work)


def export(_query: Query, _defaults: Defaults, _: Work) -> Export:
    """The answers of the days before today, as CSV."""
    rows = ((str(day), word) for day, word in stored_history().answers.items())
    return Export(csv_text([("date", "answer"), *rows]))


def start_fetch(query: Query, defaults: Defaults, work: Work) -> Stock:
    """Begin `bitsleft history update`, and return at once."""
    default_address()
    defaults.fetcher.start()
    return stock(query, defaults, work)


def stop_fetch(query: Query, defaults: Defaults, work: Work) -> Stock:
    """End the fetch. What has arrived is kept."""
    defaults.fetcher.stop()
    return stock(query, defaults, work)
