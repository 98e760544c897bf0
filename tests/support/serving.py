"""A real server on loopback, and a gate at which its searches can be held."""

import queue
import threading
from contextlib import contextmanager

import httpx

from bitsleft.service.defaults import Defaults
from bitsleft.strategies.lookahead import Lookahead
from bitsleft.web.app import Application
from bitsleft.web.lanes import Capacity
from bitsleft.web.server import Server

PATIENCE = 300
UNHURRIED = Capacity(running=2, waiting=60, seconds=2 * PATIENCE)


@contextmanager
def serving(defaults=None, searches=UNHURRIED):
    """Yield a client of a new server, which is its attribute `server`."""
    defaults = defaults or Defaults()
    server = Server(Application(defaults, UNHURRIED, searches), port=0)
    thread = threading.Thread(target=server.answer)
    thread.start()
    try:
        # A connection that is kept could be closed for idleness just as it is used again.
        fresh = httpx.Limits(max_keepalive_connections=0)
        with httpx.Client(
            base_url=server.address, timeout=PATIENCE, trust_env=False, limits=fresh
        ) as client:
            client.server, client.defaults = server, defaults
            yield client
    finally:
        server.stop()
        thread.join()


class Gate:
    """Holds each `lookahead` search until it is cancelled or the gate is opened."""

    def __init__(self, monkeypatch):
        self._opened = threading.Event()
        self._arrived, self._cancelled = queue.Queue(), queue.Queue()
        rank = Lookahead.rank

        def held(strategy, position, top, work, among=None):
            clues = " ".join(map(str, position.clues))
            self._arrived.put(clues)
            while not self._opened.wait(0.01):
                if work.cancelled:
                    self._cancelled.put(clues)
                    work.check()
            return rank(strategy, position, top, work, among)

        monkeypatch.setattr(Lookahead, "rank", held)

    def open(self):
        self._opened.set()

    def next_arrival(self):
        return self._arrived.get(timeout=PATIENCE)

    def next_cancelled(self):
        return self._cancelled.get(timeout=PATIENCE)
