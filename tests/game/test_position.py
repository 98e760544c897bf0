from random import Random

import numpy as np
import pytest
from support import slow

from bitsleft import rules
from bitsleft.errors import IllegalGuessError, InputError, InvalidClueError, UnknownWordError
from bitsleft.game.clues import Clue
from bitsleft.game.contradictions import ContradictionError
from bitsleft.game.game import Game, variant
from bitsleft.priors.prior import Prior


@pytest.mark.parametrize(
    "typed",
    [
        ["CRANE=BBYBG"],
        ["crane:00102"],
        ["crane", "xxyxg"],
        ["crane=.-y_g"],
        ["crane ⬛⬜🟨⬛️🟩"],
        ["Crane=⬛⬛🟦⬛🟧"],
    ],
)
def test_each_spelling_of_a_clue(original, typed):
    assert original.after(*typed).clues == (Clue("crane", "bbybg"),)


def test_a_clue_round_trips_even_with_an_equals_sign():
    clue = Clue("12+34=46", "bbybggbb")
    assert Clue.parse(str(clue)) == clue


@pytest.mark.parametrize(
    ("typed", "error", "cause"),
    [
        ("crane=bbybr", InvalidClueError, "'r' in 'bbybr' is not a colour"),
        ("crane=bbyb", InvalidClueError, "5 letters but 4 colours"),
        ("cranes=bbybgb", InvalidClueError, "has 6 letters"),
        ("crane", InvalidClueError, "has no colours"),
        ("crane slate=bbbbb", InvalidClueError, "'crane' has no colours"),
        ("crnae=bbybg", UnknownWordError, "Did you mean.*allow_unlisted=True"),
        ("rigor=ygggg", ContradictionError, "try rigor=bgggg"),
        ("crane=ggggg slate=bbgbg", IllegalGuessError, "was won"),
    ],
)
def test_a_bad_clue_names_its_cause(original, typed, error, cause):
    with pytest.raises(error, match=cause):
        original.after(typed)


def test_an_unlisted_word_can_be_a_clue_all_the_same(original):
    left = Game("original", allow_unlisted=True).after("crñæe=ggbbg").words
    assert set(left) == {w for w in original.lists.answers if rules.pattern("crñæe", w) == "ggbbg"}


def test_an_answer_outside_the_list_is_pointed_to():
    with pytest.raises(ContradictionError, match=r"guano.*prior='uniform'"):
        Game().after("guans=ggggb")
    assert "guano" in Game.for_players().after("guans=ggggb").words


def test_hard_mode_counts_known_copies():
    with pytest.raises(IllegalGuessError, match="two Cs are known"):
        Game(mode="hard").after("cecum=gbybb").check_guess("candy")


def test_hard_mode_lets_a_yellow_stay_put_and_ultra_does_not():
    assert Game(mode="hard").after("tarse=bgbby").check_guess("PAGLE") == "pagle"
    with pytest.raises(IllegalGuessError, match="ultra"):
        Game(mode="ultra").after("tarse=bgbby").check_guess("pagle")


@pytest.mark.parametrize("mode", rules.MODES)
@pytest.mark.parametrize("seed", range(8))
def test_candidates_and_legal_guesses_follow_the_rules(mode, seed):
    random = Random(seed)
    legal = slow.random_words(random, 300, 4 + seed % 4, "abcde")
    fitting = sorted(random.sample(legal, 150))
    answer, position = random.choice(fitting), Game(guesses=legal, answers=fitting, mode=mode).start
    while not position.solved:
        guess = random.choice(legal if len(position.clues) < 3 else fitting)
        pattern = rules.pattern(guess, answer)
        split = {bucket.clues[-1].pattern: bucket for bucket in position.split(guess)}
        position = position.play(Clue(guess, pattern))
        legal = slow.legal(legal, mode, guess, pattern)
        fitting = [word for word in fitting if rules.pattern(guess, word) == pattern]
        assert answer in position.words
        assert sorted(position.words) == sorted(split[pattern].words) == fitting
        assert list(position.game.lists.spell(position.legal)) == legal


def test_bits_left_under_unequal_weights(original):
    words = original.lists.answers
    weights = dict.fromkeys(words[:4], 0.247) | dict.fromkeys(words[4:16], 0.001)
    assert Game("original", prior=weights).start.bits_left == pytest.approx(2.11, abs=0.005)


def test_the_frequency_prior_is_a_sigmoid_of_rank():
    game = Game(prior="frequency")
    weights, index = game.prior.weights, game.lists.index
    logistic = weights / weights.max() / (1 + np.exp(-2999.5 * 10 / 14854))
    assert weights.mean() == pytest.approx(1)
    assert abs((logistic > 0.5).sum() - 3000) < 20
    assert weights[index["about"]] > weights[index["abbey"]] > weights[index["aahed"]] > 0
    assert len(set(weights[game.lists.frequencies == 0])) == 1


def test_a_shunned_word_is_suggested_only_when_no_other_can_be_the_answer():
    game = Game(guesses=["aaa", "aab", "abb", "bbb"])
    shunned = np.array([True, False, False, True])
    game = variant(game, prior=Prior("polite", game.prior.weights, shunned=shunned))
    assert game.lists.spell(game.start.suggestible) == ("aab", "abb")
    assert game.lists.spell(game.after("aab=ggb").suggestible) == ("aaa", "aab", "abb")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"words": "times"}, "no lists named"),
        ({"mode": "easy"}, "no mode"),
        ({"max_guesses": 0}, "`max_guesses`"),
        ({"prior": "freq"}, "neither a file nor a prior"),
        ({"prior": {"crane": -1, "slate": 2}}, "zero or more"),
        ({"prior": {"crane": float("nan")}}, "finite"),
        ({"max_guesses": "none"}, "`max_guesses`"),
        ({"prior": "daily", "date": "2025-01-01"}, "datetime.date"),
        ({"words": "nyt", "prior": {"cat": 1}}, "weighs 'cat'"),
        ({"common": 10}, "prior='frequency'"),
        ({"prior": "frequency", "width": float("nan")}, "`width`"),
    ],
)
def test_a_bad_game_names_its_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        Game(**options)
