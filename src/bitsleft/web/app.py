"""The routes. Each parses its query, calls one function on a thread, and returns its JSON."""

import mimetypes
from pathlib import Path
from typing import Annotated, Any

from fastapi import FastAPI, Query, Request, Response
from fastapi.staticfiles import StaticFiles

from bitsleft import __version__
from bitsleft.player.advice import Advice, Explanation
from bitsleft.player.boards import BoardsAdvice
from bitsleft.player.review import Review
from bitsleft.player.review_input import Reconstruction
from bitsleft.service import advice, queries, studies
from bitsleft.service.defaults import Defaults
from bitsleft.service.refusals import Refusal, refuse_in_json
from bitsleft.strategies.base import check_top
from bitsleft.strategies.greedy import Greedy
from bitsleft.studies.openers import Openers
from bitsleft.web.guards import Guards
from bitsleft.web.lanes import Job, Lane, Limits

PAGE = Path(__file__).parent / "page"
QUICK = Limits(running=4, waiting=60)
SEARCHES = Limits(running=2, waiting=22)


class Application(FastAPI):
    """The page and its API. A game that cannot be loaded is refused here, before any request."""

    def __init__(
        self, defaults: Defaults, quick: Limits = QUICK, searches: Limits = SEARCHES
    ) -> None:
        check_top(defaults.top)
        advice.setup(defaults, queries.BoardsQuery.model_validate({}))
        # FastAPI's documentation pages load their scripts from the internet.
        super().__init__(title="bitsleft", version=__version__, docs_url=None, redoc_url=None)
        self.defaults, self.quick, self.searches = defaults, Lane(quick), Lane(searches)
        self.add_middleware(Guards)
        refuse_in_json(self)
        _add_routes(self)
        # Windows may have scripts registered as plain text, which a browser will not run.
        mimetypes.add_type("text/javascript", ".js")
        self.mount("/", StaticFiles(directory=PAGE, html=True))

    def close_lanes(self) -> None:
        """Stop all work in hand."""
        self.quick.close()
        self.searches.close()


def _add_routes(app: Application) -> None:
    defaults, quick, searches = app.defaults, app.quick, app.searches

    def returns(result: Any) -> dict[int | str, dict[str, Any]]:
        refusal = {"model": Refusal, "description": "Refused, with the reason."}
        return {200: {"model": result}, "4XX": refusal, 503: refusal}

    async def answer(request: Request, query: queries.GameQuery, lane: Lane, job: Job) -> Response:
        async def client_left() -> None:
            while (await request.receive())["type"] != "http.disconnect":
                pass

        text = await lane.run(job, defaults.work(query), client_left)
        return Response(text, media_type="application/json")

    @app.get("/api/suggest", responses=returns(Advice | BoardsAdvice))
    async def suggest(
        request: Request, query: Annotated[queries.SuggestQuery, Query()]
    ) -> Response:
        """The best next guesses, as from `bitsleft suggest --json`."""
        several = (query.boards or defaults.boards) > 1
        lane = quick if several or isinstance(defaults.strategy_for(query), Greedy) else searches
        return await answer(request, query, lane, lambda work: advice.advice(defaults, query, work))

    @app.get("/api/explain", responses=returns(Explanation))
    async def explain(
        request: Request, query: Annotated[queries.ExplainQuery, Query()]
    ) -> Response:
        """How one guess splits the answers, as from `bitsleft explain --json`."""
        return await answer(request, query, quick, lambda _: advice.explanation(defaults, query))

    @app.get("/api/setup", responses=returns(advice.Setup))
    async def setup(request: Request, query: Annotated[queries.BoardsQuery, Query()]) -> Response:
        """The game that these options make, with the server's defaults."""
        return await answer(request, query, quick, lambda _: advice.setup(defaults, query))

    @app.get("/api/trail", responses=returns(advice.Trail))
    async def trail(request: Request, query: Annotated[queries.TrailQuery, Query()]) -> Response:
        """The words and bits left after each clue."""
        return await answer(request, query, quick, lambda work: advice.trail(defaults, query, work))

    @app.get("/api/coach", responses=returns(advice.Coaching))
    async def coach(request: Request, query: Annotated[queries.CoachQuery, Query()]) -> Response:
        """Hints that spoil nothing, and a warning of any trap."""
        return await answer(request, query, quick, lambda _: advice.coaching(defaults, query))

    @app.get("/api/review", responses=returns(Review | Reconstruction))
    async def review(request: Request, query: Annotated[queries.ReviewQuery, Query()]) -> Response:
        """The skill and luck of a game, as from `bitsleft review --json`."""
        lane = quick if isinstance(defaults.strategy_for(query), Greedy) else searches
        return await answer(
            request, query, lane, lambda work: studies.review(defaults, query, work)
        )

    @app.get("/api/openers", responses=returns(Openers))
    async def openers(
        request: Request, query: Annotated[queries.OpenersQuery, Query()]
    ) -> Response:
        """First guesses, as from `bitsleft openers --json`."""
        lane = quick if query.by == "bits" else searches
        return await answer(
            request, query, lane, lambda work: studies.ranking(defaults, query, work)
        )

    @app.get("/api/opener", responses=returns(studies.OpenerStudy))
    async def opener(request: Request, query: Annotated[queries.OpenerQuery, Query()]) -> Response:
        """One first guess: its place by bits, and the best strategy that begins with it."""
        return await answer(
            request, query, searches, lambda work: studies.opener(defaults, query, work)
        )
