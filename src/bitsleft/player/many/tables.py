"""A table of games, with their guesses and their answers."""

import re
from itertools import islice
from typing import NamedTuple

from bitsleft.files.csv_text import unmarked
from bitsleft.files.tables import Row, read_rows
from bitsleft.files.text_files import TextFile
from bitsleft.game.game import Game
from bitsleft.player.log.columns import MOST_COLUMNS, kinds_in
from bitsleft.rules import MODES

MOST_GAMES = 100_000

_HEAD_LINES = 50
_DELIMITERS = "\t;,| "
_BETWEEN_WORDS = re.compile(r"(?:[\s,;|→>]|[-=]>)+")
_IN_QUOTES = re.compile(r"""(["'])(.*?)\1""", re.DOTALL)
_COUNT = re.compile(r"\d\d?(\.0|/\d)?|x(/\d)?|", re.IGNORECASE)
_NO_WORD = re.compile(r"[-–—]*|#?n/?a|nan|null|none", re.IGNORECASE)
_NUMBERED = re.compile(
    r"(?:guess|word|try|row|turn|attempt|move)[ _#.-]*(\d{1,3})|(\d{1,3})[a-z]{2}[ _](?:guess|word)"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_TICKS = dict.fromkeys(("true", "yes", "1"), "hard") | dict.fromkeys(("false", "no", "0"), "normal")
_RULE = re.compile(r"[-=:]+")


class Written(NamedTuple):
    """A game as it was written down, and its line in the file."""

    line: int
    words: list[str]
    answer: str


def games_in(file: TextFile, game: Game) -> list[Written]:
    """Return the games of a table, in order. Their words are not checked."""
    header, rows = _header_and_rows(file)
    kinds = _kinds(header)
    if not rows:
        raise file.error(None, "it has a header, but no games.")
    if kinds.count("answer") > 1:
        raise file.error(header.line, "several columns may hold the answer. Keep one of them.")
    columns, answers, games = _guess_columns(file, header, rows), kinds.index("answer"), []
    for row in rows:
        if len(row.cells) > len(kinds):
            cause = "it has more cells than the header. Part a game's guesses by spaces."
            raise file.error(row.line, cause)
        if not row.cell(answers):
            raise file.error(row.line, f"{row} has no answer. Every game needs one.")
        for mode in (row.cell(n).lower() for n, kind in enumerate(kinds) if kind == "mode"):
            _check_mode(file, row, mode, game)
        cells = [unmarked(row.cell(column)) for column in columns]
        words = _words(cells[0]) if len(cells) == 1 else _one_each(cells, game.lists.length)
        games.append(Written(row.line, _unjoined(words, game), unmarked(row.cell(answers))))
    return games


def _kinds(header: Row) -> list[str | None]:
    names = [cell.lower() for cell in header.cells[:MOST_COLUMNS]]
    # `simulate` writes its words under `path`.
    return [
        "guesses" if name == "path" or _turn_of(name) is not None else kind
        for name, kind in zip(names, kinds_in(Row(header.line, names)), strict=True)
    ]


def _turn_of(name: str) -> int | None:
    """Return the number in the name of one turn's column."""
    if found := _NUMBERED.fullmatch(name):
        return int(found[1] or found[2])
    ordinal = re.fullmatch(r"(\w+?)[ _](guess|word)", name)
    return _ORDINALS.index(ordinal[1]) + 1 if ordinal and ordinal[1] in _ORDINALS else None


def _guess_columns(file: TextFile, header: Row, rows: list[Row]) -> list[int]:
    """Return the column of the guesses, or that of each turn in order."""
    names, kinds = [cell.lower() for cell in header.cells], _kinds(header)
    # Beside the words, a column that is called `guesses` may count them.
    turns = {
        column: _turn_of(names[column])
        for column, kind in enumerate(kinds)
        if kind == "guesses" and not _counts([row.cell(column) for row in rows])
    }
    if not turns:
        raise file.error(header.line, "its guesses are numbers. Give the words that were played.")
    if "opener" in kinds and 2 in turns.values() and 1 not in turns.values():
        turns[kinds.index("opener")] = 1
    columns = sorted(turns, key=lambda column: turns[column] or 0)
    if len(columns) > 1 and len({*turns.values()} - {None}) < len(columns):
        both = " and ".join(repr(header.cell(column)[:40]) for column in columns[:2])
        raise file.error(header.line, f"both {both} may hold the guesses. Keep one of them.")
    if missing := {*range(1, turns[columns[-1]] or 0)}.difference(turns.values()):
        raise file.error(header.line, f"it has no column for guess {min(missing)}.")
    if {"turn", "move", "step", "round"} & {*names} and names[columns[0]] == "guess":
        raise file.error(header.line, "it has a row for each move. Give a row for each game.")
    return columns


def _is_header(row: Row) -> bool:
    return {"guesses", "answer"} <= set(_kinds(row))


def _header_and_rows(file: TextFile) -> tuple[Row, list[Row]]:
    """Split the rows as the header is split: the signs between a cell's words may outnumber it."""
    head = list(islice(filter(str.strip, file.text.split("\n")), _HEAD_LINES))
    for delimiter in _DELIMITERS:
        # Prose has spaces too, and a title may well name both columns.
        lines = (line for line in head if delimiter != " " or len(line.split()) == 2)
        if any(_is_header(Row(0, line.split(delimiter))) for line in lines):
            break
    else:
        cause = "it needs a header with the columns 'guesses' and 'answer', and a row for each game"
        raise file.error(None, f"{cause}, as in: crane moist swamp,swamp")
    if file.text.count("\n") > MOST_GAMES and _filled_lines(file) > MOST_GAMES + _HEAD_LINES:
        raise file.error(None, f"it has more than {MOST_GAMES:,} games. Split it.")
    rows = read_rows(file, delimiter)
    top = next((n for n, row in enumerate(rows[:_HEAD_LINES]) if _is_header(row)), None)
    if top is None:
        raise file.error(None, "its header is a comment. Remove the # before it.")
    for title in rows[:top]:
        file.note(f"read line {title.line}, {title}, as a title and not as a game.")
    header = rows[top]
    return header, [
        row
        for row in rows[top + 1 :]
        if row.cells != header.cells and not all(map(_RULE.fullmatch, row.cells))
    ]


def _filled_lines(file: TextFile) -> int:
    return sum(bool(line.strip()) for line in file.text.split("\n"))


def _counts(cells: list[str]) -> bool:
    return any(cells) and all(map(_COUNT.fullmatch, cells))


def _words(cell: str) -> list[str]:
    """Return the words of a cell, which may be a list as Python or JSON writes one."""
    if cell[:1] + cell[-1:] in ("[]", "()"):
        cell = cell[1:-1]
        if quoted := _IN_QUOTES.findall(cell):
            return [word for _, word in quoted]
    return [word for word in _BETWEEN_WORDS.split(cell) if word.strip("-–—")]


def _one_each(cells: list[str], length: int) -> list[str]:
    """Return the words of a column for each turn, less what stands for a turn not played."""
    while cells and len(cells[-1]) != length and _NO_WORD.fullmatch(cells[-1]):
        cells.pop()
    return cells


def _unjoined(words: list[str], game: Game) -> list[str]:
    """Part `crane-moist`, which is no one illegal word."""
    parts = re.split(r"[-/+_.:]", words[0]) if len(words) == 1 else []
    return parts if sum(len(part) == game.lists.length for part in parts) > 1 else words


def _check_mode(file: TextFile, row: Row, mode: str, game: Game) -> None:
    mode = _TICKS.get(mode, mode)
    if mode in MODES and mode != game.mode:
        cause = f"this game is in {mode} mode. Give `mode={mode!r}`, and a file for each mode."
        raise file.error(row.line, cause)
