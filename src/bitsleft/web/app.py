"""The page's files, and a route for each of the service's requests."""

import json
import mimetypes
from dataclasses import MISSING
from pathlib import Path
from typing import Any

import fastapi
from fastapi.responses import JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from bitsleft.errors import BitsleftError, check_top
from bitsleft.parameters import Parameter, hyphenated
from bitsleft.service.defaults import Defaults
from bitsleft.service.progress import Progress
from bitsleft.service.queries import MOST_VALUES, RANGES, BoardsQuery, parameters_of, parse
from bitsleft.service.refusals import BusyError, Refusal, refusal_of
from bitsleft.service.requests import REQUESTS, Pace, Request
from bitsleft.version import VERSION
from bitsleft.web.guards import Guards
from bitsleft.web.lanes import Capacity, Lane
from bitsleft.work import Work

PAGE = Path(__file__).parent / "page"
QUICK = Capacity(running=4, waiting=60)
SEARCHES = Capacity(running=2, waiting=22)
STUDIES = Capacity(running=2, waiting=6, seconds=3600)
_FILE = {"content": {"application/octet-stream": {}}, "required": True}


class Application(fastapi.FastAPI):
    """The page and its API. A game that cannot be loaded is refused here, before any request."""

    def __init__(
        self, defaults: Defaults, quick: Capacity = QUICK, searches: Capacity = SEARCHES
    ) -> None:
        check_top(defaults.top)
        REQUESTS["setup"].answer(BoardsQuery(), defaults, Work(1))
        # FastAPI's documentation pages load their scripts from the internet.
        super().__init__(title="bitsleft", version=VERSION, docs_url=None, redoc_url=None)
        self.defaults = defaults
        self._lanes: dict[Pace, Lane] = {
            "quick": Lane(quick),
            "search": Lane(searches),
            "study": Lane(STUDIES),
        }
        self._progress: dict[str, Progress] = {}
        limits = {f"/api/{name}": request.most_bytes for name, request in REQUESTS.items()}
        posts = {path: most for path, most in limits.items() if most is not None}
        self.add_middleware(Guards, posts=posts)
        self.exception_handler(ClientDisconnect)(_cut_short)
        self.exception_handler(BitsleftError)(_refused)
        self.exception_handler(HTTPException)(_missing)
        for name, request in REQUESTS.items():
            self._add_route(name, request)
        self.add_api_route("/api/progress", self._in_hand, name="progress")
        # Windows may have scripts registered as plain text, which a browser will not run.
        mimetypes.add_type("text/javascript", ".js")
        self.mount("/", StaticFiles(directory=PAGE, html=True))

    def close_lanes(self) -> None:
        """Stop all work in hand."""
        self.defaults.fetcher.stop()
        for lane in self._lanes.values():
            lane.close()

    async def _in_hand(self) -> dict[str, Progress]:
        """The progress of the requests that are not quick, by name, while they run."""
        return self._progress.copy()

    def _add_route(self, name: str, request: Request[Any]) -> None:
        defaults, query_type = self.defaults, request.query_type

        async def route(http: fastapi.Request) -> Response:
            def job(work: Work) -> str:
                try:
                    return json.dumps(request.answer(query, defaults, work), allow_nan=False)
                finally:
                    if pace != "quick":
                        self._progress.pop(name, None)

            def hear(_label: str, done: float, total: float | None) -> None:
                self._progress[name] = Progress(done, total, work.leaders)

            async def client_left() -> None:
                while (await http.receive())["type"] != "http.disconnect":
                    pass

            query = parse(query_type, http.query_params.multi_items(), await http.body())
            pace = request.pace(query, defaults)
            work = defaults.work(query, hear if pace != "quick" else None)
            text = await self._lanes[pace].run(job, work, client_left)
            return Response(text, media_type="application/json")

        refusal = {"model": Refusal, "description": "Refused, with the reason."}
        parameters = [_in_openapi(*pair) for pair in parameters_of(query_type).items()]
        body = {"requestBody": _FILE} if request.most_bytes else {}
        self.add_api_route(
            f"/api/{name}",
            route,
            name=name,
            methods=["GET" if request.most_bytes is None else "POST"],
            description=request.function.__doc__,
            responses={200: {"model": request.result_type}, "4XX": refusal, 503: refusal},
            openapi_extra={"parameters": parameters, **body},
        )


def _in_openapi(name: str, parameter: Parameter) -> dict[str, Any]:
    schema = {**parameter.kind.schema, **RANGES.get(name, {})}
    if parameter.many:
        schema = {"type": "array", "items": schema, "maxItems": MOST_VALUES}
    return {
        "name": hyphenated(name),
        "in": "query",
        "required": parameter.default is MISSING,
        "description": parameter.help,
        "schema": schema,
    }


async def _refused(_: fastapi.Request, error: BitsleftError) -> Response:
    if isinstance(error, BusyError):
        return JSONResponse(refusal_of(error).to_dict(), 503, {"Retry-After": "1"})
    return JSONResponse(refusal_of(error).to_dict(), 400)


async def _cut_short(_: fastapi.Request, _error: ClientDisconnect) -> Response:
    return JSONResponse(Refusal("The file did not arrive whole.", "refused").to_dict(), 400)


async def _missing(_: fastapi.Request, error: HTTPException) -> Response:
    message = f"{error.detail}. The page is at /, and /openapi.json lists the rest."
    return JSONResponse(Refusal(message, "refused").to_dict(), error.status_code)
