"""Games in a table, with our own columns or with those of a player's spreadsheet."""

import re
from collections import defaultdict
from itertools import filterfalse

from bitsleft.files.tables import Row
from bitsleft.files.text_files import TextFile
from bitsleft.game.share import headings_in
from bitsleft.history.dates import as_date
from bitsleft.player.log.entries import DAY, LOSS, NOT_PLAYED, SCORE, WORD, Entry, score_in
from bitsleft.player.log.games import LIMIT
from bitsleft.words.sources import built_in

COLUMNS = ("date", "guesses", "answer", "mode", "score")

_NTH = "second|third|fourth|fifth|sixth|2nd|3rd|[456]th"
_COUNT = "((no|num|number)( of)? )?(guesses|tries|attempts)( (taken|used))?|guess ?count"
_HEADINGS = {
    "puzzle": "(puzzle|wordle)( ?(no|number))?|day ?offset",
    "day": "(print ?)?date( played)?|day|game( ?(no|number))?|number|no",
    "opener": "(first|1st|start(ing)?|opening) (guess|word)|starter|opener",
    "guesses": f"guess(es)?|words|played|(guess|word|try|row) ?[1-6]|({_NTH}) (guess|word)"
    "|board ?state",
    "answer": "(correct |target )?(answer|word)|solution|target",
    "mode": "mode|hard( ?mode)?",
    "score": f"(my |wordle )?score|{_COUNT}|solved in|share( text)?",
    "won": "result|outcome|(game ?)?status|won|win|w l|solved|success|victory|correct|completed",
    "lost": "lost|loss|fail(ed)?",
}
_OTHER_GAME = re.compile(r"(?!wordle)\w+dle|connections|strands|mini")
_LETTERS = re.compile(r"[^\W\d]{2}")
_YES, _NO = ("1", "true", "y", "yes", "✅"), ("0", "false", "n", "no")
_WON = ("w", "win", "won", "solved", "success")
_HARD, _NORMAL = ("*", *_YES), ("", "easy", "regular", *_NO)


def table_entries(
    file: TextFile, rows: list[Row], skipped: list[int], notes: list[str]
) -> list[Entry]:
    """Return the games of a table, or none if the rows are no table."""
    if rows and all(map(_is_our_row, rows)):
        rows = [Row(0, list(COLUMNS)), *rows]
    top = next((n for n, row in enumerate(rows) if _is_header(row)), None)
    kinds, entries = [] if top is None else _kinds(rows[top]), []
    # Guesses under no name that we know are read as notes are, by their order.
    if not {"opener", "guesses"}.intersection(kinds):
        counts = [sum(map(_words_in, row.cells)) for row in rows[(top or 0) + 1 :]]
        if sum(count > 1 for count in counts) > max(counts.count(1), len(counts) / 5):
            return []
    if top is None:
        _check_has_no_header(file, rows)
        return []
    skipped += (row.line for row in rows[:top])
    for row in filterfalse(_is_header, rows[top:]):
        if entry := _entry(file, row, kinds):
            entries.append(entry)
        else:
            skipped.append(row.line)
    if "opener" in kinds and all(len(e.words) <= 1 for e in entries):
        notes.append(
            f"{file.name}: left out the openers, since a game needs all its words or none."
        )
        entries = [e._replace(words=[]) if e.score not in (None, 1) else e for e in entries]
    _check_other_columns(file, rows[top:], sum(bool(entry.words) for entry in entries))
    return entries


