"""Which requests may run: a few at a time, for a limited time, and only while they are wanted."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from starlette.concurrency import run_in_threadpool

from bitsleft.errors import CancelledError, shortage
from bitsleft.service.refusals import BusyError
from bitsleft.work import Work


@dataclass(frozen=True)
class Capacity:
    """What one lane allows. `seconds` includes the wait for a turn."""

    running: int = 2
    waiting: int = 30
    seconds: float = 60


class Lane:
    """A queue of requests. Searches have their own, so that quick advice never waits behind one."""

    def __init__(self, capacity: Capacity) -> None:
        self._capacity, self._turns = capacity, asyncio.Semaphore(capacity.running)
        self._admitted: set[Work] = set()
        self._closed = False

    async def run(
        self, job: Callable[[Work], str], work: Work, client_left: Callable[[], Awaitable[None]]
    ) -> str:
        """Return a job's value, or stop it when its client leaves or its time is up."""
        if self._closed:
            raise BusyError("The server is stopping.")
        if (load := len(self._admitted)) >= self._capacity.running + self._capacity.waiting:
            raise BusyError(f"{load} requests are already in hand. Try again in a moment.")
        self._admitted.add(work)
        turn = asyncio.ensure_future(self._turns.acquire())
        guard = asyncio.ensure_future(self._give_up_in_time(work, turn, client_left))
        try:
            await asyncio.wait([turn])
            work.check()
            # A job holds its turn until its thread is free, even once it is told to stop.
            return await run_in_threadpool(job, work)
        except CancelledError:
            raise BusyError(
                "The server is stopping."
                if self._closed
                else f"This was not done in {self._capacity.seconds:g} seconds, the limit of a "
                "request. Ask for less, or use the command line, which has no limit."
            ) from None
        except (MemoryError, RuntimeError) as error:
            if not (message := shortage(error)):
                raise
            raise BusyError(message) from None
        finally:
            self._admitted.discard(work)
            work.cancel()
            guard.cancel()
            if not turn.cancel() and not turn.cancelled():
                self._turns.release()

    def close(self) -> None:
        """Stop every job, and take no more. Any thread may call it."""
        self._closed = True
        for work in self._admitted.copy():
            work.cancel()

    async def _give_up_in_time(
        self, work: Work, turn: asyncio.Future[Any], client_left: Callable[[], Awaitable[None]]
    ) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(client_left(), self._capacity.seconds)
        work.cancel()
        turn.cancel()
