"""Whether the default advice loses a known word, and what keeping them costs."""

import datetime
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from bench.harness import Bench
from bitsleft import Game, Optimal, Position, Work, solve, suggest
from bitsleft.studies.playing import play_out

DAY = datetime.date(2026, 8, 22)
USUAL = ["adieu", "audio", "stare", "crane", "slate", "least", "raise", "tarse", "salet", "house"]
POOR = ["fuzzy", "qajaq", "mummy", "xylyl", "immix"]
OPENERS = 50


def _losses(position: Position, word: str, familiar: bool, gave_way: bool) -> Counter[str]:
    """Count the known words that are lost by following the first row of `suggest` after a word."""
    lost: Counter[str] = Counter()
    for bucket in position.split(word):
        known, left = int(bucket.known.sum()), bucket.guesses_left or 0
        if bucket.solved or not known or bucket.remaining <= min(left, 2):
            continue
        if not left:
            lost["gave way" if gave_way else "lost"] += known
            continue
        advice = suggest(bucket, familiar=familiar, work=Work(1))
        first = advice.suggestions[0]
        gives_way = gave_way or bool(advice.sure_win and not first.sure)
        lost += _losses(bucket, first.word, familiar, gives_way)
    return lost


def _from_opener(game: Game, familiar: bool, opener: str) -> Counter[str]:
    if not suggest(game, first=opener, work=Work(1)).sure_win:
        return Counter()
    return _losses(game.start, opener, familiar, False) + Counter(openers=1)


def _excess(game: Game, opener: str) -> float:
    """Return how many guesses more the advice takes than the optimum at a penalty of 5."""
    start = game.start
    paths = play_out(start, start.candidates, Optimal(), opener, Work(1))
    mean = start.chances @ [len(paths[word]) for word in start.words]
    return float(mean - (solve(game, first=opener, loss_penalty=5, work=Work(1)).mean or 0))


def run(bench: Bench) -> None:
    if bench.reference is None:
        return
    today = Game(prior="daily", history=bench.reference / "nyt_history_august.csv", date=DAY)
    drawn = random.Random(0).sample(today.lists.guesses, 2 * OPENERS)
    with ProcessPoolExecutor() as pool:
        for mode, count in (("normal", OPENERS), ("hard", OPENERS + 15)):
            game, openers = today.with_rules(mode, 6), [*USUAL, *POOR, *drawn][:count]
            for familiar in (True, False):
                found = sum(pool.map(partial(_from_opener, game, familiar), openers), Counter())
                bench.row(
                    f"Known words lost, {mode} mode{', familiar words' * familiar}",
                    f"{found['lost']}, and {found['gave way']} that gave way, from the "
                    f"{found['openers']} of {count} openers that keep a sure win",
                    "0",
                )
            keepers = [word for word in USUAL if suggest(game, first=word).sure_win]
            excess = [*pool.map(partial(_excess, game), keepers)]
            bench.row(
                f"Guesses above the optimum at penalty 5, {mode} mode, {len(keepers)} openers",
                f"{min(excess):.3f} to {max(excess):.3f}",
                "0.02" if mode == "normal" else "",
            )
