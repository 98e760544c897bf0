"""`bitsleft fixed`."""

from typing import Any

import click

from bitsleft.cli import options
from bitsleft.cli.output import Output
from bitsleft.game.game import Game
from bitsleft.render.wording.coverage import describe
from bitsleft.studies.coverage.fixed import fixed


@click.command("fixed")
@click.argument("openers", nargs=-1, metavar="[WORD]...")
@click.option("--size", type=int, help="Search for the best words, until there are so many.")
@click.option("--seed", type=int, help="For the local search.  [default: 0]")
@click.option("--effort", type=float, help="For the local search: times the work.  [default: 1]")
@options.top
@options.familiar
@options.game(rules=False)
@options.output()
def command(openers: tuple[str, ...], game: Game, output: Output, **search: Any) -> None:
    """Judge, or search for, openers played whatever the colours.

    A search for one or two words is exact. For more it is a local search, and proves nothing.
    The words that leave the fewest need not take the fewest guesses: see solve --opening.
    """
    output.show(fixed(game, openers, work=output.work, **search), describe)
