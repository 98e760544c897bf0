"""Games in a table, with our own columns or with those of a player's spreadsheet."""

import re

from bitsleft.files.tables import Row, read_rows
from bitsleft.files.text_files import TextFile
from bitsleft.history.dates import as_date
from bitsleft.player.log.entries import DAY, NOT_PLAYED, SCORE, WORD, Entry, score_of
from bitsleft.words.sources import built_in

COLUMNS = ("date", "guesses", "answer", "mode")

_NTH = "first|second|third|fourth|fifth|sixth|1st|2nd|3rd|[456]th|start(ing)?|opening"
_HEADINGS = {
    "day": "date|day|(puzzle|wordle|game)( ?(no|number))?|number|no",
    "guesses": f"guess(es)?|words|played|(guess|word|try|row) ?[1-6]|({_NTH}) (guess|word)"
    "|starter|opener",
    "answer": "(correct |target )?(answer|word)|solution|target",
    "mode": "mode|hard( ?mode)?",
    "score": "score|tries|attempts",
}
_HARD, _NORMAL = ("*", "1", "true", "y", "yes"), ("", "0", "easy", "false", "n", "no", "regular")


def table_entries(file: TextFile, skipped: list[int]) -> list[Entry]:
    """Return the games of a table, or none if the file is no table."""
    rows = read_rows(file)
    header = next(filter(_is_header, rows), None)
    if header is None and rows and {"day", "answer"} <= set(_kinds(rows[0])):
        cause = "it has answers but no column of guesses. Is it for `bitsleft history import`?"
        raise file.error(rows[0].line, cause)
    if header is None and not (rows and all(map(_is_our_row, rows))):
        return []
    header, entries = header or Row(0, list(COLUMNS)), []
    kinds = _kinds(header)
    for row in rows:
        if row.line > header.line and (entry := _entry(file, row, kinds)):
            entries.append(entry)
        elif not _is_header(row):
            skipped.append(row.line)
    _check_other_columns(file, header, rows, len(entries))
    return entries


def _entry(file: TextFile, row: Row, kinds: list[str | None]) -> Entry | None:
    cells: dict[str | None, list[str]] = {kind: [] for kind in (*_HEADINGS, None)}
    for kind, cell in zip(kinds, row.cells, strict=False):
        # A column of guesses may hold their count.
        if kind == "guesses" and not re.search("[a-z]{2}", cell):
            cells["score"].append(cell)
        elif kind == "mode" or not NOT_PLAYED.fullmatch(cell):
            cells[kind].append(cell)
    if not (words := WORD.findall(" ".join(cells["guesses"]))) or _is_header(row):
        return None
    if len(row.cells) > len(kinds):
        cause = "it has more cells than the header. Part a game's guesses by spaces."
        raise file.error(row.line, cause)
    if not (days := [found[1] for cell in cells["day"] if (found := DAY.fullmatch(cell))]):
        raise file.error(row.line, f"{row} has no date and no puzzle number.")
    score = next(filter(None, map(SCORE.fullmatch, cells["score"])), None)
    mode = "".join(cells["mode"]) or (score[2] if score else "")
    mode = "hard" if mode in _HARD else "normal" if mode in _NORMAL else mode.split()[0]
    day, answer = next(filter(as_date, days), days[0]), next(iter(cells["answer"]), None)
    return Entry(row.line, day, words, answer, mode, score_of(score))


def _check_other_columns(file: TextFile, header: Row, rows: list[Row], games: int) -> None:
    """Refuse to pass over a column of words, which may be guesses or the answers."""
    legal = built_in("nyt").index
    for column, kind in enumerate(_kinds(header)):
        words = (row.cell(column) in legal for row in rows if row.line > header.line)
        if kind is None and sum(words) > games * 0.8:
            raise file.error(
                header.line,
                f"the column {header.cell(column)[:40]!r} holds words. Name it as in 'guess 1' or "
                "'answer', or remove it.",
            )


def _kinds(row: Row) -> list[str | None]:
    """Return what each cell would name, were the row a header."""
    names = (" ".join(WORD.findall(cell)) for cell in row.cells)
    return [
        next((kind for kind, form in _HEADINGS.items() if re.fullmatch(form, name)), None)
        for name in names
    ]


def _is_header(row: Row) -> bool:
    return not any(map(DAY.fullmatch, row.cells)) and {"day", "guesses"} <= set(_kinds(row))


def _is_our_row(row: Row) -> bool:
    """Return whether a row has our own columns, which its mode shows beyond doubt."""
    modes = ("normal", "hard", *["ultra"] * (" " in row.cell(1) or row.cell(1) == row.cell(2)))
    return len(row.cells) == len(COLUMNS) and row.cell(3) in modes and " " not in row.cell(0)
