import itertools
import os
import subprocess
import sys
from random import Random

import numpy as np
import pytest
from support import slow

from bitsleft import rules
from bitsleft.core import kernels
from bitsleft.core.kernels import Coloured, Stored
from bitsleft.core.native import VECTOR_PATH, available_paths, native
from bitsleft.game.clues import pattern_number
from bitsleft.words.word_lists import WordLists
from bitsleft.work import Work


def by_the_rule(guesses, answers, rule=rules.pattern):
    return [[pattern_number(rule(g, a)) for g in guesses] for a in answers]


def shapes(length):
    """One word for each way in which letters can repeat."""
    words = ("".join(word) for word in itertools.product("abcde", repeat=length))
    return [word for word in words if "abcde".startswith("".join(dict.fromkeys(word)))]


@pytest.mark.core
def test_every_shape_of_repeated_letter_against_every_answer():
    guesses = shapes(5)
    lists = WordLists("all", guesses, map("".join, itertools.product("abcdef", repeat=5)))
    codes, expected = lists.codes[lists.indices(guesses)], by_the_rule(guesses, lists.answers)
    assert len(guesses) == 52
    assert kernels.patterns(codes, lists.codes).tolist() == expected
    mistaken = by_the_rule(guesses, lists.answers, rules.tagged)
    assert kernels.patterns(codes, lists.codes, tagged=True).tolist() == mistaken
    # This ties the NumPy twin to the rule on every case that five letters have.
    assert slow.pattern_matrix(codes, lists.codes).tolist() == expected


@pytest.mark.core
def test_all_thirty_million_pairs(original):
    codes = original.lists.codes
    answers = codes[original.lists.answer_indices]
    fast = kernels.patterns(codes, answers, Work(2))
    assert fast.size == 30_030_180
    for first in range(0, len(answers), 16):
        rows = slice(first, first + 16)
        assert np.array_equal(fast[rows], slow.pattern_matrix(codes, answers[rows]))


@pytest.mark.core
@pytest.mark.parametrize("length", range(3, 11))
def test_patterns_of_every_length_and_of_ragged_counts(length):
    words = slow.random_words(Random(length), 70, length, "abcdé")
    codes = WordLists("some", words, words).codes
    for guesses, answers in [(70, 70), (1, 70), (65, 1), (1, 1), (64, 3)]:
        fast = kernels.patterns(codes[:guesses], codes[:answers])
        assert fast.tolist() == by_the_rule(words[:guesses], words[:answers])
        fast = kernels.patterns(codes[:guesses], codes[:answers], tagged=True)
        assert fast.tolist() == by_the_rule(words[:guesses], words[:answers], rules.tagged)


@pytest.mark.core
@pytest.mark.parametrize("length", [3, 5, 6, 10])
@pytest.mark.parametrize("count", [1, 2, 48, 49, 250])
@pytest.mark.parametrize("equal", [True, False])
@pytest.mark.parametrize("rule", [rules.pattern, rules.tagged, slow.anywhere])
def test_bucket_statistics(length, count, equal, rule):
    random = Random(count)
    words = slow.random_words(random, 260, length, "abcdefg")
    lists = WordLists("some", words, random.sample(words, count))
    weights = {word: 1 if equal else random.random() ** 8 for word in lists.answers}
    chances = np.array(list(weights.values())) / sum(weights.values())
    legal = np.array(sorted(random.sample(range(260), 67)))
    guesses, answers = lists.codes[legal], lists.codes[lists.answer_indices]

    pairs = Coloured(guesses, answers, rule is rules.tagged)
    if rule is slow.anywhere:
        table = np.zeros((260, 260), kernels.pattern_type(length))
        numbers = np.array(by_the_rule(lists.spell(legal), lists.answers, rule))
        table[np.ix_(lists.answer_indices, legal)] = numbers + 1
        pairs = Stored(legal, lists.answer_indices, table, length)

    splits = [slow.buckets(word, weights, rule).values() for word in lists.spell(legal)]
    bits = [slow.bits(word, weights, rule) for word in lists.spell(legal)]
    assert kernels.expected_bits(pairs, chances) == pytest.approx(bits, abs=1e-11)
    assert kernels.largest_buckets(pairs).tolist() == [max(map(len, split)) for split in splits]
    for row, split in zip(kernels.bucket_chances(pairs, chances), splits, strict=True):
        sums = sorted(sum(bucket.values()) / sum(weights.values()) for bucket in split)
        assert np.allclose(np.sort(row[: len(sums)]), sums, rtol=1e-12, atol=0)
        assert not row[len(sums) :].any()
    if rule is slow.anywhere:
        return
    bounds, numbers = kernels.BitBounds(lists.codes, pairs.tagged), lists.answer_indices
    assert bounds.most(legal, numbers, chances) == pytest.approx(max(bits), abs=1e-10)
    assert (bounds.each(legal, numbers, chances) >= bits).all()


