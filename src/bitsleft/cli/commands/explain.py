"""`bitsleft explain`."""

import click

from bitsleft.cli import options
from bitsleft.cli.output import Output
from bitsleft.game.game import Game
from bitsleft.player.explanation import explain
from bitsleft.render.wording.explanation import describe


@click.command("explain")
@click.argument("word")
@options.clues
@options.top
@options.game(players=True, rule=True)
@options.output(plot=True)
def command(word: str, clues: tuple[str, ...], top: int, game: Game, output: Output) -> None:
    """Show how one guess splits the possible answers."""
    output.show(explain(game.after(*clues), word), describe, top)
