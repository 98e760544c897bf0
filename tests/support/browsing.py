"""The page in real Chromium, and the things that a player does on it."""

import re
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from playwright.sync_api import Browser, expect

from support.hosting import Twin, hosting, pickled
from support.serving import PATIENCE

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESK = {"viewport": {"width": 1280, "height": 800}}
_NAMES = {"b": "grey", "y": "yellow", "g": "green"}
_PASTE = """(field, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", text);
  field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""
# Chromium logs each refusal of the API as an error, and each token that the site withdraws.
_REFUSED = re.compile(r"Failed to load resource: (.* status of (400|413)|net::ERR_FILE_NOT_FOUND)")


class Twins(ExitStack):
    """Pages of the site in a server's place, for visitors who have nothing stored but the engine.

    A first visit takes seconds of work, so a visitor's browser is emptied and lent again.
    """

    def __init__(self, chromium, site):
        super().__init__()
        self._chromium, self._site, self._idle = chromium, site, {}

    @contextmanager
    def page(self, defaults, color_scheme="light", tolerated=_REFUSED, **device):
        kind = (pickled(defaults), repr(DESK | device))
        address, engine = self._idle.pop(kind, None) or self._new_visitor(defaults, device)
        with _watched_page(engine.context, address, tolerated) as page:
            page.emulate_media(color_scheme=color_scheme)
            yield page
        for tab in set(engine.context.pages) - {engine}:
            tab.close()
        engine.context.clear_permissions()
        # The twin's backend sets the stored files itself, on each load.
        engine.evaluate("localStorage.clear()")
        self._idle[kind] = address, engine

    def _new_visitor(self, defaults, device):
        twin = self.enter_context(hosting(Twin(self._site, defaults)))
        context = _context(self._chromium, twin.address, service_workers="block", **device)
        engine = self.enter_context(context).new_page()
        engine.goto("engine.html")
        return twin.address, engine


class Visitor(NamedTuple):
    """A browser, and the site that it visits in a server's place, if any."""

    chromium: Browser
    site: Twins | None


def page_of(browser, client, **device):
    """Give a new visitor's page, of a server or of its twin."""
    if browser.site is None:
        return page_at(browser.chromium, client.server.address, **device)
    return browser.site.page(client.defaults, **device)


@contextmanager
def page_at(chromium, address, tolerated=_REFUSED, **device):
    """Yield the page of a first visit."""
    with (
        _context(chromium, address, **device) as context,
        _watched_page(context, address, tolerated) as page,
    ):
        yield page


def _context(chromium, address, **device):
    context = chromium.new_context(base_url=address, reduced_motion="reduce", **DESK | device)
    context.set_default_timeout(PATIENCE * 1000)
    return context


@contextmanager
def _watched_page(context, address, tolerated=_REFUSED):
    """A console error or a request elsewhere fails the test."""
    faults, origin = [], re.match(r"http://[^/]+/", address)[0]

    def check(sent):
        if not sent.url.removeprefix("blob:").startswith(origin):
            faults.append(sent.url)

    listeners = {
        "request": check,
        "weberror": lambda raised: faults.append(str(raised.error)),
        "console": lambda note: note.type == "error" and faults.append(note.text),
    }
    for event, listener in listeners.items():
        context.on(event, listener)
    yield context.new_page()
    for event, listener in listeners.items():
        context.remove_listener(event, listener)
    unexpected = [fault for fault in faults if not tolerated.match(fault)]
    assert not unexpected, unexpected


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def control(within, name, role="button"):
    return within.get_by_role(role, name=name, exact=True)


def press(within, name, role="button"):
    """Press a control by keyboard, which cannot miss if a reply moves it at that moment."""
    found = control(within, name, role)
    expect(found).to_be_enabled()
    found.press("Space" if role == "switch" else "Enter")


def paste(page, text):
    page.locator("main").evaluate(_PASTE, text)


def upload(within, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    within.locator("input[type=file]:not([accept])").set_input_files(file)


def address(page):
    """The page's own word for it, since the browser hears of a new one a moment later."""
    return page.evaluate("location.href")


def reload(page):
    expect(page).to_have_url(address(page))
    page.reload()


def expect_query(page, query, view="solve"):
    """Wait until the fragment holds just these parameters, in any order."""
    parts = [f"view={view}", *filter(None, query.removeprefix("?").split("&"))]
    each = "".join(f"(?=(.*&)?{re.escape(part)}(&|$))" for part in parts)
    expect(page).to_have_url(re.compile(f"/#{each}[^&]*(&[^&]*){{{len(parts) - 1}}}$"))


def switch_to(page, view):
    """Follow a link of the masthead, which on a phone is in a menu."""
    if page.viewport_size["width"] < DESK["viewport"]["width"]:
        press(page, "Menu")
    press(page.get_by_role("navigation"), view, "link")


@contextmanager
def settings(page):
    press(page, "Settings")
    yield (sheet := control(page, "Settings", "dialog"))
    press(sheet, "Close")


def choose(page, name, value=None):
    """Change a setting, or flip it if it is a switch."""
    with settings(page) as sheet:
        if value is None:
            sheet.get_by_role("switch", name=name).press("Space")
        else:
            control(sheet, name, "combobox").select_option(value)


def type_words(page, words):
    expect(page.locator("#entry")).to_be_attached()
    page.keyboard.type(words)


def tap_keys(page, letters):
    for letter in letters.upper():
        control(page, "Keyboard", "group").get_by_text(letter, exact=True).tap()


def row(within, number):
    return within.get_by_role("group", name=f"Guess {number}:")


def colour(tiles, pattern):
    """Tap each tile of a row until it has its colour, so a tap that misses does no harm."""
    for place, mark in enumerate(pattern):
        tile = tiles.get_by_role("button").nth(place)
        while _NAMES[mark] not in tile.get_attribute("aria-label"):
            tile.click()


def expect_advice(page, client, query):
    """Wait until the page shows the search's advice, and return that."""
    advice = client.get(f"/api/suggest?{query}").json()
    lead = region(page, "Your next word")
    if advice["clues"] and "boards" not in advice:
        expect(page.locator(".gauge").last).to_have_text(f"{advice['remaining']:,} left")
    expect(lead).to_have_attribute("aria-busy", "false")
    expect(lead).not_to_contain_text("Still searching")
    expect(lead.locator(".pick .word")).to_have_text(advice["suggestions"][0]["word"].upper())
    return advice
