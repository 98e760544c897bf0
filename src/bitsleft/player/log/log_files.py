"""Reads games as people keep them: in a table, or as notes with a game on each line."""

from dataclasses import replace

from bitsleft.errors import InputError
from bitsleft.files.json_values import is_json, json_value
from bitsleft.files.text_files import TextFile
from bitsleft.history.dates import as_date, read_dates, with_plain_dates
from bitsleft.history.history_files import without_number_signs
from bitsleft.history.puzzles import FIRST_DAY, puzzle_date
from bitsleft.history.stored import PastAnswers
from bitsleft.player.log.diaries import diary_entries
from bitsleft.player.log.entries import EXAMPLE, number_of
from bitsleft.player.log.games import LIMIT, LOST, LoggedGame, new_game
from bitsleft.player.log.stored import FORMAT, Games, games_in
from bitsleft.player.log.tables import table_entries

MOST_LINES = 100_000


def read_log(file: TextFile, past: PastAnswers, notes: list[str]) -> Games:
    """Return a file's games by day. Whatever is guessed at or left out goes into the notes."""
    if file.text.lstrip().startswith("{") and is_json(file):
        return games_in(FORMAT.body(json_value(file), file.name), file.name)
    if file.text.count("\n") > MOST_LINES:
        raise file.error(None, f"it has more than {MOST_LINES:,} lines, the limit for a log.")
    file = replace(file, text=with_plain_dates(without_number_signs(file.text)).lower())
    skipped: list[int] = []
    entries = table_entries(file, skipped) or list(diary_entries(file, skipped, notes))
    if not entries:
        raise file.error(None, f"it holds no games. {EXAMPLE}")
    if skipped:
        notes.append(
            f"{file.name}: left out {len(skipped):,} of its lines, which hold no game, such as "
            f"line {skipped[0]}."
        )
    written = [(entry.line, date) for entry in entries if (date := as_date(entry.day))]
    dates = dict(zip((line for line, _ in written), read_dates(file, written), strict=True))
    if len(dates) < len(entries):
        notes.append(f"{file.name}: read its numbers as those of puzzles, where 0 is {FIRST_DAY}.")
    games: Games = {}
    for entry in entries:
        try:
            day = dates.get(entry.line) or puzzle_date(number_of(entry.day))
            game = new_game(day, entry.words, entry.answer, entry.mode, past, notes)
            _check_score(game, entry.score)
        except InputError as error:
            raise file.error(entry.line, str(error)) from error
        if games.setdefault(day, game) != game:
            raise file.error(entry.line, f"{day} has two different games. Keep one.")
    if len(games) > 1 and all(game.score == 1 for game in games.values()):
        notes.append(f"{file.name}: every game was won at once. Are these only the answers?")
    return games


def _check_score(game: LoggedGame, score: int | None) -> None:
    if score == LOST != game.score:
        raise InputError("The game is marked as lost. Add its answer, as in: answer swamp")
    if score not in (None, game.score):
        raise InputError(f"The score is {score}/{LIMIT}, which these words do not give.")
