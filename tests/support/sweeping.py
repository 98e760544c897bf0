"""A small game to sweep, and child processes that can be held at a known opener.

No test races a child. A held child says so on its standard output and then blocks for ever, so
whatever the machine's speed, the sweep is exactly that far along when the test acts.
"""

import asyncio
import itertools
import os
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager

from bitsleft.cli import main
from bitsleft.game.game import Game
from bitsleft.studies.sweeps.job import Job

WORDS = [
    *(f"{letter}atch" for letter in "bchlmpw"),
    *(f"{letter}oist" for letter in "fhjm"),
    *(f"sha{letter}e" for letter in "dmprv"),
    *("chomp", "clamp", "crane", "whelp"),
]


def game(**options):
    return Game(guesses=WORDS, **options)


def command(folder, by="optimal"):
    (folder / "words.txt").write_text("\n".join(WORDS))
    return ["openers", "--by", by, "--all", "--guesses", folder / "words.txt"]


def recorded(journal):
    with closing(sqlite3.connect(journal, timeout=120)) as database:
        return [word for (word,) in database.execute("SELECT word FROM openers")]


def watched(before_each, on_start=lambda: None):
    """A stand-in for `Job.valuer` that calls `before_each(word, work)` and then the real one."""
    real = Job.valuer

    def valuer(job, work, *details):
        on_start()
        value = real(job, work, *details)

        def wrapper(word, cutoff):
            before_each(word, work)
            return value(word, cutoff)

        return wrapper

    return valuer


@contextmanager
def child(role, *arguments):
    """Run one of the roles below in a process, which is killed on the way out."""
    with subprocess.Popen(
        [sys.executable, __file__, role, *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE if role == "bitsleft" else None,
        text=True,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def hear(process, keyword):
    """Wait for a child's next line that begins with a keyword, and return the rest of it."""
    for line in process.stdout:
        if line.startswith(keyword):
            return line.removeprefix(keyword).strip()
    raise AssertionError(f"the child ended without saying {keyword!r}")


_ready = threading.Event()


def _say(*words):
    os.write(1, f"{' '.join(map(str, words))}\n".encode())


def _hold_after(allowed):
    calls = itertools.count()

    def gate(word, work):
        if next(calls) < int(allowed):
            _say("valuing", word)
            return
        _say("held", word)
        # As the search does, it ends only when its work is cancelled.
        try:
            while True:
                work.check()
                time.sleep(0.01)
        finally:
            _say("released", word)

    def start():
        # A worker may get an opener before it has said that it is ready, which must come first.
        _ready.wait()
        _say("table")

    Job.valuer = watched(gate, start)


def _bitsleft(allowed, *arguments):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    _hold_after(allowed)
    _ready.set()
    sys.exit(main.run(list(arguments)))


_LOOPBACK = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}


def _serve(make):
    from distributed.comm.inproc import global_manager

    # Left alone, Dask looks for a route to the internet to name its in-process addresses.
    global_manager._ip = _LOOPBACK["host"]

    async def serve():
        async with make() as server:
            _say("ready", server.address)
            _ready.set()
            await server.finished()

    asyncio.run(serve())


def _scheduler():
    from distributed import Scheduler

    _serve(lambda: Scheduler(port=0, **_LOOPBACK))


def _worker(address, folder, allowed):
    from distributed import Worker

    _hold_after(allowed)
    _serve(lambda: Worker(address, nthreads=1, memory_limit=0, local_directory=folder, **_LOOPBACK))


if __name__ == "__main__":
    {"bitsleft": _bitsleft, "scheduler": _scheduler, "worker": _worker}[sys.argv[1]](*sys.argv[2:])
