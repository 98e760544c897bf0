"""A mock of the game's server on loopback, in the game's first week."""

import datetime
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from bitsleft.history import address, puzzles
from bitsleft.history.download import Source
from bitsleft.history.puzzles import puzzle_date, puzzle_number

WORDS = ["apple", "berry", "cider", "dough", "eagle", "fudge", "grape"]
ANSWERS = {puzzle_date(number): word for number, word in enumerate(WORDS)}
DAYS = list(ANSWERS)
TODAY = puzzle_date(len(WORDS))
HANG, HANG_UP = "hang", "hang up"


def puzzle(day, **changes):
    fields = {"id": 999, "solution": ANSWERS[day], "print_date": str(day)}
    return json.dumps(fields | {"days_since_launch": puzzle_number(day)} | changes).encode()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        day = datetime.date.fromisoformat(self.path.removeprefix("/v2/").removesuffix(".json"))
        self.server.asked.append(day)
        faults = self.server.faults.get(day)
        reply = faults.pop(0) if faults else (200, puzzle(day), {})
        if reply == HANG:
            self.server.finished.wait()
        if reply in (HANG, HANG_UP):
            return
        status, body, headers = reply
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def set_today(monkeypatch, day):
    monkeypatch.setattr(puzzles.datetime.date, "today", lambda: day)


@contextmanager
def game_server(monkeypatch):
    """Yield the mock. `faults` holds, by day, the replies that come before the right one."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as mock:
        mock.asked, mock.faults, mock.finished, mock.slept = [], {}, threading.Event(), []
        mock.address = f"http://127.0.0.1:{mock.server_port}/v2"
        mock.source = Source(mock.address, timeout=120, sleep=mock.slept.append)
        monkeypatch.setenv("BITSLEFT_HISTORY_ADDRESS", mock.address)
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setattr(address, "GAME_ADDRESS", "")
        set_today(monkeypatch, TODAY)
        threading.Thread(target=mock.serve_forever, args=(0.01,)).start()
        try:
            yield mock
        finally:
            mock.finished.set()
            mock.shutdown()
