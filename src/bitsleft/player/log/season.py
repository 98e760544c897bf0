"""A season of logged games: the scores, and the skill apart from the luck."""

import datetime
import math
import statistics
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, replace
from itertools import zip_longest

from bitsleft.errors import InputError
from bitsleft.game.game import Game, for_advice
from bitsleft.history.puzzles import puzzle_number
from bitsleft.history.stored import PastAnswers
from bitsleft.player.log.games import LIMIT, LOST, LoggedGame, new_game
from bitsleft.player.log.marking import GameMarks, TurnMarks, marks_of
from bitsleft.player.log.stored import Games, stored_games
from bitsleft.player.played import Played, past_answers
from bitsleft.results import Settings
from bitsleft.strategies.base import AnyStrategy
from bitsleft.strategies.named import FOR_ADVICE, as_strategy
from bitsleft.studies.means import beyond_chance, mean_of
from bitsleft.studies.scores import Scores, tally
from bitsleft.work import Work

_DAYS_A_MONTH = 30
# The same words cost a little more or less as the prior drifts, and that is no change in skill.
_LEAST_CHANGE = 2


@dataclass(frozen=True)
class MeanMarks:
    """Mean marks, in guesses, of the games that are `marked`. A standard error needs two."""

    games: int
    marked: int
    loss: float | None
    loss_error: float | None
    luck: float | None
    luck_error: float | None


@dataclass(frozen=True)
class TurnOfSeason(MeanMarks):
    """One turn, counted from 1, of the games that reached it."""

    turn: int
    skill: float


@dataclass(frozen=True)
class Month(MeanMarks):
    """The games of a month, such as `2026-03`, with the mean of their guesses."""

    month: str
    mean: float
    standard_error: float | None


@dataclass(frozen=True)
class OwnOpener:
    """A first guess, and the guesses that it cost on average beside the best one found."""

    word: str
    games: int
    loss: float


@dataclass(frozen=True)
class Habit:
    """A fault. `loss` is its cost over the season's games, on average, and `total` over all."""

    name: str
    turns: int
    loss: float
    total: float


@dataclass(frozen=True)
class Trend:
    """How a game's skill changes in 30 days. `verdict` is `improving`, `slipping` or None."""

    change: float
    standard_error: float
    verdict: str | None


@dataclass(frozen=True)
class MarkedDay:
    """One game's score and the sums of its marks, if its words and answer are known."""

    date: datetime.date
    score: int
    loss: float | None
    luck: float | None
    skill: int | None = None
    memory: float | None = None


@dataclass(frozen=True)
class Season(Scores):
    """A lost game counts as 7 guesses. The marks are means for a `marked` game."""

    streak: int
    """The days won in a row up to the last game, however long before the season they began."""
    longest_streak: int
    """Of the whole log."""
    marked: int
    """The games whose words and answer are known."""
    loss: float | None
    loss_error: float | None
    luck: float | None
    luck_error: float | None
    by_turn: tuple[TurnOfSeason, ...]
    by_month: tuple[Month, ...]
    openers: tuple[OwnOpener, ...]
    """The most played first."""
    habits: tuple[Habit, ...]
    """The costliest first."""
    trend: Trend | None
    days: tuple[MarkedDay, ...]
    strategy: str
    settings: Settings
    skill: float | None
    memory: float | None
    """The part of `loss` that only a list of past answers would have saved."""

    def _records(self) -> Iterable[object]:
        return self.days


def log_stats(
    game: Game | None = None,
    strategy: AnyStrategy = FOR_ADVICE,
    *,
    since: datetime.date | None = None,
    until: datetime.date | None = None,
    familiar: bool = False,
    work: Work | None = None,
) -> Season:
    """Sum up the logged games from `since` to `until`, both included.

    `game` gives the lists and the prior. Each logged game keeps its own day and mode.
    """
    every = stored_games()
    games = games_between(every, since, until)
    game, player = for_advice(game or Game.for_players(), familiar), as_strategy(strategy)
    game.need_true_rule("A review")
    past = past_answers(game)
    worded = [*filter(None, (with_answer(one, past) for one in games))]
    marked = marks_of(worded, game, player, work or Work())
    by_day = {one.date: found for one, found in zip(worded, marked, strict=True)}
    days, marks = [_day(one, by_day.get(one.date)) for one in games], [one.turns for one in marked]
    runs, whole = streaks(every), _means(days)
    modes = " and ".join(sorted({one.mode for one in games}, reverse=True))
    return Season(
        **tally([day.score for day in days], LIMIT),
        streak=runs[days[-1].date],
        longest_streak=max(runs.values()),
        marked=whole.marked,
        loss=whole.loss,
        loss_error=whole.loss_error,
        luck=whole.luck,
        luck_error=whole.luck_error,
        by_turn=_by_turn(marks),
        by_month=_by_month(days),
        openers=_openers(worded, marks),
        habits=_habits(marks),
        trend=trend_of(days),
        days=tuple(days),
        strategy=player.name,
        settings=replace(game.on(days[-1].date).settings, date=None, mode=modes, max_guesses=LIMIT),
        skill=statistics.fmean(one.skill for one in marked) if marked else None,
        memory=sum(day.memory or 0 for day in days) / len(marked) if marked else None,
    )


