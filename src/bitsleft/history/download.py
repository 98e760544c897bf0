"""Asks the real game for the answer of a past day. Nothing else in bitsleft uses a network."""

import datetime
import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import unquote
from urllib.request import getproxies, proxy_bypass

import urllib3
from urllib3.exceptions import HTTPError, InvalidHeader, LocationValueError, MaxRetryError

from bitsleft.errors import DownloadError, InputError
from bitsleft.history.puzzles import puzzle_number, today
from bitsleft.history.stored import is_answer
from bitsleft.work import Work

_HEADERS = {"User-Agent": "bitsleft (a Wordle solver; past answers only)"}
_WORTH_RETRYING = {408, 429, *range(500, 600)}
_MOST_BYTES = 65_536
_LONGEST_WAIT = 120
_SLICE_SECONDS = 0.1


class NoSuchDayError(DownloadError):
    """The server says that it has no puzzle for the day."""


class _WrongReplyError(HTTPError):
    """The server replied, but not with the day's puzzle. A later try may do better."""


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
        url, retry = f"{self.address.rstrip('/')}/{day}.json", self._retry(work)
        try:
            with _connections(url) as server:
                while True:
                    # A redirect could lead to another host, or to today's puzzle.
                    reply = server.request(
                        "GET",
                        url,
                        retries=retry,
                        redirect=False,
                        preload_content=False,
                        timeout=self.timeout,
                        headers=_HEADERS,
                    )
                    try:
                        return _solution(reply, day)
                    except HTTPError as error:
                        retry = (reply.retries or retry).increment("GET", url, error=error)
                    finally:
                        reply.close()
                    retry.sleep()
        except LocationValueError as error:
            raise DownloadError(f"{self.address!r} is not a usable address") from error
        except MaxRetryError as error:
            cause = error.reason
            said = (
                cause
                if isinstance(cause, _WrongReplyError)
                else f"there was no reply ({str(cause)[-80:]})"
            )
            raise DownloadError(f"{said}, at the last of {self.tries} tries") from error

    def wait(self, seconds: float, work: Work) -> None:
        """Let time pass, in slices so that the work can be cancelled."""
        while seconds > 0:
            work.check()
            self.sleep(min(seconds, _SLICE_SECONDS))
            seconds -= _SLICE_SECONDS

    def _retry(self, work: Work) -> urllib3.Retry:
        source = self

        class CancellableRetry(urllib3.Retry):
            def sleep(self, response: urllib3.BaseHTTPResponse | None = None) -> None:
                asked = 0.0
                with suppress(InvalidHeader):
                    asked = (response and self.get_retry_after(response)) or 0
                if response and asked > _LONGEST_WAIT:
                    raise DownloadError(f"{_status(response)}, and asks for {asked:,.0f} s")
                source.wait(max(asked, self.get_backoff_time(), self.backoff_factor), work)

        return CancellableRetry(
            self.tries - 1,
            status_forcelist=_WORTH_RETRYING,
            backoff_factor=4 * self.pause,
            raise_on_status=False,
        )


def _connections(url: str) -> urllib3.PoolManager:
    """Return a way to the server, through the system's proxy if it has one."""
    target = urllib3.util.parse_url(url)
    proxy = getproxies().get(target.scheme or "")
    if not proxy or proxy_bypass(target.netloc or ""):
        return urllib3.PoolManager()
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    login = urllib3.util.parse_url(proxy).auth
    headers = urllib3.make_headers(proxy_basic_auth=login and unquote(login))
    return urllib3.ProxyManager(proxy, proxy_headers=headers)


def _status(reply: urllib3.BaseHTTPResponse) -> str:
    return f"the server replied with status {reply.status}"


def _solution(reply: urllib3.BaseHTTPResponse, day: datetime.date) -> str:
    if reply.status != 200:
        raise (NoSuchDayError if reply.status in (404, 410) else DownloadError)(_status(reply))
    try:
        puzzle = json.loads(reply.read(_MOST_BYTES))
        word, number = puzzle["solution"].lower(), puzzle.get("days_since_launch")
        # The number is checked only where it is given. `id` is another number altogether.
        right_day = puzzle["print_date"] == str(day) and number in (None, puzzle_number(day))
    except (ValueError, RecursionError, LookupError, TypeError, AttributeError) as error:
        raise _WrongReplyError("the reply was not a puzzle") from error
    # The word stays out of the message: it may be today's.
    if not right_day:
        raise _WrongReplyError("the reply was another day's puzzle")
    if not is_answer(word):
        raise _WrongReplyError("the reply held no word of five letters")
    return str(word)
