"""How long a player waits for a review, and for advice."""

import time

from bench.harness import Bench
from bitsleft import rules
from bitsleft.game.clues import Clue
from bitsleft.game.game import Game
from bitsleft.player.advice import suggest

ORIGINAL = ("--words", "original")
GAMES = {
    "SALET DRONE FUDGE, `original`": ("salet", "drone", "fudge", *ORIGINAL),
    "four guesses, `daily`": ("crane", "moist", "spilt", "split"),
    "six guesses after a poor opener, `daily`": (
        *("fuzzy", "adieu", "stare", "batch", "match", "watch", "--answer", "watch"),
    ),
    "hard mode, `daily`": ("crane", "catch", "watch", "--mode", "hard"),
}
OPENERS = ("crane", "slate", "adieu", "audio")
ANSWERS = ("fudge", "watch", "split", "mummy", "rover")


def run(bench: Bench) -> None:
    for name, arguments in GAMES.items():
        seconds = bench.bitsleft("review", *arguments, repeat=2).seconds
        bench.row(f"`review`, {name}", bench.timing(seconds), "1 s")

    for mode in ("normal", "hard"):
        game, waits = Game.for_players(mode=mode), []
        clues = {Clue(word, rules.pattern(word, answer)) for word in OPENERS for answer in ANSWERS}
        for clue in sorted(clues, key=str):
            start = time.perf_counter()
            suggest(game.after(clue), top=5)
            waits.append(time.perf_counter() - start)
        waits.sort()
        bench.row(
            f"`assist`, {mode} mode: advice after one clue, {len(waits)} positions",
            f"median {waits[len(waits) // 2]:.2f} s, longest {waits[-1]:.2f} s",
            "1 s",
        )
