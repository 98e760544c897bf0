import itertools
import signal
import threading

import pytest

from bitsleft.errors import CancelledError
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


def test_ctrl_c_cancels_the_jobs_in_hand_and_waits_for_them():
    work, begun, stopped, returned = Work(2), threading.Event(), threading.Event(), []

    def job(_):
        begun.set()
        returned.append(stopped.wait(300) and work.cancelled)

    def interrupt():
        begun.wait(300)
        signal.default_int_handler(signal.SIGINT, None)

    with pytest.raises(KeyboardInterrupt):
        work.run(job, [0], lambda *_: False, interrupt, stop=stopped.set)
    assert returned == [True]


@pytest.mark.parametrize("threads", [1, 3])
def test_a_run_ends_once_enough_is_taken(threads):
    taken = []

    def take(item, value):
        taken.append((item, value))
        return len(taken) == 3

    Work(threads).run(lambda n: -n, itertools.count(), take, lambda: None)
    assert taken == [(0, 0), (1, -1), (2, -2)]
