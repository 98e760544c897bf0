"""Reads words with their weights. Whatever is left out or guessed at goes into the notes."""

import math
import re
from decimal import Decimal
from itertools import pairwise

from bitsleft.files.headings import note_headings, split_headings
from bitsleft.files.json_values import is_json, json_body, json_value, members_named
from bitsleft.files.tables import Row, delimiter_of, read_rows
from bitsleft.files.text_files import TextFile
from bitsleft.priors.scale import as_floats
from bitsleft.words.large_files import thinned
from bitsleft.words.letters import as_tiles, is_alphabetic
from bitsleft.words.word_files import HEADINGS, WORD_HEADINGS, Entry, playable

_WEIGHT_HEADINGS = frozenset({
    "weight", "weights", "count", "counts", "frequency", "freq", "probability", "prob", "p", "n",
    "prior", "chance", "likelihood", "score", "peso", "poids", "gewicht", "anzahl", "häufigkeit",
    "frecuencia", "fréquence", "frequência",
})  # fmt: skip
_RANK_HEADING = re.compile(r"rank|\brang(?!e)|classement|\bposi[cçt]|\bplatz|ранг|순위")
# These may number the rows, and are weights only where no other column is.
_NUMBERING_HEADINGS = frozenset({"#", "id", "index", "no", "no.", "nr", "nr.", "order", "pos"})
_LEAST_RANKS = 5
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,5})?")
_LOOKS_NUMERIC = re.compile(r"[-+−]?[\d.,][\d.,'’\s]*([eE][-+]?\d+)?%?|[-+]?inf(inity)?|nan", re.I)
_PADDING = re.compile(r"(?<=\d)['’\s](?=\d{3}(?!\d))|\s(?=%$)")

Weighted = list[tuple[Entry, str | float]]
"""Each word with its weight: as written, or as a number where JSON has settled it."""


def read_weights(
    file: TextFile, language: str | None, length: int | None, notes: list[str]
) -> dict[str, float]:
    """Return each word's weight, as given unless its size is extreme."""
    file = thinned(file, language, length, HEADINGS | _WEIGHT_HEADINGS, notes)
    pairs = _json_pairs(file, notes) if is_json(file) else _table_pairs(file, length, notes)
    numbers = as_floats(_numbers(file, pairs, notes), file.name, notes)
    if _look_like_ranks(numbers):
        notes.append(
            f"{file.name}: read its numbers as weights, so the word with {min(numbers):.0f} is the "
            "least likely. If they are ranks, give weights such as 1 / rank."
        )
    if len(pairs) > 2 and _is_total(pairs[-1][0], numbers):
        notes.append(f"{file.name}: read {pairs.pop()[0].text!r} as the sum, and not as a word.")
    words = playable(file, [entry for entry, _ in pairs], language, length, notes)
    spellings: dict[str, float] = {}
    weights: dict[str, float] = {}
    for number, word in words.items():
        entry, weight = pairs[number][0], numbers[number]
        spelling = as_tiles(entry.text, "tr" if language == "tr" else None)
        if spelling not in spellings:
            spellings[spelling] = weight
            weights[word] = weights.get(word, 0) + weight
        elif spellings[spelling] != weight:
            raise file.error(entry.line, f"{entry.text!r} already has another weight. Keep one.")
    if len(weights) < len(spellings):
        notes.append(f"{file.name}: added up the weights of spellings that are the same tiles.")
    return weights


def _look_like_ranks(numbers: list[float]) -> bool:
    """Counts are listed from the largest down. Ranks rise, or have none missing."""
    if len(numbers) < _LEAST_RANKS or not all(map(float.is_integer, numbers)):
        return False
    rising = all(one < other for one, other in pairwise(numbers))
    return rising or sorted(numbers) == [*range(1, len(numbers) + 1)]


def _is_total(last: Entry, numbers: list[float]) -> bool:
    named = last.text.lower().rstrip(":") in ("total", "totals", "sum", "summe")
    return named and math.isclose(sum(numbers[:-1]), numbers[-1], rel_tol=1e-3)


