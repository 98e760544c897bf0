"""One way tells headings from entries, whatever the file holds."""

import pytest

from bitsleft.files.headings import split_headings
from bitsleft.files.tables import read_rows
from bitsleft.files.text_files import decode

WORDS = ["guess", "crane", "slate", "moist", "fudge", "abbey"]
LAYOUTS = {
    "word,count": "{w},{n}",
    "id;word;count": "{n};{w};0.5",
    "date\tword": "2022-01-1{n}\t{w}",
}
TITLES = ["", "My list", "5 letter words", "Mine:\n=====", "Past answers\nExported 2025-01-31\n"]


def body(layout):
    return "".join(layout.format(w=word, n=n) + "\n" for n, word in enumerate(WORDS))


def split(text, encoding="utf-8"):
    rows = read_rows(decode("file", text.encode(encoding)))
    return split_headings(rows, {"word", "words", "guess", "count", "date", "answers"})


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("header", LAYOUTS)
@pytest.mark.parametrize("with_header", [False, True])
def test_titles_and_a_header_leave_the_same_entries(title, header, with_header):
    entries = body(LAYOUTS[header])
    table = split(f"{title}\n{header * with_header}\n{entries}")
    assert [row.cells for row in table.rows] == [row.cells for row in split(entries).rows]
    assert len(table.rows) == len(WORDS)
    assert ("word" in table.names) == with_header


@pytest.mark.parametrize(
    "first", ["count,7,noun", "zebra,about 12", "zebra,NA", "zebra", ",7", "zebras,7"]
)
def test_an_odd_or_faulty_first_entry_is_no_heading(first):
    assert split(f"{first}\n{body('{w},{n}')}").headings == []


@pytest.mark.parametrize("first", ["crane,about 12", "crane,many", "not a word at all,7"])
def test_below_a_header_row_a_faulty_entry_stays_one(first):
    assert len(split(f"word,count\n{first}\n{body('{w},{n}')}").headings) == 1


def test_a_row_of_units_is_a_heading():
    assert len(split(f"word,count\n,(millions)\n{body('{w},{n}')}").headings) == 2


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_unmarked_utf_16_that_is_full_of_digits(encoding):
    text = body("{w}, 570{n}")
    assert split(text, encoding) == split(text)
