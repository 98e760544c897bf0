"""The page's requests, by name."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, get_type_hints

from bitsleft.results import Result
from bitsleft.service import advice, studies
from bitsleft.service.defaults import Defaults
from bitsleft.service.queries import Query, ReviewQuery, SuggestQuery
from bitsleft.strategies.greedy import Greedy
from bitsleft.work import Work


@dataclass(frozen=True)
class Request(Generic[Query]):
    """A function that answers a query. Its annotations say which query, and with what."""

    function: Callable[[Query, Defaults, Work], Result]
    is_quick: Callable[[Query, Defaults], bool] = lambda _query, _defaults: True
    """Whether a query needs no search, so that it need not wait behind one."""

    @property
    def query_type(self) -> type[Query]:
        """What the request may ask."""
        query: type[Query] = get_type_hints(self.function)["query"]
        return query

    @property
    def result_type(self) -> Any:
        """The result whose JSON it gets."""
        return get_type_hints(self.function)["return"]

    def answer(self, query: Query, defaults: Defaults, work: Work) -> dict[str, Any]:
        """Return the JSON for a query, or raise an error that `refusal_of` makes JSON of."""
        work.check()
        return self.function(query, defaults, work).to_dict()


def _advice_is_quick(query: SuggestQuery, defaults: Defaults) -> bool:
    return isinstance(defaults.strategy_for(query, defaults.boards_of(query)), Greedy)


def _review_is_quick(query: ReviewQuery, defaults: Defaults) -> bool:
    return isinstance(defaults.strategy_for(query), Greedy)


REQUESTS: dict[str, Request[Any]] = {
    "suggest": Request(advice.advice, _advice_is_quick),
    "explain": Request(advice.explanation),
    "setup": Request(advice.setup),
    "trail": Request(advice.trail),
    "coach": Request(advice.coaching),
    "review": Request(studies.review, _review_is_quick),
    "openers": Request(studies.ranking, lambda query, _: query.by == "bits"),
    "opener": Request(studies.opener, lambda _query, _defaults: False),
}
