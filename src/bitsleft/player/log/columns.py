"""What the columns of a player's table are, by their names and by what they hold."""

import re
from collections import Counter

from bitsleft.files.tables import Row
from bitsleft.files.text_files import TextFile
from bitsleft.history.dates import as_date
from bitsleft.player.log.entries import DAY, SCORE, WORD
from bitsleft.words.sources import built_in

COLUMNS = ("date", "guesses", "answer", "mode", "score")
MOST_COLUMNS = 200

_NTH = "second|third|fourth|fifth|sixth|2nd|3rd|[456]th"
_COUNT = "((no|num|number)( of)? )?(guesses|tries|attempts)( (taken|used))?|guess ?count"
_HEADINGS = {
    "puzzle": "(puzzle|wordle)( ?(no|number))?|day ?offset",
    "day": "(print ?)?date( played)?|day|game ?(no|number)|number|no",
    "game": "game",
    "timestamp": "timestamp",
    "opener": "(first|1st|start(ing)?|opening) (guess|word)|start(er)?|opener",
    "guesses": f"guess(es)?|words|played|(guess|word|try|row) ?[1-6]|({_NTH}) (guess|word)"
    "|board ?state",
    "answer": "(correct |target )?(answer|word)|solution|target",
    "mode": "mode|hard( ?mode)?",
    "score": f"(my |wordle )?score|{_COUNT}|solved in|share( text)?",
    "result": "result|outcome|(game ?)?status|w l|(win|won) los[st]",
    "won": "(is ?)?(won|win|solved)|success|victory|correct",
    "lost": "lost|loss|fail(ed)?",
    "player": "player|name|who",
}
_DAYS, _WORDS = {"day", "puzzle", "game", "timestamp"}, {"opener", "guesses"}


def kinds_in(row: Row) -> list[str | None]:
    """Return what each cell would name, were the row a header."""
    names = (" ".join(WORD.findall(cell)).removeprefix("of ") for cell in row.cells)
    return [
        next((kind for kind, form in _HEADINGS.items() if re.fullmatch(form, name)), None)
        for name in names
    ]


def is_header(row: Row) -> bool:
    """Return whether a row names days, and the words or the results of games."""
    kinds = set() if any(map(DAY.fullmatch, row.cells)) else set(kinds_in(row))
    return bool(kinds & _DAYS and kinds & {*_WORDS, "score", "result", "won"})


def header_place(file: TextFile, rows: list[Row]) -> int | None:
    """Return which row is the header, or None if the rows are to be read as notes are."""
    top = next((n for n, row in enumerate(rows) if is_header(row)), None)
    kinds, body = [] if top is None else kinds_in(rows[top]), rows[(top or 0) + 1 :]
    if not _WORDS.intersection(kinds):
        # Guesses under no name that we know can still be read by their order.
        named = {column for column, kind in enumerate(kinds) if kind}
        counts = [sum(_words_in(c) for n, c in enumerate(r.cells) if n not in named) for r in body]
        if sum(count > 1 for count in counts) > max(counts.count(1), len(counts) / 5):
            return None
    if len(kinds) > MOST_COLUMNS:
        raise file.error(None, f"it has more than {MOST_COLUMNS} columns, the limit for a log.")
    if top is None and rows:
        _check_is_no_header(file, rows[0], body)
    return top


def check_columns(file: TextFile, header: Row, body: list[Row], worded: int) -> None:
    """Refuse a table of several players or of several parts, or with words that may be guesses."""
    twice = Counter(header.cells)
    for column, kind in enumerate(kinds_in(header)):
        name, cells = header.cell(column)[:40], [row.cell(column) for row in body]
        if kind is None and sum(_words_in(cell) > 0 for cell in cells) > worded * 0.8 > 0:
            cause = "holds words. Name it as in 'guess 1' or 'answer', or remove it."
        elif kind == "player" and len({*cells} - {"", name}) > 1:
            cause = "has several players. Keep only your own rows."
        elif kind in _DAYS and twice[name] > 1:
            cause = "comes twice. Put the games one below another."
        else:
            continue
        raise file.error(header.line, f"the column {name!r} {cause}")


def _check_is_no_header(file: TextFile, first: Row, body: list[Row]) -> None:
    """Refuse a table of answers, or of numbers that its header does not call scores."""
    kinds, cells = set(kinds_in(first)), (cell for row in body for cell in row.cells[1:])
    # In `Day 100 crane` the number is a game's, and in `Date, 1, 2, 3` a column's name.
    if any(map(as_date if first.cell(0) == "date" else DAY.match, first.cells)):
        return
    if kinds & _DAYS and "answer" in kinds:
        cause = "it has no column of guesses or scores. Is it for `bitsleft history import`?"
        raise file.error(first.line, cause)
    if "day" in kinds and any(map(SCORE.fullmatch, cells)):
        raise file.error(first.line, "put your scores in one column, and name the column 'score'.")


def _words_in(cell: str) -> int:
    """Return how many words a cell has, if all could be guesses. FALSE is a box left unticked."""
    words = WORD.findall(cell)
    return len(words) * (cell != "false" and all(word in built_in("nyt").index for word in words))
