"""Brings the past answers up to date for a daily build, starting from the site's own."""

import datetime
import gzip
import json
import re
import urllib.request
from http.client import HTTPException
from urllib.error import HTTPError

from bitsleft.errors import DownloadError
from bitsleft.history.address import default_address
from bitsleft.history.download import NoSuchDayError, Source
from bitsleft.history.stored import PastAnswers, store, stored_answers
from bitsleft.history.upkeep import update_history
from bitsleft.work import Work

_RELEASE = re.compile(rb'id="release">(.*?)</script>')
_TIMEOUT_SECONDS = 60


class _ForgivingSource(Source):
    """An update stops at a day that is refused, but goes on past a few that are absent."""

    def answer(self, day: datetime.date, work: Work) -> str:
        try:
            return super().answer(day, work)
        except DownloadError as error:
            raise NoSuchDayError(str(error)) from error


def catch_up(address: str) -> list[str]:
    """Store the answers of the site at an address, and the game's for other days. Return notes.

    What the game refuses is asked for again by the next build. But a site that cannot be read
    is an error, since the new one would lack its answers.
    """
    store({**_published_answers(address), **stored_answers()})
    return _from_the_game()


def _from_the_game() -> list[str]:
    try:
        return [*update_history(_ForgivingSource(default_address())).notes]
    except DownloadError as error:
        return [str(error)]


def _published_answers(address: str) -> PastAnswers:
    base = f"{address.rstrip('/')}/"
    try:
        if (index := _index(base)) is None:
            return {}
        if not (release := _RELEASE.search(index)):
            raise ValueError("it is not a site of bitsleft")
        path = json.loads(release[1])["engine"]["answers"]["path"]
        answers = json.loads(gzip.decompress(_content(base + path)))
        return {datetime.date.fromisoformat(day): word for day, word in answers.items()}
    except (OSError, HTTPException, EOFError, ValueError, LookupError) as error:
        raise DownloadError(f"Cannot read the past answers of {base}: {error}.") from error


def _index(base: str) -> bytes | None:
    """Return None if nothing has been published yet."""
    try:
        return _content(base)
    except HTTPError as error:
        if error.code != 404:
            raise
        return None


def _content(address: str) -> bytes:
    with urllib.request.urlopen(address, timeout=_TIMEOUT_SECONDS) as reply:
        content: bytes = reply.read()
    return content
