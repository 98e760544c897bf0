"""`bitsleft cover`."""

from typing import Any

import click

from bitsleft.cli import options
from bitsleft.cli.output import Output
from bitsleft.game.game import Game, admitting_any_word
from bitsleft.render.wording.coverage import describe
from bitsleft.studies.coverage.cover import DEFAULT_SAMPLES, METHODS, SAMPLES_FOR_SETS, cover
from bitsleft.studies.coverage.given_set import judge_cover
from bitsleft.studies.coverage.monte_carlo import DEFAULT_ROUNDS

_ROWS = 25


@click.command("cover")
@click.argument("given", nargs=-1, metavar="[WORD]...")
@click.option("--size", type=int, default=5, show_default=True, help="Words in a set.")
@click.option("--letters", type=int, help="Cover at least so many.  [default: the most possible]")
@click.option(
    "--method", type=click.Choice(METHODS), default="exact", show_default=True, help="The search."
)
@click.option("--require", multiple=True, metavar="W,W,...", help="Words that every set holds.")
@click.option("--forbid", multiple=True, metavar="W,W,...", help="Words that no set holds.")
@click.option("--count", is_flag=True, help="Count the sets, and list none.")
@click.option("--top", type=int, help=f"Sets to show.  [default: {_ROWS}, or all with --json]")
@click.option("--sets", type=int, help="Stop at so many sets.")
@click.option("--time", "seconds", type=float, metavar="SECONDS", help="Stop after so long.")
@click.option("--seed", type=int, help="For monte-carlo.  [default: 0]")
@click.option(
    "--samples",
    type=int,
    help=f"For monte-carlo: sets to draw.  [default: {DEFAULT_SAMPLES:,}; "
    f"{SAMPLES_FOR_SETS:,} with --sets; no limit with --time]",
)
@click.option(
    "--threshold",
    type=int,
    help="For monte-carlo: letters that a drawn set needs.  [default: 22 of 25, or to suit]",
)
@click.option(
    "--rounds", type=int, help=f"For monte-carlo: rounds of swaps.  [default: {DEFAULT_ROUNDS}]"
)
@click.option("--allow-unlisted", is_flag=True, help="Judge a word that is not on the list.")
@options.game(prior=False, rules=False)
@options.output()
def command(
    given: tuple[str, ...],
    allow_unlisted: bool,
    game: Game,
    output: Output,
    top: int | None,
    **search: Any,
) -> None:
    """Find sets of words, none with a repeated letter, that cover the alphabet.

    Given words, it counts their letters.
    """
    if given:
        options.refuse("when the words are given", "top", *search)
        game = admitting_any_word(game) if allow_unlisted else game
        output.show(judge_cover(game, given), describe)
        return
    options.refuse("unless words are given", "allow_unlisted")
    if top is None and not (output.as_json or search["count"]):
        top = _ROWS
    output.show(cover(game, top=top, work=output.work, **search), describe, top or _ROWS)