def _entry(file: TextFile, row: Row, kinds: list[str | None]) -> Entry | None:
    cells = _by_kind(row, kinds)
    if (shared := next(headings_in("\n".join(row.cells)), None)) and shared.limit == LIMIT:
        cells["score"].append(f"{shared.score or 'x'}{'*' * shared.hard}")
        cells["puzzle"], cells["day"] = [str(shared.puzzle)], []
    words, results = WORD.findall(" ".join(cells["guesses"])), cells["score"] + cells["won"]
    scores = [*filter(None, map(SCORE.fullmatch, cells["score"]))]
    written = cells["day"] + cells["puzzle"]
    days = [found[1] for cell in written if (found := DAY.fullmatch(cell))]
    # As in `Average, 4`.
    is_other = written and not (days or re.search(r"\d", "".join(written)))
    if any(map(_OTHER_GAME.fullmatch, cells["day"])) or "in_progress" in row.cells:
        return None
    if not words and (is_other or not (results if days else scores)):
        return None
    if len(row.cells) > len(kinds):
        cause = "it has more cells than the header. Part a game's guesses by spaces."
        raise file.error(row.line, cause)
    if not days:
        raise file.error(row.line, f"{row} has no date with a year, and no puzzle number.")
    if not (words or scores):
        cause = f"{results[0][:40]!r} is not a score. Write 1 to {LIMIT}, or X for a loss."
        raise file.error(row.line, cause)
    score, day = score_in(file, row.line, scores), next(filter(as_date, days), days[-1])
    mode = "".join(cells["mode"]) or "".join(one[2] for one in scores)[:1]
    mode = "hard" if mode in _HARD else "normal" if mode in _NORMAL else mode.split()[0]
    answer, won = next(iter(cells["answer"]), None), True if cells["won"] else None
    return Entry(row.line, day, words, answer, mode, score, won, numbered=bool(cells["puzzle"]))


def _by_kind(row: Row, kinds: list[str | None]) -> dict[str | None, list[str]]:
    """Return a row's cells by what they say, which a column's name may not tell alone."""
    cells = defaultdict(list)
    for kind, cell in zip(kinds, row.cells, strict=False):
        if kind != "mode" and NOT_PLAYED.fullmatch(cell):
            continue
        if kind in ("won", "lost") and cell in (*_YES, *_NO):
            cell = "won" if (kind == "won") == (cell in _YES) else "lost"
        if kind in ("won", "lost", "score"):
            kind, cell = "won" if cell in _WON else "score", "lost" if cell == "l" else cell
        # A column of guesses may hold their count, and one of any name a loss.
        counts = kind == "guesses" and (SCORE.fullmatch(cell) or not _LETTERS.search(cell))
        if counts or (kind is None and cell != "x" and re.fullmatch(LOSS, cell)):
            kind = "score"
        cells["guesses" if kind == "opener" else kind].append(cell)
    return cells


def _words_in(cell: str) -> int:
    """Return how many words a cell has, if all could be guesses. FALSE is a box left unticked."""
    words = WORD.findall(cell)
    return len(words) * (cell != "false" and all(word in built_in("nyt").index for word in words))


def _check_has_no_header(file: TextFile, rows: list[Row]) -> None:
    """Refuse a table of answers, or of numbers that its header does not call scores."""
    if not rows or any(map(DAY.match, rows[0].cells)):
        return
    kinds, cells = set(_kinds(rows[0])), (cell for row in rows[1:] for cell in row.cells[1:])
    if kinds & {"day", "puzzle"} and "answer" in kinds:
        cause = "it has no column of guesses or scores. Is it for `bitsleft history import`?"
        raise file.error(rows[0].line, cause)
    if "day" in kinds and any(map(SCORE.fullmatch, cells)):
        raise file.error(rows[0].line, "name the column of your scores 'score'.")


def _check_other_columns(file: TextFile, table: list[Row], games: int) -> None:
    """Refuse to pass over a column of words, which may be guesses or the answers."""
    header, *rows = table
    for column, kind in enumerate(_kinds(header)):
        words = (_words_in(row.cell(column)) > 0 for row in rows)
        if kind is None and sum(words) > games * 0.8 > 0:
            raise file.error(
                header.line,
                f"the column {header.cell(column)[:40]!r} holds words. Name it as in 'guess 1' or "
                "'answer', or remove it.",
            )


def _kinds(row: Row) -> list[str | None]:
    """Return what each cell would name, were the row a header."""
    names = (" ".join(WORD.findall(cell)).removeprefix("of ") for cell in row.cells)
    return [
        next((kind for kind, form in _HEADINGS.items() if re.fullmatch(form, name)), None)
        for name in names
    ]


def _is_header(row: Row) -> bool:
    if any(map(DAY.fullmatch, row.cells)):
        return False
    kinds = set(_kinds(row))
    return bool(kinds & {"day", "puzzle"} and kinds & {"opener", "guesses", "score", "won"})


def _is_our_row(row: Row) -> bool:
    """Return whether a row has our own columns, which its mode shows beyond doubt."""
    modes = ("normal", "hard", *["ultra"] * (" " in row.cell(1) or row.cell(1) == row.cell(2)))
    return len(row.cells) <= len(COLUMNS) and row.cell(3) in modes and " " not in row.cell(0)
