"""Games in a table, with our own columns or with those of a player's spreadsheet."""

import re
from collections import defaultdict
from itertools import filterfalse

from bitsleft.files.tables import Row
from bitsleft.files.text_files import TextFile
from bitsleft.game.share import headings_in, holds_squares
from bitsleft.history.dates import as_date
from bitsleft.player.log.columns import COLUMNS, check_columns, header_place, is_header, kinds_in
from bitsleft.player.log.entries import DAY, LOSS, NOT_PLAYED, SCORE, WORD, Entry, score_in
from bitsleft.player.log.games import LIMIT

_LETTERS, _UNFINISHED = re.compile(r"[^\W\d]{2}"), re.compile("in.progress|unfinished")
_YES = ("1", "1.0", "true", "y", "yes", "on", *"✅✓✔☑")
_UNTICKED = ("0", "0.0", "false")
_NO = (*_UNTICKED, "n", "no", "off")
_WON, _LOST = ("w", "win", "won", "solved", "success", "pass"), ("l", "unsolved", "not solved")
_HARD, _NORMAL = ("*", "x", *_YES), ("", "-", "easy", "regular", *_NO)
_NO_SCORE = f"Write its score: 1 to {LIMIT}, or X for a loss."


def table_entries(file: TextFile, rows: list[Row], skipped: list[int]) -> list[Entry]:
    """Return the games of a table, or none if the rows are no table."""
    if rows and all(map(_is_our_row, rows)):
        rows = [Row(0, list(COLUMNS)), *rows]
    if (top := header_place(file, rows)) is None:
        return []
    header, kinds = rows[top], kinds_in(rows[top])
    body = [(row, _entry(file, row, kinds)) for row in filterfalse(is_header, rows[top:])]
    games = [(row, entry) for row, entry in body if entry]
    # A box left unticked may be a loss or a day off, but below the last game it is a day to come.
    while games and not (games[-1][1].words or games[-1][1].score):
        skipped.append(games.pop()[0].line)
    if bare := next((row for row, entry in games if not (entry.words or entry.score)), None):
        raise file.error(bare.line, f"{bare} may be a loss or a day off. {_NO_SCORE}")
    skipped += [row.line for row in rows[:top]] + [row.line for row, entry in body if not entry]
    entries = [entry for _, entry in games]
    if "opener" in kinds and all(len(entry.words) <= 1 for entry in entries):
        file.note("left out the openers, since a game needs all its words.")
        entries = [e._replace(words=[]) if e.score not in (None, 1) else e for e in entries]
    check_columns(file, header, [row for row, _ in games], sum(bool(e.words) for e in entries))
    _check_sixes(file, header, games)
    return entries


def _entry(file: TextFile, row: Row, kinds: list[str | None]) -> Entry | None:
    cells = _by_kind(row, kinds)
    words, results = WORD.findall(" ".join(cells["guesses"])), cells["score"] + cells["result"]
    scores = [*filter(None, map(SCORE.fullmatch, results))]
    written = cells["shared"] or cells["day"] + cells["puzzle"] or cells["timestamp"]
    days = [found[1] for cell in written if (found := DAY.fullmatch(cell))]
    is_total = written and not re.search(r"\d", "".join(written))
    is_game = words or (not is_total and (results + cells["unticked"] if days else scores))
    if not is_game or cells["other game"] or any(map(_UNFINISHED.fullmatch, results)):
        return None
    if words and len(row.cells) > len(kinds):
        cause = "it has more cells than the header. Part a game's guesses by spaces."
        raise file.error(row.line, cause)
    if not days:
        raise file.error(row.line, f"{row} has no date with a year, and no puzzle number.")
    # Words with their answer settle a game, and beside words a score may be points.
    for cell in results if not words else [] if cells["answer"] else cells["result"]:
        if SCORE.fullmatch(cell):
            continue
        if not (words or scores) or not (cell in (*words, "won") or holds_squares(cell)):
            raise file.error(row.line, f"{cell[:40]!r} is not a score. {_NO_SCORE}")
    if cells["unticked"] and (words or scores):
        scores += SCORE.finditer("lost")
    numbers = map(DAY.fullmatch, cells["shared"] + cells["puzzle"])
    mode = "".join(cells["mode"]) or "".join(one[2] for one in scores)[:1]
    return Entry(
        row.line,
        day=next(filter(as_date, days), days[-1]),
        words=words,
        answer=next(iter(cells["answer"]), None),
        mode="hard" if mode in _HARD else "normal" if mode in _NORMAL else mode.split()[0],
        score=score_in(file, row.line, scores),
        won=True if "won" in results or cells["not lost"] else None,
        puzzle=next((number[1] for number in numbers if number), ""),
    )


