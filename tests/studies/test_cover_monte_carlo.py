"""`cover --method monte-carlo`."""

from collections import Counter

import pytest
from support.slow_cover import SHAPES, covered, plain_sets, random_words

from bitsleft.game.game import Game
from bitsleft.studies.coverage import monte_carlo
from bitsleft.studies.coverage.cover import cover
from bitsleft.work import Work


def sample(game, size=5, **options):
    return cover(game, size, method="monte-carlo", **options)


def plain_round(sets, words, required):
    """Every missing letter, every word that holds it, every slot; keep what is no worse."""
    carried = set(sets)
    for old in sets:
        for word in words:
            if set(word) - set("".join(old)):
                swaps = (tuple(sorted({*old, word} - {out})) for out in old if out not in required)
                carried |= {new for new in swaps if covered(new) >= covered(old)}
    return carried


@pytest.mark.core
@pytest.mark.parametrize(("length", "alphabet", "size"), SHAPES[1:])
@pytest.mark.parametrize("required", [0, 1])
def test_each_round_adds_what_the_plain_rule_does(length, alphabet, size, required):
    words = [word for word in random_words(2, 20, length, alphabet) if len(set(word)) == length]
    game, require = Game(guesses=words), words[:required]
    options = {"letters": 1, "samples": 6, "threshold": 1, "require": require}
    expected = set(sample(game, size, rounds=0, **options).sets)
    assert expected
    for rounds in (1, 2):
        before, expected = expected, plain_round(expected, words, require)
        found = sample(game, size, rounds=rounds, **options)
        assert sorted(found.sets) == sorted(expected)
        new = {y.letters: y.improved[-1] for y in found.sampling.yields if y.improved[-1]}
        assert new == Counter(map(covered, expected - before))


@pytest.mark.core
def test_stage_one_can_draw_every_set_at_the_threshold_and_no_other():
    words = random_words(3, 10, 4, 14)
    found = sample(Game(guesses=words), 3, letters=1, threshold=9, rounds=0, samples=50_000)
    assert found.sets == tuple(s for s in plain_sets(words, 3) if covered(s) >= 9)
    assert not found.proven


@pytest.mark.core
def test_a_seed_gives_the_same_sets_on_any_thread_count(original, monkeypatch):
    monkeypatch.setattr(monte_carlo, "BATCH", 20_000)
    monkeypatch.setattr(monte_carlo, "ROOM", 100)
    options = {"letters": 22, "threshold": 20, "sets": 1500}
    one, many = (sample(original, seed=7, work=Work(n), **options) for n in (1, 4))
    assert one == many
    assert one.sampling.samples > 3 * 20_000
    assert one.sets != sample(original, seed=8, **options).sets


def test_it_finds_as_many_sets_as_the_published_search(original):
    found = sample(original, letters=24, sets=1863)
    assert len(set(found.sets)) == found.count == 1863
    assert all(len(set(s)) == 5 and covered(s) >= 24 for s in found.sets)
    assert (found.sampling.threshold, found.proven) == (22, False)


def test_by_default_it_keeps_only_the_most_letters(cli, original):
    found = cli.json("cover", "--words", "original", "--method", "monte-carlo", "--sets", 1)
    assert (found["letters"], found["count"], found["proven"]) == (25, 1, False)
    assert tuple(found["sets"][0]) in cover(original).sets


def test_the_default_threshold_comes_down_to_what_the_list_allows():
    words = ["abcde", "abcdf", "abcdg", "abcdh", "abcdi", "abcdj", "abcdk"]
    found = sample(Game(guesses=words), 2, samples=5000)
    assert (found.sampling.threshold, found.letters, found.count) == (6, 6, 21)


def test_text_shows_the_yield_or_how_to_get_one(cli):
    asked = ("cover", "--method", "monte-carlo", "--samples", 1000, "--rounds", 1)
    text = cli.text(*asked, "--threshold", 19)
    assert "Not proven" in text
    assert "Yield of 1,000 samples (seed 0, threshold 19):\nletters  drawn  round 1" in text
    assert "a lower --threshold" in cli.text(*asked, "--threshold", 25)
