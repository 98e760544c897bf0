"""`plan`: which few second guesses to learn after an opener, and when to play each."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from bitsleft.errors import InputError
from bitsleft.game.game import Game, variant
from bitsleft.proof.exact.search import check_searchable
from bitsleft.proof.solving.solution import Stopped
from bitsleft.results import Result, Settings
from bitsleft.strategies.optimal import Optimal
from bitsleft.studies.plans.planner import Planner, Score
from bitsleft.studies.plans.short_rules import short_rule
from bitsleft.studies.plans.swapping import Sheet, total_of
from bitsleft.studies.stopping import Stoppable
from bitsleft.work import Work

# In guesses a game: what a line of a rule must save, and what the rule may cost beyond its sheet.
_WORTH_OF_A_LINE, _NEARLY_AS_GOOD = 0.001, 0.05


@dataclass(frozen=True)
class PlanRow:
    """The word to play after a pattern of the opener."""

    pattern: str
    chance: float
    guess: str


@dataclass(frozen=True)
class PlanStep(Score):
    """The best sheet that was found of one size."""

    size: int
    proven: bool


@dataclass(frozen=True)
class RuleLine:
    """The word to play when the colours fit this line and no earlier one."""

    when: str
    chance: float
    guess: str


@dataclass(frozen=True)
class PlanRule(Score):
    """A few lines to learn in place of a sheet's rows."""

    lines: tuple[RuleLine, ...]


@dataclass(frozen=True)
class Plan(Result):
    """A sheet of second guesses. If `size` words cannot serve, it has none, and no figures."""

    opener: str
    size: int
    least_size: int
    """The fewest words among which each pattern has a legal one."""
    steps: tuple[PlanStep, ...]
    """From `least_size` words up to the best word for every pattern."""
    stopped: Stopped | None
    settings: Settings
    words: tuple[str, ...] = ()
    """The most needed first. There are fewer than `size` if no further word saves anything."""
    rows: tuple[PlanRow, ...] = ()
    """The likeliest first. The winning pattern has none."""
    total: float | None = None
    mean: float | None = None
    risk: float | None = None
    sure_win: bool | None = None
    proven: bool = True
    """Whether no sheet of its size does better, or it is sure that there is none."""
    rule: PlanRule | None = None


def plan(
    game: Game,
    opener: str,
    size: int | Literal["all"] | None = None,
    *,
    familiar: bool = False,
    loss_penalty: float | None = None,
    effort: float = 1,
    seconds: float | None = None,
    work: Work | None = None,
) -> Plan:
    """Return the sheet of `size` second guesses that makes the whole game shortest.

    The default is six, or five more than the mode needs, and enough to keep what wins can be sure.
    Play after them follows the advice's objective, which `loss_penalty` changes. `effort`
    multiplies the work. After `seconds`, or on Ctrl-C, it returns the best sheet so far.
    """
    if size not in (None, "all") and not (isinstance(size, int) and size > 0):
        raise InputError(f"`size` is a number of words from 1, or all, not {size!r}.")
    start, advice = variant(game, familiar=familiar).start, Optimal(effort, loss_penalty)
    check_searchable(start)
    opener = start.check_guess(opener)
    if start.guesses_left == 1 or start.unranked.words == (opener,):
        raise InputError("This game has no second guess to plan.")
    stoppable = Stoppable(work, seconds)
    planner = Planner(start, opener, advice, stoppable)
    with stoppable.until_stopped():
        planner.search(size)
    ladder, least = planner.chooser.ladder(), planner.least_size
    wanted = planner.size_meant(size, ladder)
    planner.play_out(ladder)
    steps = tuple(
        PlanStep(**vars(planner.score(sheet)), size=len(sheet), proven=planner.is_proven(sheet))
        for sheet in ladder
    )
    none = Plan(opener, wanted, least, steps, stoppable.stopped, start.game.settings)
    if wanted < least:
        return none
    place = min(wanted - least, len(ladder) - 1)
    rows, step = _rows(planner, ladder[place]), steps[place]
    return replace(
        none,
        words=_most_needed_first(rows),
        rows=rows,
        total=step.total,
        mean=step.mean,
        risk=step.risk,
        sure_win=step.sure_win,
        proven=step.proven,
        rule=_rule(planner, opener, ladder[place], ladder[0]),
    )


def _rows(planner: Planner, sheet: Sheet) -> tuple[PlanRow, ...]:
    words = planner.spell(planner.assigned(sheet))
    return tuple(map(PlanRow, planner.patterns, planner.chances.tolist(), words))


def _most_needed_first(rows: Iterable[PlanRow]) -> tuple[str, ...]:
    chances: dict[str, float] = {}
    for row in rows:
        chances[row.guess] = chances.get(row.guess, 0) + row.chance
    return tuple(sorted(chances, key=lambda word: -chances[word]))


def _rule(planner: Planner, opener: str, sheet: Sheet, smallest: Sheet) -> PlanRule | None:
    """Return a rule in a sheet's words, if one is nearly as good, and beats the smallest sheet."""
    table, weight = planner.table, planner.weight
    if not planner.has_every_cell(sheet):
        return None
    found = short_rule(opener, planner.patterns, table.upper[:, sheet], _WORTH_OF_A_LINE * weight)
    too_dear = found.total > total_of(table.upper, sheet) + _NEARLY_AS_GOOD * weight
    if too_dear or not found.lines[1:] or found.total >= total_of(table.upper, smallest):
        return None
    columns = np.array([sheet[place] for _, place in found.lines])
    chances = np.bincount(found.taken, planner.chances).tolist()
    lines = map(RuleLine, (when for when, _ in found.lines), chances, planner.spell(columns))
    return PlanRule(**vars(planner.score_of(columns[found.taken])), lines=tuple(lines))
