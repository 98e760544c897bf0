"""Exact totals of a seeded sample of openers, and the projected cost of the whole table."""

import math
import random
import statistics
import time
from pathlib import Path

from bench.harness import Bench
from bitsleft.game.game import Game
from bitsleft.rules import Mode
from bitsleft.studies.sweeps.job import Job
from bitsleft.work import Work

SAMPLES: dict[Mode, int] = {"normal": 300, "hard": 100}


def run(bench: Bench) -> None:
    for mode, size in SAMPLES.items():
        game = Game("nyt", mode=mode)
        sample = random.Random(0).sample(game.lists.guesses, size)
        totals, seconds = _swept(game, sample)
        if bench.reference:
            optima = _optima(bench.reference / "optima" / f"nyt_{mode}.txt")
            wrong = {word: total for word, total in totals.items() if total != optima[word]}
            assert not wrong, f"These differ from the reference in {mode} mode: {wrong}"
            bench.row(f"{size} random `nyt` openers, {mode}", "all equal Selby's totals", "equal")
        # The mean cost of the sample, times the openers. A whole sweep has a warmer table.
        hours = len(game.lists.guesses) / 3600
        error = statistics.stdev(seconds) / size**0.5
        bench.row(
            f"All {len(game.lists.guesses):,} openers, {mode}, projected from {size} on one thread",
            f"{statistics.mean(seconds) * hours:.2f} ± {error * hours:.2f} CPU hours "
            f"(sample {sum(seconds):.0f} s, dearest {max(seconds):.1f} s)",
            "under 8 CPU hours" if mode == "normal" else "",
        )


def _swept(game: Game, words: list[str]) -> tuple[dict[str, float], list[float]]:
    """Return the totals and the CPU seconds of openers, valued as a sweep values them."""
    value = Job(game, None).valuer(Work(1))
    totals, seconds = {}, []
    for word in words:
        start = time.process_time()
        totals[word] = value(word, math.inf).total
        seconds.append(time.process_time() - start)
    return totals, seconds


def _optima(path: Path) -> dict[str, float]:
    rows = (line.split() for line in path.read_text().splitlines())
    return {word: math.inf if mean == "Infinity" else int(total) for word, mean, total in rows}
