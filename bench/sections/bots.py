"""The kernels and the information-theory bots."""

import numpy as np

from bench.harness import Bench, Run, quickest
from bitsleft.core import kernels
from bitsleft.core.arrays import Codes
from bitsleft.game.game import Game
from bitsleft.work import Work

QUICK = ("--strategy", "expected-score")


def numpy_patterns(guesses: Codes, answers: Codes) -> Codes:
    """The two passes of the rule on whole arrays, as a NumPy user would write them."""
    equal = guesses[None, :, :, None] == answers[:, None, None, :]
    colours = np.zeros(equal.shape[:3], np.uint8)
    places = range(guesses.shape[1])
    greens = [(place, place, 2) for place in places]
    for place, other, colour in greens + [(p, o, 1) for p in places for o in places if p != o]:
        found = equal[:, :, place, other].copy()
        colours[:, :, place][found] = colour
        equal[:, :, place, :] &= ~found[:, :, None]
        equal[:, :, :, other] &= ~found[:, :, None]
    return colours @ 3 ** np.array(places, np.uint8)


def run(bench: Bench) -> None:
    def report(work: str, result: Run, target: str) -> None:
        bench.row(work, f"{bench.timing(result.seconds)}, {result.megabytes:.0f} MB", target)

    after_one = bench.bitsleft("suggest", "crane=bbybg", *QUICK, repeat=10)
    report("`suggest` after one clue", after_one, "3 ×, 150 MB")
    cold = bench.bitsleft("suggest", *QUICK, repeat=3, cold=True)
    report("`suggest` with no clue, nothing stored", cold, "15 ×, 400 MB")
    games = bench.bitsleft("simulate", "--words", "original", repeat=5)
    report("`simulate`, 2,315 games", games, "4 ×")
    two_step = bench.bitsleft("openers", "--by", "two-step", "--top", 20, "--words", "original")
    report("`openers --by two-step --top 20`", two_step, "400 ×")

    lists = Game().lists
    guesses, answers = lists.codes[:12_953], lists.codes[lists.answer_indices]
    plain = []
    slow = quickest(lambda: plain.append(numpy_patterns(guesses, answers)), repeat=1)
    fast = quickest(lambda: kernels.patterns(guesses, answers, Work()), repeat=10)
    assert np.array_equal(plain[0], kernels.patterns(guesses, answers))
    measured = f"{slow / fast:.0f} times plain NumPy ({fast * 1000:.1f} ms against {slow:.1f} s)"
    bench.row("12,953 × 2,309 patterns", measured, "100 times")
