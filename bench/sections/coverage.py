"""Letter coverage and fixed openers, on the original lists."""

import re
import statistics

from bench.harness import Bench, quickest
from bitsleft.game.game import Game
from bitsleft.studies.coverage.cover import cover
from bitsleft.work import Work

ORIGINAL = ("--words", "original", "--json")
MONTE_CARLO = ("cover", "--method", "monte-carlo", *ORIGINAL)


def run(bench: Bench) -> None:
    _search_alone(bench)

    for work, options in (("counted", ["--count"]), ("listed", [])):
        done = bench.bitsleft("cover", "--letters", 24, *options, *ORIGINAL, repeat=2)
        measured = f"{done.json['count']:,} sets in {done.seconds:.2f} s"
        bench.row(f"`cover --letters 24`, {work}", measured, "391,179 in 3 s")

    done = bench.bitsleft(*MONTE_CARLO, "--letters", 24, "--sets", 1863, repeat=2)
    measured = f"{done.json['count']:,} sets in {done.seconds:.2f} s"
    bench.row("Monte Carlo, at least 24 letters", measured, "1,863 in 3 s")

    runs = [bench.bitsleft(*MONTE_CARLO, "--sets", 1, "--seed", seed) for seed in range(10)]
    found = sum(done.json["letters"] == 25 for done in runs)
    measured = f"{found} of 10 seeds, the slowest in {max(done.seconds for done in runs):.2f} s"
    bench.row("Monte Carlo, a set of 25 letters", measured, "10 s each")

    published = (*MONTE_CARLO, "--letters", 24, "--samples", 160_000_000, "--rounds", 2, "--count")
    counts = [bench.bitsleft(*published, "--seed", seed).json["count"] for seed in range(40)]
    spread = f"{statistics.fmean(counts):,.0f} ± {statistics.stdev(counts):.0f}"
    measured = f"{min(counts):,} to {max(counts):,} sets, {spread}"
    bench.row("Monte Carlo at its author's settings, 40 seeds", measured, "his run found 1,863")

    for size, target in ((2, "4.2959 in 60 s"), (3, "1.4173"), (4, "1.0605")):
        done = bench.bitsleft("fixed", "--size", size, *ORIGINAL)
        words, left = " ".join(done.json["words"]).upper(), done.json["expected_left"]
        bench.row(f"`fixed --size {size}`", f"{words}, {left:.4f}, in {done.seconds:.1f} s", target)


def _search_alone(bench: Bench) -> None:
    game = Game("original")
    seconds = quickest(lambda: cover(game, work=Work(1)), repeat=30)
    measured = f"{seconds * 1000:.1f} ms"
    if bench.standup:
        words = bench.scratch / "original_guesses.txt"
        words.write_text("\n".join(game.lists.guesses) + "\n")
        peer = min(_peer_seconds(bench, words) for _ in range(30))
        measured += f", {seconds / peer:.1f} times standup5x5's {peer * 1000:.1f} ms"
    bench.row("`cover()`, 25 letters, one thread", measured, "5 times standup5x5")


def _peer_seconds(bench: Bench, words: object) -> float:
    """Return the total that the peer reports for itself, which leaves out starting a process."""
    assert bench.standup
    command = (bench.standup.resolve(), "-v", "-t", 1, "-f", words)
    total = re.search(r"Total\s*=\s*([\d.]+)s", bench.process(*command, cwd=bench.scratch).output)
    assert total, "standup5x5 reported no total time"
    return float(total[1])
