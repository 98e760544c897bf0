"""What `--picture` gives a command. A doubted row goes no further until the player confirms it."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from bitsleft.cli.messages import say, with_flags
from bitsleft.cli.questions import can_ask
from bitsleft.errors import InputError
from bitsleft.game.clues import Clue, parse_clues, parse_pattern
from bitsleft.game.game import Game

if TYPE_CHECKING:
    from bitsleft.pictures.reading import Reading

_NO_ROW = "no row"
_YES = ("y", "yes", "ok")


def game_and_rows(picture: Path | None, given: dict[str, Any]) -> tuple[Game, list[Clue]]:
    """Return the game of some options, and the rows of any picture. Squares have no guess."""
    if picture is None:
        return Game.for_players(**given), []
    from bitsleft.pictures.reading import board_in_file, options_for, read_board

    board = board_in_file(picture)
    game = Game.for_players(**options_for(board, given))
    return game, confirmed(picture, read_board(board, game.lists), game.admit)


def game_and_clues(picture: Path | None, given: dict[str, Any]) -> tuple[Game, list[str]]:
    """As `game_and_rows`, for a command that needs the letters."""
    game, rows = game_and_rows(picture, given)
    if rows and not rows[0].guess:
        raise InputError(
            f"{picture} shows squares with no letters. Advice needs the words, so give a "
            "screenshot of the board."
        )
    return game, [*map(str, rows)]


def confirmed(picture: Path, reading: "Reading", admit: Callable[[str], str]) -> list[Clue]:
    """Return the rows, with each doubted one as the player says. `admit` checks a typed word."""
    if reading.unsure and not can_ask():
        shown = " ".join(row.typed for row in reading.turns)
        raise InputError(
            f"{picture}: {' '.join(reading.doubts)} The rows seem to be: {shown}. Check them and "
            "type them, or run this in a terminal, which asks."
        )
    doubts, rows = dict(zip(reading.unsure, reading.doubts, strict=True)), []
    for number, row in enumerate(reading.turns, 1):
        if number in doubts:
            say(f"{picture}: {doubts[number]}")
        rows += _asked(row, admit) if number in doubts else [row]
    return rows


def _asked(row: Clue, admit: Callable[[str], str]) -> list[Clue]:
    """Return the rows that the player says belong in one's place."""
    question = f"Press Enter if this is right. Or type the row, several rows, or '{_NO_ROW}'"
    while True:
        typed = click.prompt(question, row.typed, err=True).strip()
        if typed.lower() in (row.typed, *_YES, _NO_ROW):
            return [] if typed.lower() == _NO_ROW else [row]
        try:
            return [_checked(clue, row, admit) for clue in _clues_in(typed, row)]
        except InputError as error:
            say(with_flags(error))


def _clues_in(typed: str, row: Clue) -> list[Clue]:
    """A word alone keeps the row's colours, and colours alone keep its word."""
    if not row.guess or set(typed) <= set("byg"):
        return [Clue(row.guess, parse_pattern(marks)) for marks in typed.split() or [""]]
    return [Clue(typed, row.pattern)] if typed.isalpha() else parse_clues([typed])


def _checked(clue: Clue, row: Clue, admit: Callable[[str], str]) -> Clue:
    if len(clue.pattern) != len(row.pattern):
        raise InputError(f"A row has {len(row.pattern)} colours, and this has {len(clue.pattern)}.")
    return Clue(row.guess and admit(clue.guess), clue.pattern)
