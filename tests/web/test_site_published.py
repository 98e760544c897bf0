"""How the daily build gets its past answers, from a mock of its own site and one of the game."""

import gzip
import json
from functools import partial

import pytest
from support.game_server import ANSWERS, DAYS, game_server
from support.hosting import Host, hosting

from bitsleft.errors import DownloadError
from bitsleft.history.stored import stored_answers
from website import published

REFUSED = (403, b"", {})


@pytest.fixture
def game(monkeypatch):
    monkeypatch.setattr(published, "_ForgivingSource", partial(published._ForgivingSource, pause=0))
    with game_server(monkeypatch) as mock:
        yield mock


@pytest.fixture
def host(tmp_path):
    with hosting(Host(tmp_path, "/wordle/")) as host:
        yield host


def publish(host, days):
    release = json.dumps({"engine": {"answers": {"path": "answers.bin"}}})
    (host.folder / "index.html").write_text(f'<script id="release">{release}</script>')
    answers = json.dumps({str(day): ANSWERS[day] for day in days})
    (host.folder / "answers.bin").write_bytes(gzip.compress(answers.encode()))


def test_the_game_is_asked_only_for_what_the_site_lacks(game, host):
    publish(host, DAYS[:-1])
    assert published.catch_up(host.address.rstrip("/")) == []
    assert (game.asked, stored_answers()) == (DAYS[-1:], ANSWERS)


def test_the_first_run_has_no_site_and_goes_on_past_a_refused_day(game, host):
    game.faults[DAYS[4]] = [REFUSED]
    (note,) = published.catch_up(host.address)
    assert str(DAYS[4]) in note
    assert ANSWERS.keys() - stored_answers().keys() == {DAYS[4]}


def test_a_game_that_refuses_everything_is_soon_left_alone_and_stops_nothing(game, host):
    publish(host, DAYS[:1])
    game.faults |= {day: [REFUSED] for day in DAYS}
    (note,) = published.catch_up(host.address)
    assert "403" in note
    assert (len(game.asked), [*stored_answers()]) == (5, DAYS[:1])


@pytest.mark.parametrize(
    ("name", "content"),
    [("index.html", b"Down for repairs"), ("answers.bin", b"\x1f\x8b"), ("answers.bin", None)],
)
def test_a_site_that_cannot_be_read_is_not_taken_for_none(game, host, name, content):
    publish(host, DAYS[:-1])
    (host.folder / name).unlink()
    if content:
        (host.folder / name).write_bytes(content)
    with pytest.raises(DownloadError, match="Cannot read the past answers"):
        published.catch_up(host.address)
    assert game.asked == []
