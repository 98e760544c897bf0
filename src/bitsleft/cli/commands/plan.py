"""`bitsleft plan`."""

from typing import Any

import click

from bitsleft.cli import options
from bitsleft.cli.output import Output
from bitsleft.game.game import Game
from bitsleft.parameters import WHOLE_OR_ALL
from bitsleft.render.wording.plan import describe
from bitsleft.studies.plans.plan import plan


@click.command("plan")
@click.argument("opener", metavar="WORD")
@click.option(
    "--size",
    type=WHOLE_OR_ALL.parse,
    metavar=WHOLE_OR_ALL.metavar,
    help="The words to learn.  [default: 6, or more in hard mode]",
)
@options.familiar
@click.option("--effort", type=float, default=1, help="Times the work.  [default: 1]")
@click.option(
    "--loss-penalty",
    type=float,
    metavar="X",
    help="Guesses charged for a loss.  [default: keep a sure win first]",
)
@options.seconds
@options.game(players=True)
@options.output()
def command(opener: str, game: Game, output: Output, seconds: float | None, **asked: Any) -> None:
    """Choose a few second guesses to learn for an opener, and when to play each.

    Stopped by --time or Ctrl-C, it gives the best sheet so far.
    """
    result = plan(game, opener, seconds=options.time_left(seconds), work=output.work, **asked)
    output.show(result, describe)
    options.exit_if_interrupted(result.stopped)
