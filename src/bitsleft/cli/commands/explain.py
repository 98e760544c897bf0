"""`bitsleft explain`."""

import click

from bitsleft.cli import options
from bitsleft.cli.output import Output
from bitsleft.errors import check_top
from bitsleft.game.game import Game
from bitsleft.player.explanation import explain
from bitsleft.render.wording.explanation import describe


@click.command("explain")
@click.argument("word")
@options.clues
@options.top
@options.allow_unlisted
@options.game(players=True, rule=True)
@options.output(plot=True)
def command(
    word: str, clues: tuple[str, ...], top: int, allow_unlisted: bool, game: Game, output: Output
) -> None:
    """Show how one guess splits the possible answers."""
    check_top(top)
    position = game.after(*clues, allow_unlisted=allow_unlisted)
    output.show(explain(position, word), describe, top)
