"""The site in Chromium: its size, its start, its speed beside the native core, and its memory."""

import functools
import gzip
import shutil
import statistics
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl

from playwright.sync_api import Page, sync_playwright

from bench.harness import Bench, quickest
from bitsleft import Game, Work, read_picture
from bitsleft.service.defaults import Defaults
from bitsleft.service.queries import parse
from bitsleft.service.requests import REQUESTS

SEARCHES = {
    "CRATE on `original`": "opener?word=crate&words=original",
    "Advice after `salet=bbbbb`": "suggest?clue=salet=bbbbb&candidates=300",
    "An opening that was not prepared": "suggest?candidates=300",
    "A review of four guesses": "review?word=adieu&word=story&word=pinch&word=emoji",
    "The first version of ADIEU's sheet": "plan?word=adieu&familiar&effort=0.01",
    "ADIEU as the advice would play it": "outlook?word=adieu&familiar",
    "Marking a practice move among 2,019 words": (
        "move?clue=adieu=ybbbb&word=snort&best=slant&familiar"
    ),
}
GAMES = (
    ("view=solve", "clue=salet=bbbbb", "view=review&played=adieu,story,pinch,emoji"),
    ("clue=qajaq=bbbbb", "view=review&played=qajaq,xylyl,fuzzy,crone"),
    ("familiar=0", "prior=uniform&mode=ultra"),
    ("guess=qajaq",),
    ("boards=32",),
)
"""The pages of a usual game and its review, and then of games that take much memory."""
OFFLINE = [
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# Returns the milliseconds of a request.
ASK = """async (address) => {
  const main = document.querySelector("script[type=module]").src;
  const { replyTo } = await import(new URL("core/backend.js", main));
  const began = performance.now();
  const reply = await replyTo(address, { signal: new AbortController().signal });
  if (!reply.data) throw new Error(JSON.stringify(reply));
  return performance.now() - began;
}"""
MOVE = """(address) => {
  history.pushState(null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}"""
# The page's own clock, which starts with the navigation.
NOTE_ADVICE = """new MutationObserver(() => {
  if (document.querySelector(".pick .word")) window.advised ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""


def run(bench: Bench) -> None:
    folder = bench.scratch / "site"
    if bench.history:
        bench.bitsleft("history", "import", bench.history)
    bench.process(sys.executable, "-m", "website", folder)
    with _host(folder) as (address, sent), sync_playwright() as playwright:
        browser = playwright.chromium.launch_persistent_context(
            bench.scratch / "profile", executable_path=shutil.which("chromium"), args=OFFLINE
        )
        browser.set_default_timeout(120_000)
        browser.add_init_script(NOTE_ADVICE)
        page = browser.pages[0]
        page.goto(address)
        page.get_by_text("It works offline").wait_for()
        _sizes(bench, page, sent)
        browser.set_offline(True)
        _starts(bench, page, address)
        _quick_advice(bench, page)
        _searches(bench, page)
        _pictures(bench, page, address)
        page.goto("about:blank")
        peaks = []
        for queries in GAMES:
            with browser.new_page() as page:
                peaks.append(_peak_megabytes(page, [f"{address}#{query}" for query in queries]))
        measured = f"{peaks[0]:.0f} MB and {max(peaks):.0f} MB"
        bench.row("Peak memory of a usual game, and of the worst tried", measured)


def _sizes(bench: Bench, page: Page, sent: list[Path]) -> None:
    def size(files: list[Path]) -> int:
        contents = (file.read_bytes() for file in files)
        return sum(min(len(gzip.compress(content)), len(content)) for content in contents)

    first = next(n for n, file in enumerate(sent) if file.suffix == ".bin")
    stored = page.evaluate("navigator.storage.estimate()")["usage"]
    bench.row(
        "The first visit, gzipped",
        f"{size(sent) / 1e6:.2f} MB, of which {size(sent[:first]) / 1e3:.0f} KB before the board "
        f"works; {stored / 1e6:.0f} MB stored",
    )


def _starts(bench: Bench, page: Page, address: str) -> None:
    def seconds(query: str) -> float:
        page.goto("about:blank")
        page.goto(address + query)
        _settle(page)
        return page.evaluate("window.advised") / 1000

    empty, clue = (
        statistics.median(seconds(query) for _ in range(5))
        for query in ("#view=solve", "#clue=crane=bybyg")
    )
    measured = f"{empty:.1f} s; {clue:.1f} s after a clue"
    bench.row("A later visit, offline, to the first advice", measured)


def _quick_advice(bench: Bench, page: Page) -> None:
    positions = sorted(Game.for_players().start.split("crane"), key=lambda at: -at.weight)[:40]
    query = "suggest?strategy=expected-score&familiar&candidates=300&clue="
    waits = [page.evaluate(ASK, f"{query}{at.clues[0]}") for at in positions]
    bench.row(
        "The quick estimate after each of CRANE's 40 likeliest clues",
        f"median {statistics.median(waits):.0f} ms, slowest {max(waits):.0f} ms",
    )


def _searches(bench: Bench, page: Page) -> None:
    for name, address in SEARCHES.items():
        route, _, text = address.partition("?")
        query = parse(REQUESTS[route].query_type, parse_qsl(text))
        native = quickest(functools.partial(REQUESTS[route].answer, query, Defaults(), Work(1)))
        ours = min(page.evaluate(ASK, address) for _ in range(3)) / 1000
        bench.row(name, f"{ours:.2f} s, {ours / native:.1f} times native")


def _pictures(bench: Bench, page: Page, address: str) -> None:
    def seconds(picture: Path) -> float:
        page.goto(f"{address}#view=screenshot")
        start = time.perf_counter()
        page.locator("input[accept]").set_input_files(picture)
        page.wait_for_url("**/*game=*")
        wait = time.perf_counter() - start
        _settle(page)
        return wait

    for kind in ("PNG", "JPEG"):
        if picture := bench.large_picture(kind.lower()):
            ours = min(seconds(picture) for _ in range(3))
            native = quickest(functools.partial(read_picture, picture))
            whole = bench.bitsleft("read", picture, repeat=3).seconds
            measured = f"{ours:.2f} s; {native:.2f} s native, or {whole:.2f} s as `read`"
            bench.row(f"Reading a 12-megapixel {kind}", measured)


def _settle(page: Page) -> None:
    """Wait until the view has all that it asked for."""
    page.wait_for_selector(".pick:not(.unsure), [aria-label='Turn by turn']")
    time.sleep(10 if "guess=" in page.url else 1)


def _peak_megabytes(page: Page, addresses: list[str]) -> float:
    """Return the most memory of its own that the largest of Chromium's page processes held."""
    peak, over = 0.0, threading.Event()

    def watch() -> None:
        nonlocal peak
        while not over.wait(0.05):
            peak = max([peak, *_page_processes()])

    (watcher := threading.Thread(target=watch)).start()
    try:
        page.goto(addresses[0])
        for address in addresses:
            page.evaluate(MOVE, address)
            if "review" in address:
                page.get_by_text("Show the review").click()
            _settle(page)
    finally:
        over.set()
        watcher.join()
    return peak


def _page_processes() -> Iterator[float]:
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if b"--type=renderer" in (process / "cmdline").read_bytes():
                yield int((process / "status").read_text().split("RssAnon:")[1].split()[0]) / 1000
        except (OSError, IndexError):
            continue


@contextmanager
def _host(folder: Path) -> Iterator[tuple[str, list[Path]]]:
    """Yield the address of a plain file host, and the files that it has sent in full."""
    sent: list[Path] = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, code: object = "", size: object = "") -> None:
            if code == 200:
                sent.append(folder / (self.path.partition("?")[0][1:] or "index.html"))

    with ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(Handler, directory=folder)
    ) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{host.server_port}/", sent
        host.shutdown()
