"""A year's log, and a long chat."""

import datetime
import random
import statistics

from bench.harness import Bench
from bitsleft import Game, pattern
from bitsleft.history.puzzles import puzzle_date
from bitsleft.history.stored import PastAnswers
from bitsleft.priors.prior import read_past

OPENERS = ("adieu", "audio", "crane", "slate", "stare")


def _year(answers: PastAnswers) -> list[tuple[datetime.date, list[str], str]]:
    """Return the games of a player who mostly tries a well-known word that fits."""
    chooser, start, games = random.Random(0), Game(prior="blind").start, []
    for day, answer in list(answers.items())[-365:]:
        position, words = start, [chooser.choice(OPENERS)]
        while words[-1] != answer and len(words) < 6:
            position = position.play(f"{words[-1]}={pattern(words[-1], answer)}")
            pool = start if chooser.random() < 0.2 else position
            words += chooser.choices(pool.words, pool.weights.tolist())
        games.append((day, words, answer))
    return games


def run(bench: Bench) -> None:
    chooser, chat = random.Random(0), bench.scratch / "chat.txt"
    with chat.open("w", encoding="utf-8") as file:
        for number in range(100_000):
            puzzle, rows = number // 50, chooser.randint(2, 6)
            file.write(f"{puzzle_date(puzzle):%d/%m/%Y}, 08:14 - Player {number % 50}: ")
            file.write(
                f"Wordle {puzzle:,} {rows}/6\n\n" + "⬛🟨⬛🟩⬛\n" * (rows - 1) + "🟩" * 5 + "\n"
            )
    seconds = bench.bitsleft("group", chat, repeat=3).seconds
    bench.row("`group`, 100,000 shared games from WhatsApp", bench.timing(seconds), "5 s")
    if bench.reference is None:
        return

    past, log = bench.reference / "nyt_history_august.csv", bench.scratch / "year.csv"
    games = _year(read_past(past).answers)
    rows = (f"{day},{' '.join(words)},{answer}\n" for day, words, answer in games)
    log.write_text("date,guesses,answer\n" + "".join(rows))
    bench.bitsleft("log", "import", log)
    waits = sorted(
        bench.bitsleft(
            "review", *words, "--answer", answer, "--date", day, "--history", past, repeat=2
        ).seconds
        for day, words, answer in games[::12]
    )
    bench.row(
        f"`review` of {len(waits)} games of that year",
        f"median {bench.timing(statistics.median(waits))}; longest {waits[-1]:.2f} s; "
        f"{sum(wait > 1 for wait in waits)} over 1 s",
        "1 s",
    )
    for name, repeat, target in (("365 new games", 1, "180 s"), ("again", 3, "1 s")):
        seconds = bench.bitsleft("log", "stats", "--history", past, repeat=repeat).seconds
        bench.row(f"`log stats`, {name}", bench.timing(seconds), target)
