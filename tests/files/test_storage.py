import os
import subprocess
import sys

import pytest

from bitsleft.errors import FileError
from bitsleft.files import storage
from bitsleft.files.cache import cached


def test_the_cache_is_keyed_by_its_inputs_and_rebuilt_when_damaged(tmp_path, monkeypatch):
    monkeypatch.setenv("BITSLEFT_CACHE", str(tmp_path))
    assert cached("thing", "a", [], lambda: b"first") == b"first"
    assert cached("thing", "a", [], lambda: b"second") == b"first"
    (stored,) = tmp_path.glob("thing-*")
    stored.write_bytes(stored.read_bytes()[:-1])
    assert cached("thing", "a", [], lambda: b"third") == b"third"
    assert cached("thing", "b", [], lambda: b"fourth") == b"fourth"


def test_the_cache_is_rebuilt_when_what_made_it_changes(tmp_path, monkeypatch):
    monkeypatch.setenv("BITSLEFT_CACHE", str(tmp_path))
    (source := tmp_path / "maker.py").write_text("old")
    assert cached("thing", "a", [source], lambda: b"first") == b"first"
    assert cached("thing", "a", [source], lambda: b"second") == b"first"
    source.write_text("newer")
    assert cached("thing", "a", [source], lambda: b"third") == b"third"


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("BITSLEFT_CACHE", str(tmp_path / "file" / "cache"))
    assert cached("thing", "a", [], lambda: b"made") == b"made"


def test_a_failed_save_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "kept.txt"
    storage.save(path, "old")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(FileError, match="No space left"):
        storage.save(path, "new")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("kept.txt", "old")]


def test_a_save_clears_old_drafts_and_leaves_one_that_is_being_written(tmp_path):
    old, new, other = (tmp_path / f".bitsleft-{name}" for name in ("a" * 16, "b" * 16, "notes"))
    for path in (old, new, other):
        path.touch()
    for path in (old, other):
        os.utime(path, (0, 0))
    storage.save(tmp_path / "kept.txt", "text")
    assert [path.exists() for path in (old, new, other)] == [False, True, True]


def test_the_next_import_clears_the_draft_of_one_that_was_killed(cli, tmp_path):
    (days := tmp_path / "days.csv").write_text("2021-06-19,cigar\n")
    script = "import os, sys, bitsleft; os.fsync = os._exit; bitsleft.import_history(sys.argv[1])"
    subprocess.run([sys.executable, "-c", script, days], check=False)
    assert [*storage.data_folder().glob(".bitsleft-*")]
    cli.json("history", "import", days)
    assert not [*storage.data_folder().glob(".bitsleft-*")]
