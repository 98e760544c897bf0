"""History files as people save them."""

import datetime
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.workbooks import workbook

from bitsleft.errors import FileError
from bitsleft.files.text_files import decode
from bitsleft.history.history_files import read_history
from bitsleft.history.puzzles import FIRST_DAY, puzzle_date
from bitsleft.history.stored import is_answer

# Two of the words are also a month and a heading.
ANSWERS = {puzzle_date(11): "guess", puzzle_date(12): "march", puzzle_date(1234): "cigar"}


def read(content, notes=None):
    content = content.encode() if isinstance(content, str) else content
    answers = read_history(file := decode("days.csv", content))
    if notes is not None:
        notes += file.notes
    return answers


def lines(layout):
    return "".join(
        layout.format(d=day, w=word, W=word.upper(), n=(day - FIRST_DAY).days) + "\n"
        for day, word in ANSWERS.items()
    )


CLEAN = lines("{d},{w}")
LAYOUTS = [
    *("{d};{W}", "{w}\t{d}", "{d}  {w}", '"{d}", "{w}"', "{d}: {w}", "{d}:{w}", "{d} - {W}"),
    *("| {d} | {n} | **{W}** |", "{n},{d},{w},,", "{d},{w} # a note", "'{d},{w}"),
    *("{d:%m/%d/%Y},{w}", "{d:%d/%m/%Y},{w}", "{d:%d.%m.%Y};{w}", "{d:%m/%d/%y},{w}"),
    *("{d:%Y/%m/%d},{w}", "{d:%Y%m%d},{w}", "{d:%d-%b-%y},{w}", "{d:%d %B %Y} {w}"),
    *('"{d:%A, %B %d, %Y}",{w}', "{W} {d:%B %d, %Y}", "{n} {d:%b %d %Y} {W}"),
    *("{d}T00:00:00.000Z,{w}", "{d} 00:00:00+02:00,{w}", "{d:%m/%d/%Y} 12:00 AM,{w}"),
    *("{W} #{n} {d:%m/%d/%y}", "{n},{w}", "#{n} {W}", "Wordle {n:,} {W}", "{n}. {w}"),
    *("{d:%b %d %Y} Day {n} {W}", "#N/A,{d},{w}", "#REF!,{d},{w}"),
]
RECORDS = [
    {"id": 7, "solution": word, "print_date": str(day), "editor": "Smith"}
    for day, word in ANSWERS.items()
]
FILES = [
    *map(lines, LAYOUTS),
    "date,word\n" + CLEAN + "date,word\n" + CLEAN,
    "Past answers\nExported 2025-01-31\n\nDate,Answer\n" + CLEAN,
    "Every daily answer\n" + lines("{d} {w}"),
    "guess,date,answer\n" + lines("crane,{d},{w}"),
    "id,puzzle,word\n" + lines("7,{n},{w}"),
    "Datum;Wort\n" + lines("{d:%d.%m.%Y};{w}"),
    "| date | word |\n|---|---|\n" + lines("| {d} | {w} |"),
    "44377,guess\n44378,march\n45600,cigar\n",
    "1625054400.0 11 GUESS\n1625140800.0 12 MARCH\n1730721600.0 1234 CIGAR",
    "Wordle #,Answer\n" + lines("#{n},{w}"),
    "All answers from the start\n" + lines("{d} {w}"),
    "Past answers, oldest first\n" + CLEAN,
    "date,target,avg guesses\n" + lines("{d},{w},4.1"),
    "Date played,Secret\n" + CLEAN,
    lines("{d},{w},FALSE"),
    "date,player,answer\n" + "".join(lines(f"{{d}},{n * 'x'},{{w}}") for n in range(1, 7)),
    CLEAN + "#more later,maybe",
    "date,guesses,answer,mode\n" + lines("{d},crane,{w},ultra"),
    pytest.param(workbook([("Date", "Word"), *ANSWERS.items()]), id="workbook"),
    CLEAN.replace("\n", "\r\n").encode("utf-16"),
    CLEAN.replace("\n", "\r").encode("utf-8-sig"),
    ("# café\n" + CLEAN).encode("cp1252"),
    json.dumps({str(day): word for day, word in ANSWERS.items()}),
    json.dumps([[word, str(day)] for day, word in ANSWERS.items()]),
    json.dumps(RECORDS),
    f"```json\n{json.dumps(RECORDS)}\n```",
    json.dumps({"days": RECORDS}),
    json.dumps({record["print_date"]: record for record in RECORDS}),
    "\n".join(map(json.dumps, RECORDS)),
    '{"1625011200000": "guess", "1625097600000": "march", "1730678400000": "cigar"}',
]