def test_most_bits_prunes_no_winner_on_the_real_lists(original):
    finder = kernels.BitBounds(original.lists.codes)
    for bucket in original.start.split("mamma"):
        answers, chances = bucket.unranked.codes, bucket.unranked.chances
        every = kernels.expected_bits(Coloured(original.lists.codes, answers), chances)
        most = finder.most(bucket.legal, bucket.unranked.numbers, chances)
        assert most == pytest.approx(every.max(), abs=1e-10)


@pytest.mark.core
def test_the_core_refuses_arrays_that_do_not_match():
    five, six = np.zeros((2, 5), np.uint8), np.zeros((2, 6), np.uint8)
    both, halves = np.arange(2), np.ones(2) / 2
    for call in [
        lambda: kernels.patterns(five, six),
        lambda: kernels.patterns(five[:, :2].copy(), five[:, :2].copy()),
        lambda: kernels.expected_bits(Coloured(five, five), np.ones(3)),
        lambda: kernels.largest_buckets(Stored(np.array([0]), np.array([2]), five, 5)),
        lambda: kernels.largest_buckets(Stored(np.array([-1]), np.array([0]), five, 5)),
        lambda: kernels.largest_buckets(Stored(np.array([0]), np.array([0]), five, 6)),
        lambda: native.bucket_chances((five, five, False), np.ones(2), np.empty((2, 1))),
        lambda: kernels.BitBounds(five).most(np.array([2]), both, halves),
        lambda: kernels.BitBounds(five).each(both, both + 1, halves),
        lambda: kernels.TwoStep(kernels.BitBounds(five), both, halves[:1], "normal"),
        lambda: kernels.TwoStep(kernels.BitBounds(five), both, halves, "hard").bits(both + 1, 0),
        lambda: native.patterns((six, six, False), np.empty((2, 2), np.uint8)),
    ]:
        with pytest.raises(ValueError):
            call()


@pytest.mark.core
def test_the_path_in_use_is_the_one_that_was_built():
    assert {"baseline": 16, "avx2": 32, "avx512": 64}[VECTOR_PATH] == native.VECTOR_BYTES


@pytest.mark.timeout(3600)  # Many tests in one, each of which has the usual limit in the child.
@pytest.mark.parametrize("path", ["baseline", "avx2", "avx512"])
def test_the_core_on_each_other_vector_path(path, request):
    if path == VECTOR_PATH or path not in available_paths():
        pytest.skip(f"{path} is the path of the other tests, or this machine lacks it")
    child = subprocess.run(
        [sys.executable, "-m", "pytest", "-qx", "-p", "no:cacheprovider", "-m", "core"],
        cwd=request.config.rootpath,
        env=os.environ | {"BITSLEFT_VECTORS": path},
        capture_output=True,
        text=True,
    )
    assert child.returncode == 0, child.stdout


@pytest.mark.core
def test_assertions_are_on_just_in_the_test_builds():
    assert ("BITSLEFT_TEST_BUILD" in os.environ) == native.ASSERTS
