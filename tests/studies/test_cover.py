"""`cover`: the exact search against plain enumeration, and what both methods share."""

import random
from collections import Counter

import pytest
from support.slow_cover import LETTERS, SHAPES, covered, plain_sets, random_words

from bitsleft.errors import CancelledError, InputError
from bitsleft.game.game import Game
from bitsleft.studies.coverage import cover as module
from bitsleft.studies.coverage import pool
from bitsleft.studies.coverage.cover import cover
from bitsleft.work import Work


@pytest.mark.core
@pytest.mark.parametrize(("length", "alphabet", "size"), [*SHAPES, (5, 9, 1), (5, 9, 2)])
@pytest.mark.parametrize("constrained", [False, True])
def test_exact_lists_what_plain_enumeration_does(length, alphabet, size, constrained):
    words = random_words(alphabet, 18, length, alphabet)
    require, forbid = (words[5:6], words[7:9]) if constrained else ([], [])
    size += len(require)
    game, every = Game(guesses=words), plain_sets(words, size, require, forbid)
    most = covered(every[0])
    for letters in (None, most - 1, most - 3, 1):
        found = cover(game, size, letters=letters, require=require, forbid=forbid)
        expected = [s for s in every if covered(s) >= (letters or most)]
        assert found.sets == tuple(expected)
        assert found.by_letters == Counter(map(covered, expected))
        assert (found.letters, found.count, found.proven) == (most, len(expected), True)
        merged = {tuple(sorted("".join(sorted(word)) for word in s)) for s in expected}
        assert found.up_to_anagrams == len(merged)


@pytest.mark.core
@pytest.mark.parametrize(("length", "alphabet", "size"), [*SHAPES[:3], (5, 19, 4), (10, 23, 3)])
@pytest.mark.parametrize("required", [0, 1])
def test_the_census_counts_what_plain_enumeration_does(
    monkeypatch, length, alphabet, size, required
):
    monkeypatch.setattr(module, "_WORTH_MEETING", 1)
    words = random_words(1, 18, length, alphabet)
    require = words[4 : 4 + required]
    found = cover(Game(guesses=words), size, letters=length + 1, require=require, count=True)
    expected = Counter(map(covered, plain_sets(words, size, require)))
    del expected[length]
    assert found.up_to_anagrams is None, "the sets were met one by one"
    assert (found.by_letters, found.letters, found.proven) == (expected, max(expected), True)


@pytest.mark.core
@pytest.mark.parametrize("seed", range(12))
def test_counting_vowels_loses_no_set(seed):
    draw, size = random.Random(seed), 3 + seed % 3
    vowels = draw.sample("aeiouy", size + draw.choice([-1, 0, 1]))
    counts = [0] * (seed % 4) + draw.choices([1, 1, 1, 2], k=18)
    spelt = [draw.sample(vowels, n) + draw.sample("bcdfghklmnpr", 3 - n) for n in counts]
    words = sorted({"".join(w) for w in spelt} | {"".join(w[::-1]) for w in spelt[:4]})
    require = words[:1] * (seed % 2)
    game, every = Game(guesses=words), plain_sets(words, size, require)
    for letters in range(covered(every[0]), covered(every[0]) - 5, -1):
        expected = tuple(s for s in every if covered(s) >= letters)
        assert cover(game, size, letters=letters, require=require).sets == expected


@pytest.mark.parametrize("asked", [{}, {"size": 4, "sets": 500}, {"letters": 24, "sets": 3000}])
def test_the_choice_of_vowels_changes_no_result(original, monkeypatch, asked):
    found = cover(original, **asked)
    for vowels in ("", "aeiouyslr"):
        monkeypatch.setattr(pool, "_VOWELS", vowels)
        assert cover(original, **asked) == found


def test_the_sets_of_25_letters(cli):
    found = cli.json("cover", "--words", "original")
    assert (found["letters"], found["count"], found["up_to_anagrams"]) == (25, 11, 10)
    assert found["proven"]
    assert ["brick", "glent", "jumpy", "vozhd", "waqfs"] in found["sets"]
    today = cli.json("cover", "--count")
    assert (today["count"], today["up_to_anagrams"], "sets" in today) == (25, 23, False)


def test_both_ways_of_counting_agree_on_24_letters(original, monkeypatch):
    met = cover(original, letters=24, count=True)
    monkeypatch.setattr(module, "_WORTH_MEETING", 1)
    counted = cover(original, letters=24, count=True)
    assert met.by_letters == counted.by_letters == {25: 11, 24: 391_168}
    assert (met.up_to_anagrams is None, counted.up_to_anagrams is None) == (False, True)


@pytest.mark.core
def test_a_limit_on_sets_gives_the_same_ones_on_any_thread_count(original):
    one, many = (cover(original, letters=24, sets=3000, work=Work(n)) for n in (1, 5))
    assert one == many
    assert (one.count, len(set(one.sets)), one.proven) == (3000, 3000, False)
    assert one.by_letters == Counter(map(covered, one.sets))


