import signal
import threading

import pytest

from bitsleft.errors import CancelledError, FileError
from bitsleft.files import storage
from bitsleft.work import Work


@pytest.mark.parametrize("threads", [1, 3])
def test_map_keeps_the_order_and_reports_its_end(threads):
    reports = []
    work = Work(threads, lambda *report: reports.append(report))
    assert work.map(lambda n: n * n, range(50), "Squaring") == [n * n for n in range(50)]
    assert reports[-1] == ("Squaring", 50, 50)


@pytest.mark.parametrize("threads", [1, 3])
def test_map_raises_an_items_error(threads):
    with pytest.raises(ZeroDivisionError):
        Work(threads).map(lambda n: 1 / n, [2, 1, 0, 3])


@pytest.mark.parametrize("threads", [1, 3])
def test_cancelling_ends_a_map_and_its_parts(threads):
    work = Work(threads)
    part = work.part()
    with pytest.raises(CancelledError):
        work.map(lambda _: work.cancel(), range(100))
    assert part.cancelled


def test_ctrl_c_stops_a_long_call_and_waits_for_it():
    stopped, returned = threading.Event(), []
    with pytest.raises(KeyboardInterrupt):
        Work().run(
            lambda: returned.append(stopped.wait(300)),
            stopped.set,
            poll=lambda: signal.default_int_handler(signal.SIGINT, None),
        )
    assert returned == [True]


def test_the_cache_is_keyed_by_its_inputs_and_rebuilt_when_damaged(tmp_path, monkeypatch):
    monkeypatch.setenv("BITSLEFT_CACHE", str(tmp_path))
    assert storage.cached("thing", "a", [], lambda: b"first") == b"first"
    assert storage.cached("thing", "a", [], lambda: b"second") == b"first"
    (stored,) = tmp_path.glob("thing-*")
    stored.write_bytes(stored.read_bytes()[:-1])
    assert storage.cached("thing", "a", [], lambda: b"third") == b"third"
    assert storage.cached("thing", "b", [], lambda: b"fourth") == b"fourth"
    assert storage.cached("thing", "b", ["bitsleft.rules"], lambda: b"fifth") == b"fifth"


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("BITSLEFT_CACHE", str(tmp_path / "file" / "cache"))
    assert storage.cached("thing", "a", [], lambda: b"made") == b"made"


def test_a_failed_save_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "kept.txt"
    storage.save(path, "old")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(FileError, match="No space left"):
        storage.save(path, "new")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("kept.txt", "old")]