def _day(game: LoggedGame, marks: GameMarks | None) -> MarkedDay:
    if marks is None:
        return MarkedDay(game.date, game.counts_as, None, None)
    loss, luck, memory = map(
        sum, zip(*((t.loss, t.luck, t.memory) for t in marks.turns), strict=True)
    )
    return MarkedDay(game.date, game.counts_as, loss, luck, marks.skill, memory)


def games_between(
    every: Games, since: datetime.date | None, until: datetime.date | None
) -> list[LoggedGame]:
    """Return the games of a span, or refuse it if there are none."""
    if not every:
        raise InputError(
            "The log has no games. Keep some with `bitsleft log add` or `bitsleft log import FILE`."
        )
    games = [one for day, one in every.items() if (since or day) <= day <= (until or day)]
    if not games:
        raise InputError(
            f"The log has no game in that span. It runs from {min(every)} to {max(every)}."
        )
    return games


def with_answer(game: LoggedGame, past: PastAnswers) -> LoggedGame | None:
    """Return a game that can be marked. A lost one's answer may have been stored since."""
    if game.guesses and game.answer is None:
        with suppress(InputError):
            game, _ = new_game(Played(game.guesses, None, game.date, game.mode), LOST, past, {})
    return game if game.guesses and game.answer else None


def streaks(games: Games) -> dict[datetime.date, int]:
    """Return the streak after each game. As in the real game, a day without one ends it too."""
    runs: dict[datetime.date, int] = {}
    for day, game in games.items():
        runs[day] = runs.get(day - datetime.timedelta(days=1), 0) + 1 if game.won else 0
    return runs


def _means(marks: Sequence[MarkedDay | TurnMarks]) -> MeanMarks:
    losses = [one.loss for one in marks if one.loss is not None]
    if not losses:
        return MeanMarks(len(marks), 0, None, None, None, None)
    loss, luck = mean_of(losses), mean_of([one.luck for one in marks if one.luck is not None])
    return MeanMarks(len(marks), len(losses), *astuple(loss), *astuple(luck))


def _by_turn(marks: Sequence[Sequence[TurnMarks]]) -> tuple[TurnOfSeason, ...]:
    columns = ([*filter(None, column)] for column in zip_longest(*marks))
    return tuple(
        TurnOfSeason(
            **vars(_means(column)), turn=n, skill=statistics.fmean(t.skill for t in column)
        )
        for n, column in enumerate(columns, 1)
    )


def _by_month(days: Sequence[MarkedDay]) -> tuple[Month, ...]:
    months = defaultdict(list)
    for day in days:
        months[f"{day.date:%Y-%m}"].append(day)
    return tuple(
        Month(**vars(_means(some)), **vars(mean_of([day.score for day in some])), month=month)
        for month, some in months.items()
    )


def _openers(
    games: Sequence[LoggedGame], marks: Sequence[Sequence[TurnMarks]]
) -> tuple[OwnOpener, ...]:
    losses = defaultdict(list)
    for one, turns in zip(games, marks, strict=True):
        losses[one.guesses[0]].append(turns[0].loss)
    found = (OwnOpener(word, len(some), statistics.fmean(some)) for word, some in losses.items())
    return tuple(sorted(found, key=lambda opener: (-opener.games, opener.loss, opener.word)))


def _habits(marks: Sequence[Sequence[TurnMarks]]) -> tuple[Habit, ...]:
    shares = defaultdict(list)
    for turn in (turn for turns in marks for turn in turns):
        # The faults of one word share its loss, so that no guess is counted twice.
        for name in turn.habits:
            shares[name].append(turn.loss / len(turn.habits))
    found = (
        Habit(name, len(some), sum(some) / len(marks), sum(some)) for name, some in shares.items()
    )
    return tuple(sorted(found, key=lambda habit: (-habit.total, habit.name)))


def trend_of(days: Sequence[MarkedDay]) -> Trend | None:
    """Return the least-squares line of skill against time. Luck has no say in it."""
    months = [puzzle_number(day.date) / _DAYS_A_MONTH for day in days if day.skill is not None]
    skills = [day.skill for day in days if day.skill is not None]
    if (count := len(skills)) < 3:
        return None
    slope, level = statistics.linear_regression(months, skills)
    middle = statistics.fmean(months)
    offsets = [month - middle for month in months]
    spread = sum(offset**2 for offset in offsets)
    # Skills are mostly high with a few blunders, so each game's own miss stands for its noise,
    # enlarged where the game has pulled the line toward itself (the estimator known as HC3).
    noise = sum(
        (offset * (skill - level - slope * month) / (1 - 1 / count - offset**2 / spread)) ** 2
        for month, offset, skill in zip(months, offsets, skills, strict=True)
    )
    error = math.sqrt(noise) / spread
    shown = (
        beyond_chance(slope, error, count - 1)
        and abs(slope) * (months[-1] - months[0]) > _LEAST_CHANGE
    )
    return Trend(slope, error, ("improving" if slope > 0 else "slipping") if shown else None)
