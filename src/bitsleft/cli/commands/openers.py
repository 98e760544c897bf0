"""`bitsleft openers`."""

from typing import Any

import click

from bitsleft.cli import options
from bitsleft.cli.memory import MEGABYTE
from bitsleft.cli.output import Output
from bitsleft.game.game import Game
from bitsleft.proof.exact.search import DEFAULT_MEMORY
from bitsleft.render.wording.openers import describe
from bitsleft.studies.advised_openers import is_advised
from bitsleft.studies.opener_rows import Openers
from bitsleft.studies.openers import DEFAULT_SHORTLIST, MEASURES, openers


@click.command("openers")
@click.option(
    "--by", type=click.Choice(MEASURES), default="bits", show_default=True, help="The measure."
)
@options.top
@click.option("--only", metavar="W,W,...", help="Rank just these words.")
@click.option("--all", "every", is_flag=True, help="Rank every guess.")
@options.shortlist(DEFAULT_SHORTLIST, "For simulated: play the best this many by two-step.")
@click.option(
    "--journal", type=options.NEW_FILE, help="Record each opener here, and resume from it."
)
@options.scheduler
@options.memory(
    default=DEFAULT_MEMORY // MEGABYTE,
    show_default=True,
    help="The most that the exact search's patterns and tables may take.",
)
@options.seconds
@options.familiar
@options.strategy("expected-score", penalty_by="optimal")
@options.game(rule=True)
@options.output(plot=True, csv=Openers)
def command(
    by: str,
    top: int,
    only: str | None,
    every: bool,
    shortlist: int,
    memory: int,
    seconds: float | None,
    game: Game,
    output: Output,
    **asked: Any,
) -> None:
    """Rank first guesses.

    The measures: the bits of one guess, or of two; the total of a strategy over every answer; or
    the exact total under optimal play. The last two take --journal and --scheduler.

    With --prior daily, optimal is the play of the advice, unless --loss-penalty asks for exact
    totals. To value your own opener, add --only WORD.
    """
    if every:
        options.refuse("with --all", "only", "shortlist")
    if by != "simulated":
        options.refuse(f"with --by {by}", "strategy", "shortlist", "curve", "ties")
    if by != "optimal":
        options.refuse(f"with --by {by}", "memory", "seconds")
    elif is_advised(game, asked["loss_penalty"]):
        options.refuse("to the play of the advice", "memory")
    if only is not None:
        options.refuse("with --only", "shortlist")
    whole = (every or only is not None) and not options.was_given("top")
    result = openers(
        game,
        by,
        top=None if whole else top,
        only=only,
        shortlist=len(game.lists.guesses) if every else shortlist,
        memory=memory * MEGABYTE,
        seconds=options.time_left(seconds),
        work=output.work,
        **asked,
    )
    output.show(result, describe)
    options.exit_if_interrupted(result.stopped)
