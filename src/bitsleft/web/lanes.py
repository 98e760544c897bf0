"""Runs each request's work on a thread: a few at a time, for a limited time, and only if wanted."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeAlias

from bitsleft.errors import BitsleftError, CancelledError
from bitsleft.results import Result
from bitsleft.work import Work

Job: TypeAlias = Callable[[Work], Result]


class BusyError(BitsleftError):
    """The request was sound, but the server has no room or time for it."""


@dataclass(frozen=True)
class Limits:
    """What one lane allows. `seconds` includes the wait for a thread."""

    running: int = 2
    waiting: int = 30
    seconds: float = 60


class Lane:
    """A queue of jobs. Searches have their own, so that quick advice never waits behind one."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._threads = ThreadPoolExecutor(limits.running, "bitsleft-web")
        self._admitted: set[Work] = set()
        self._closed = False

    @property
    def load(self) -> int:
        """The number of jobs that are running or waiting."""
        return len(self._admitted)

    async def run(self, job: Job, work: Work, client_left: Callable[[], Awaitable[None]]) -> str:
        """Return a job's result as JSON, or stop it when its client leaves or its time is up."""
        if self._closed:
            raise BusyError("The server is stopping.")
        if self.load >= self._limits.running + self._limits.waiting:
            raise BusyError(f"{self.load} requests are already in hand. Try again in a moment.")
        self._admitted.add(work)
        future = self._threads.submit(_as_json, job, work)
        # A job holds its place until its thread is free, which may be after its request ends.
        future.add_done_callback(lambda _: self._admitted.discard(work))
        answer, left = asyncio.wrap_future(future), asyncio.ensure_future(client_left())
        try:
            await asyncio.wait(
                (answer, left), timeout=self._limits.seconds, return_when=asyncio.FIRST_COMPLETED
            )
            if answer.done():
                return answer.result()
            raise BusyError(
                f"This was not done in {self._limits.seconds:g} seconds, the limit of a request. "
                "Ask for less, or use the command line, which has no limit."
            )
        except CancelledError:
            raise BusyError("The server is stopping.") from None
        finally:
            work.cancel()
            answer.cancel()
            left.cancel()

    def close(self) -> None:
        """Stop every job, and take no more."""
        self._closed = True
        for work in self._admitted.copy():
            work.cancel()


def _as_json(job: Job, work: Work) -> str:
    work.check()
    return json.dumps(job(work).to_dict(), allow_nan=False)
