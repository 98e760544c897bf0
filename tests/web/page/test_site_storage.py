"""What the site keeps in the browser: nothing is lost, and the command line reads it."""

import datetime
import json
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import SAMPLES
from support.browsing import (
    control,
    page_at,
    press,
    region,
    switch_to,
    upload,
)
from support.hosting import ASK, SEND, Host, hosting

from bitsleft.history.puzzles import puzzle_date
from bitsleft.history.stored import stored_answers

# Begins to send files, one after another, and does not wait.
FLOOD = """async (files) => {
  const main = document.querySelector("script[type=module]").src;
  const { replyTo } = await import(new URL("core/backend.js", main));
  window.stored = 0;
  window.flood = (async () => {
    for (const body of files) {
      if ((await replyTo("log/import", { method: "POST", body })).data) window.stored++;
    }
  })();
}"""
# Fills the browser's storage as a sample has it.
RESTORE = """({ indexedDB: saved, localStorage: preferences }) => new Promise((resolve) => {
  Object.assign(localStorage, preferences);
  const request = indexedDB.open(saved.name, saved.version);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("cache", { keyPath: "name" });
    const data = request.result.createObjectStore("data", { keyPath: "name" });
    for (const file of saved.data) {
      data.put({ ...file, content: new TextEncoder().encode(file.content) });
    }
  };
  request.onsuccess = () => resolve(request.result.close());
})"""
# Makes a request that has changed the log wait, while the gate is shut, before it stores that.
GATE = """
const { load, save } = DataFolder.prototype;
let read;
DataFolder.prototype.load = async function () {
  await load.call(this);
  read = this.inodes().get("log.json");
};
DataFolder.prototype.save = async function () {
  if (this.inodes().get("log.json") !== read) await navigator.locks.request("gate", () => {});
  return save.call(this);
};
"""
SHUT = """() => new Promise((shut) => navigator.locks.request("gate", () => {
  shut();
  return new Promise((resolve) => (window.openGate = resolve));
}))"""
FORBID = """for (const name of ["indexedDB", "caches"]) Object.defineProperty(self, name, {
  configurable: true, get() { throw new DOMException("Forbidden", "SecurityError"); } });
"""


@pytest.fixture
def host(site):
    with hosting(Host(site)) as host:
        yield host


@pytest.fixture
def visit(chromium, host):
    with page_at(chromium, host.address) as page:
        yield page


@contextmanager
def patched_visit(chromium, site, script, *files):
    """Yield a first visit to a site where some files end with a script."""

    class Patched(Host):
        def content(self, name):
            return super().content(name) + script.encode() * name.endswith(files)

    with hosting(Patched(site)) as host, page_at(chromium, host.address) as page:
        yield page


def games(numbers):
    return "".join(f"{puzzle_date(n)} crane value (answer: value)\n" for n in numbers)


def opened(page):
    page.goto("./?view=group")
    page.evaluate(SEND, ["log/import", [*games([0]).encode()]])
    return page


def files(page):
    return region(page, "Import and backup")


def logged(page):
    return page.evaluate(ASK, ["log"])[0]["data"]["games"]


def test_what_the_first_release_stored_opens_whole_and_takes_new_games(visit):
    blank = {"content_type": "text/html", "body": '<link rel="icon" href="data:,">'}
    visit.route("**/blank", lambda route: route.fulfill(**blank))
    visit.goto("./blank")
    visit.evaluate(RESTORE, json.loads((SAMPLES / "site-storage-v1.json").read_text("utf-8")))
    visit.goto("./?view=games")
    mine = region(visit, "Your games")
    expect(mine.get_by_role("link")).to_contain_text(["X/6 hard 2 Mar 2026BATCH", "3/6 1 Mar 2026"])
    upload(files(visit), "scores.txt", "Wordle 1,718 4/6*")
    expect(files(visit)).to_contain_text("Added 1 game.")
    visit.reload()
    assert logged(visit) == json.loads((SAMPLES / "log-v2.json").read_text())["games"][:3]
    history, own = visit.evaluate(ASK, ["history", "setup?list=a_b.txt"])
    assert {"2021-06-21": "sissy"}.items() <= {
        one["date"]: one["imported"] for one in history["data"]["clashes"]
    }.items()
    assert own["data"]["settings"]["answers"] == 4
    switch_to(visit, "Solve")
    expect(visit.get_by_role("contentinfo")).to_contain_text("Hard mode")


def test_two_tabs_that_write_at_once_lose_nothing(chromium, site):
    with patched_visit(chromium, site, GATE, "tab/folders.js") as page:
        tabs = [opened(page), opened(page.context.new_page())]
        page.evaluate(SHUT)
        for number, tab in enumerate(tabs, 1):
            tab.evaluate(FLOOD, [games([number])])
        # Both have read the log before either writes it.
        while page.evaluate("navigator.locks.query().then((it) => it.pending.length)") < 2:
            page.wait_for_timeout(5)
        page.evaluate("openGate()")
        assert [tab.evaluate("flood.then(() => stored)") for tab in tabs] == [1, 1]
        assert [len(logged(tab)) for tab in tabs] == [3, 3]


def test_a_reload_in_the_middle_of_writing_leaves_whole_files(visit):
    opened(visit).evaluate(FLOOD, [games(range(n, n + 10)) for n in range(1, 1500, 10)])
    while (confirmed := visit.evaluate("stored")) < 3:
        visit.wait_for_timeout(5)
    visit.reload()
    whole, rest = divmod(len(logged(visit)) - 1, 10)
    assert (whole >= confirmed, rest) == (True, 0)


def test_exports_open_in_the_command_line_and_its_files_open_here(visit, cli, tmp_path, site):
    def exported(button):
        with visit.expect_download() as saved:
            control(visit, button).last.click()
        return Path(saved.value.path())

    cli.text("log", "add", "salet", "drone", "fudge", "--date", "2024-11-04", "--mode", "hard")
    visit.goto("./?view=games")
    upload(files(visit), "log.json", (tmp_path / "data/log.json").read_text())
    upload(files(visit), "more.csv", games([7]))
    expect(region(visit, "Statistics")).to_contain_text("2 Played")
    cli.text("log", "import", exported("Save a backup"))
    assert cli.json("log", "show")["games"] == logged(visit)
    cli.text("history", "import", exported("Export answers"))
    first = site.with_name("history.csv").read_text().split()[0]
    assert first == f"2021-06-19,{stored_answers()[datetime.date(2021, 6, 19)]}"


def test_full_storage_gets_a_message_and_changes_nothing(visit, host):
    browser, origin = visit.context.new_cdp_session(visit), host.address.rstrip("/")
    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    visit.goto("./?view=games")
    upload(files(visit), "games.csv", games(range(20)))
    expect(visit.get_by_role("alert")).to_contain_text("storage is full")
    assert logged(visit) == []
    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    upload(files(visit), "games.csv", games([3]))
    expect(files(visit)).to_contain_text("Added 1 game.")


def test_with_storage_forbidden_it_advises_and_says_what_it_cannot_keep(chromium, site):
    with patched_visit(chromium, site, FORBID, "tab/database.js", "service-worker.js") as page:
        page.goto("./?clue=crane=bbybg")
        expect(region(page, "Your next word").locator(".pick:not(.unsure)")).to_be_visible()
        expect(page.get_by_role("contentinfo")).to_contain_text("will not work offline")
        page.get_by_label("Next guess").fill("value")
        press(page, "All green")
        press(page, "Add to My games")
        expect(page.get_by_role("alert")).to_contain_text("does not let the page store anything")
        assert logged(page) == []
