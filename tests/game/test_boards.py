import itertools
import math
import random
from collections import Counter

import numpy as np
import pytest

from bitsleft import rules
from bitsleft.errors import CancelledError, IllegalGuessError, InputError
from bitsleft.game.boards import Boards
from bitsleft.game.clues import BoardsClue
from bitsleft.game.contradictions import ContradictionError
from bitsleft.game.game import Game
from bitsleft.player.advice import suggest_boards
from bitsleft.strategies import wasted_guesses
from bitsleft.strategies.boards import BOARD_STRATEGIES, BoardsPlayer
from bitsleft.studies.simulation import simulate_boards
from bitsleft.work import Work

CLUES = ("crane=bbybg,ggggg,bbbbb,ybbbb", "sloth=bbbbb,,bbybb,bybbb")


@pytest.fixture(scope="module")
def quordle(original):
    return original.with_rules("normal", 9)


@pytest.fixture(scope="module")
def small(original):
    return Game(guesses=original.lists.answers[::8], max_guesses=None)


def under_way(game, count, seed, turns=1):
    chooser = random.Random(seed)
    words = chooser.sample(game.lists.answers, count + turns)
    boards = Boards.start(game, count)
    for guess in words[count:]:
        boards = boards.play(boards.clue_for(guess, words[:count]))
    return boards


def test_each_board_is_an_ordinary_position(quordle):
    boards = Boards.start(quordle, 4).after(*CLUES)
    assert boards.positions[0].words == quordle.after("crane=bbybg", "sloth=bbbbb").words
    assert (boards.unsolved, boards.guesses_left, boards.solved) == ((0, 2, 3), 7, False)
    assert tuple(map(str, boards.clues)) == CLUES


def test_undo_takes_the_guess_back_on_every_board(quordle):
    before = Boards.start(quordle, 4).after(*CLUES).previous
    assert [len(at.clues) for at in before.positions] == [1, 1, 1, 1]
    assert before.previous.unsolved == (0, 1, 2, 3)


@pytest.mark.parametrize("typed", ["CRANE:00102,,22XXX", "crane ⬛⬛🟨⬛🟩,,gg.-_"])
def test_clues_take_the_usual_spellings(typed):
    assert BoardsClue.parse(typed).patterns == ("bbybg", "", "ggbbb")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["crane=bbybg"], "needs 2 groups"),
        (["crane=bbybg,"], "Board 2 is not solved"),
        (["crane=bbyb,bbbbb"], "Board 1 is not solved, so it needs 5"),
        (["crane=bbybg,ggggg", "sloth=bbbbb,bbbbb"], "Board 2 was solved by 'crane'"),
        (["crane=bbybg,bbbbq"], "not a colour"),
        (["crane=ggggg,ggggg", "sloth=,"], "Every board is solved"),
        (["crnae=bbbbb,bbbbb"], "Did you mean crane"),
        (["--mode", "hard"], "--mode hard does not apply"),
        (["--strategy", "minimax"], "minimax does not apply"),
        (["--strategy", "expected-score", "--breadth", "3"], "--breadth does not apply"),
        (["--max-guesses", "1"], "--max-guesses 7"),
        (["--max-guesses", "2", "crane=bbbbb,bbbbb", "sloth=bbbbb,bbbbb"], "limit of 2 is reached"),
    ],
)
def test_what_cannot_be_is_refused(cli, arguments, cause):
    assert cause in cli.refusal("suggest", "--words", "original", "--boards", 2, *arguments)


def test_a_contradiction_names_the_board_and_a_clue_that_works(quordle):
    start = Boards.start(quordle, 2)
    with pytest.raises(ContradictionError, match=r"Board 2: .* rigor=bbbbb,bgggg") as raised:
        start.after("rigor=bbbbb,ygggg")
    fix = raised.value.corrections[0]
    assert (fix.board, fix.turn, fix.place) == (1, 0, 0)
    assert start.play(fix.clue).positions[1].words == ("vigor",)


def test_a_known_word_is_played_first(quordle):
    boards = Boards.start(quordle, 3).after("rigor=bbbbb,bgggg,bbbyb")
    best = suggest_boards(boards).suggestions[0]
    assert (best.word, best.chance) == ("vigor", 1)


def test_with_no_guess_to_spare_it_plays_a_possible_answer(original):
    clue = "might=bgggg,bbbbb"
    assert suggest_boards(Boards.start(original, 2).after(clue)).suggestions[0].chance == 0
    tight = Boards.start(original.with_rules("normal", 3), 2).after(clue)
    assert suggest_boards(tight).suggestions[0].chance > 0


def test_entropy_is_the_plain_sum(small):
    boards = under_way(small, 3, seed=1)

    def plain(guess):
        total = 0
        for at in boards.positions:
            sizes = Counter(rules.pattern(guess, word) for word in at.words).values()
            total += sum(n / at.remaining * math.log2(at.remaining / n) for n in sizes)
        return total

    rows = suggest_boards(boards, "entropy", top=5).suggestions
    assert [row.bits for row in rows] == pytest.approx([plain(row.word) for row in rows])
    best = sorted(map(plain, small.lists.guesses), reverse=True)[:5]
    assert [row.bits for row in rows] == pytest.approx(best)


def each_draw(positions):
    """Every way to hide answers: the words, and their joint chance."""
    options = [zip(at.game.lists.spell(at.candidates), at.chances, strict=True) for at in positions]
    for draw in itertools.product(*options):
        yield [word for word, _ in draw], math.prod(chance for _, chance in draw)


def fitting(position, answer, played):
    words = zip(position.game.lists.spell(position.candidates), position.chances, strict=True)
    return {
        word: chance
        for word, chance in words
        if all(rules.pattern(guess, word) == rules.pattern(guess, answer) for guess in played)
    }


