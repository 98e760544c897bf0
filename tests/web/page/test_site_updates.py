"""What a player has, through a daily rebuild of the site and an update from its first release."""

import dataclasses
import datetime
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import support
from playwright.sync_api import expect
from support.browsing import address, page_at, press, region
from support.hosting import ASK, RELEASE, SEND, Host, hosting

from bitsleft.history.stored import stored_answers
from website import build
from website.published import catch_up
from website.tools import ROOT, set_up

FIRST_RELEASE = "01c8efa"
UNREACHED = re.compile("Failed to load resource")
DAY = datetime.timedelta(days=1)
STORED = """async () => {
  const main = document.querySelector("script[type=module]").src;
  const { DATA, filesIn } = await import(new URL("tab/database.js", main));
  const texts = (await filesIn(DATA)).map((it) => [it.name, new TextDecoder().decode(it.content)]);
  return Object.fromEntries(texts);
}"""
KEPT = """async () => {
  const [name] = await caches.keys();
  return (await (await caches.open(name)).keys()).map(({ url }) => url).join();
}"""


def release_of(folder):
    return json.loads(RELEASE.search((folder / "index.html").read_text())[0])


def take_update(page):
    page.evaluate("async () => void (await navigator.serviceWorker.ready).update()")
    with page.expect_event("load"):
        press(page, "Reload")


def summary(page):
    show, found = page.get_by_role("button", name="Show the review"), region(page, "Summary")
    expect(show.or_(found)).to_be_visible()
    if show.is_visible():
        show.press("Enter")
    expect(found).to_be_visible()
    return found


@pytest.fixture
def first_release(tmp_path, site):
    sources = ["git", "-C", ROOT, "archive", FIRST_RELEASE, "src", "cpp", "website", "LICENSE"]
    if (archive := subprocess.run(sources, capture_output=True)).returncode:
        required = os.environ.get("BITSLEFT_REQUIRE_BROWSER") == "1"
        (pytest.fail if required else pytest.skip)(f"git's history lacks {FIRST_RELEASE}")
    subprocess.run(["tar", "-x", "-C", tmp_path], input=archive.stdout, check=True)
    script = Path(support.__file__).with_name("first_release.py")
    setup, tools = json.dumps(release_of(site)["setup"]), dataclasses.astuple(set_up())
    command = [sys.executable, "-P", script, tmp_path / "site", setup, *tools]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": str(tmp_path)}, check=True)
    return tmp_path / "site"


def test_an_update_from_the_first_release_loses_nothing(chromium, first_release, site):
    with hosting(Host(first_release)) as host, page_at(chromium, host.address, UNREACHED) as page:
        page.goto("./?view=group")
        for request, body in [
            ("log/add?word=crane&word=value&answer=value&date=2026-03-31&mode=hard", b""),
            ("history/import?name=past.csv", b"2021-06-21,vigor\n"),
            ("lists/add?name=own.txt", b"cat\nbat\nrat\n"),
        ]:
            assert "data" in page.evaluate(SEND, [request, [*body]])
        expect(page.get_by_role("contentinfo")).to_contain_text("It works offline")
        assert json.loads(page.evaluate(STORED)["log.json"])["version"] == 1
        assert "snapshot" in page.evaluate(KEPT)

        host.folder = site
        take_update(page)
        page.goto("./?view=games")
        expect(region(page, "Your games").get_by_role("listitem")).to_have_count(1)
        page.evaluate(SEND, ["log/import", [*b"date,score\n2026-04-01,3"]])
        log = json.loads(page.evaluate(STORED)["log.json"])
        old = {"date": "2026-03-31", "guesses": ["crane", "value"], "answer": "value"}
        assert (log["version"], len(log["games"])) == (2, 2)
        assert log["games"][0] == old | {"mode": "hard", "won": True, "score": 2}
        history, own = page.evaluate(ASK, ["history", "setup?list=own.txt"])
        assert "vigor" in [clash["imported"] for clash in history["data"]["clashes"]]
        assert history["data"]["last"] == release_of(site)["lastAnswer"]
        assert own["data"]["settings"]["answers"] == 3
        while "snapshot" in page.evaluate(KEPT):
            page.wait_for_timeout(100)


def test_a_link_shows_the_same_marks_after_a_daily_rebuild(chromium, site, tmp_path, monkeypatch):
    release = release_of(site)
    day = datetime.date.fromisoformat(release["lastAnswer"]) + DAY
    marks = f"review?word=salet&word=drone&word=fudge&answer=fudge&date={day}"
    with hosting(Host(site)) as host:
        with page_at(chromium, host.address, UNREACHED) as player:
            player.goto(f"./?view=review&played=salet,drone,fudge&date={day}")
            summary(player)
            (before,), link = player.evaluate(ASK, [marks]), address(player)
            figures = re.findall(r"\d+", summary(player).text_content())

        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setattr("website.published._from_the_game", list)
        catch_up(host.address)
        answers = {**stored_answers(), day: "fudge", day + DAY: "drone"}
        assert max(stored_answers()) == day - DAY
        openings = {str(day + 2 * DAY): {"setup?": release["setup"]}}
        monkeypatch.setattr(build, "_openings", lambda *_: openings)
        host.folder = tmp_path / "rebuilt"
        noon = datetime.datetime.combine(day + 2 * DAY, datetime.time(12, 17), datetime.UTC)
        assert build.build(host.folder, answers, noon) == answers

        with page_at(chromium, host.address, UNREACHED) as friend:
            friend.goto(link)
            assert re.findall(r"\d+", summary(friend).text_content()) == figures
            (after,) = friend.evaluate(ASK, [marks])
            assert after["data"]["turns"] == before["data"]["turns"]
