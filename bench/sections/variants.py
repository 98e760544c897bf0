"""Several boards, the adversary, and large lists."""

import random

from bench.harness import Bench, quickest
from bitsleft import rules
from bitsleft.game.boards import Boards
from bitsleft.game.game import Game
from bitsleft.player.advice import suggest
from bitsleft.strategies.boards import BoardsPlayer
from bitsleft.studies.simulation import BoardsSimulation, simulate_boards
from bitsleft.work import Work

ENTROPY = ("--strategy", "entropy")


def run(bench: Bench) -> None:
    several_boards(bench)
    adversary = bench.bitsleft("solve", "--adversary", "--words", "original", "--json", repeat=3)
    bench.row(
        "`solve --adversary`",
        f"{adversary.json['worst']} guesses, proven {adversary.json['proven']}, "
        f"{adversary.seconds:.1f} s",
        "4 guesses",
    )
    scaling(bench)
    large_lists(bench)


def several_boards(bench: Bench) -> None:
    ours = bench.bitsleft("simulate", "--boards", 4, "--words", "original", "--json")
    scores = ours.json
    bench.row(
        "`simulate --boards 4`, 1,000 games",
        f"{ours.seconds:.1f} s, mean {scores['mean']:.3f} ± {scores['standard_error']:.3f}, "
        f"{scores['lost']} lost",
        "30 s, none lost",
    )
    game = Game("original", max_guesses=9)
    plain = simulate_boards(game, 4, "entropy")
    bench.row("the same games by summed entropy", f"mean {plain.mean:.3f}, {plain.lost} lost")
    bench.row("and with known words played first", f"mean {known_words_first(game, plain):.3f}")


def known_words_first(game: Game, games: BoardsSimulation) -> float:
    """Return the mean of a harder baseline: summed entropy, but only while no answer is known."""
    player, total = BoardsPlayer(game, "entropy", Work(1)), 0
    for answers in games.answers:
        boards, guess = Boards.start(game, games.boards), games.first
        while not (boards := boards.play(boards.clue_for(guess, answers))).solved:
            unsolved = [boards.positions[board] for board in boards.unsolved]
            guess = player.choose([at for at in unsolved if at.remaining == 1] or unsolved)
        total += len(boards.clues)
    return total / games.games


def invented_words(count: int, length: int) -> list[str]:
    """Return distinct words whose letters are as frequent as those of the real list."""
    letters, chooser = "".join(Game("original").lists.guesses), random.Random(0)
    words: dict[str, None] = {}
    while len(words) < count:
        words["".join(chooser.choices(letters, k=length))] = None
    return list(words)


def scaling(bench: Bench) -> None:
    words = invented_words(130_000, 5)

    def seconds(guesses: int, answers: int) -> float:
        game = Game(guesses=words[:guesses], answers=words[:answers])
        return quickest(lambda: suggest(game, "entropy", work=Work(1)), repeat=2)

    usual = seconds(13_000, 2_300)
    for guesses, answers in ((130_000, 2_300), (130_000, 23_000)):
        bench.row(
            f"`suggest`, entropy, {guesses:,} guesses × {answers:,} answers",
            f"{seconds(guesses, answers) / usual:.1f} times the {usual:.3f} s of 13,000 × 2,300",
            f"at most {guesses * answers // (13_000 * 2_300)} times",
        )


def large_lists(bench: Bench) -> None:
    words = invented_words(150_000, 7)
    path = bench.scratch / "seven.txt"
    path.write_text("\n".join(words), "utf-8")
    clue = f"{words[0]}={rules.GREY * 7}"
    for work, clues, target in (
        ("an all-grey clue", [clue], "seconds, 1 GB"),
        ("no clue", [], "2 GB"),
    ):
        result = bench.bitsleft("suggest", *clues, "--guesses", path, *ENTROPY, "--json")
        bench.row(
            f"`suggest`, entropy, 150,000 seven-letter words, {work}",
            f"{result.json['remaining']:,} left, {result.seconds:.1f} s, {result.megabytes:.0f} MB",
            target,
        )
