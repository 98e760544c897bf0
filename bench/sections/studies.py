"""Simulations, the experiments, letter coverage, fixed openers and a large list."""

import random
import statistics

from bench.harness import ORIGINAL, Bench
from bitsleft import Game

COMMANDS = (
    "simulate",
    "openers --by two-step --top 20",
    "lab bound",
    "lab contest --rule tagged",
    "cover --letters 24 --count",
    "fixed --size 2",
    "fixed --size 3",
)
SEEDS = 5


def run(bench: Bench) -> None:
    for command in COMMANDS:
        bench.row(f"`{command}`", bench.bitsleft(*command.split(), *ORIGINAL))
    _monte_carlo(bench)
    large = bench.write("seven.txt", _invented_words(150_000, 7))
    advice = bench.bitsleft("suggest", "--guesses", large, "--strategy", "entropy")
    bench.row("`suggest --strategy entropy` on 150,000 seven-letter words", advice)


def _monte_carlo(bench: Bench) -> None:
    """Count the sets of 24 letters that the method finds at its author's settings."""
    method = ("--method", "monte-carlo", "--letters", 24, "--samples", 160_000_000, "--rounds", 2)
    command = ("cover", *method, "--count", *ORIGINAL, "--json")
    counts = [bench.bitsleft(*command, "--seed", seed).json["count"] for seed in range(SEEDS)]
    measured = f"{min(counts):,} to {max(counts):,} sets, mean {statistics.fmean(counts):,.0f}"
    bench.row(f"Monte Carlo at Trencseni's settings, {SEEDS} seeds", measured)


def _invented_words(count: int, length: int) -> list[str]:
    """Return distinct words whose letters are as frequent as those of the real list."""
    letters, chooser = "".join(Game("original").lists.guesses), random.Random(0)
    words: dict[str, None] = {}
    while len(words) < count:
        words["".join(chooser.choices(letters, k=length))] = None
    return list(words)
