"""`log add --picture`: screenshots into the log, each on its own day."""

import datetime
from collections.abc import Sequence
from pathlib import Path

import click

from bitsleft.cli import options
from bitsleft.cli.messages import say, with_flags
from bitsleft.cli.pictures import confirmed
from bitsleft.cli.questions import can_ask
from bitsleft.errors import InputError
from bitsleft.game.clues import Clue
from bitsleft.history.puzzles import today
from bitsleft.history.stored import PastAnswers, stored_answers
from bitsleft.parameters import DATE
from bitsleft.pictures.reading import board_in_file, read_board
from bitsleft.player import days
from bitsleft.player.log.games import check_over, game_of_rows
from bitsleft.player.log.stored import stored_games
from bitsleft.player.log.upkeep import LogChange, log_games
from bitsleft.player.played import Played
from bitsleft.rules import Mode, in_capitals
from bitsleft.words.sources import built_in


def logged(
    pictures: Sequence[Path],
    answer: str | None,
    date: datetime.date | None,
    puzzle: int | None,
    mode: Mode,
    replace: bool,
) -> LogChange:
    """Keep the games of some screenshots, all or none. One alone is dated as its words would be."""
    if several := len(pictures) > 1:
        options.refuse("to several pictures", "answer", "date", "puzzle")
    lists, past, kept, games = built_in("nyt"), stored_answers(), stored_games(), []
    for picture in pictures:
        rows = confirmed(picture, read_board(board_in_file(picture), lists), lists)
        try:
            check_over(rows)
            day = _day_of(picture, rows, past) if several else days.day_given(date, puzzle)
            games.append(game_of_rows(rows, Played(answer=answer, day=day, mode=mode), past, kept))
        except InputError as error:
            raise InputError(f"{picture}: {error} Nothing was stored.") from error
    return log_games(games, replace)


def _day_of(picture: Path, rows: list[Clue], past: PastAnswers) -> datetime.date:
    if len(fitting := days.days_of(rows, past)) == 1:
        return fitting[0]
    some = " and ".join(map(str, fitting)) if len(fitting) <= 4 else f"{len(fitting):,} days"
    doubt = f"It fits the answers of {some}." if fitting else "It fits no stored answer."
    if not can_ask():
        raise InputError(f"{doubt} Add it by itself, with `date`.")
    say(f"{picture}: {in_capitals(row.guess for row in rows).strip() or 'Squares'}. {doubt}")
    while True:
        typed = click.prompt("Its day", str(max(fitting, default=today())), err=True)
        try:
            day: datetime.date = DATE.parse(typed)
            days.check_has_come(day)
        except ValueError as error:
            say(with_flags(str(error)))
        else:
            return day
