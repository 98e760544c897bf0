import datetime
import itertools
import os
import shutil
import subprocess
import sys
from pathlib import Path

import filelock
import pytest
from playwright.sync_api import expect, sync_playwright
from support.browsing import PHONE, Twins, Visitor, page_of
from support.serving import PATIENCE, serving

from bitsleft.history.puzzles import puzzle_date, puzzle_number
from bitsleft.service import openers
from bitsleft.service.defaults import Defaults
from bitsleft.strategies.named import as_strategy

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def program(*names):
    if not (found := next(filter(None, map(shutil.which, names)), None)):
        required = os.environ.get("BITSLEFT_REQUIRE_BROWSER") == "1"
        (pytest.fail if required else pytest.skip)(f"{names[0]} is not on the PATH")
    return found


def pytest_generate_tests(metafunc):
    """The page is tested on the site. The server has the same page and, by the tests of parity,
    the same replies, so it gets only the tests that are marked for it."""
    if "browser" in metafunc.fixturenames:
        marked = metafunc.definition.get_closest_marker("served_by")
        metafunc.parametrize("browser", marked.args if marked else ["site"], indirect=True)


@pytest.fixture
def browser(chromium, request):
    twins = request.getfixturevalue("twins") if request.param == "site" else None
    return Visitor(chromium, twins)


@pytest.fixture(scope="session")
def twins(chromium, site):
    with Twins(chromium, site) as twins:
        yield twins


@pytest.fixture(scope="session")
def site(tmp_path_factory, original):
    """The folder of the site, which one of pytest's processes builds for them all.

    Beside it is its `history.csv`, which runs on into next week.
    """
    program("micromamba")
    shared = tmp_path_factory.getbasetemp().parent if "PYTEST_XDIST_WORKER" in os.environ else None
    folder = (shared or tmp_path_factory.getbasetemp()) / "site"
    with filelock.FileLock(f"{folder}.lock"):
        if not (folder / "service-worker.js").exists():
            days = range(puzzle_number(datetime.date.today()) + 7)
            words = itertools.cycle(original.lists.answers[::-1])
            history = folder.with_name("history.csv")
            history.write_text("".join(f"{puzzle_date(n)},{next(words)}\n" for n in days))
            command = [sys.executable, "-m", "website", folder, "--history", history]
            subprocess.run(command, cwd=Path(__file__).parents[3], check=True)
    return folder


@pytest.fixture(scope="session")
def chromium():
    executable = program("chromium", "chromium-browser")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=OFFLINE)


@pytest.fixture(scope="module")
def few_words(original):
    """Lists so short that every search is brief."""
    chosen = "crane salet drone fudge judge vigor rigor tails maybe value drill frill grill"
    return {"guesses": (*original.lists.answers[::12], *chosen.split())}


@pytest.fixture(scope="module")
def small(few_words):
    """A server of few words, which it searches to the end."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(openers, "_SOLVE_SECONDS", None)
        with serving(Defaults(few_words, as_strategy("optimal"), threads=1)) as client:
            yield client


@pytest.fixture(scope="module")
def real():
    """A server of the real game, with a quick strategy."""
    with serving(Defaults(strategy=as_strategy("expected-score"), threads=1)) as client:
        yield client


@pytest.fixture
def client(real):
    """The server that `page` and `phone` visit. A module may choose another."""
    return real


@pytest.fixture
def page(browser, client):
    with page_of(browser, client) as page:
        yield page


@pytest.fixture
def phone(browser, client):
    with page_of(browser, client, **PHONE) as page:
        yield page
