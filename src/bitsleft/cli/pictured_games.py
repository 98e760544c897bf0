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
from bitsleft.history.puzzles import today
from bitsleft.history.stored import stored_answers
from bitsleft.parameters import DATE
from bitsleft.pictures.reading import board_in_file, read_board
from bitsleft.player import days
from bitsleft.player.log.games import check_over, game_of_rows
from bitsleft.player.log.stored import stored_games
from bitsleft.player.log.upkeep import LogChange, log_games
from bitsleft.player.played import Played
from bitsleft.rules import Mode
from bitsleft.words.sources import built_in


def logged(
    pictures: Sequence[Path],
    answer: str | None,
    date: datetime.date | None,
    puzzle: int | None,
    mode: Mode,
    replace: bool,
) -> LogChange:
    """Keep the games of some screenshots, all or none."""
    if several := len(pictures) > 1:
        options.refuse("to several pictures", "answer", "date", "puzzle")
    lists, past, kept, games = built_in("nyt"), stored_answers(), stored_games(), []
    for picture in pictures:
        reading = read_board(board_in_file(picture), lists)
        rows = confirmed(picture, reading, lambda word: lists.guesses[lists.find(word)])
        try:
            check_over(rows)
            fitting = days.days_of(rows, past)
            day = _day_of(picture, fitting) if several else days.day_given(date, puzzle)
            game, notes = game_of_rows(rows, Played((), answer, day, mode), past, kept)
            # One picture is dated as its words would be, though it is likelier to be an old game.
            if day is None and fitting and game.date not in fitting:
                if can_ask():
                    day = _day_of(picture, [*fitting, game.date])
                    game, notes = game_of_rows(rows, Played((), answer, day, mode), past, kept)
                else:
                    notes += (f"It also fits {fitting[-1]}. For that day, give its date.",)
        except InputError as error:
            raise InputError(f"{picture}: {error} Nothing was stored.") from error
        games.append((game, notes))
    return log_games(games, replace)


def _day_of(picture: Path, fitting: list[datetime.date]) -> datetime.date:
    if len(fitting) == 1:
        return fitting[0]
    some = " or ".join(map(str, fitting)) if len(fitting) <= 4 else f"any of {len(fitting):,} days"
    doubt = f"It may be the game of {some}." if fitting else "It fits no stored answer."
    if not can_ask():
        raise InputError(f"{doubt} Give it by itself, with its `date`.")
    say(f"{picture}: {doubt}")
    while True:
        typed = click.prompt("Its day", str(max(fitting, default=today())), err=True)
        try:
            day: datetime.date = DATE.parse(typed)
            days.check_has_come(day)
        except ValueError as error:
            say(with_flags(str(error)))
        else:
            return day
