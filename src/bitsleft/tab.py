"""The service's requests as the site's workers make them: no HTTP, and no second thread."""

import datetime
import gc
import json
import time
from collections.abc import Callable
from typing import Any, Protocol
from urllib.parse import parse_qsl

from bitsleft.errors import BitsleftError, CancelledError, InputError
from bitsleft.history.stored import store, stored_answers
from bitsleft.service.defaults import Defaults
from bitsleft.service.progress import Progress
from bitsleft.service.queries import parse
from bitsleft.service.refusals import Refusal, refusal_of
from bitsleft.service.requests import REQUESTS, Pace, too_large
from bitsleft.words.sources import BUILT_IN, built_in
from bitsleft.work import Work

DEFAULTS = Defaults(threads=1)
_POLL_SECONDS = 0.03
_TOO_MUCH = Refusal(
    "This needs more memory than a browser tab has. Give a clue or a shorter list, or use "
    "bitsleft's command line, which has no such limit.",
    "too-large",
)


class _Buffer(Protocol):
    """A JavaScript ArrayBuffer, as Pyodide shows it."""

    byteLength: int  # noqa: N815

    def to_bytes(self) -> bytes: ...


class _PolledWork(Work):
    """A busy worker hears no message, so this asks now and then whether it is still wanted."""

    def __init__(self, is_wanted: Callable[[str], bool]) -> None:
        super().__init__(1, self._hear)
        self._is_wanted, self._due = is_wanted, time.monotonic() + _POLL_SECONDS
        self._amounts: tuple[float, float | None] = (0, None)

    @property
    def cancelled(self) -> bool:
        if time.monotonic() >= self._due:
            if not self._is_wanted(json.dumps(Progress(*self._amounts, self.leaders).to_dict())):
                self.cancel()
            self._due = time.monotonic() + _POLL_SECONDS
        return super().cancelled

    def _hear(self, _label: str, done: float, total: float | None) -> None:
        self._amounts = done, total


def answer(address: str, body: _Buffer, lane: Pace, is_wanted: Callable[[str], bool]) -> str:
    """Return JSON with a request's `data`, its `refusal`, or that it was `cancelled`.

    The quick lane answers only what is quick, and gives the `pace` of the rest. `is_wanted` is
    called with the JSON of the progress so far.
    """
    reply: dict[str, Any]
    try:
        name, _, text = address.partition("?")
        request = REQUESTS[name]
        if request.most_bytes and body.byteLength > request.most_bytes:
            raise InputError(too_large(request.most_bytes))
        query = parse(request.query_type, parse_qsl(text, keep_blank_values=True), body.to_bytes())
        if lane == "quick" and (pace := request.pace(query, DEFAULTS)) != lane:
            reply = {"pace": pace}
        else:
            reply = {"data": request.answer(query, DEFAULTS, _PolledWork(is_wanted))}
    except CancelledError:
        reply = {"cancelled": True}
    except BitsleftError as error:
        reply = {"refusal": refusal_of(error).to_dict()}
    except MemoryError:
        reply = {"refusal": _TOO_MUCH.to_dict()}
    return json.dumps(reply, allow_nan=False)


def warm_up() -> None:
    """Do what the first requests would, short of anything that depends on the day or the player."""
    import msgpack  # noqa: F401 (a snapshot must have every compiled module imported)

    for name in BUILT_IN:
        built_in(name)
    # No collection need ever look at these objects again.
    gc.freeze()


def adopt(shipped: str) -> None:
    """Add the site's answers, in JSON, to the history. A day that the player imported stays."""
    days = {datetime.date.fromisoformat(day): word for day, word in json.loads(shipped).items()}
    store({**days, **stored_answers()})
