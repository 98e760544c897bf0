"""A sheet of second guesses."""

import math
from collections.abc import Iterator, Sequence

from bitsleft.game.clues import Clue
from bitsleft.render.blocks import Block, Cell, Line, Page, Table, Tiles
from bitsleft.render.wording.phrases import STOPS, footer, plural
from bitsleft.results import percent
from bitsleft.rules import capitals, in_capitals
from bitsleft.studies.plans.plan import Plan, PlanRule, PlanStep

# So that a sheet of five-letter words fits one page of 80 columns.
_ACROSS = 3
_FIRST_STEPS, _ROUND_SIZES = 8, (10, 15, 20, 30, 50, 75)
_MOST_WORDS_LISTED = 20


def describe(result: Plan) -> Page:
    """Return the score, what each further word saves, any short rule, and the sheet."""
    if not result.rows:
        return [*_no_sheet(result), Line(), _steps(result), *footer(result.settings)]
    return [
        *_standing(result),
        Line(),
        _steps(result),
        *(_rule(result.rule) if result.rule else ()),
        Line(),
        _sheet(result),
        *footer(result.settings),
    ]


def steps_to_show(result: Plan) -> list[PlanStep]:
    """Return the smallest sizes, some round ones, the sheet's own and the last."""
    shown = {*_ROUND_SIZES, result.size, result.steps[-1].size}
    return [one for n, one in enumerate(result.steps) if n < _FIRST_STEPS or one.size in shown]


def _no_sheet(result: Plan) -> Iterator[Block]:
    yield Line(
        f"In {result.settings.mode} mode, no sheet of {plural(result.size, 'word')} has a legal "
        f"one for every pattern of {capitals(result.opener)}.",
        "strong",
    )
    yield Line(f"It takes at least {result.least_size}.", tip=" Raise --size, or leave it out.")


def _standing(result: Plan) -> Iterator[Block]:
    # A total of uneven weights tells a person nothing.
    total = f", total {result.total:,}" if isinstance(result.total, int) else ""
    words = plural(len(result.words), "second word")
    yield Line(f"{capitals(result.opener)} and {words}: mean {result.mean:.4f}{total}.", "strong")
    if len(result.words) <= _MOST_WORDS_LISTED:
        yield Line(in_capitals(result.words))
    if result.proven:
        yield Line(f"Proven: no sheet of {plural(result.size, 'word')} does better.")
    else:
        stop = f"{STOPS[result.stopped]}. " if result.stopped else ""
        yield Line(f"{stop}It is the best that was found, and is not proven.")
    if result.risk:
        kept = "keeps a sure win for the known words" if result.sure_win else "has no sure win"
        yield Line(f"It {kept}, and its risk of losing is {percent(result.risk)}.")


def _steps(result: Plan) -> Table:
    shown = steps_to_show(result)

    def row(step: PlanStep, before: PlanStep | None) -> list[Cell]:
        saved = f"{(before.mean - step.mean) / (step.size - before.size):.4f}" if before else ""
        remarks = ["proven"] * step.proven + ["no sure win"] * (not step.sure_win)
        return [str(step.size), f"{step.mean:.4f}", saved, ", ".join(remarks)]

    rows = [*map(row, shown, [None, *shown])]
    return Table([">words", ">mean", ">each saves", ""], rows)


def _rule(rule: PlanRule) -> Iterator[Block]:
    yield Line()
    yield Line(f"Or learn this rule, whose mean is {rule.mean:.4f}. Play the first line that fits.")
    rows = [(line.when, capitals(line.guess), percent(line.chance)) for line in rule.lines]
    yield Table(["with", "play", ">chance"], rows)


def _sheet(result: Plan) -> Table:
    entries: Sequence[list[Cell]] = [
        [
            Tiles(Clue(result.opener, row.pattern), tight=True),
            capitals(row.guess),
            percent(row.chance),
        ]
        for row in result.rows
    ]
    across = min(_ACROSS if len(result.opener) <= 6 else 2, math.ceil(len(entries) / 10))
    down = math.ceil(len(entries) / across)
    rows = [[cell for entry in entries[n::down] for cell in entry] for n in range(down)]
    return Table([capitals(result.opener), "play", ">chance"] * across, rows)
