"""`fixed`, against the plain colouring rule and trying every set."""

import math
import random
from collections import defaultdict
from itertools import combinations

import numpy as np
import pytest
from support import slow

from bitsleft.errors import CancelledError, InputError
from bitsleft.game.clues import pattern_number
from bitsleft.game.game import Game
from bitsleft.rules import pattern
from bitsleft.studies.coverage import fixed_search
from bitsleft.studies.coverage.fixed import fixed
from bitsleft.work import Work

# Long words must differ in few places, or any one of them would tell the rest apart.
SHAPES = [(3, "abcdefghijkl", 3), (5, "abcdefghñ", 4), (6, "abcdefghijk", 3), (10, "αβγδεζηθ", 3)]


def small_game(length, letters, varied, weighted, count=40):
    rng = random.Random(length)
    words = {
        "z" * (length - varied) + "".join(rng.choices(letters, k=varied)) for _ in range(count)
    }
    weights = {word: rng.choice([0.01, 1, 30]) if weighted else 1 for word in sorted(words)[3:]}
    return Game(guesses=sorted(words), prior=weights), weights


def plain_groups(words, weights):
    groups = defaultdict(list)
    for answer in weights:
        groups[tuple(pattern(word, answer) for word in words)].append(answer)
    return groups


def plain_left(words, weights):
    groups = plain_groups(words, weights).values()
    return sum(weights[a] * len(group) for group in groups for a in group) / sum(weights.values())


@pytest.mark.core
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("weighted", [False, True])
class TestAgainstThePlainRule:
    def test_judging(self, shape, weighted):
        game, weights = small_game(*shape, weighted)
        words = game.lists.guesses[:2]
        groups, whole = plain_groups(words, weights), sum(weights.values())
        chances = {key: sum(map(weights.get, group)) / whole for key, group in groups.items()}
        judged = fixed(game, words, top=3)
        assert judged.expected_left == pytest.approx(plain_left(words, weights))
        assert judged.bits == pytest.approx(-sum(p * math.log2(p) for p in chances.values()))
        assert judged.known == pytest.approx(sum(chances[k] for k in groups if not groups[k][1:]))
        assert (judged.groups, judged.proven) == (len(groups), False)
        shares = sorted(chances[k] * (len(g) - 1) for k, g in groups.items() if g[1:])[::-1]
        assert [g.chance * (len(g.words) - 1) for g in judged.worst] == pytest.approx(shares[:3])
        assert all(sorted(g.words) == groups[g.patterns] for g in judged.worst)

    @pytest.mark.parametrize(("given", "added"), [(0, 1), (0, 2), (1, 1), (1, 2)])
    def test_one_or_two_words_are_the_best(self, shape, weighted, given, added):
        game, weights = small_game(*shape, weighted, count=26)
        kept, others = game.lists.guesses[:given], game.lists.guesses[given:]
        best = min(plain_left(kept + more, weights) for more in combinations(others, added))
        found = fixed(game, kept, size=given + added)
        assert found.expected_left == pytest.approx(best)
        assert (found.words[:given], len(set(found.words))) == (kept, given + added)
        assert found.proven

    def test_no_single_swap_improves_a_local_search(self, shape, weighted):
        game, weights = small_game(*shape, weighted)
        found = fixed(game, size=3, effort=0.1)
        assert (len(set(found.words)), found.proven) == (3, False)
        for rest in combinations(found.words, 2):
            best = min(plain_left((*rest, word), weights) for word in game.lists.guesses)
            assert found.expected_left <= best + 1e-9


