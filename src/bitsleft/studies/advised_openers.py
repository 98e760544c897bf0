"""Openers as the advice would play them, beside the best that it finds."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bitsleft.core.arrays import Indices
from bitsleft.game.game import Game, Position
from bitsleft.strategies.base import TIE_DECIMALS, Suggestion, bits_of
from bitsleft.strategies.optimal import PRICE_OF_A_LOSS, Optimal
from bitsleft.strategies.playout import Prospect
from bitsleft.studies.opener_rows import Opener, Openers
from bitsleft.studies.outlook import Outlook, as_advised
from bitsleft.studies.stopping import Stoppable
from bitsleft.work import MOST_LEADERS, Leader

_EFFORT_WHEN_STOPPED = 0.01


def is_advised(game: Game, loss_penalty: float | None) -> bool:
    """Return whether optimal play is taken to be the advice's, and not an exact total."""
    return loss_penalty is None and game.prior.known is not None


def advised_openers(
    start: Position, guesses: Indices, top: int, named: bool, work: Stoppable
) -> Openers:
    """Return the best of some guesses: of them all if they were `named`, or else of a few."""
    lists = start.game.lists
    given = lists.spell(guesses) if named or top >= len(guesses) else ()
    outlooks, favourite = _valued(start, given, top, work)
    if not outlooks:
        return estimated_opener(start, guesses, None, work)
    bits = bits_of(start, lists.indices(outlooks)).tolist()
    rows = [
        Opener(word, _cost(start, one.mean, one.risk, PRICE_OF_A_LOSS), bits=own, **vars(one))
        for (word, one), own in zip(outlooks.items(), bits, strict=True)
    ]
    best = None
    if favourite:
        rivals = [] if favourite.word in outlooks else [_as_row(start, favourite, PRICE_OF_A_LOSS)]
        best = min(rows[:1] + rivals, key=lambda one: _standing(one.mean or 0, one.risk, one.sure))
        rows = [replace(one, behind=(one.mean or 0) - (best.mean or 0)) for one in rows]
        best = replace(best, behind=0.0)
    return Openers("optimal", tuple(rows[:top]), start.game.settings, best, None, work.stopped)


def _cost(start: Position, mean: float, risk: float | None, price: float) -> float:
    return Prospect(mean, risk or 0).cost(price) * start.weight


def _as_row(start: Position, found: Suggestion, price: float) -> Opener:
    value, mean = _cost(start, found.expected, found.risk, price), found.expected
    return Opener(
        found.word, value, mean, found.bits, risk=found.risk, sure=found.sure, proven=False
    )


def estimated_opener(
    start: Position, guesses: Indices, loss_penalty: float | None, work: Stoppable
) -> Openers:
    """Return the one row that a moment's search gives, for work that was stopped before any."""
    advice = Optimal(_EFFORT_WHEN_STOPPED, loss_penalty)
    row = _as_row(start, advice.rank(start, 1, work, guesses).suggestions[0], advice.price)
    return Openers("optimal", (row,), start.game.settings, None, loss_penalty, work.stopped)


def _standing(mean: float, risk: float | None, sure: bool | None) -> tuple[bool, float]:
    """Return a key by which the advice's better play comes first."""
    return not sure, round(Prospect(mean, risk or 0).cost(PRICE_OF_A_LOSS), TIE_DECIMALS)


def _valued(
    start: Position, words: Sequence[str], top: int, work: Stoppable
) -> tuple[dict[str, Outlook], Suggestion | None]:
    """Return some words, or else the advice's `top` favourites, best first; and its first choice.

    If the work is stopped, it returns what it has.
    """
    found, favourites = dict[str, Outlook](), list[Suggestion]()

    def in_order() -> list[str]:
        return sorted(found, key=lambda w: _standing(found[w].mean, found[w].risk, found[w].sure))

    def choose() -> None:
        advised = start.for_advice(start.game.settings.familiar)
        favourites.extend(Optimal().rank(advised, 1 if words else top, work.part()).suggestions)

    def value(some: Sequence[str]) -> None:
        def report(_label: str, done: float, buckets: float | None) -> None:
            work.report("Valuing openers", len(found) + done / (buckets or 1), len(some))

        for word in some:
            found[word] = as_advised(start, word, work.part(work.threads, report))
            work.leaders = tuple(Leader(w, found[w].mean) for w in in_order()[:MOST_LEADERS])

    with work.until_stopped():
        # Choosing takes one thread, so the words are valued beside it.
        jobs: list[Callable[[], None]] = [partial(value, words), choose]
        work.map(lambda job: job(), jobs)
        if not words:
            value([row.word for row in favourites])
    return {word: found[word] for word in in_order()}, next(iter(favourites), None)
