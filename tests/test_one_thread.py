"""`Work(1)` starts no thread, and yet reports, keeps a deadline and can be stopped."""

import itertools
import os
import signal
import subprocess
import sys
import threading
import time

import pytest

import bitsleft
from bitsleft import CancelledError, Game, Work
from bitsleft.core.stop import new_stop
from bitsleft.studies.coverage.pool import word_pool


@pytest.fixture(autouse=True)
def no_threads(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)


@pytest.fixture(scope="module")
def small(original):
    return Game(guesses=original.lists.answers[::10])


@pytest.fixture(scope="module")
def endless(original):
    """The proof for these 4,300 answers takes over 100 times the wait for a first report."""
    return Game(guesses=original.lists.guesses[::3], max_guesses=None)


CALLS = {
    "suggest": lambda game, work: bitsleft.suggest(game, top=2, work=work).proven,
    "solve": lambda game, work: bitsleft.solve(game, seconds=600, work=work).proven,
    "review": lambda game, work: bitsleft.review(game, game.lists.answers[:2], work=work).turns,
    **{
        f"openers by {by}": lambda game, work, by=by: (
            bitsleft.openers(game, by, top=2, shortlist=3, work=work).openers
        )
        for by in ("bits", "two-step", "simulated", "optimal")
    },
    "cover": lambda game, work: bitsleft.cover(game, 3, work=work).proven,
    "fixed": lambda game, work: bitsleft.fixed(game, size=2, work=work).proven,
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_it_runs_where_threads_are_refused(small, call):
    assert call(small, Work(1))


def test_the_refusal_is_real():
    with pytest.raises(RuntimeError, match="can't start"):
        Work(2).map(abs, [1, 2])


@pytest.mark.core
@pytest.mark.skipif(sys.platform != "linux", reason="it counts threads in /proc")
@pytest.mark.parametrize("threads", [1, 2])
def test_the_core_reports_on_the_callers_thread_and_starts_only_those_asked_for(endless, threads):
    before, reports = set(os.listdir("/proc/self/task")), []  # noqa: PTH208

    def report(label, settled, _):
        new = set(os.listdir("/proc/self/task")) - before  # noqa: PTH208
        reports.append((label, threading.get_ident(), len(new)))
        # The core's threads start once its matrix is filled, which is before any guess is settled.
        if settled:
            work.cancel()

    work = Work(threads, report)
    with pytest.raises(CancelledError):
        bitsleft.solve(endless, work=work)
    labels, callers, started = zip(*reports, strict=True)
    # The last report may come after the threads have ended.
    assert (labels[-1], max(started)) == ("Searching guesses", threads - 1)
    assert set(callers) == {threading.get_ident()}


def test_a_deadline_is_seen_in_mid_search(endless, monkeypatch):
    clock = [0.0]

    def let_time_run_out(*_):
        clock[0] = 2.0

    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    assert bitsleft.solve(endless, seconds=1, work=Work(1, let_time_run_out)).stopped == "time"


def test_ctrl_c_is_seen_in_mid_search(endless):
    reports = itertools.count()

    def interrupt(*_):
        if next(reports) == 0:
            signal.default_int_handler(signal.SIGINT, None)

    assert bitsleft.solve(endless, work=Work(1, interrupt)).stopped == "interrupt"


@pytest.mark.core
def test_an_error_of_the_progress_callback_reaches_the_caller(endless):
    with pytest.raises(ZeroDivisionError):
        bitsleft.solve(endless, work=Work(1, lambda *_: 1 / 0))


@pytest.mark.core
def test_a_coverage_job_is_stopped_in_mid_search(original):
    pool = word_pool(original.lists, 8, [], []).core
    stop = new_stop(lambda: 1 / 0)
    # Without the poll, this would count for years.
    pool.find(10, range(len(pool.masks)), 0, 2**63, stop)
    with pytest.raises(ZeroDivisionError):
        stop.raise_kept_error()


def test_a_program_may_end_while_its_daemon_thread_searches():
    code = """if True:
        import threading, time, bitsleft
        game = bitsleft.Game("original", prior="uniform", max_guesses=None)
        begun = threading.Event()
        work = bitsleft.Work(1, lambda *_: begun.set() or time.sleep(0.003))
        threading.Thread(target=lambda: bitsleft.solve(game, work=work), daemon=True).start()
        begun.wait()"""
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
