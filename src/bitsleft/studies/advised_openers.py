"""Openers as the advice would play them, beside the best that it finds."""

from collections.abc import Sequence

from bitsleft.game.game import Position
from bitsleft.strategies.base import TIE_DECIMALS
from bitsleft.strategies.optimal import Optimal
from bitsleft.studies.outlook import Outlook, as_advised
from bitsleft.studies.stopping import Stoppable
from bitsleft.work import Leader

_LEADERS_SHOWN = 20


def advised_openers(
    start: Position, words: Sequence[str], top: int, work: Stoppable
) -> dict[str, Outlook]:
    """Return, best first, some words and the advice's favourite, or else its `top` favourites.

    If the work is stopped, it returns those that it has.
    """
    advice, found = Optimal(), dict[str, Outlook]()
    advised = start.for_advice(start.game.settings.familiar)

    def standing(word: str) -> tuple[bool, float]:
        one = found[word]
        return not one.sure, round(one.mean + advice.price * one.risk, TIE_DECIMALS)

    def value(word: str, done: int, count: int) -> None:
        def report(_label: str, buckets: float, of: float | None) -> None:
            work.report("Valuing openers", done + buckets / (of or 1), count)

        if word not in found:
            found[word] = as_advised(start, word, work.part(work.threads, report))
            leaders = sorted(found, key=standing)[:_LEADERS_SHOWN]
            work.leaders = tuple(Leader(one, found[one].mean) for one in leaders)

    with work.until_stopped():
        count = len(words) + 1 if words else top
        favourites: list[str] = []

        def choose() -> None:
            ranking = advice.rank(advised, 1 if words else top, work.part())
            favourites.extend(row.word for row in ranking.suggestions)

        # Choosing takes one thread, so the first word is valued beside it.
        jobs = [*(lambda: value(words[0], 0, count) for _ in words[:1]), choose]
        work.map(lambda job: job(), jobs)
        for done, word in enumerate([*words, *favourites]):
            value(word, done, count)
    return {word: found[word] for word in sorted(found, key=standing)}
