"""The real game's days replayed, each knowing only the days before it."""

import datetime
import math
import statistics
from collections.abc import Iterable
from dataclasses import dataclass, replace

from bitsleft.errors import InputError
from bitsleft.files.storage import FilePath
from bitsleft.game.game import Game, variant
from bitsleft.history.puzzles import FIRST_DAY, puzzle_number, today
from bitsleft.history.stored import PastAnswers
from bitsleft.priors.daily import FITTED_UNTIL, DailyModel
from bitsleft.priors.prior import daily_prior, read_past
from bitsleft.results import Settings, game_row
from bitsleft.strategies.base import AnyStrategy
from bitsleft.strategies.named import FOR_ADVICE, as_strategy
from bitsleft.strategies.optimal import Optimal
from bitsleft.studies.playing import play_out
from bitsleft.studies.scores import Scores, tally
from bitsleft.work import Work

# An opener serves for a quarter, so it is worth more search than a guess that is played once.
_OPENER_EFFORT = 10


@dataclass(frozen=True)
class ReplayedDay:
    """One day's game. `chance` is what the prior gave the answer beforehand."""

    date: datetime.date
    answer: str
    guesses: tuple[str, ...]
    chance: float
    lost: bool


@dataclass(frozen=True)
class Backtest(Scores):
    """The scores of a strategy on past days."""

    log_loss: float
    """The mean bits of surprise at the answer, which judges the prior alone."""
    lost_words: tuple[str, ...]
    days: tuple[ReplayedDay, ...]
    strategy: str
    settings: Settings

    def _records(self) -> Iterable[object]:
        return (
            {
                "date": day.date,
                "answer": day.answer,
                **game_row(day.guesses, self.settings.max_guesses),
                "chance": day.chance,
            }
            for day in self.days
        )


def backtest(
    game: Game,
    strategy: AnyStrategy = FOR_ADVICE,
    *,
    since: datetime.date | None = None,
    until: datetime.date | None = None,
    history: FilePath | None = None,
    first: str | None = None,
    encoding: str | None = None,
    familiar: bool = False,
    work: Work | None = None,
) -> Backtest:
    """Play the days from `since` to `until`, both included.

    The answers come from the file `history`, or else the game's own history, or else the stored
    one. The prior `daily` is made anew from them for each day; any other stays as it is.
    Unless `first` fixes it, the strategy picks its opener on the first day of each quarter.
    """
    game, player = variant(game, familiar=familiar), as_strategy(strategy)
    work = player.suited(work or Work())
    own = game.prior.past
    past = own if own and history is None else read_past(history, encoding)
    answers, notes = past.answers, [*past.notes]
    days, skipped = _days_to_play(game, answers, since, until)
    if skipped:
        notes.append(f"Skipped {skipped:,} of the days asked for, which the history lacks.")
    if (model := game.prior.model) and past is not own:
        model = DailyModel(game.lists, answers, likely=model.likely)
        game = variant(game, prior=daily_prior(model, days[0], past))

    def opener_day(day: datetime.date) -> datetime.date:
        # The opener costs more than all later guesses, and one more answer hardly changes it.
        quarter = day.replace(month=day.month - (day.month - 1) % 3, day=1)
        return max(quarter, FIRST_DAY) if model and first is None else FIRST_DAY

    part = work.part()
    opener_days = sorted(set(map(opener_day, days)))
    if first is None:
        starts = [game.on(day).start for day in opener_days]
        chooser = player
        if isinstance(player, Optimal):
            chooser = replace(player, effort=max(player.effort, _OPENER_EFFORT))
        chosen = work.map(lambda start: chooser.choose(start, part), starts, "Choosing openers")
    else:
        chosen = [game.start.check_guess(first)]
    openers = dict(zip(opener_days, chosen, strict=True))

    def replay(day: datetime.date) -> ReplayedDay:
        start, answer = game.on(day).start, answers[day]
        number = game.lists.indices([answer])
        guesses = play_out(start, number, player, openers[opener_day(day)], part)[answer]
        lost = len(guesses) > (game.max_guesses or math.inf)
        return ReplayedDay(day, answer, guesses, float(start.chances_of(number)[0]), lost)

    played = work.map(replay, days, "Replaying days")
    if model and days[0] <= FITTED_UNTIL:
        notes.append(f"The prior's constants were fitted on the days up to {FITTED_UNTIL}.")
    if model and (missing := model.forecast(days[-1]).missing):
        notes.append(f"Past answers are missing for {missing:,} of the days before {days[-1]}.")
    notes = [*game.lists.notes, *([] if model else game.prior.notes), *notes]
    return Backtest(
        **tally([len(day.guesses) for day in played], game.max_guesses),
        log_loss=statistics.fmean(abs(math.log2(day.chance)) for day in played),
        lost_words=tuple(day.answer for day in played if day.lost),
        days=tuple(played),
        strategy=player.name,
        settings=replace(game.settings, date=None, notes=tuple(notes)),
    )


def _days_to_play(
    game: Game, answers: PastAnswers, since: datetime.date | None, until: datetime.date | None
) -> tuple[list[datetime.date], int]:
    """Return the days to play, and how many others the history lacks.

    One that cannot be won is refused: to skip it would flatter.
    """
    if not answers:
        raise InputError(
            "There are no past answers to replay. Give `history=FILE`, or store some with "
            "`bitsleft history update` or `bitsleft history import FILE`."
        )
    if since and until and since > until:
        raise InputError(f"`since={since}` is after `until={until}`.")
    since = max(since or min(answers), FIRST_DAY)
    # Today's answer is replayed only for someone who asks for it.
    until = until or min(max(answers), today() - datetime.timedelta(days=1))
    days = [day for day in answers if since <= day <= until]
    if not days:
        raise InputError(
            f"The history has no answer to replay from {since} to {max(since, until)}. "
            f"It runs from {min(answers)} to {max(answers)}."
        )
    for day in days:
        if answers[day] not in game.lists.index:
            raise InputError(
                f"{answers[day]!r}, the answer of {day}, is not among the guesses. "
                "Mend the history, or give lists that hold it."
            )
        if game.prior.weights[game.lists.index[answers[day]]] == 0:
            raise InputError(
                f"The prior {game.prior.name!r} leaves out {answers[day]!r}, the answer of {day}, "
                "so it could never be found. Try `prior='daily'` or `prior='frequency'`."
            )
    return days, puzzle_number(until) - puzzle_number(since) + 1 - len(days)
