import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from support.browsing import PHONE, page_of
from support.serving import PATIENCE, serving

from bitsleft.service import openers
from bitsleft.service.defaults import Defaults
from bitsleft.strategies.named import as_strategy

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        required = os.environ.get("BITSLEFT_REQUIRE_BROWSER") == "1"
        (pytest.fail if required else pytest.skip)("Chromium is not on the PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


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
