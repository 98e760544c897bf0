"""How long a player waits: for advice, reviews, a season and a group's table."""

import datetime
import random
import time
from collections.abc import Iterator
from pathlib import Path

from bench.harness import DAY, ORIGINAL, Bench
from bitsleft import Clue, Game, pattern, suggest
from bitsleft.history.puzzles import puzzle_date
from bitsleft.priors.prior import read_past

OPENERS = ("adieu", "audio", "crane", "slate", "stare")
SEASON = 50


def run(bench: Bench) -> None:
    review = bench.bitsleft("review", "salet", "drone", "fudge", *ORIGINAL, repeat=3)
    bench.row("`review` of three guesses on `original`", review)
    _many_games(bench)
    _group(bench)
    if not (bench.reference and bench.history):
        return
    today = ("--history", bench.history, "--date", DAY)
    advice = bench.bitsleft("suggest", "crane=bbybg", *today, repeat=5)
    bench.row("`suggest` after one clue", advice)
    opening = bench.bitsleft("suggest", *today, repeat=3, cold=True)
    bench.row("`suggest` with no clue, and nothing stored", opening)
    for name, mode in (
        ("Advice after ADIEU, in process", "normal"),
        ("The same in hard mode", "hard"),
    ):
        game = Game(prior="daily", history=bench.history, date=DAY, mode=mode)
        bench.row(name, _after_adieu(game))
    review = bench.bitsleft("review", "crane", "moist", "spilt", "split", *today, repeat=3)
    bench.row("`review` of four guesses", review)
    _own_openers(bench, today)
    _season(bench, bench.history)
    nerdle = bench.bitsleft("suggest", "--game", "nerdle")
    bench.row("Nerdle's first advice", nerdle)


def _own_openers(bench: Bench, today: tuple[object, ...]) -> None:
    value = ("openers", "--by", "optimal", "--prior", "daily", "--only")
    for name, command in (("One opener's value", value), ("Its sheet", ("plan", "--familiar"))):
        for mode in ("normal", "hard"):
            runs = [bench.bitsleft(*command, word, *today, "--mode", mode) for word in OPENERS]
            seconds = [one.seconds for one in runs]
            measured = f"{min(seconds):.1f} to {max(seconds):.1f} s"
            bench.row(f"{name}, for five common ones, in {mode} mode", measured)
    bench.row(
        "The proven sheet of six after SALET on `original`",
        bench.bitsleft("plan", "salet", *ORIGINAL),
    )


def _after_adieu(game: Game) -> str:
    """Return the wait and how often the advice is proven, weighing each clue by its chance."""
    buckets = [bucket for bucket in game.start.split("adieu") if not bucket.solved]
    whole = sum(bucket.weight for bucket in buckets)
    mean = longest = proven = 0.0
    for bucket in buckets:
        chance, start = bucket.weight / whole, time.perf_counter()
        proven += chance * suggest(bucket).proven
        wait = time.perf_counter() - start
        mean, longest = mean + chance * wait, max(longest, wait)
    return f"mean {mean:.2f} s, longest {longest:.2f} s; {proven:.0%} proven"


def _many_games(bench: Bench) -> None:
    game = Game("original")
    for count in (100, len(game.lists.answers)):
        table = bench.write("games.csv", ["guesses,answer", *_games_of_bots(game, count)])
        run = bench.bitsleft("review", "--games", table, *ORIGINAL, "--json", cold=True)
        proven = [turn["proven"] for one in run.json["games"] for turn in one["turns"]]
        measured = f"{run}; {sum(proven) / len(proven):.1%} of the moves proven"
        bench.row(f"`review --games` of 10,000 on `original`, from {count:,} openers", measured)


def _games_of_bots(game: Game, openers: int) -> Iterator[str]:
    """Yield rows whose words mostly fit, and else ignore the clues, come again or are illegal."""
    chooser, answers, start = random.Random(0), game.lists.answers, game.start
    firsts = chooser.sample(answers, openers)
    for answer in chooser.choices(answers, k=10_000):
        position, words = start, list[str]()
        while len(words) < 6 and not position.solved:
            if chooser.random() < 0.05:
                words.append(chooser.choice(["xqzvk", "word"]))
                continue
            pools = position.words, answers, [clue.guess for clue in position.clues]
            (pool,) = chooser.choices(pools, [75, 22, 3]) if position.clues else [firsts]
            words.append(chooser.choice(pool))
            position = position.play(Clue(words[-1], pattern(words[-1], answer)))
        yield f"{' '.join(words)},{answer}"


def _group(bench: Bench) -> None:
    chooser = random.Random(0)

    def message(number: int) -> str:
        puzzle, rows = number // 50, chooser.randint(2, 6)
        sender = f"{puzzle_date(puzzle):%d/%m/%Y}, 08:14 - Player {number % 50}"
        return f"{sender}: Wordle {puzzle:,} {rows}/6\n\n" + "⬛🟨⬛🟩⬛\n" * (rows - 1) + "🟩" * 5

    chat = bench.write("chat.txt", map(message, range(100_000)))
    bench.row("`group` on 100,000 shared games", bench.bitsleft("group", chat, repeat=3))


def _season(bench: Bench, history: Path) -> None:
    days = list(read_past(history).answers.items())[-SEASON:]
    bench.bitsleft("log", "import", bench.write("log.csv", ["date,guesses,answer", *_games(days)]))
    first, again = (bench.bitsleft("log", "stats", "--history", history) for _ in range(2))
    measured = f"{first.seconds:.0f} s and {again.seconds:.2f} s"
    bench.row(f"`log stats` of {SEASON} games, the first time and the second", measured)


def _games(days: list[tuple[datetime.date, str]]) -> Iterator[str]:
    """Yield the rows of a player who mostly tries a well-known word that fits."""
    chooser, start = random.Random(0), Game(prior="blind").start
    for day, answer in days:
        position, words = start, [chooser.choice(OPENERS)]
        while words[-1] != answer and len(words) < 6:
            position = position.play(f"{words[-1]}={pattern(words[-1], answer)}")
            pool = start if chooser.random() < 0.2 else position
            words += chooser.choices(pool.words, pool.weights.tolist())
        yield f"{day},{' '.join(words)},{answer}"