def test_a_goal_that_no_set_meets_is_answered_with_the_most_possible(cli, tmp_path):
    (tmp_path / "w.txt").write_text("abc\ncde\nefa\nfgb\nhca\nica\n")
    asked = ("cover", "--guesses", tmp_path / "w.txt", "--size", 3, "--letters", 9)
    found = cli.json(*asked)
    assert (found["count"], found["sets"], found["letters"], found["proven"]) == (0, [], 8, True)
    assert "No set of 3 words covers 9 letters.\nThe most possible is 8." in cli.text(*asked)


def test_too_many_sets_are_counted_or_shown_in_part_but_never_cut_in_silence(monkeypatch):
    monkeypatch.setattr(module, "MOST_WORDS_HELD", 300)
    words = random_words(0, 20, 4, 14)
    game = Game(guesses=words)
    with pytest.raises(InputError, match=r"More than 100 sets .* `count=True`"):
        cover(game, 3, letters=4)
    found = cover(game, 3, letters=4, top=7)
    assert (len(found.sets), found.count, found.proven) == (7, len(plain_sets(words, 3)), True)


@pytest.fixture(scope="module")
def endless():
    """A search that cannot finish: 64 letters are too many for a census."""
    game = Game(guesses=random_words(0, 2000, 5, 64))
    return lambda **options: cover(game, 12, letters=30, count=True, **options)


@pytest.mark.core
@pytest.mark.parametrize("method", ["exact", "monte-carlo"])
@pytest.mark.parametrize("seconds", [1e-9, 0.05])
def test_a_time_limit_ends_the_search_unproven(endless, method, seconds):
    assert not endless(method=method, seconds=seconds).proven


@pytest.mark.core
@pytest.mark.parametrize("threads", [1, 3])
def test_cancelling_and_ctrl_c_end_the_search(endless, threads):
    work = Work(threads, lambda *_: work.cancel())
    with pytest.raises(CancelledError):
        endless(work=work)

    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        endless(work=Work(threads, interrupt))


def test_text_says_how_many_sets_it_leaves_out(cli):
    text = cli.text("cover", "--words", "original", "--require", "VOZHD,waqfs", "--top", 2)
    assert "9 sets of 5 words cover 25 letters (8 up to anagrams).\nProven" in text
    assert "25  BEMIX CLUNK GRYPT VOZHD WAQFS" in text
    assert "and 7 more" in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--size 6 --letters 30", "only 26 different letters"),
        ("--letters 26", "5 words of 5 letters can hold at most 25"),
        ("--require crane,crate --letters 25", "with the required ones, can hold at most 21"),
        ("--letters 0", "--letters is at least 1"),
        ("--size 0", "--size is 1 to 64"),
        ("--sets 0", "--sets is 1 to"),
        ("--top 0", "--top is 1 to"),
        ("--top 3 --count", "does not apply with --count"),
        ("--time nan", "seconds above zero"),
        ("--seed 0", "--seed does not apply to the exact method"),
        ("--samples 9", "--samples does not apply"),
        ("--threshold 22", "--threshold does not apply"),
        ("--rounds 2", "--rounds does not apply"),
        ("--method monte-carlo --threshold 26", "--threshold 25 or less"),
        ("--method monte-carlo --seed -1", "--seed is 0 to"),
        ("--method monte-carlo --rounds -1", "--rounds is 0 to"),
        ("--method monte-carlo --samples 0", "--samples is 1 to"),
        ("--require geese", "GEESE repeats a letter"),
        ("--forbid cranx", "Did you mean"),
        ("--require crane --forbid crane", "both required and forbidden"),
        ("--size 1 --require crane", "Give --size 2"),
        ("--mode hard", "No such option"),
    ],
)
def test_bad_requests_are_refused(cli, arguments, message):
    assert message in cli.refusal("cover", *arguments.split())


def test_lists_that_cannot_be_covered_are_refused():
    with pytest.raises(InputError, match="only 1 can be used"):
        cover(Game(guesses=["aab", "abc", "bbb"]), 2)
    with pytest.raises(InputError, match="65 different letters"):
        cover(Game(guesses=[LETTERS[i : i + 5] for i in range(0, 65, 5)]))
    with pytest.raises(InputError, match="no method 'greedy'"):
        cover(Game(guesses=["abc"]), 1, method="greedy")


def test_a_given_set_is_judged(cli):
    whole = cli.json("cover", "fjord", "GUCKS,nymph", "vibex", "waltz")
    assert (whole["letters"], whole["missing"], whole["repeated"]) == (25, ["q"], [])
    wasteful = cli.json("cover", "hello", "world")
    assert (wasteful["letters"], wasteful["repeated"], wasteful["added"]) == (7, ["l", "o"], [4, 3])
    assert "QXZJK covers 5 letters." in cli.text("cover", "qxzjk", "--allow-unlisted")
    assert "--allow-unlisted" in cli.refusal("cover", "qxzjk")
    assert "given twice" in cli.refusal("cover", "hello", "Hello")
    assert "--time does not apply" in cli.refusal("cover", "hello", "--time", 1)
