"""The experiments, and what each step of lookahead costs."""

from functools import partial

import numpy as np

from bench.harness import Bench, quickest
from bitsleft import Game, Heuristic, audit, openers, rules, simulate
from bitsleft.core.arrays import Floats

ORIGINAL = ("--words", "original", "--json")


def bits(buckets: Floats, chance: Floats) -> Floats:
    return chance - (buckets * np.log2(np.where(buckets > 0, buckets, 1))).sum(axis=1)


def other_rules(bench: Bench, game: Game) -> None:
    tagged = Game("original", rule="tagged")
    for work, call, repeat in (
        ("every opener's bits", openers, 10),
        ("`simulate`", simulate, 5),
        ("`openers --by two-step`", lambda under: openers(under, "two-step"), 1),
    ):
        ours, true = (quickest(partial(call, under), repeat) for under in (tagged, game))
        measured = f"{ours / true:.2f} times the true rule's {true:.2f} s"
        bench.row(f"{work} under `tagged`, in process", measured, "3 times")
    own = Game("original", rule=rules.tagged)
    first, again = (quickest(lambda: simulate(own), repeat) for repeat in (1, 3))
    bench.row("`simulate` under that rule in Python; again", f"{first:.0f} s; {again:.2f} s")
    seconds = quickest(lambda: simulate(game, Heuristic(bits)))
    bench.row("`simulate` with a NumPy `Heuristic`, in process", bench.timing(seconds), "10 s")
    done = bench.bitsleft("lab", "contest", "--rule", "tagged", *ORIGINAL)
    bench.row("`lab contest --rule tagged`, original", bench.timing(done.seconds))


def run(bench: Bench) -> None:
    game = Game("original")
    other_rules(bench, game)
    seconds = quickest(lambda: audit(game, "tagged"))
    bench.row("audit of `tagged`, original: 30 million pairs", bench.timing(seconds))
    for experiment in ("audit", "fit", "bound"):
        done = bench.bitsleft("lab", experiment, *ORIGINAL)
        bench.row(f"`lab {experiment}`, original", bench.timing(done.seconds))
    for step in ("simulate --strategy expected-score", "simulate --strategy lookahead", "solve"):
        done = bench.bitsleft(*step.split(), "--first", "salet", *ORIGINAL, repeat=2)
        total = f"{done.json['total']:,.0f} guesses"
        bench.row(f"`{step}`, original, from SALET", f"{total}, {bench.timing(done.seconds)}")
