"""The experiments, and what each step of lookahead costs."""

from bench.harness import Bench, quickest
from bitsleft.game.game import Game
from bitsleft.studies.lab.audit import audit

ORIGINAL = ("--words", "original", "--json")


def run(bench: Bench) -> None:
    game = Game("original")
    seconds = quickest(lambda: audit(game, "tagged"))
    bench.row("audit of `tagged`, original: 30 million pairs", bench.timing(seconds))
    for experiment in ("audit", "fit", "bound"):
        done = bench.bitsleft("lab", experiment, *ORIGINAL)
        bench.row(f"`lab {experiment}`, original", bench.timing(done.seconds))
    for step in ("simulate --strategy expected-score", "simulate --strategy lookahead", "solve"):
        done = bench.bitsleft(*step.split(), "--first", "salet", *ORIGINAL, repeat=2)
        total = f"{done.json['total']:,.0f} guesses"
        bench.row(f"`{step}`, original, from SALET", f"{total}, {bench.timing(done.seconds)}")
