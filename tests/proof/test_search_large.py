"""The exact search beyond brute force: published totals, and searches that must agree.

The totals are Alex Selby's.
"""

import math
import random
from collections import defaultdict

import numpy as np
import pytest

from bitsleft import rules
from bitsleft.errors import CancelledError, IllegalGuessError, InputError
from bitsleft.game.game import Game
from bitsleft.proof.exact.search import Search
from bitsleft.work import Work


def sample(original, seed, answers, guesses, *, padding="", weigh=None, **rules_):
    draw = random.Random(seed)
    chosen = draw.sample(original.lists.answers, answers)
    probes = draw.sample(original.lists.guesses, guesses)
    return Game(
        guesses=[word + padding for word in probes],
        answers=[word + padding for word in chosen],
        prior={word + padding: weigh(draw) if weigh else 1 for word in chosen},
        **rules_,
    ).start


def long_tail(draw):
    return 10 ** draw.uniform(-4, 0)


@pytest.mark.parametrize(
    ("words", "mode", "limit", "first", "total"),
    [
        ("original", "normal", 6, "salet", 7920),
        ("original", "normal", 6, "reast", 7923),
        ("original", "normal", 6, "crate", 7926),
        ("original", "normal", 6, "trace", 7926),
        ("original", "normal", 6, "crane", 7930),
        ("original", "normal", 4, "salet", math.inf),
        ("original", "hard", 6, "salet", 8122),
        ("original", "hard", 7, "salet", 8116),
        ("original", "hard", 5, "palet", 8206),
        ("original", "ultra", 6, "salet", 8125),
        ("nyt", "normal", 6, "tarse", 7883),
        ("nyt", "hard", 6, "salet", 8097),
        ("nyt", "hard", 6, "raise", math.inf),
    ],
)
def test_published_totals(words, mode, limit, first, total):
    bounds = Search(Game(words, mode=mode, max_guesses=limit).start).after(first)
    assert (bounds.lower, bounds.upper) == (total, total)


@pytest.mark.parametrize(("mode", "total"), [("normal", 11219), ("hard", 11627)])
def test_tarse_on_the_longer_answer_list(reference, mode, total):
    game = Game(answers=reference / "lists" / "wordlebot_answers.txt", mode=mode)
    assert Search(game.start).after("tarse").upper == total


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_a_sample_of_the_published_openers(reference, mode):
    rows = (reference / "optima" / f"nyt_{mode}.txt").read_text().splitlines()
    search = Search(Game(mode=mode).start)
    for word, _, total in map(str.split, random.Random(1).sample(rows[:5000], 5)):
        assert search.after(word).upper == float(total)


@pytest.mark.parametrize(
    ("mode", "signature"), [("normal", (2334, 16168303)), ("hard", (6996, 17705979))]
)
def test_the_signature_changes_only_with_the_search(mode, signature):
    """The same on every vector path. A change that is meant to alter the search updates it."""
    search = Search(Game("original", mode=mode).start, work=Work(1))
    search.after("salet")
    assert (search.nodes, search.spent) == signature


@pytest.mark.core
@pytest.mark.parametrize("mode", rules.MODES)
@pytest.mark.parametrize("weigh", [None, long_tail])
def test_threads_memory_and_word_length_change_nothing(original, mode, weigh):
    def outcome(threads, memory=1 << 26, padding=""):
        position = sample(original, 1, 300, 500, padding=padding, weigh=weigh, mode=mode)
        search = Search(position, work=Work(threads), memory=memory)
        best = search.best()
        assert best.proven
        games = search.tree(best.guesses[0]).games()
        return best.upper, [word[:5] for word in best.guesses], sorted(games)

    alone = outcome(1)
    assert outcome(4) == alone
    assert outcome(3, memory=2000) == alone
    # A letter that every word ends with tells nothing, but takes the search to 16-bit patterns.
    assert outcome(2, padding="0")[:2] == alone[:2]


@pytest.mark.core
@pytest.mark.parametrize("padding", ["", "0"])
def test_rows_that_do_not_fit_come_out_the_same_even_after_their_lender_is_gone(original, padding):
    position = sample(original, 4, 900, 100, padding=padding)
    # Room for the parts of every feature, and then for a few of the rows.
    lender = Search(position, memory=position.pairs * (1 + len(padding)))
    floors = Search(position).floors().tolist()
    assert lender.floors().tolist() == floors
    borrower = Search(position, lender=lender)
    del lender
    assert borrower.floors().tolist() == floors


@pytest.mark.core
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_weights_that_are_almost_equal_give_the_equal_total(original, mode):
    equal = sample(original, 2, 500, 800, mode=mode)
    almost = sample(original, 2, 500, 800, mode=mode, weigh=lambda draw: 1 + draw.random() / 1e5)
    assert Search(almost).best().upper == pytest.approx(Search(equal).best().upper, abs=0.1)