@pytest.mark.parametrize("content", FILES)
def test_it_reads_as_the_clean_file_does(content):
    assert read(content) == ANSWERS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            "01/02/2022,cigar\n02/02/2022,rebut",
            "1: 01-02-2022 may be 2022-02-01 or 2022-01-02",
        ),
        ("13/02/2022,cigar\n14/02/2022,rebut\n02/15/2022,sissy", "line 3: .* another order"),
        ("2022-02-30,cigar\n" + CLEAN, "line 1: 2022-02-30 is no puzzle's date"),
        ("2020-01-01,cigar\n" + CLEAN, "line 1: .* The first was 2021-06-19"),
        ("2022-01-01,cigars\n" + CLEAN, "line 1: 'cigars' is not a word"),
        ("2022-01-01,\n" + CLEAN, "line 1: 2022-01-01 has no answer"),
        ("2022-01,cigar\n" + CLEAN, "line 1: .* has no date"),
        (",cigar\n" + CLEAN, "line 1: .* has no date"),
        (CLEAN + "yesterday,cigar", "line 4: .* has no date"),
        (CLEAN + "2021-06-30,other", "line 4: 2021-06-30 has both 'guess' and 'other'"),
        ("cigar\nrebut\nsissy", "line 1: 'cigar' has no date"),
        ('["cigar", "rebut"]', "has no date"),
        ("19 juin cigar\n20 juin rebut", "has no date"),
        ("day,month,word\n19,June,cigar\n20,June,rebut", "has no date"),
        (lines("{d},crane,{w}"), "several columns could be the answers"),
        ("date,starter,score\n" + lines("{d},{w},4"), "a player's games.*log import"),
        ("Date,Guess 1,Guess 2\n" + lines("{d},{w}"), "a player's games"),
        ("date,guesses,answer,hard\n" + lines("{d},,,FALSE"), "a player's games"),
        ("".join(f"2022-01-1{n},4,FALSE\n" for n in range(6)), "a player's games"),
        ("date,answer,hard\n2022-01-01,cigar,FALSE\n" + lines("{d},,FALSE"), "has no answer"),
        ("1,cigar\n2,rebut", "line 1: puzzle 1 was 'rebut', so its numbers may count rows"),
        ("puzzle,word\n1,cigar\n2,rebut", "may count rows"),
        ("day,word\n1,moist\n2,crane", "may count rows"),
        ("1625004000,guess\n1625090400,march", "midnight of the next day"),
        ('{"2021-06-29T22:00:00.000Z": "guess"}', "midnight of the next day"),
        ("2021-06-29 22:00:00+00:00,guess", "midnight of the next day"),
        ("date,first word,score\n" + lines("{d},{w},4"), "a player's games"),
        ("date,word\n", "holds no answers"),
        ('{"format": "bitsleft history", "version": 1}', "damaged"),
    ],
)
def test_a_fault_is_named(content, message):
    with pytest.raises(FileError, match=message):
        read(content)


def test_the_first_puzzle_settles_times_that_are_late_in_utc():
    answers = read("2021-06-19T16:00:00Z,cigar\n2021-06-20T16:00:00Z,rebut")
    assert answers == {FIRST_DAY: "cigar", puzzle_date(1): "rebut"}


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("My answers\n" + CLEAN, "'My answers', as a heading"),
        (lines("{n},{w}"), "0 is 2021-06-19"),
    ],
)
def test_a_guess_is_announced(content, note):
    notes = []
    read(content, notes)
    assert len(notes) == 1 and note in notes[0]


@given(
    st.lists(st.dates(FIRST_DAY, datetime.date(2035, 1, 1)), min_size=1, max_size=4, unique=True),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m-%d-%y", "%y/%m/%d"]),
)
def test_dates_are_read_rightly_or_refused(days, layout):
    try:
        answers = read("".join(f"{day:{layout}},cigar\n" for day in days))
    except FileError as error:
        assert "may be" in str(error)
    else:
        assert list(answers) == sorted(days)


PIECES = st.sampled_from(
    [*',;\t\n "#[]{}:-/.', "2022-01-02", "3/4/22", "May", "cigar", "date", "word", "7", "0", "é"]
)


@given(st.lists(PIECES, max_size=14).map("".join) | st.binary(max_size=30))
def test_any_file_gives_answers_or_a_message(content):
    with suppress(FileError):
        assert all(day >= FIRST_DAY and is_answer(word) for day, word in read(content).items())


def test_the_real_history(reference):
    answers = read((reference / "nyt_history.csv").read_bytes())
    assert (len(answers), answers[FIRST_DAY]) == (1747, "cigar")


@pytest.mark.parametrize(
    "content",
    [
        "word,last used\ncigar,2021-06-19\nabbey,\nabbot,NaT\nzesty,\nzonal,\n",
        "word,share,day\nabbey,1e-9,\nabbot,1e-8,\ncigar,2e-6,0.0\nzesty,1e-7,\nzonal,3e-7,\n",
        "Word;Date\nabbey;\nabbot;\ncigar;19.06.2021\nzesty;N/A\nzonal;\n",
        json.dumps(
            [
                {"word": w, "day": 0 if w == "cigar" else None}
                for w in ["abbey", "abbot", "cigar", "zesty", "zonal"]
            ]
        ),
    ],
)
def test_words_with_no_day_are_left_out_and_noted(content):
    notes = []
    assert read(content, notes) == {FIRST_DAY: "cigar"}
    assert "left out 4 of its rows, which have no day, such as 'abbey" in " ".join(notes)
