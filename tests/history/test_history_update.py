"""`history update`, against a mock on loopback. Nothing here can reach the real game."""

import datetime

import pytest
from support.game_server import ANSWERS, DAYS, HANG, HANG_UP, TODAY, WORDS, game_server, puzzle

from bitsleft.errors import CancelledError, DownloadError, FileError, InputError
from bitsleft.history.download import Source
from bitsleft.history.stored import store, stored_answers, stored_path
from bitsleft.history.upkeep import update_history
from bitsleft.work import Work


@pytest.fixture(autouse=True)
def server(monkeypatch):
    with game_server(monkeypatch) as mock:
        yield mock


def test_it_asks_for_each_past_day_once_newest_first_and_pauses_between(server):
    change = update_history(server.source)
    assert (change.added, change.days, change.missing) == (7, 7, 0)
    assert stored_answers() == ANSWERS
    assert server.asked == DAYS[::-1]
    assert sum(server.slept) == pytest.approx(6 * 0.5)


def test_it_asks_only_for_what_is_missing(server):
    store({day: ANSWERS[day] for day in DAYS[3:6]})
    assert update_history(server.source, since=DAYS[1]).missing == 1
    assert server.asked == [DAYS[6], DAYS[2], DAYS[1]]


@pytest.mark.parametrize("ahead", [0, 1])
def test_today_and_later_are_never_asked_for(server, ahead):
    day = TODAY + datetime.timedelta(days=ahead)
    with pytest.raises(InputError, match="not past"):
        server.source.answer(day, Work())
    with pytest.raises(InputError, match="before today"):
        update_history(server.source, since=day)
    assert server.asked == []


FAULTS = {
    "busy": (429, b"", {}),
    "broken": (503, b"", {"Retry-After": "soon"}),
    "no reply": HANG_UP,
    "a web page": (200, b"<html>Log in</html>", {}),
    "no text": (200, b"\xff\xfe\xfd", {}),
    "cut short": (200, puzzle(DAYS[4])[:20], {"Content-Length": 99}),
    "an array": (200, b"[]", {}),
    "no solution": (200, puzzle(DAYS[4], solution=None), {}),
    "no word": (200, puzzle(DAYS[4], solution="ab\x1b[m"), {}),
    "another date": (200, puzzle(DAYS[3]), {}),
    "another number": (200, puzzle(DAYS[4], days_since_launch=999), {}),
}


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_lasting_fault_loses_nothing_and_the_next_run_resumes(server, fault):
    server.faults[DAYS[4]] = [fault] * 7
    with pytest.raises(DownloadError, match=f"Stopped at {DAYS[4]}.*stored: 2"):
        update_history(server.source)
    assert stored_answers() == {day: ANSWERS[day] for day in DAYS[5:]}
    assert server.asked == [DAYS[6], DAYS[5], *[DAYS[4]] * 5]
    assert sum(server.slept) == pytest.approx(0.5 + 0.5 + 2 + 4 + 8 + 16)
    # Two faults are left, which trying again gets past.
    assert update_history(server.source).added == 5
    assert stored_answers() == ANSWERS


def test_a_server_that_never_replies_times_out(server):
    store({DAYS[0]: WORDS[0]})
    server.faults[DAYS[6]] = [HANG, HANG]
    with pytest.raises(DownloadError, match="timed out"):
        update_history(Source(server.address, pause=0, timeout=0.05, tries=2))
    assert stored_answers() == {DAYS[0]: WORDS[0]}


def test_it_waits_as_long_as_the_server_asks(server):
    server.faults[DAYS[6]] = [(429, b"", {"Retry-After": "30"})]
    assert server.source.answer(DAYS[6], Work()) == WORDS[6]
    assert sum(server.slept) == pytest.approx(30)


@pytest.mark.parametrize(
    "fault",
    [
        (403, b"", {}),
        (302, b"", {"Location": f"/v2/{TODAY}.json"}),
        (429, b"", {"Retry-After": "3600"}),
        (429, b"", {"Retry-After": "Fri, 01 Jan 2999 00:00:00 GMT"}),
    ],
)
def test_a_refusal_or_a_redirect_ends_it_at_once(server, fault):
    server.faults[DAYS[6]] = [fault]
    with pytest.raises(DownloadError, match=str(fault[0])):
        update_history(server.source)
    assert server.asked == [DAYS[6]]


def test_an_absent_day_is_named_and_passed_over(server):
    server.faults[DAYS[4]] = [(404, b"", {})]
    change = update_history(server.source)
    assert (change.added, change.missing) == (6, 1)
    assert str(DAYS[4]) in change.notes[0]


def test_many_absent_days_in_a_row_end_it(server):
    server.faults = {day: [(404, b"", {})] for day in DAYS}
    with pytest.raises(DownloadError, match="404"):
        update_history(server.source)
    assert len(server.asked) == 5


@pytest.mark.parametrize("stop", [KeyboardInterrupt, CancelledError])
def test_stopping_keeps_what_was_fetched(server, stop):
    work = Work()

    def sleep(_):
        if len(server.asked) == 3:
            if stop is KeyboardInterrupt:
                raise KeyboardInterrupt
            work.cancel()

    with pytest.raises(stop):
        update_history(Source(server.address, timeout=120, sleep=sleep), work=work)
    assert list(stored_answers()) == DAYS[4:]


def test_days_that_another_process_stores_meanwhile_are_kept_and_not_asked_for(server):
    update_history(Source(server.address, timeout=120, sleep=lambda _: store({DAYS[0]: "other"})))
    assert stored_answers() == ANSWERS | {DAYS[0]: "other"}
    assert DAYS[0] not in server.asked


def test_a_damaged_history_stops_it_before_any_request(server):
    stored_path().parent.mkdir()
    stored_path().write_text("{")
    with pytest.raises(FileError, match="damaged"):
        update_history(server.source)
    assert (server.asked, stored_path().read_text()) == ([], "{")


def test_the_command(server, cli):
    server.faults[DAYS[6]] = [(403, b"", {})]
    assert "status 403" in cli.refusal("history", "update")
    assert "Added 1 day" in cli.text("history", "update", "--from", DAYS[6])
    assert cli.json("history", "update", "--from", DAYS[5])["days"] == 2


def test_an_empty_address_turns_it_off(server, cli, monkeypatch):
    monkeypatch.setenv("BITSLEFT_HISTORY_ADDRESS", "")
    assert "BITSLEFT_HISTORY_ADDRESS" in cli.refusal("history", "update")
