"""Asks the real game for the answer of a past day. Nothing else in bitsleft uses a network."""

import datetime
import email.utils
import http.client
import json
import os
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass

from bitsleft.errors import DownloadError, InputError
from bitsleft.history.puzzles import puzzle_number, today
from bitsleft.history.stored import is_answer
from bitsleft.work import Work

GAME_ADDRESS = "https://www.nytimes.com/svc/wordle/v2"

_MOST_BYTES = 65_536
_LONGEST_WAIT = 120
_SLICE_SECONDS = 0.1


class NoSuchDayError(DownloadError):
    """The server says that it has no puzzle for the day."""


class _PassingError(Exception):
    """A failure that a later try may not meet."""

    def __init__(self, cause: str, wait: float = 0) -> None:
        super().__init__(cause)
        self.wait = wait


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """A redirect could lead to another host, or to today's puzzle."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


def default_address() -> str:
    """Return the game's own address, unless BITSLEFT_HISTORY_ADDRESS names a mirror."""
    address = os.environ.get("BITSLEFT_HISTORY_ADDRESS", GAME_ADDRESS)
    if not address:
        raise InputError("Fetching is off, as BITSLEFT_HISTORY_ADDRESS is empty. Unset it first.")
    return address


@dataclass(frozen=True)
class Source:
    """A server of `ADDRESS/YYYY-MM-DD.json`, and the manners with which it is asked."""

    address: str
    pause: float = 0.5
    """Seconds between requests. After a failure, four times as many, and then doubling."""
    timeout: float = 15
    tries: int = 5
    sleep: Callable[[float], None] = time.sleep

    def __post_init__(self) -> None:
        if not self.address.startswith(("https://", "http://")):
            raise InputError(f"{self.address!r} is not an address that begins with https://.")

    def answer(self, day: datetime.date, work: Work) -> str:
        """Return a past day's answer, or raise `DownloadError` once trying again is no use."""
        if day >= today():
            raise InputError(f"The answer of {day} is not past yet, so it is not asked for.")
        failures = 0
        while True:
            try:
                return _solution(self._get(day), day)
            except _PassingError as error:
                failures += 1
                if error.wait > _LONGEST_WAIT:
                    raise DownloadError(f"{error}, and asks for {error.wait:,.0f} s") from error
                if failures >= self.tries:
                    raise DownloadError(f"{error}, at the last of {failures} tries") from error
                self.wait(max(error.wait, self.pause * 2 ** (failures + 1)), work)

    def wait(self, seconds: float, work: Work) -> None:
        """Let time pass, in slices so that the work can be cancelled."""
        while seconds > 0:
            work.check()
            self.sleep(min(seconds, _SLICE_SECONDS))
            seconds -= _SLICE_SECONDS

    def _get(self, day: datetime.date) -> bytes:
        headers = {"User-Agent": "bitsleft (a Wordle solver; past answers only)"}
        try:
            request = urllib.request.Request(
                f"{self.address.rstrip('/')}/{day}.json", None, headers
            )
            opener = urllib.request.build_opener(_NoRedirects)
            with opener.open(request, timeout=self.timeout) as reply:
                body: bytes = reply.read(_MOST_BYTES)
                return body
        except urllib.error.HTTPError as error:
            error.close()
            cause = f"the server replied with status {error.code}"
            if error.code in (404, 410):
                raise NoSuchDayError(cause) from error
            if error.code in (408, 429) or error.code >= 500:
                raise _PassingError(cause, _seconds(error.headers["Retry-After"])) from error
            raise DownloadError(cause) from error
        except (ValueError, http.client.InvalidURL) as error:
            raise DownloadError(f"{self.address!r} is not a usable address") from error
        except (OSError, http.client.HTTPException) as error:
            reason = getattr(error, "reason", error)
            raise _PassingError(f"there was no reply ({str(reason)[:80]})") from error


def _solution(body: bytes, day: datetime.date) -> str:
    try:
        reply = json.loads(body)
        word, number = reply["solution"].lower(), reply.get("days_since_launch")
        # The number is checked only where it is given. `id` is another number altogether.
        right_day = reply["print_date"] == str(day) and number in (None, puzzle_number(day))
    except (ValueError, RecursionError, LookupError, TypeError, AttributeError) as error:
        raise _PassingError("the reply was not a puzzle") from error
    # The word stays out of the message: it may be today's.
    if not right_day:
        raise _PassingError("the reply was another day's puzzle")
    if not is_answer(word):
        raise _PassingError("the reply held no word of five letters")
    return str(word)


def _seconds(retry_after: str | None) -> float:
    """Return the wait that a Retry-After header asks for, in seconds or as a time."""
    if retry_after and retry_after.strip().isdecimal():
        return float(retry_after)
    try:
        return email.utils.parsedate_to_datetime(retry_after or "").timestamp() - time.time()
    except (ValueError, OverflowError):
        return 0
