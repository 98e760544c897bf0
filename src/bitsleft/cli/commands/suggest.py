"""`bitsleft suggest`."""

import click

from bitsleft.cli import options
from bitsleft.cli.boards import boards_strategy
from bitsleft.cli.output import Output
from bitsleft.game.boards import Boards
from bitsleft.game.game import Game
from bitsleft.player.advice import suggest
from bitsleft.player.boards import suggest_boards
from bitsleft.strategies.base import Strategy
from bitsleft.strategies.named import FOR_ADVICE


@click.command("suggest")
@options.clues
@options.top
@options.first
@options.allow_unlisted
@options.strategy(FOR_ADVICE)
@options.game(players=True, boards=True)
@options.output()
def command(
    clues: tuple[str, ...],
    top: int,
    first: str | None,
    allow_unlisted: bool,
    strategy: Strategy,
    game: Game,
    boards: int,
    output: Output,
) -> None:
    """Suggest the best next guesses.

    A CLUE is a word and its colours, such as crane=bbybg: g green, y yellow, b grey. With
    --boards, commas part the boards, and a solved one is left empty: crane=bbybg,,ggbbb.
    """
    if boards > 1:
        name = boards_strategy(strategy)
        state = Boards.start(game, boards).after(*clues, allow_unlisted=allow_unlisted)
        several = suggest_boards(state, name, top=top, first=first, work=output.work)
        output.show(several, "boards.draw_advice", top=top)
        return
    position = game.after(*clues, allow_unlisted=allow_unlisted)
    advice = suggest(position, strategy, top=top, first=first, work=output.work)
    output.show(advice, "advice.draw_advice", top=top)
