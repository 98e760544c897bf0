"""Every refusal is one JSON object, with the message that the command line would print."""

from dataclasses import dataclass

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from bitsleft.errors import BitsleftError, IllegalGuessError, UnknownWordError
from bitsleft.game.boards import BoardsContradictionError, BoardsCorrection
from bitsleft.game.contradictions import ContradictionError, Correction
from bitsleft.results import plain
from bitsleft.web.lanes import BusyError

_KINDS = {
    ContradictionError: "contradiction",
    BoardsContradictionError: "contradiction",
    UnknownWordError: "unknown-word",
    IllegalGuessError: "illegal-guess",
    BusyError: "busy",
}
_FILE_OPTIONS = ("guesses", "answers", "history", "curve", "encoding")


@dataclass(frozen=True)
class Refusal:
    """Why a request has no result. A contradiction comes with its ways out."""

    error: str
    kind: str
    corrections: tuple[Correction | BoardsCorrection, ...] = ()
    other_words: tuple[str, ...] = ()


def refusal_of(error: BitsleftError) -> Refusal:
    """Return one of the library's errors as data."""
    kind = next((name for base, name in _KINDS.items() if isinstance(error, base)), "bad-input")
    if isinstance(error, ContradictionError | BoardsContradictionError):
        return Refusal(str(error), kind, error.corrections, error.other_words)
    return Refusal(str(error), kind)


def refuse_in_json(app: FastAPI) -> None:
    """Make an application answer bad input with a `Refusal`."""

    @app.exception_handler(BitsleftError)
    async def refused(_: Request, error: BitsleftError) -> JSONResponse:
        if isinstance(error, BusyError):
            return JSONResponse(plain(refusal_of(error)), 503, {"Retry-After": "1"})
        return JSONResponse(plain(refusal_of(error)), 400)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        fault = error.errors()[0]
        name = str(fault["loc"][1])[:40] if len(fault["loc"]) > 1 else "query"
        if fault["type"] != "extra_forbidden":
            message = f"{name}: {fault['msg'].removeprefix('Value error, ').rstrip('.')}."
        elif name in _FILE_OPTIONS:
            message = f"A request may not name a file. Start the server with --{name}."
        else:
            message = f"There is no parameter {name!r} here. /openapi.json lists them."
        return JSONResponse(plain(Refusal(message, "bad-input")), 400)

    @app.exception_handler(HTTPException)
    async def missing(_: Request, error: HTTPException) -> JSONResponse:
        message = f"{error.detail}. The page is at /, and /openapi.json lists the rest."
        return JSONResponse(plain(Refusal(message, "refused")), error.status_code)
