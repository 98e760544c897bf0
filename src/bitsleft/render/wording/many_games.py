"""A review of many games."""

from collections import Counter
from statistics import fmean

from bitsleft.player.many.results import GamesReview
from bitsleft.player.review import signed
from bitsleft.render.blocks import Line, Page, Table
from bitsleft.render.wording.phrases import footer, plural
from bitsleft.strategies.optimal import Optimal

_MOST_TURNS = 12


def describe(result: GamesReview) -> Page:
    """Return how the games ended, what they gave away and at which turns, and what is proven."""
    games, outcomes = result.games, Counter(game.outcome for game in result.games)
    ends = (f"{outcomes[end]:,} {end}" for end in ("won", "lost", "unfinished") if outcomes[end])
    mean = "" if result.mean is None else f" Mean score {result.mean:.3f}."
    rows = []
    for number in range(min(max(len(game.turns) for game in games), _MOST_TURNS)):
        turns = [game.turns[number] for game in games if len(game.turns) > number]
        illegal, best = sum(bool(t.illegal) for t in turns), sum(not t.loss for t in turns)
        counts = (f"{count:,}" for count in (number + 1, len(turns), illegal, best))
        rows.append([*counts, f"{fmean(turn.loss for turn in turns):.3f}"])
    return [
        Line(f"{plural(len(games), 'game')}: {', '.join(ends)}.{mean}", "strong"),
        Line(
            f"A game gave away {result.loss:.3f} guesses, and had {signed(result.luck, 3)} of luck."
        ),
        Line(),
        Table([">turn", ">moves", ">illegal", ">no loss", ">given away"], rows),
        Line(),
        Line(_proof(result)),
        *footer(result.settings, f"strategy {result.strategy}"),
    ]


def _proof(result: GamesReview) -> str:
    if result.proven:
        return "The marks of every move are proven."
    proven = Counter(turn.proven for game in result.games for turn in game.turns)
    more = " More effort proves more." * (result.strategy == Optimal.name)
    return (
        f"Estimated, and not proven: {proven[False]:,} of {plural(proven.total(), 'move')}.{more}"
    )
