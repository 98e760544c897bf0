"""The exact search on large games, beside an earlier release of bitsleft in the same run."""

import sys
from pathlib import Path

from bench.harness import Bench, Run

_TWO = ("--threads", 2, "--json")
# By the chance of each clue: how often the advice is proven, and the seconds that it takes.
_AFTER_ADIEU = """
import datetime, json, sys, time
from bitsleft import Game, rules, suggest
day = datetime.date.fromisoformat(sys.argv[2])
game = Game(prior="daily", history=sys.argv[1], date=day)
chances = {}
for word, chance in zip(game.start.words, game.start.chances):
    clue = rules.pattern("adieu", word)
    chances[clue] = chances.get(clue, 0) + chance
proven, advising = chances.pop("ggggg"), 0
for clue, chance in chances.items():
    position, began = game.after(f"adieu={clue}"), time.monotonic()
    proven += chance * suggest(position).proven
    advising += chance * (time.monotonic() - began)
print(json.dumps([proven, advising]))
"""


def run(bench: Bench) -> None:
    if not (bench.earlier and bench.reference):
        return
    lists = bench.reference / "lists"
    unit = _beside(bench, "`original`", 7920, "2 times", "--words", "original", rounds=3)
    hard = ("--words", "original", "--mode", "hard")
    _beside(bench, "`original`, hard", 8122, "2 times", *hard, rounds=3)
    _daily(bench, bench.reference / "nyt_history_august.csv", "2026-08-22", unit)

    hunt = bench.bitsleft("solve", "--prior", "uniform", "--time", 3 * unit, *_TWO)
    measured = f"{hunt.json['guess']} {hunt.json['total']}, {hunt.seconds - 3 * unit:.2f} s late"
    bench.row("Any sure win within 3 P, all 14,855 possible", measured, "one, 1 s")
    longer = ("--answers", lists / "wordlebot_answers.txt")
    _beside(bench, "3,158 answers", 11219, "4 times, 500 MB", *longer)
    _beside(bench, "Primel", 28858, "3 times", "--guesses", lists / "primel.txt")
    lants = ("--words", "original", "--prior", "uniform", "--first", "lants")
    _beside(bench, "LANTS, all 12,972 possible", 52896, "4 times", *lants)


def _beside(
    bench: Bench, name: str, total: int, target: str, *arguments: object, rounds: int = 1
) -> float:
    """Prove a total by both releases in turns, and return the earlier one's seconds."""

    def prove(python: object) -> Run:
        done = bench.process(python, "-m", "bitsleft", "solve", *arguments, *_TWO, cold=True)
        assert (done.json["proven"], done.json["total"]) == (True, total)
        return done

    pairs = [(prove(bench.earlier), prove(sys.executable)) for _ in range(rounds)]
    then, now = (min(runs, key=lambda run: run.seconds) for runs in zip(*pairs, strict=True))
    measured = (
        f"{now.seconds:.1f} s, {now.megabytes:.0f} MB: {then.seconds / now.seconds:.2f} times "
        f"faster than {then.seconds:.1f} s, {then.megabytes:.0f} MB"
    )
    bench.row(name, measured, target)
    return then.seconds


def _daily(bench: Bench, history: Path, date: str, unit: float) -> None:
    game = ("--prior", "daily", "--history", history, "--date", date)
    priced = ("solve", *game, "--loss-penalty", 5, *_TWO)
    proof = bench.bitsleft(*priced, cold=True)
    assert proof.json["proven"]
    measured = f"{proof.seconds:.1f} s, {proof.seconds / unit:.1f} P, {proof.megabytes:.0f} MB"
    bench.row(f"`daily`: {proof.json['guess']}, proven", measured, "12 P, 2 GB")
    for share in (0.5, 1, 2):
        found = bench.bitsleft(*priced, "--time", share * unit).json
        gap = (found["cost"] - found["cost_lower_bound"]) * found["mean"] / found["total"]
        bench.row(f"Its gap after {share} P", f"{gap:.3f}", "0.10" if share == 2 else "")
    for name, python in (("earlier", bench.earlier), ("now", sys.executable)):
        advice = bench.process(python, "-m", "bitsleft", "suggest", *game, "--json", repeat=3)
        measured = f"{advice.json['gap']:.2f} in {advice.seconds:.1f} s"
        bench.row(f"The gap of `suggest`, {name}", measured, "0.35")
        proven, seconds = bench.process(python, "-c", _AFTER_ADIEU, history, date).json
        measured = f"{proven:.1%} in {seconds:.2f} s"
        bench.row(f"Proven after ADIEU, {name}", measured, "99%")
