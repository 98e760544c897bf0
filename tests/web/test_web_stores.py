"""The routes that store things or take files. The fetch goes to a mock on loopback."""

import datetime
import json
import time

import pytest
from support.game_server import ANSWERS, DAYS, HANG, game_server, set_today
from support.serving import serving

from bitsleft.history.stored import stored_answers
from bitsleft.player.log.stored import stored_games
from bitsleft.service.defaults import Defaults
from bitsleft.service.requests import MOST_IMPORT_BYTES, REQUESTS
from bitsleft.strategies.named import as_strategy

GAMES = "date,guesses\n2026-03-31,crane moist swamp\n2026-04-01,adieu fizzy\n"
CHAT = "31/03/2026, 08:14 - Fox: Wordle 1,746 4/6\n31/03/2026, 08:20 - Owl: Wordle 1,746 X/6\n"
POSTS = [name for name, request in REQUESTS.items() if request.most_bytes is not None]


@pytest.fixture(scope="module")
def client():
    with serving(Defaults(strategy=as_strategy("expected-score"))) as client:
        yield client


def stock_when(client, condition):
    while not condition(stock := client.get("/api/history").json()):
        time.sleep(0.02)
    return stock


@pytest.mark.parametrize("name", POSTS)
@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_sites_page_is_refused(client, name, headers):
    assert client.post(f"/api/{name}", headers=headers).status_code == 403


@pytest.mark.parametrize("name", POSTS)
def test_a_link_or_a_picture_stores_nothing(client, name):
    assert client.get(f"/api/{name}").status_code == 405


@pytest.mark.parametrize("name", ["log/import", "history/import"])
def test_a_body_too_large_or_of_no_stated_length_is_refused(client, name):
    large = client.post(f"/api/{name}", content=b"\n" * (MOST_IMPORT_BYTES + 1))
    assert (large.status_code, "5 MB" in large.json()["error"]) == (413, True)
    assert client.post(f"/api/{name}", content=iter([GAMES.encode()])).status_code == 411
    assert client.post("/api/log/add?word=swamp", content=b"more").status_code == 413
    assert not stored_games()


@pytest.mark.parametrize("name", ["log/import", "history/import", "group"])
def test_a_path_is_never_opened(client, tmp_path, name):
    path = tmp_path / "f"
    path.write_text({"log/import": GAMES, "history/import": "2026-03-31,swamp"}.get(name, CHAT))
    assert client.post(f"/api/{name}", content=str(path)).status_code == 400
    assert client.post(f"/api/{name}", params={"name": path}).status_code == 400
    assert client.post(f"/api/{name}", content=path.read_bytes()).status_code == 200


def test_the_log_is_the_commands(client, cli, tmp_path):
    assert client.post("/api/log/import", content=GAMES.encode("utf-16")).json()["added"] == 2
    other = "/api/log/add?word=swamp&date=2026-03-31"
    assert client.post(other).json()["kind"] == "conflict"
    assert client.post(f"{other}&replace").json()["replaced"] == 1
    assert client.get("/api/log").json() == cli.json("log", "show")
    season = client.get("/api/log/stats").json()
    assert cli.json("log", "stats", "--strategy=expected-score").items() < season.items()
    cli.text("log", "export", tmp_path / "games.csv")
    assert (
        client.get("/api/log/export").json()["csv"]
        == (tmp_path / "games.csv").read_bytes().decode()
    )
    assert client.post("/api/log/remove?date=2026-03-31").json()["removed"]["answer"] == "swamp"
    assert len(stored_games()) == 1


def test_a_groups_table_is_the_commands(client, cli, tmp_path):
    (tmp_path / "chat.txt").write_text(CHAT)
    table = client.post("/api/group", content=CHAT).json()
    assert cli.json("group", tmp_path / "chat.txt").items() < table.items()


def test_the_stock_of_past_answers_tells_none_of_them(client):
    client.post("/api/history/import", content="2026-03-31,swamp")
    stock = client.get("/api/history").json()
    assert (stock["days"], stock["host"]) == (1, None)
    assert "swamp" not in json.dumps(stock)
    assert client.post("/api/history/update").status_code == 400


def test_one_fetch_runs_behind_the_requests_and_keeps_what_came_before_a_stop(client, monkeypatch):
    with game_server(monkeypatch) as mock:
        mock.faults[DAYS[-2]] = [HANG]
        for _ in range(2):
            assert client.post("/api/history/update").json()["fetch"]["running"]
        stock = stock_when(client, lambda _: DAYS[-2] in mock.asked)
        assert (stock["host"], stock["days"], stock["fetch"]["total"]) == ("127.0.0.1", 1, 7)
        client.post("/api/history/stop")
        mock.finished.set()
        assert stock_when(client, lambda stock: not stock["fetch"]["running"])["missing"] >= 5
        assert mock.asked.count(DAYS[-1]) == 1
        assert stored_answers()[DAYS[-1]] == ANSWERS[DAYS[-1]]


@pytest.mark.parametrize(("today", "streak"), [(5, 2), (6, 2), (7, 0)])
def test_a_streak_lasts_until_a_whole_day_is_missed(client, monkeypatch, today, streak):
    scores = "".join(f"2026-04-0{day},{score}\n" for day, score in enumerate("33X45", 1))
    client.post("/api/log/import", content=f"date,score\n2026-03-31,2\n{scores}")
    set_today(monkeypatch, datetime.date(2026, 4, today))
    record = client.get("/api/log/record").json()
    assert (record["streak"], record["longest_streak"]) == (streak, 3)
    assert record["scores"] == [0, 1, 2, 1, 1, 0, 1]
