"""`bitsleft review`."""

import sys
from functools import partial
from pathlib import Path
from typing import Any

import click

from bitsleft.cli import options
from bitsleft.cli.output import Output
from bitsleft.cli.pictures import game_and_rows
from bitsleft.cli.questions import asked_for_answer, asked_whether_won
from bitsleft.errors import InputError, OpenResultError
from bitsleft.files.text_files import MOST_BYTES, decode, read_text
from bitsleft.game.boards import Boards
from bitsleft.game.clues import Clue
from bitsleft.game.game import Game
from bitsleft.game.share import as_squares, holds_squares
from bitsleft.player.many.results import GamesReview
from bitsleft.player.many.reviewer import review_games
from bitsleft.player.played import played_in
from bitsleft.player.review import review
from bitsleft.player.shared_games import review_or_rows
from bitsleft.render.wording import many_games
from bitsleft.render.wording.review import describe
from bitsleft.strategies.base import Strategy
from bitsleft.strategies.named import FOR_ADVICE


@click.command("review")
@click.argument("played", nargs=-1, metavar="[WORD]...")
@click.option("--answer", metavar="WORD[,WORD...]", help="The answer, if the words do not tell it.")
@click.option("--share", metavar="TEXT|FILE|-", help="The game's share text; - reads the input.")
@click.option("--games", type=options.FILE, help="Mark a table of many: guesses and answer.")
@options.picture
@options.puzzle
@options.familiar
@options.rows(10, "Words to show for each row, given the answer alone.")
@options.strategy(FOR_ADVICE)
@options.game_options(boards=True)
@options.output(csv=GamesReview)
def command(
    played: tuple[str, ...],
    answer: str | None,
    share: str | None,
    games: Path | None,
    picture: Path | None,
    puzzle: int | None,
    familiar: bool,
    top: int,
    strategy: Strategy,
    game_options: dict[str, Any],
    boards: int,
    output: Output,
) -> None:
    """Mark each guess of a game for skill and luck.

    With past answers stored, it finds the game's day from its answer, or the answer from its
    day. Share text sets the date and the mode, and is checked against the words. With the
    answer alone, it lists the words that each row could have been. Paste it in quotes among the
    words, or give --share; with no words it is read from the input.

    With --boards, give every answer, or else each word with its colours.

    With --games, it gives the regret of every move in a table of games, such as a bot's. There
    an illegal word is a wasted turn.
    """
    if games:
        options.refuse("with --games", "answer", "share", "picture", "puzzle", "top")
        if played or boards > 1:
            raise click.UsageError("--games takes all its words from the file, on one board.")
        game, encoding = Game.for_players(**game_options), game_options.get("encoding")
        many = review_games(
            game, games, strategy, familiar=familiar, encoding=encoding, work=output.work
        )
        output.show(many, many_games.describe)
        return
    options.refuse("without --games", "csv")
    if boards > 1:
        options.refuse("to several boards", "share", "picture", "puzzle", "top")
        start = Boards.start(Game.for_players(**game_options), boards)
        words = [word for text in played for word in text.split()]
        marked = review(start, words, answer, strategy, familiar=familiar, work=output.work)
        output.show(marked, describe)
        return
    pasted = [text for text in played if holds_squares(text)]
    words = [word for text in played if text not in pasted for word in text.split()]
    if share is not None or not (played or picture):
        pasted.append(_share_text("-" if share is None else share, game_options.get("encoding")))
    game, rows = game_and_rows(picture, game_options)
    if picture:
        words = _words_with(rows, words, bool(answer or puzzle or game.dated))
        pasted = pasted or [as_squares(row.pattern) for row in rows]
    share = "\n".join(pasted) or None
    told = partial(played_in, game, words, share=share, puzzle=puzzle, chosen=game_options)
    try:
        worked_out = told(answer)
    except OpenResultError as error:
        worked_out = told(error.last if asked_whether_won(error) else asked_for_answer())
    result = review_or_rows(game, worked_out, strategy, familiar, output.work)
    output.show(result, describe, top)


def _words_with(rows: list[Clue], typed: list[str], has_answer: bool) -> list[str]:
    """Return a picture's words, or those typed for its squares."""
    if not rows:
        raise InputError("There is nothing to review: the board in the picture is empty.")
    if rows[0].guess and typed:
        raise InputError("The picture has the words. Leave them out, or leave out `picture`.")
    if not (rows[0].guess or typed or has_answer):
        raise InputError("The picture has squares alone. Give the words too, or just the answer.")
    return typed or [row.guess for row in rows if row.guess]


def _share_text(source: str, encoding: str | None) -> str:
    if holds_squares(source):
        return source
    if source != "-":
        return read_text(source, encoding).text
    if sys.stdin and sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        click.echo(f"Paste the share text, then press Enter and {end}.", err=True)
    raw = sys.stdin.buffer.read(MOST_BYTES + 1) if sys.stdin else b""
    if not raw.strip():
        raise InputError(
            "There is nothing to review. Give the words that were played, or the share text."
        )
    return decode("The input", raw, encoding).text
