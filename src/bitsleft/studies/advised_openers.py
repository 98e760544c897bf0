"""Openers as the advice would play them, beside the best that it finds."""

from collections.abc import Sequence
from functools import partial

from bitsleft.game.game import Position
from bitsleft.strategies.base import TIE_DECIMALS, Suggestion
from bitsleft.strategies.optimal import PRICE_OF_A_LOSS, Optimal
from bitsleft.studies.outlook import Outlook, as_advised
from bitsleft.studies.stopping import Stoppable
from bitsleft.work import Leader

_LEADERS_SHOWN = 20


def standing(mean: float, risk: float | None, sure: bool | None) -> tuple[bool, float]:
    """Return a key by which the advice's better play comes first."""
    return not sure, round(mean + PRICE_OF_A_LOSS * (risk or 0), TIE_DECIMALS)


def advised_openers(
    start: Position, words: Sequence[str], top: int, work: Stoppable
) -> tuple[dict[str, Outlook], Suggestion | None]:
    """Return some words, or else the advice's `top` favourites, best first; and its first choice.

    If the work is stopped, it returns what it has.
    """
    found, favourites = dict[str, Outlook](), list[Suggestion]()

    def in_order() -> list[str]:
        return sorted(found, key=lambda w: standing(found[w].mean, found[w].risk, found[w].sure))

    def choose() -> None:
        advised = start.for_advice(start.game.settings.familiar)
        favourites.extend(Optimal().rank(advised, 1 if words else top, work.part()).suggestions)

    def value(some: Sequence[str]) -> None:
        def report(_label: str, done: float, buckets: float | None) -> None:
            work.report("Valuing openers", len(found) + done / (buckets or 1), len(some))

        for word in some:
            found[word] = as_advised(start, word, work.part(work.threads, report))
            work.leaders = tuple(Leader(w, found[w].mean) for w in in_order()[:_LEADERS_SHOWN])

    with work.until_stopped():
        # Choosing takes one thread, so the words are valued beside it.
        work.map(lambda job: job(), [partial(value, words), choose])
        if not words:
            value([row.word for row in favourites])
    return {word: found[word] for word in in_order()}, next(iter(favourites), None)