@pytest.mark.core
@pytest.mark.parametrize("answers", [5, 30, 100, 300])
@pytest.mark.parametrize("padding", ["", "0"])
@pytest.mark.parametrize("weigh", [None, long_tail])
def test_floors_count_the_heaviest_word_of_each_bucket(original, answers, padding, weigh):
    position = sample(original, 3, answers, 150, padding=padding, weigh=weigh)
    words = position.game.lists.spell(position.candidates)
    weights = dict(zip(words, position.weights, strict=True))
    floors = Search(position).floors()
    for guess, floor in list(zip(position.game.lists.guesses, floors, strict=True))[::7]:
        heaviest = defaultdict(float)
        for answer, weight in weights.items():
            pattern = rules.pattern(guess, answer)
            heaviest[pattern] = max(heaviest[pattern], weight)
        slow = 3 * position.weight - sum(heaviest.values()) - weights.get(guess, 0)
        assert slow * (0.995 if weigh else 1) <= floor <= slow * (1 + 1e-9)


@pytest.mark.core
def test_a_sure_win_exists_just_when_a_dear_loss_is_avoided(original):
    """Only the first search looks for traps, so the second checks it."""
    position = sample(original, 4, 900, 1200, max_guesses=4)
    sure, priced = Search(position), Search(position, 5000)
    wins = []
    for guess in np.array(position.game.lists.guesses)[np.argsort(sure.floors())[:40:4]]:
        total = priced.after(guess, cutoff=3900).upper
        assert sure.after(guess).upper == total
        wins.append(total < math.inf)
    assert any(wins)
    assert not all(wins)


@pytest.mark.core
@pytest.mark.parametrize(("ending", "limit"), [("lls", 5), ("ves", 4)])
def test_families_lose_just_when_a_dear_loss_is_not_avoided(original, ending, limit):
    """Only the first search settles families as set covers, so the second checks it."""
    draw, every = random.Random(2), original.lists.guesses
    family = [word for word in every if word.endswith(ending)]
    wins = []
    for size in range(16, min(len(family), 60), 6):
        words = {"answers": draw.sample(family, size), "guesses": draw.sample(every, 60)}
        position = Game(**words, max_guesses=limit).start
        total = Search(position, 5000).best(cutoff=5000).upper
        assert Search(position).best().upper == total
        wins.append(total < math.inf)
    assert any(wins)
    assert not all(wins)


def test_a_family_that_nothing_splits_is_played_in_turn_with_little_search():
    words = [f"{letter}ills" for letter in "abcdefghjklmnopqrstvwyz"]
    search = Search(Game(guesses=words, max_guesses=None).start)
    assert search.best(budget=1_000_000).lower == sum(range(24))
    assert search.nodes < 1000


def test_with_every_word_possible_a_small_budget_settles_whether_a_win_is_sure():
    search = Search(Game("original", prior="uniform").start)
    for word in ("floes", "abase", "peels"):
        assert search.after(word, budget=10**9, beam_width=1).lower == math.inf
    assert search.after("zebra", budget=10**9, beam_width=1).guesses
    assert search.lengths("zebra", beam_width=1).max() == 6


@pytest.mark.core
def test_a_search_cut_short_again_and_again_still_ends_right(original):
    position = sample(original, 5, 400, 600, mode="hard")
    truth = Search(position).best()
    search, budget = Search(position), 10_000
    while not (bounds := search.best(budget=(budget := 2 * budget))).finished:
        assert bounds.lower <= truth.upper <= bounds.upper
    assert budget > 100_000
    assert bounds == truth


@pytest.mark.core
def test_cancelling_stops_every_thread(original):
    # No machine proves the best opener for these 4,000 answers before the first report.
    position = Game(guesses=original.lists.guesses[::3], max_guesses=None).start
    work = Work(3, lambda *_: work.cancel())
    with pytest.raises(CancelledError):
        Search(position, work=work).best()


def test_a_beams_tree_keeps_what_is_proven(original):
    search = Search(original.start, work=Work(1))
    assert search.after("salet").upper == search.lengths("salet", beam_width=1).sum()


def test_bad_arguments_are_refused(original):
    position = original.with_rules("hard", 6).after("crane=gbbbb")
    with pytest.raises(IllegalGuessError, match="hard mode"):
        Search(position).after("salet")
    with pytest.raises(ValueError, match="No strategy is known"):
        Search(position).lengths("cloth")
    for penalty in (-1, math.nan, math.inf, 0.0004, 5.0004):
        with pytest.raises(InputError, match="`loss_penalty`"):
            Search(position, penalty)