@pytest.mark.core
@pytest.mark.parametrize("seed", range(6))
def test_the_bound_on_bits_drops_no_best_pair(seed):
    """Short words leave large groups, where the bound is at its tightest."""
    rng = random.Random(seed)
    words = slow.random_words(rng, 130, 3, "aaaabbbccddefghijklmnopqrstuvwxyz")
    weights = {word: rng.random() ** (seed % 3) for word in words}
    given = words[: seed // 4]
    table = np.array([[pattern_number(pattern(g, a)) for a in words] for g in words])
    chances = np.array([*weights.values()]) / sum(weights.values())

    def left(pair):
        labels = sum(table[guess] * 27**n for n, guess in enumerate((*pair, *range(len(given)))))
        return chances @ np.bincount(labels)[labels]

    best = min(map(left, combinations(range(len(given), len(words)), 2)))
    found = fixed(Game(guesses=words, prior=weights), given, size=len(given) + 2, work=Work(1))
    assert found.expected_left == pytest.approx(best, abs=1e-9)


@pytest.fixture(scope="module")
def middling(original):
    return Game(guesses=original.lists.answers[::6])


@pytest.mark.core
@pytest.mark.parametrize("options", [{"size": 2}, {"size": 3, "effort": 0.3, "seed": 5}])
def test_threads_change_nothing(middling, options):
    assert fixed(middling, work=Work(1), **options) == fixed(middling, work=Work(4), **options)


@pytest.mark.core
def test_a_set_may_take_every_guess():
    words = ["abc", "abd", "abe", "abf"]
    assert sorted(fixed(Game(guesses=words), size=4).words) == words
    with pytest.raises(InputError, match="the 4 legal guesses"):
        fixed(Game(guesses=words), size=5)


@pytest.mark.core
def test_cancelling_ends_a_search(middling):
    work = Work(2, lambda label, *_: label == "Searching" and work.cancel())
    with pytest.raises(CancelledError):
        fixed(middling, size=3, effort=10_000, work=work)


@pytest.mark.parametrize(
    ("words", "left"),
    [
        ("carse doilt", 4.2959),
        ("ginch robed spalt", 1.4173),
        ("brugh compt fawny slide", 1.0605),
        ("chaft gibel rownd spumy", 1.0518),
        ("combo fatty grrrl spuds venge whilk", 1),
    ],
)
def test_known_sets(cli, words, left):
    judged = cli.json("fixed", "--words", "original", *words.upper().split())
    assert (judged["words"], round(judged["expected_left"], 4)) == (words.split(), left)
    assert (judged["groups"] == 2315) == (judged["worst"] == []) == (left == 1)


def test_one_walk_beats_the_published_four_words(original):
    assert fixed(original, size=4, effort=0.1).expected_left < 1.0605


def test_text_says_what_is_proven(cli):
    text = cli.text("fixed", "--words", "original", "carse", "--size", 2)
    assert text.startswith("CARSE DOILT\n4.2959 of 2,315 answers left on average, in 1,048 groups")
    assert "Proven: no other choice with the words given" in text
    assert "bbyby bbbbb  BUYER" in text
    assert "roven" not in cli.text("fixed", "crane,zzzzz", "--allow-unlisted")


def test_a_table_too_large_is_refused_but_single_words_need_none(middling, monkeypatch):
    monkeypatch.setattr(fixed_search, "MOST_TABLE_BYTES", 1000)
    with pytest.raises(InputError, match="one word at a time"):
        fixed(middling, size=2)
    assert fixed(middling, size=1).proven


def test_hard_mode_is_refused(original):
    with pytest.raises(InputError, match="hard mode"):
        fixed(original.with_rules("hard", 6), "crane")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "or give --size"),
        ("cranx", "--allow-unlisted"),
        ("cranes", "has 6 letters"),
        ("crane CRANE", "given twice"),
        ("crane doilt --size 1", "less than the 2 words"),
        ("--size 0", "--size is 1 to 64"),
        ("--size 2 --seed 1", "--seed does not apply"),
        ("crane --effort 2", "--effort does not apply"),
        ("--size 3 --effort nan", "--effort is above 0"),
        ("--size 3 --seed -1", "--seed is 0 to"),
        ("crane --top 0", "--top must be 1 or more"),
    ],
)
def test_bad_requests_are_refused(cli, arguments, message):
    assert message in cli.refusal("fixed", *arguments.split())
