"""Reads words with their weights. Whatever is left out goes into the file's notes."""

import math
import re
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from bitsleft.files.headings import note_headings, split_headings
from bitsleft.files.json_values import is_json, json_body, json_value, members_named
from bitsleft.files.tables import Row, delimiter_of, read_rows
from bitsleft.files.text_files import TextFile
from bitsleft.priors.scale import as_floats
from bitsleft.rules import DOTLESS_I
from bitsleft.words.large_files import thinned
from bitsleft.words.letters import as_tiles, is_alphabetic
from bitsleft.words.word_files import HEADINGS, WORD_HEADINGS, Entry, playable, word_columns

_PLAINLY_WEIGHTS = frozenset({"weight", "weights", "prior", "peso", "poids", "gewicht"})
_WEIGHT_HEADINGS = _PLAINLY_WEIGHTS | {
    "count", "counts", "frequency", "freq", "probability", "prob", "p", "n", "chance", "likelihood",
    "score", "occurrences", "freqcount", "anzahl", "häufigkeit", "frecuencia", "fréquence",
    "frequência",
}  # fmt: skip
_RANK_HEADING = re.compile(
    r"rank|\brang(?!e)|classement|\bposi[cçt]|\bplatz|ранг|순위|^(id|index|order|pos)$"
)
# These may number the rows or the letters, and are weights only where no other column is.
_NUMBERING_HEADINGS = frozenset({"#", "no", "no.", "nr", "nr.", "length", "letters"})
_LEAST_RANKS, _HIGHEST_RANK = 5, 1_000_000
_NOT_RANKS = "ranks are not weights: the likeliest word must have the largest number."
_ADD_WEIGHTS = f"holds ranks, and {_NOT_RANKS} Add a column 'weight', such as 1 / rank."
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,5})?")
_LOOKS_NUMERIC = re.compile(r"[-+−]?[\d.,][\d.,'’\s]*([eE][-+]?\d+)?%?|[-+]?inf(inity)?|nan", re.I)
# Other tables have cells such as `#589`, but one of weights has only remarks such as `#1 pick`.
_NUMBERED_REMARK = re.compile(r'(?:^|(?<=\d) )#(?:\d[^,;|\t\n"]*)?$', re.MULTILINE)
_OTHER_MARK = {".": ",", ",": "."}
_PADDING = re.compile(r"(?<=\d)['’\s](?=\d{3}(?!\d))|\s(?=%$)")

Weighted = list[tuple[Entry, str | float]]
"""Each word with its weight: as written, or as a number where JSON has settled it."""


def read_weights(file: TextFile, language: str | None, length: int | None) -> dict[str, float]:
    """Return each word's weight, as given unless its size is extreme."""
    file = thinned(file, language, length, HEADINGS | _WEIGHT_HEADINGS)
    pairs, named = _json_pairs(file) if is_json(file) else _table_pairs(file, length)
    numbers = as_floats(file, _numbers(file, pairs))
    if len(pairs) > 2 and _ends_in_total(pairs, numbers):
        file.note(f"read {pairs.pop()[0].text!r} as the sum, and not as a word.")
    if not named and len(pairs) >= _LEAST_RANKS and _look_like_ranks(numbers[: len(pairs)]):
        way_out = "If they are weights, say so with a header such as word,weight"
        cause = f"its numbers look like ranks, and {_NOT_RANKS} {way_out}"
        raise file.error(None, f'{cause} or, in JSON, with {{"weights": ...}} around them.')
    words = playable(file, [entry for entry, _ in pairs], language, length)
    spellings: dict[str, float] = {}
    weights: dict[str, float] = {}
    for number, word in words.items():
        entry, weight = pairs[number][0], numbers[number]
        spelling = as_tiles(entry.text, language if language in DOTLESS_I else None)
        if spelling not in spellings:
            spellings[spelling] = weight
            weights[word] = weights.get(word, 0) + weight
        elif spellings[spelling] != weight:
            raise file.error(entry.line, f"{entry.text!r} already has another weight. Keep one.")
    if len(weights) < len(spellings):
        file.note("added up the weights of spellings that are the same tiles.")
    return weights