def _table_pairs(file: TextFile, length: int | None, notes: list[str]) -> Weighted:
    headings, names, rows = split_headings(read_rows(file), HEADINGS | _WEIGHT_HEADINGS, length)
    note_headings(file, headings, notes)
    if not rows:
        return []
    # The layout is told from the middle, away from any totals.
    typical = max((row.cells for row in rows[len(rows) // 2 :][:5]), key=len)
    worded = (column for column, cell in enumerate(typical) if cell and is_alphabetic(cell))
    words = next(worded, 0) if _LOOKS_NUMERIC.fullmatch(typical[0]) else 0
    weights = 0 if words == 1 and len(typical) == 2 else words + 1
    if len(names) == len(typical) and (WORD_HEADINGS | _WEIGHT_HEADINGS).intersection(names):
        words = next((n for n, name in enumerate(names) if name in WORD_HEADINGS), words)
        named = (n for n, name in enumerate(names) if name in _WEIGHT_HEADINGS and n != words)
        weights = next(named, words + 1)
    if len(names) == len(typical):
        weights = _past_numbering(names, typical, words, weights)
        whole = all(row.cell(weights).removesuffix(".0").isdigit() for row in rows[:100])
        if whole and _RANK_HEADING.search(name := "".join(names[weights : weights + 1])):
            raise _ranks(file, headings[-1].line, name)
    if len(typical) > 2 or words:
        columns = f"the words from column {words + 1} and the weights from column {weights + 1}"
        notes.append(f"{file.name}: read {columns}.")
    width = max(len(names), words + 1, weights + 1)
    return [_pair(file, row, words, weights, width) for row in rows]


def _past_numbering(names: list[str], typical: list[str], words: int, weights: int) -> int:
    """Return the weights' column, which holds no ranks or row numbers if another will do."""
    ordinal = {
        n
        for n, name in enumerate(names)
        if name in _NUMBERING_HEADINGS or _RANK_HEADING.search(name)
    }
    if (
        weights < len(names)
        and weights not in ordinal
        and _LOOKS_NUMERIC.fullmatch(typical[weights])
    ):
        return weights
    numeric = [n for n, cell in enumerate(typical) if n != words and _LOOKS_NUMERIC.fullmatch(cell)]
    if not ordinal or not numeric:
        return weights
    return min(numeric, key=lambda n: (n in ordinal, names[n] in _NUMBERING_HEADINGS, n < words))


def _ranks(file: TextFile, line: int | None, name: str) -> Exception:
    return file.error(
        line,
        f"{name!r} holds ranks, and ranks are not weights: the likeliest word must have the "
        "largest number. Add a column 'weight', such as 1 / rank.",
    )


def _pair(file: TextFile, row: Row, words: int, weights: int, width: int) -> tuple[Entry, str]:
    word, weight, after = row.cell(words), row.cell(weights), row.cell(weights + 1)
    if not word:
        raise file.error(row.line, "it has no word.")
    if len(row.cells) > width and weight.isdigit() and after[:1].isdigit():
        cause = f"{f'{weight},{after}'[:40]!r} may be one weight or two columns."
        way_out = "Quote it, use a decimal point, or name every column in a header row."
        raise file.error(row.line, f"{cause} {way_out}")
    return Entry(row.line, word), weight


def _json_pairs(file: TextFile, notes: list[str]) -> Weighted:
    value = json_body(file, json_value(file, notes), notes)
    pairs: Weighted = []
    for number, item in enumerate(value.items() if isinstance(value, dict) else value, 1):
        if isinstance(item, dict):
            ranked = [key for key in item if _RANK_HEADING.search(key.lower())]
            if ranked and len(item) == 2:
                raise _ranks(file, None, ranked[0])
            item = members_named(item, WORD_HEADINGS) + members_named(item, _WEIGHT_HEADINGS)
        if not isinstance(item, list | tuple) or len(item) != 2 or type(item[0]) not in (str, int):
            raise file.error(None, f"item {number} is not a word with its weight.")
        word, weight = item
        written = weight if isinstance(weight, float) else "" if weight is None else str(weight)
        pairs.append((Entry(None, str(word).strip()), written))
    return pairs


def _numbers(file: TextFile, pairs: Weighted, notes: list[str]) -> list[Decimal]:
    written = [(entry, _plain(text)) for entry, text in pairs if isinstance(text, str)]
    point = _decimal_mark(file, written, notes)
    numbers = []
    for entry, weight in pairs:
        if weight == "":
            raise file.error(entry.line, f"{entry.text[:40]!r} has no weight beside it.")
        number = (
            _number(_plain(weight), point) if isinstance(weight, str) else Decimal(repr(weight))
        )
        if number is None or not 0 <= float(number) < math.inf or number < 0:
            cause = f"the weight of {entry.text[:40]!r} is {str(weight)[:40]!r}."
            if number is None and _number(_plain(str(weight)), _other(point)) is not None:
                raise file.error(entry.line, f"{cause} Others mark decimals with {point!r}.")
            raise file.error(entry.line, f"{cause} It must be a finite number, zero or more.")
        numbers.append(number)
    return numbers


def _plain(text: str) -> str:
    """Return a number without the spaces or apostrophes that group its digits."""
    return _PADDING.sub("", text.strip()).replace("−", "-")


def _other(mark: str) -> str:
    return "," if mark == "." else "."


def _number(text: str, point: str) -> Decimal | None:
    """Return the value of a number with this decimal mark, if it is one."""
    digits, grouping = text.removesuffix("%"), _other(point)
    if grouping in digits:
        if not re.fullmatch(rf"[1-9]\d{{0,2}}([{grouping}]\d{{3}})+([{point}]\d+)?", digits):
            return None
        digits = digits.replace(grouping, "")
    if not _NUMBER.fullmatch(digits := digits.replace(point, ".")):
        return None
    return Decimal(digits) / 100 if text.endswith("%") else Decimal(digits)


def _decimal_mark(file: TextFile, written: list[tuple[Entry, str]], notes: list[str]) -> str:
    """Return the decimal mark, which the whole column settles."""
    marked = [(entry, text) for entry, text in written if "." in text or "," in text]
    for _, text in marked:
        readings = [point for point in ".," if _number(text, point) is not None]
        if len(readings) == 1:
            return readings[0]
    # What is left reads both ways, as 1.234 does, or neither way.
    semicolons = bool(marked) and delimiter_of(file) == ";"
    for entry, text in marked:
        if _number(text, ".") is None:
            return "."
        # Nothing writes decimals as 12.000 beside 25, and semicolons come with decimal commas.
        if "," in text or (len(marked) < len(written) and (text.endswith("0") or semicolons)):
            ways = f"{re.sub('[.,]', '', text)} or {text.replace(',', '.')}0"
            raise file.error(entry.line, f"{text!r} may mark thousands or decimals. Write {ways}.")
    if marked:
        notes.append(f"{file.name}: read {marked[0][1]!r} as a decimal, and not as thousands.")
    return "."
