"""The server: quick advice for one client, and twenty clients at once."""

import datetime
import json
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

from bench.harness import Bench
from bitsleft.game.game import Game
from bitsleft.game.position import Position
from bitsleft.player.advice import suggest

CLIENTS = 20
DAY = datetime.date(2026, 1, 31)
QUICK = "expected-score"


def run(bench: Bench) -> None:
    # The right answers are worked out in this process, which must see the server's empty history.
    os.environ["BITSLEFT_DATA"] = str(bench.scratch / "data")
    os.environ["BITSLEFT_CACHE"] = str(bench.scratch / "cache")
    start = Game.for_players(date=DAY).start
    positions = sorted(start.split("crane"), key=lambda position: -position.weight)[: 2 * CLIENTS]
    with _server() as (port, process):
        _ask(port, positions[0], QUICK)
        waits = [1000 * _ask(port, position, QUICK)[0] for position in positions]
        bench.row(
            f"quick advice, warm, after each of CRANE's {len(positions)} likeliest clues",
            f"median {statistics.median(waits):.0f} ms, slowest {max(waits):.0f} ms",
            "100 ms",
        )
        _crowd(bench, port, process, positions, QUICK, rounds=25)
        _crowd(bench, port, process, positions[:CLIENTS], "optimal", rounds=4)


def _crowd(
    bench: Bench, port: int, process: int, positions: list[Position], strategy: str, rounds: int
) -> None:
    """Have the clients ask for every position in each round, and check every reply."""
    right = [suggest(position, strategy).to_dict() for position in positions]
    wrong, memory, began = 0, [], time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as clients:
        for _ in range(rounds):
            replies = clients.map(lambda position: _ask(port, position, strategy)[1], positions)
            wrong += sum(reply != answer for reply, answer in zip(replies, right, strict=True))
            memory.append(_megabytes(process, "VmRSS"))
    count = rounds * len(positions)
    rate = count / (time.perf_counter() - began)
    name = f"{CLIENTS} clients at once, `{strategy}`"
    bench.row(name, f"{count - wrong:,} of {count:,} right, {rate:.1f} a second", "all right")
    first, middle, last = memory[0], memory[rounds // 2 - 1], memory[-1]
    bench.row(
        f"{name}: memory after the first, middle and last of {rounds} rounds",
        f"{first}, {middle}, {last} MB; peak {_megabytes(process, 'VmHWM')} MB",
        "steady",
    )


@contextmanager
def _server() -> Iterator[tuple[int, int]]:
    """Yield the port and the process id of a new server."""
    command = [sys.executable, "-m", "bitsleft", "serve", "--port=0", "--no-browser"]
    with subprocess.Popen([*command, f"--date={DAY}"], stdout=subprocess.PIPE, text=True) as child:
        try:
            yield int(re.search(r":(\d+)/", child.stdout.readline())[1]), child.pid
        finally:
            child.terminate()


def _ask(port: int, position: Position, strategy: str) -> tuple[float, object]:
    query = urlencode({"clue": position.clues, "strategy": strategy}, doseq=True)
    began = time.perf_counter()
    connection = HTTPConnection("127.0.0.1", port)
    try:
        connection.request("GET", f"/api/suggest?{query}")
        body = connection.getresponse().read()
    finally:
        connection.close()
    return time.perf_counter() - began, json.loads(body)


def _megabytes(process: int, field: str) -> str:
    """Return a figure of a process's memory, as Linux reports it."""
    status = Path(f"/proc/{process}/status")
    if not status.exists():
        return "unknown"
    kilobytes = int(re.search(rf"{field}:\s+(\d+)", status.read_text())[1])
    return f"{kilobytes / 1000:.0f}"
