"""The contest of openers under a colouring rule."""

from collections.abc import Iterator

from bitsleft.game.clues import Clue
from bitsleft.render.blocks import Block, Cell, Line, Page, Table, Tiles
from bitsleft.render.wording.phrases import footer, plural
from bitsleft.results import percent
from bitsleft.rules import WORDLE, capitals, in_capitals
from bitsleft.studies.lab.contest import Contest, Entrant

TITLES = {
    "bits": "the most bits",
    "two_step": "the most bits in two guesses",
    "simulated": "the fewest guesses",
}


def describe(result: Contest) -> Page:
    """Return the three rankings, beside the true ones if the rule is another."""
    parts: list[Block] = [Line(headline(result), "strong")]
    for by, title in TITLES.items():
        parts += [Line(), Line(f"{title.capitalize()}:"), _ranking(result, by)]
    if result.rule != WORDLE:
        parts += [Line(), *_believer(result)]
    return [*parts, *footer(result.settings, f"strategy {result.strategy}")]


def headline(result: Contest) -> str:
    """Return the winners, or how the rule changes them."""
    winners = [
        (capitals(getattr(result, by)[0].word), capitals(getattr(result.true, by)[0].word))
        for by in TITLES
    ]
    named = "{}, {} and {}".format(*(ours for ours, _ in winners))
    if result.rule == WORDLE:
        return f"The winners are {named}."
    if all(ours == true for ours, true in winners):
        return f"The rule {result.rule} changes no winner: {named}."
    true_named = "{}, {} and {}".format(*(true for _, true in winners))
    return f"The rule {result.rule} crowns {named}, in place of {true_named}."


def amount(value: float, by: str) -> str:
    """Return a total of guesses, or bits."""
    return f"{value:,.0f}" if by == "simulated" else f"{value:.4f}"


def _ranking(result: Contest, by: str) -> Table:
    unit = "total" if by == "simulated" else "bits"

    def cells(one: Entrant) -> list[str]:
        return [capitals(one.word), amount(one.value, by)]

    places = enumerate(zip(getattr(result, by), getattr(result.true, by), strict=True), 1)
    if result.rule == WORDLE:
        return Table([">", "opener", f">{unit}"], [[str(n), *cells(one)] for n, (one, _) in places])
    return Table(
        [">", "this rule", f">{unit}", ">truly", "true rule", f">{unit}"],
        [[str(n), *cells(a), amount(a.true_value, by), *cells(b)] for n, (a, b) in places],
    )


def _believer(result: Contest) -> Iterator[Block]:
    bot = result.believer
    yield Line(
        f"In the real game, a bot that believes this rule and opens {capitals(bot.first)} rules "
        f"out the answer in {bot.ruled_out:,} of {plural(bot.games, 'game')} "
        f"({percent(bot.ruled_out / bot.games)})."
    )
    rows: list[list[Cell]] = [
        [
            capitals(slip.answer),
            in_capitals(slip.guesses[:-1]),
            *(Tiles(Clue(slip.guesses[-1], colours)) for colours in (slip.seen, slip.believed)),
        ]
        for slip in bot.examples
    ]
    if rows:
        yield from (Line(), Table(["answer", "after", "it sees", "it expects"], rows))
