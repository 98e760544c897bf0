"""What `--picture` gives a command. A doubted row goes no further until the player confirms it."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from bitsleft.cli.messages import say, with_flags
from bitsleft.cli.questions import can_ask
from bitsleft.errors import InputError
from bitsleft.game.clues import Clue, parse_pattern, split_clues
from bitsleft.game.game import Game
from bitsleft.words.word_lists import WordLists

if TYPE_CHECKING:
    from bitsleft.pictures.reading import Reading

_NO_ROW = "no row"


def game_and_rows(picture: Path | None, given: dict[str, Any]) -> tuple[Game, list[Clue]]:
    """Return the game of some options, and the rows of any picture. Squares have no guess."""
    if picture is None:
        return Game.for_players(**given), []
    from bitsleft.pictures.reading import board_in_file, options_for, read_board

    board = board_in_file(picture)
    game = Game.for_players(**options_for(board, given))
    return game, confirmed(picture, read_board(board, game.lists), game.lists)


def game_and_clues(picture: Path | None, given: dict[str, Any]) -> tuple[Game, list[str]]:
    """As `game_and_rows`, for a command that needs the letters."""
    game, rows = game_and_rows(picture, given)
    if rows and not rows[0].guess:
        raise InputError(
            f"{picture} shows squares with no letters. Advice needs the words, so give a "
            "screenshot of the board."
        )
    return game, [*map(str, rows)]


def confirmed(picture: Path, reading: "Reading", lists: WordLists) -> list[Clue]:
    """Return the rows, with each doubted one as the player says that it is."""
    rows = [*reading.rows]
    shown = [str(row).lstrip("=") for row in rows]
    if reading.unsure and not can_ask():
        raise InputError(
            f"{picture}: {' '.join(reading.doubts)} The rows seem to be: {' '.join(shown)}. "
            "Check them and type them, or run this in a terminal, which asks."
        )
    for number, doubt in zip(reading.unsure, reading.doubts, strict=True):
        say(f"{picture}: {doubt}")
        rows[number - 1 : number] = _asked(rows[number - 1], number == len(rows), lists)
    return rows


def _asked(row: Clue, is_last: bool, lists: WordLists) -> list[Clue]:
    """Return the row as the player says that it is. The last may not have been played."""
    question = "Press Enter if this is right, or type the row" + f", or {_NO_ROW}" * is_last
    while True:
        typed = click.prompt(question, str(row).lstrip("="), err=True).strip().lower()
        try:
            return [] if is_last and typed == _NO_ROW else [_mended(row, typed, lists)]
        except InputError as error:
            say(with_flags(error))


def _mended(row: Clue, typed: str, lists: WordLists) -> Clue:
    """Return a row from its clue, or from its word or its colours alone."""
    if not row.guess or set(typed) <= set("byg"):
        word, marks = row.guess, typed
    elif typed.isalpha():
        word, marks = typed, row.pattern
    else:
        word, marks = next(split_clues([typed]), ("", ""))
    if len(colours := parse_pattern(marks)) != lists.length:
        raise InputError(f"A row has {lists.length} colours, and this has {len(colours)}.")
    return Clue(word and lists.tiles(word), colours)
