"""The requests that look after the stored history. None of them tells today's answer."""

import datetime
from dataclasses import dataclass
from urllib.parse import urlsplit

from bitsleft.files.csv_text import csv_text
from bitsleft.files.text_files import decode
from bitsleft.history.address import default_address
from bitsleft.history.upkeep import HistoryChange, import_answers, stored_history
from bitsleft.results import Result
from bitsleft.service.defaults import Defaults
from bitsleft.service.fetcher import Fetch
from bitsleft.service.games import Export
from bitsleft.service.queries import ImportQuery, Query
from bitsleft.work import Work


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


def stock(_query: Query, defaults: Defaults, _: Work) -> Stock:
    """The days that are stored and missing, and the progress of any fetch."""
    # Read first, so that a fetch that is said to be over has all its days counted.
    fetch = defaults.fetcher.latest
    history, used = stored_history(), defaults.game_options.get("history") is None
    try:
        host = urlsplit(default_address()).hostname
    except ValueError:
        host = None
    return Stock(history.days, history.missing, used, host, fetch, history.last)


def import_file(query: ImportQuery, _defaults: Defaults, _: Work) -> HistoryChange:
    """Store the answers in the body, as `bitsleft history import` does."""
    return import_answers(decode(query.name, query.content), query.replace)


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