def _look_like_ranks(numbers: list[float]) -> bool:
    """Counts are listed from the largest down. Ranks rise with few ties, or have none missing."""
    ordered, count = sorted(numbers), len(numbers)
    rising = count >= _LEAST_RANKS and numbers == ordered and len(set(numbers)) > 0.8 * count
    complete = ordered in ([*range(count)], [*range(1, count + 1)])
    return complete or (rising and ordered[-1] <= _HIGHEST_RANK and not any(n % 1 for n in numbers))


def _ends_in_total(pairs: Weighted, numbers: list[float]) -> bool:
    """TOTAL is a word too, unless it has the sum of the others, or a capital that they lack."""
    before, last = (entry.text for entry, _ in pairs[-2:])
    apart = math.isclose(sum(numbers[:-1]), numbers[-1], rel_tol=1e-3)
    apart |= last.istitle() and before.islower() and numbers[-1] > max(numbers[:-1])
    return apart and last.lower().rstrip(":") in ("total", "totals", "sum", "summe")


def _table_pairs(file: TextFile, length: int | None) -> tuple[Weighted, bool]:
    """Return the pairs, and whether a header calls their numbers weights."""
    file = replace(file, text=_NUMBERED_REMARK.sub("", file.text))
    headings, header, rows = split_headings(read_rows(file), HEADINGS | _WEIGHT_HEADINGS, length)
    note_headings(file, headings)
    if not rows:
        return [], False
    # The layout is told from the middle, away from any totals.
    typical = max((row.cells for row in rows[len(rows) // 2 :][:5]), key=len)
    # Parted by spaces, a longer line is a title, and not a header with a column to spare.
    spare = len(header) > len(typical) and delimiter_of(file) != " "
    names = header if spare or len(header) == len(typical) else [""] * len(typical)
    worded = (column for column, cell in enumerate(typical) if cell and is_alphabetic(cell))
    words = next(worded, 0) if _LOOKS_NUMERIC.fullmatch(typical[0]) else 0
    words = next(iter(word_columns(names, rows)), words)
    for row in rows:
        _check_row(file, row, words, max(len(header), words + 2))
    columns = {n: name for n, name in enumerate(names) if n != words}
    first, *others = _weight_columns(file, rows, columns, headings) or [words + 1]

    def pairs(column: int) -> Weighted:
        return [(Entry(r.line, r.cell(words).removesuffix(":")), r.cell(column)) for r in rows]

    for other in others:
        if not _are_proportional(_numbers(file, pairs(first)), _numbers(file, pairs(other))):
            cause = f"its columns {first + 1} and {other + 1} could each be the weights."
            raise file.error(None, f"{cause} Name only the right one 'weight' in a header row.")
    if len(typical) > 2 or words:
        read = f"the words from column {words + 1} and the weights from column {first + 1}"
        file.note(f"read {read}.")
    heading = re.split(r"[\W_]", columns.get(first, ""))
    return pairs(first), not _WEIGHT_HEADINGS.isdisjoint(heading)


def _check_row(file: TextFile, row: Row, words: int, width: int) -> None:
    if not row.cell(words):
        raise file.error(row.line, "it has no word.")
    for weight, after in pairwise(row.cells[words + 1 :] if len(row.cells) > width else ()):
        if weight.isdigit() and after[:1].isdigit():
            cause = f"{f'{weight},{after}'[:40]!r} may be one weight or two columns."
            way_out = "Quote it, use a decimal point, or name every column in a header row."
            raise file.error(row.line, f"{cause} {way_out}")


def _weight_columns(
    file: TextFile, rows: list[Row], names: dict[int, str], headings: list[Row]
) -> list[int]:
    """Return the columns with the best claim to be the weights."""
    for known in (_PLAINLY_WEIGHTS, _WEIGHT_HEADINGS):
        if named := [n for n, name in names.items() if name in known]:
            return named
    ranks, numbering, others = [], list[int](), list[int]()
    for n, name in names.items():
        cells = [row.cell(n) for row in rows[:100]]
        whole = [float(cell) for cell in cells if cell.removesuffix(".0").isdecimal()]
        if len(whole) == len(cells) and _RANK_HEADING.search(name):
            ranks.append(name)
        elif name in _NUMBERING_HEADINGS or (len(whole) == len(cells) and _look_like_ranks(whole)):
            numbering.append(n)
        elif 2 * sum(bool(_LOOKS_NUMERIC.fullmatch(cell)) for cell in cells) >= len(cells):
            others.append(n)
    if ranks and not others:
        raise file.error(headings[-1].line, f"{ranks[0]!r} {_ADD_WEIGHTS}")
    return others or numbering


def _are_proportional(ones: list[Decimal], others: list[Decimal]) -> bool:
    """Return whether two columns give the same chances, as counts and rounded shares do."""
    first, second = sum(ones), sum(others)
    gap = sum(abs(one * second - other * first) for one, other in zip(ones, others, strict=True))
    return 100 * gap < first * second


def _json_pairs(file: TextFile) -> tuple[Weighted, bool]:
    """As `_table_pairs`, where a key may call the numbers weights."""
    value = json_body(file, whole := json_value(file))
    named = value is not whole and bool(members_named(whole, _WEIGHT_HEADINGS))
    pairs: Weighted = []
    for number, item in enumerate(value.items() if isinstance(value, dict) else value, 1):
        if isinstance(item, dict):
            ranked = [key for key in item if _RANK_HEADING.search(key.lower())]
            if ranked and len(item) == 2:
                raise file.error(None, f"{ranked[0]!r} {_ADD_WEIGHTS}")
            weights = members_named(item, _PLAINLY_WEIGHTS) or members_named(item, _WEIGHT_HEADINGS)
            item, named = members_named(item, WORD_HEADINGS) + weights, True
        if not isinstance(item, list | tuple) or len(item) != 2 or type(item[0]) not in (str, int):
            raise file.error(None, f"item {number} is not a word with its weight.")
        word, weight = item
        written = weight if isinstance(weight, float) else "" if weight is None else str(weight)
        pairs.append((Entry(None, str(word).strip()), written))
    return pairs, named


def _numbers(file: TextFile, pairs: Weighted) -> list[Decimal]:
    point = _decimal_mark(file, [(e, _plain(text)) for e, text in pairs if isinstance(text, str)])
    numbers = []
    for entry, weight in pairs:
        if weight == "":
            raise file.error(entry.line, f"{entry.text[:40]!r} has no weight beside it.")
        number = (
            _number(_plain(weight), point) if isinstance(weight, str) else Decimal(repr(weight))
        )
        if number is None or not 0 <= float(number) < math.inf or number < 0:
            cause = f"the weight of {entry.text[:40]!r} is {str(weight)[:40]!r}."
            if number is None and _number(_plain(str(weight)), _OTHER_MARK[point]) is not None:
                raise file.error(entry.line, f"{cause} Others mark decimals with {point!r}.")
            raise file.error(entry.line, f"{cause} It must be a finite number, zero or more.")
        numbers.append(number)
    return numbers


def _plain(text: str) -> str:
    """Return a number without the spaces or apostrophes that group its digits."""
    return _PADDING.sub("", text.strip()).replace("−", "-")


def _number(text: str, point: str) -> Decimal | None:
    """Return the value of a number with this decimal mark, if it is one."""
    digits, grouping = text.removesuffix("%"), _OTHER_MARK[point]
    if grouping in digits:
        if not re.fullmatch(rf"[1-9]\d{{0,2}}([{grouping}]\d{{3}})+([{point}]\d+)?", digits):
            return None
        digits = digits.replace(grouping, "")
    if not _NUMBER.fullmatch(digits := digits.replace(point, ".")):
        return None
    return Decimal(digits) / 100 if text.endswith("%") else Decimal(digits)


def _decimal_mark(file: TextFile, written: list[tuple[Entry, str]]) -> str:
    """Return the decimal mark, which the whole column settles."""
    unsettled = []
    for entry, text in (pair for pair in written if "." in pair[1] or "," in pair[1]):
        readings = [point for point in ".," if _number(text, point) is not None]
        if len(readings) == 1:
            return readings[0]
        if readings:
            unsettled.append((entry, text))
    # If every weight is like 1.234, the chances are the same either way.
    if len(unsettled) == len(written) and delimiter_of(file) != ";":
        unsettled = [pair for pair in unsettled if "," in pair[1]]
    for entry, text in unsettled:
        ways = f"{re.sub('[.,]', '', text)} or {text.replace(',', '.')}0"
        raise file.error(entry.line, f"{text!r} may mark thousands or decimals. Write {ways}.")
    return "."