def plain_waste_by_play(positions, guess):
    total = 0
    for answers, chance in each_draw(positions):
        played, stuck = [guess], list(zip(positions, answers, strict=True))
        while True:
            lefts = [(fitting(at, answer, played), answer) for at, answer in stuck]
            sizes = [sum(left.values()) / left[answer] for left, answer in lefts]
            if not sizes or min(sizes) >= 1.25:
                break
            played.append(stuck.pop(np.argmin(sizes))[1])
        costs = sorted(wasted_guesses.alone(np.array(sizes)))
        total += chance * (sum(costs[:1]) + 0.15 * sum(costs[1:]))
    return total


def plain_waste_by_sizes(positions, guess):
    """For boards whose buckets all have one of the sizes that bound the layers."""
    total = 0
    for answers, chance in each_draw(positions):
        pairs = zip(positions, answers, strict=True)
        sizes = [len(fitting(at, answer, [guess])) for at, answer in pairs if answer != guess]
        costs = sorted(wasted_guesses.alone(np.array(sizes, float)))
        total += chance * sum(cost * 0.6**easier for easier, cost in enumerate(costs))
    return total


def few_words_each(game, seed, sizes):
    chooser = random.Random(seed)
    start = game.start
    return [
        type(start)(game, (), np.array(sorted(chooser.sample(range(30), size)))) for size in sizes
    ]


@pytest.mark.parametrize("seed", range(6))
def test_the_estimates_equal_their_plain_twins(seed):
    chooser = random.Random(seed)
    words = ["".join(letters) for letters in itertools.product("abcdefgh", "aei", "tx")]
    words = [word * (1 + seed % 2) for word in words]
    guesses = np.arange(0, 48, 5)
    weighted = Game(guesses=words, prior={word: chooser.random() ** 3 for word in words})
    positions = few_words_each(weighted, seed, [5, 3, 4])
    plain = [plain_waste_by_play(positions, words[guess]) for guess in guesses]
    assert wasted_guesses.waste_by_play(positions, guesses) == pytest.approx(plain)
    assert max(plain) > 0
    positions = few_words_each(Game(guesses=words), seed, [3, 3, 2, 3])
    plain = [plain_waste_by_sizes(positions, words[guess]) for guess in guesses]
    assert wasted_guesses.waste_by_sizes(positions, guesses) == pytest.approx(plain)


def test_a_sample_of_draws_comes_close_to_them_all(small, monkeypatch):
    positions, guesses = few_words_each(small, 0, [15, 12, 14]), np.arange(0, 280, 40)
    sampled = wasted_guesses.waste_by_play(positions, guesses)
    monkeypatch.setattr(wasted_guesses, "DRAWS", 15 * 12 * 14)
    assert sampled == pytest.approx(wasted_guesses.waste_by_play(positions, guesses), abs=0.06)


@pytest.mark.parametrize("strategy", BOARD_STRATEGIES)
def test_the_guess_played_is_the_guess_advised(small, strategy):
    player = BoardsPlayer(small, strategy, Work(1))
    for seed in range(12):
        boards = under_way(small, 2 + seed % 3, seed, turns=1 + seed // 4)
        advised = suggest_boards(boards, strategy).suggestions[0].word
        assert player.choose(boards.positions) == advised


def test_it_beats_summed_entropy_on_the_same_games(quordle):
    ours, plain = (simulate_boards(quordle, 4, name, games=100) for name in BOARD_STRATEGIES)
    assert ours.answers == plain.answers
    assert ours.lost == 0
    assert ours.mean + 2 * ours.standard_error < plain.mean


def test_games_end_on_their_answers_whatever_the_threads(small):
    one, three = (simulate_boards(small, 5, games=20, seed=3, work=Work(n)) for n in (1, 3))
    assert one == three
    assert one.answers != simulate_boards(small, 5, games=20, seed=4).answers
    for answers, path in zip(one.answers, one.paths, strict=True):
        assert len(set(answers)) == 5
        assert set(answers) <= set(path)
        assert path[-1] in answers


def test_games_past_the_limit_are_lost(small):
    result = simulate_boards(small.with_rules("normal", 4), 3, games=30)
    assert 0 < result.lost == len(result.lost_games) == sum(len(p) > 4 for p in result.paths)


def test_cancelled_work_raises(small):
    work = Work(1)
    work.cancel()
    with pytest.raises(CancelledError):
        simulate_boards(small, 2, work=work)


def test_impossible_simulations_are_refused(small):
    with pytest.raises(InputError, match="3 boards need as many answers"):
        simulate_boards(Game(guesses=["abc", "abd"]), 3)
    with pytest.raises(InputError, match="`games`"):
        simulate_boards(small, 2, games=0)
    with pytest.raises(InputError, match="1 to 32"):
        Boards.start(small, 33)
    with pytest.raises(IllegalGuessError):
        Boards.start(Game(guesses=["abc"]), 1).after("abc=ggg").check_guess("abc")


def test_the_command_line(cli):
    common = ("--words", "original", "--boards")
    advice = cli.json("suggest", *common, 4, *CLUES)
    assert [board["remaining"] for board in advice["boards"]] == [11, 1, 11, 3]
    assert (advice["remaining"], advice["proven"]) == (25, False)
    assert advice["settings"]["max_guesses"] == 9
    assert "heuristic" in cli.text("suggest", *common, 4, *CLUES)
    assert "solved in 1 guess" in cli.text("suggest", *common, 2, "crane=ggggg,ggggg")
    scores = cli.json("simulate", *common, 32, "--games", 2, "--first", "crane")
    assert (scores["games"], scores["lost"], scores["first"]) == (2, 0, "crane")
    assert "±" in cli.text("simulate", *common, 2, "--games", 9, "--seed", 1)
