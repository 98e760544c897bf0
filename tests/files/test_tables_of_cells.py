"""Rows of cells, from text and from workbooks."""

import datetime
import io
import zipfile

import pytest
from support.workbooks import workbook

from bitsleft.errors import FileError
from bitsleft.files import workbooks
from bitsleft.files.tables import read_rows
from bitsleft.files.text_files import MOST_BYTES, decode

SHARE = "Wordle 1,746 2/6\n\n# so close; wow\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩"


def cells(content):
    content = content.encode() if isinstance(content, str) else content
    return [row.cells for row in read_rows(decode("table", content))]


@pytest.mark.parametrize("delimiter", [",", ";", "\t", " | "])
@pytest.mark.parametrize(
    "rows",
    [
        [["Date", "Wordle #", "Guess 1"], ["2026-03-31", "#1746", "crane"]],
        [["Date", "Wordle #"], ["2026-03-31", "Wordle #1746"]],
        [["#", "word", "count"], ["1", "crane", "5"]],
        [["# of tries", "Date"], ["3", "2026-03-31"]],
        [["Date", "# of tries"], ["2026-03-31", "3"]],
        [["Date", "Remark", "Score"], ["2026-03-31", "so # close", "3"]],
        [["Remark", "Score"], ["phew", "6"], ["#lucky", "2"], ["oh well", "5"]],
    ],
)
def test_a_number_sign_in_a_row_is_text(rows, delimiter):
    assert cells("\n".join(map(delimiter.join, rows))) == rows


@pytest.mark.parametrize(
    "text",
    [
        "# mine; all mine\n# counted, by hand\ncrane,5\nslate,4",
        '"# mine, all mine",\ncrane,5\n# more, later\nslate,4',
        "#abbey,9\ncrane,5\n#moist,3\nslate,4",
        "crane,5 # a bird, or a machine\nslate,4",
        "crane,5 # a bird, tall\n#----,---\nslate,4 # a rock, grey",
        "crane,5 # a bird\nslate,4 #rock",
        "crane 5 # a bird, or not\nslate 4 # a rock; grey",
        "crane\t5\t# a bird\nslate\t4",
    ],
)
def test_comments_around_the_rows_are_left_out(text):
    assert cells(text) == [["crane", "5"], ["slate", "4"]]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_quoted_cell_may_span_lines(delimiter):
    text = f'Fox{delimiter}"{SHARE}"\nOwl{delimiter}"say ""hi"" # twice"'
    rows = read_rows(decode("table", text.encode()))
    assert rows == [(1, ["Fox", SHARE]), (6, ["Owl", 'say "hi" # twice'])]
    assert cells(f'"{SHARE}"\n"{SHARE}"') == [[SHARE], [SHARE]]


def test_a_stray_quote_swallows_no_row():
    assert len(cells('crane,"tall\nslate,grey\nabbey,"old"')) == 3


def test_a_workbook_is_its_csv():
    day = datetime.datetime(2026, 3, 31)
    content = workbook([[day, 1746.0, True, SHARE], [], [day.replace(hour=8), 0.25, None, "a;b"]])
    assert cells(content) == [
        ["2026-03-31", "1746", "TRUE", SHARE],
        ["2026-03-31 08:00:00", "0.25", "", "a;b"],
    ]


def test_only_a_sheet_that_shows_data_counts():
    assert cells(workbook([], [["crane"]], [["slate"]], hidden=2)) == [["crane"]]


def archive(parts):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        for name, text in parts.items():
            file.writestr(name, text)
    return content.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: workbook([["crane"]], [["slate"]]), r"several sheets \('Tab 0', 'Tab 1'\)"),
        (lambda: workbook([["crane", "=1+1"]]), "formulas with no results"),
        (lambda: workbook([]), "is empty"),
        (lambda: workbook([["crane"]])[:-40], "damaged"),
        (lambda: archive({"content.xml": "<x/>"}), "save it as .xlsx or CSV"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(99), "save it as .xlsx or CSV"),
        (lambda: archive({"[Content_Types].xml": bytes(MOST_BYTES + 1)}), "50 MB when unpacked"),
    ],
)
def test_these_workbooks_are_refused(make, cause):
    with pytest.raises(FileError, match=cause):
        cells(make())


def test_too_many_cells_are_refused_before_any_is_read(monkeypatch):
    content = workbook([["crane", 1], ["slate", 2]])
    monkeypatch.setattr(workbooks, "MOST_FILLED_CELLS", 3)
    monkeypatch.delattr("openpyxl.load_workbook")
    with pytest.raises(FileError, match="more than 3 cells"):
        cells(content)