def _by_kind(row: Row, kinds: list[str | None]) -> dict[str | None, list[str]]:
    """Return a row's cells by what they say, which a column's name may not tell alone."""
    cells = defaultdict[str | None, list[str]](list)
    for kind, cell in zip(kinds, row.cells, strict=False):
        headings = [*headings_in(cell)] if "/" in cell else []
        if len(headings) == 1 and (shared := headings[0]).limit == LIMIT and not shared.before:
            cells["shared"].append(str(shared.puzzle))
            kind, cell = "score", f"{shared.score or 'x'}{'*' * shared.hard}"
        elif kind != "mode" and NOT_PLAYED.fullmatch(cell):
            continue
        elif kind == "won" and cell in _UNTICKED:
            kind = "unticked"
        elif kind == "lost" and cell in _NO:
            kind = "not lost"
        elif kind in ("result", "won", "lost", "score"):
            kind, cell = "score" if kind == "score" else "result", _result(kind, cell)
        elif kind == "guesses" and (SCORE.fullmatch(cell) or not _LETTERS.search(cell)):
            kind = "score"
        elif kind == "game":
            is_other = "wordle" not in cell and not DAY.fullmatch(cell)
            kind = "other game" if is_other else "day"
        cells["guesses" if kind == "opener" else kind].append(cell)
    return cells


def _result(kind: str, cell: str) -> str:
    """Return `won` or `lost` for a cell that means so under its heading, and else the cell."""
    cell = re.sub("^(won|solved) in |\ufe0f", "", cell)
    if kind == "lost" and cell in _YES:
        return "lost"
    if cell in (*_YES, *_NO) and (kind == "won" or not cell[0].isdigit()):
        return "won" if cell in _YES else "lost"
    return "won" if cell in _WON else "lost" if cell in _LOST else cell


def _check_sixes(file: TextFile, header: Row, games: list[tuple[Row, Entry]]) -> None:
    """Some sheets give a loss six guesses, and tell it from a win in a column that we misread."""
    sixes = [row for row, e in games if e.score == LIMIT and not (e.won or (e.words and e.answer))]
    wins = [row for row, entry in games if (entry.score or LIMIT) < LIMIT]
    for column, kind in enumerate(kinds_in(header)):
        of_wins = {row.cell(column) for row in wins}
        for row in (row for row in sixes if row.cell(column) not in of_wins):
            cell = row.cell(column)
            ticked = cell in _YES and of_wins <= {"", *_NO}
            tells = ticked or cell in (*_NO, *_LOST) or re.match(rf"({LOSS})(?!\w)", cell)
            if (kind is None and tells) or (kind in ("won", "result") and not SCORE.match(cell)):
                cause = f"the column {header.cell(column)[:40]!r} may mean that this game was lost."
                raise file.error(row.line, f"{cause} Write X for a loss, or 'yes' under 'won'.")


def _is_our_row(row: Row) -> bool:
    """Return whether a row has our own columns, which its mode shows beyond doubt."""
    modes = ("normal", "hard", *["ultra"] * (" " in row.cell(1) or row.cell(1) == row.cell(2)))
    return len(row.cells) <= len(COLUMNS) and row.cell(3) in modes and " " not in row.cell(0)
