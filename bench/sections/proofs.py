"""The exact search on whole games, its certificates, and the total of every opener."""

import math
import random
import statistics
import time
from pathlib import Path

from bench.harness import DAY, ORIGINAL, Bench, Run
from bitsleft import Game, Work
from bitsleft.proof.exact.search import Search
from bitsleft.studies.sweeps.job import Job

SAMPLE = 100


def run(bench: Bench) -> None:
    best = _prove(bench, *ORIGINAL, total=7920, repeat=3)
    alone = _prove(bench, *ORIGINAL, "--threads", 1, total=7920, repeat=2)
    bench.row("The best opener on `original`", f"{best}; {alone.seconds:.1f} s on one thread")
    bench.row("The same in hard mode", _prove(bench, *ORIGINAL, "--mode", "hard", total=8122))
    worst = _prove(bench, *ORIGINAL, "--objective", "worst")
    assert worst.json["worst"] == 5
    bench.row("The least worst case, five guesses", worst)
    lants = _prove(bench, *ORIGINAL, "--prior", "uniform", "--first", "lants", total=52896)
    bench.row("LANTS, with all 12,972 words possible", lants)
    family = bench.write("ills.txt", (f"{letter}ills" for letter in "abcdefghjklmnopqrstvwyz"))
    alike = _prove(bench, "--guesses", family, "--max-guesses", "none", total=276, repeat=3)
    bench.row("23 words ?ILLS, with no word to split them", alike)
    duel = _prove(bench, *ORIGINAL, "--adversary", total=4)
    bench.row("The shortest win against the adversary", duel)
    if bench.reference:
        _large_games(bench, bench.reference / "lists")
    _certify(bench, "SALET's certificate", "--first", "salet", repeat=3)
    _certify(bench, "The best opener's certificate")
    # These search in this process, whose peak memory every later child would start with.
    _every_opener(bench)
    _against_lants(bench)


def _prove(bench: Bench, *arguments: object, total: int | None = None, repeat: int = 1) -> Run:
    done = bench.bitsleft("solve", *arguments, "--json", repeat=repeat, cold=True)
    assert done.json["proven"]
    assert total in (None, done.json["total"])
    return done


def _against_lants(bench: Bench) -> None:
    """Refute a seeded sample of openers in one search, as a proof of the best does."""
    game = Game("original", prior="uniform")
    search, seconds, lost = Search(game.start, work=Work(1)), [], 0
    for word in random.Random(0).sample(game.lists.guesses, 2 * SAMPLE):
        start = time.process_time()
        lost += search.after(word, 52896).lower == math.inf
        seconds.append(time.process_time() - start)
    mean, error = statistics.mean(seconds), statistics.stdev(seconds) / len(seconds) ** 0.5
    bench.row(
        f"Refuting {len(seconds)} random openers against LANTS with all 12,972 words possible",
        f"{mean:.2f} ± {error:.2f} CPU s each, longest {max(seconds):.1f} s; {lost} have a trap",
    )


def _large_games(bench: Bench, lists: Path) -> None:
    longer = _prove(bench, "--answers", lists / "wordlebot_answers.txt", total=11219)
    bench.row("The best opener on 3,158 answers", longer)
    primel = _prove(bench, "--game", "primel", total=28858)
    bench.row("The best opener in Primel", primel)
    daily, past = ("--prior", "daily", "--date", DAY), ("--history", bench.history)
    for name, options in (
        ("The best opener under `daily`, loss penalty 5", (*past, "--loss-penalty", 5)),
        ("The same with no past answers", ("--loss-penalty", 5)),
        ("The first in hard mode", (*past, "--loss-penalty", 5, "--mode", "hard")),
        ("The first with loss penalty 100", (*past, "--loss-penalty", 100)),
    ):
        bench.row(name, _prove(bench, *daily, *options))


def _certify(bench: Bench, name: str, *options: object, repeat: int = 1) -> None:
    file = bench.scratch / "proof.cert"
    made = _prove(bench, *ORIGINAL, *options, "--certificate", file, repeat=repeat)
    checked = bench.bitsleft("check", file, *ORIGINAL, *options, "--json", repeat=repeat)
    assert checked.json["optimal"]
    size = f"{file.stat().st_size / 1e6:.2f} MB"
    bench.row(name, f"{size}, made in {made.seconds:.1f} s and checked in {checked.seconds:.1f} s")


def _every_opener(bench: Bench) -> None:
    """Value a seeded sample of openers as a sweep does. A whole sweep has a warmer table."""
    game = Game("nyt")
    value, totals, seconds = Job(game, None).valuer(Work(1)), {}, []
    for word in random.Random(0).sample(game.lists.guesses, SAMPLE):
        start = time.process_time()
        totals[word] = value(word, math.inf).total
        seconds.append(time.process_time() - start)
    if bench.reference:
        rows = (bench.reference / "optima" / "nyt_normal.txt").read_text().splitlines()
        optima = {word: int(total) for word, _, total in map(str.split, rows)}
        assert totals == {word: optima[word] for word in totals}
    hours = len(game.lists.guesses) / 3600
    mean, error = statistics.mean(seconds), statistics.stdev(seconds) / SAMPLE**0.5
    bench.row(
        f"Every opener's total on `nyt`, projected from {SAMPLE} at random",
        f"{mean * hours:.2f} ± {error * hours:.2f} CPU hours",
    )
