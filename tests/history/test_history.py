"""The stored history, and the commands that fill and show it."""

import datetime
import os
import subprocess
import sys

import filelock
import pytest
from support import SAMPLES

from bitsleft.errors import FileError, InputError
from bitsleft.files import storage
from bitsleft.history import upkeep as history_module
from bitsleft.history.puzzles import puzzle_date, puzzle_number
from bitsleft.history.stored import store, stored_answers, stored_path

SAMPLE = SAMPLES / "history-v1.json"
FIRST_DAYS = {puzzle_date(0): "cigar", puzzle_date(1): "rebut", puzzle_date(2): "sissy"}


def plant(content):
    stored_path().parent.mkdir(exist_ok=True)
    stored_path().write_bytes(content)


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "days.csv").write_text(text)
        return tmp_path / "days.csv"

    return write


def test_puzzle_numbers():
    assert puzzle_date(0) == datetime.date(2021, 6, 19)
    assert puzzle_number(datetime.date(2024, 3, 15)) == 1000
    with pytest.raises(InputError, match="no puzzle on"):
        puzzle_number(datetime.date(2021, 6, 18))
    for number in (-1, 10**12):
        with pytest.raises(InputError, match="no puzzle"):
            puzzle_date(number)


def test_version_1_is_read_and_written():
    store(FIRST_DAYS)
    assert stored_path().read_text() == SAMPLE.read_text()
    plant(SAMPLE.read_bytes())
    assert stored_answers() == FIRST_DAYS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "damaged"),
        (b"[]", "damaged"),
        (b"\xff\x00\xfe", "damaged"),
        (SAMPLE.read_bytes()[:-20], "damaged"),
        (SAMPLE.read_bytes().replace(b"cigar", b"cig"), "damaged"),
        (SAMPLE.read_bytes().replace(b"06-19", b"06-91"), "damaged"),
        (SAMPLE.read_bytes().replace(b": 1,", b": 2,"), "Upgrade"),
    ],
)
def test_a_file_that_cannot_be_used_is_reported_and_left_alone(cli, content, cause):
    plant(content)
    for command in (["history", "import", SAMPLE, "--replace"], ["history", "show"], ["suggest"]):
        assert cause in cli.refusal(*command)
    assert stored_path().read_bytes() == content


def test_a_failed_write_leaves_the_old_file(monkeypatch):
    store(FIRST_DAYS)

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="No space"):
        store({puzzle_date(3): "humph"})
    assert stored_answers() == FIRST_DAYS


def test_nothing_is_written_while_another_holds_the_lock(monkeypatch):
    store(FIRST_DAYS)
    monkeypatch.setattr(storage, "_LOCK_SECONDS", 0)
    with filelock.FileLock(f"{stored_path().resolve()}.lock"):
        with pytest.raises(FileError, match="Another process"):
            store({puzzle_date(3): "humph"})
        assert stored_answers() == FIRST_DAYS


def test_two_processes_lose_none_of_each_others_days():
    writer = (
        "import sys\n"
        "from bitsleft.history import stored as history\n"
        "from bitsleft.history.puzzles import puzzle_date\n"
        "from bitsleft.files import storage\n"
        "storage._LOCK_SECONDS = 500\n"
        "print(flush=True); input()\n"
        "for day in range(int(sys.argv[1]), 60, 2): history.store({puzzle_date(day): 'cigar'})"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([sys.executable, "-c", writer, "0"], **pipes) as even,
        subprocess.Popen([sys.executable, "-c", writer, "1"], **pipes) as odd,
    ):
        for child in (even, odd):
            child.stdout.readline()
        for child in (even, odd):
            child.stdin.write(b"\n")
            child.stdin.flush()
    assert (even.returncode, odd.returncode, len(stored_answers())) == (0, 0, 60)


def test_import_adds_days_and_changes_them_only_when_told(cli, file):
    assert cli.json("history", "import", SAMPLE)["added"] == 3
    assert cli.json("history", "import", SAMPLE)["added"] == 0
    other = file("2021-06-21,silly\n2021-06-22,humph\n")
    assert "--replace" in cli.refusal("history", "import", other)
    assert stored_answers() == FIRST_DAYS
    assert "Added 1 day and replaced 1" in cli.text("history", "import", other, "--replace")
    assert list(stored_answers().values()) == ["cigar", "rebut", "silly", "humph"]


def test_import_names_what_is_doubtful(cli, file):
    change = cli.json("history", "import", file("2021-06-19,cigxr\n2999-01-01,later\n"))
    assert change["added"] == 1
    assert ["still to come" in change["notes"][0], "2021-06-19" in change["notes"][1]] == [True] * 2


def test_show_sums_up_and_keeps_todays_answer_secret(cli, monkeypatch):
    assert "history update" in cli.text("history", "show")
    words = {0: "cigar", 1: "guano", 3: "cigar", 4: "sissy"}
    store({puzzle_date(number): word for number, word in words.items()})
    monkeypatch.setattr(history_module, "today", lambda: puzzle_date(4))
    shown = cli.json("history", "show")
    assert [shown[key] for key in ("days", "missing", "repeats", "outside")] == [3, 1, 1, 1]
    assert shown["answers"] == {"2021-06-19": "cigar", "2021-06-20": "guano", "2021-06-22": "cigar"}
    text = cli.text("history", "show")
    assert "GUANO" in text and "SISSY" not in text
