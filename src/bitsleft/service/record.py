"""The log as the game's own statistics show it. It needs no marks, and so no wait."""

from collections import Counter
from dataclasses import dataclass

from bitsleft import rules
from bitsleft.history.puzzles import today
from bitsleft.player.log.games import LOST, LoggedGame
from bitsleft.player.log.season import streaks
from bitsleft.player.log.stored import stored_games
from bitsleft.results import Result
from bitsleft.service.defaults import Defaults
from bitsleft.service.queries import Query
from bitsleft.work import Work


@dataclass(frozen=True)
class ColouredGame:
    """A logged game, with the colours of its words if its answer is known."""

    game: LoggedGame
    patterns: tuple[str, ...]


@dataclass(frozen=True)
class PlayerRecord(Result):
    """The games, oldest first, and what they add up to."""

    games: tuple[ColouredGame, ...]
    scores: tuple[int, ...]
    """How many games were won in 1, 2 and so on, and last how many were lost."""
    streak: int
    """The days won in a row up to today or yesterday."""
    longest_streak: int


def record(_query: Query, _defaults: Defaults, _: Work) -> PlayerRecord:
    """The stored games with their colours, their scores and their streaks."""
    games = stored_games()
    runs, scores = streaks(games), Counter(game.counts_as for game in games.values())
    last = max(games, default=None)
    return PlayerRecord(
        games=tuple(map(_coloured, games.values())),
        scores=tuple(scores[score] for score in range(1, LOST + 1)),
        streak=runs[last] if last and (today() - last).days <= 1 else 0,
        longest_streak=max(runs.values(), default=0),
    )


def _coloured(game: LoggedGame) -> ColouredGame:
    answer = game.answer
    return ColouredGame(game, tuple(rules.pattern(word, answer) for word in game.guesses if answer))
