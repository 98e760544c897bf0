import random
import re

import pytest

from bitsleft import rules
from bitsleft.errors import InputError
from bitsleft.game.clues import Clue
from bitsleft.game.game import Game, variant
from bitsleft.game.state import start_of
from bitsleft.player.advice import suggest
from bitsleft.player.coaching import hints, letter_colours
from bitsleft.player.secret_answers import choose_secret_answers
from bitsleft.player.traps import TRAP_HINT, trap
from bitsleft.priors.prior import Prior

ILLS = ["drill", "frill", "grill", "krill", "prill"]


def test_hints_name_no_word_and_no_letter_that_is_nearly_sure(original):
    chooser, new_letters = random.Random(0), 0
    for _ in range(40):
        answer, *guesses = chooser.sample(original.lists.answers, chooser.randint(2, 4))
        position = original.after(*(Clue(word, rules.pattern(word, answer)) for word in guesses))
        text = " ".join(hints(position, suggest(position, "entropy", top=1).suggestions[0]))
        assert not re.search("[A-Z]{2}", text)
        named = set(re.findall(r"(?<=[:,] )[A-Z]\b", text)) - set("".join(guesses).upper())
        for letter in named:
            new_letters += 1
            assert sum(letter.lower() in w for w in position.words) <= 0.75 * position.remaining
    assert new_letters > 20


def test_a_hint_says_where_a_yellow_letter_can_stand(original):
    assert "By your clues, T stands in place 1, 3 or 4." in hints(original.after("salet=bgbby"))


def test_a_family_larger_than_the_guesses_left_is_a_trap():
    game = Game(guesses=[*ILLS, "trill"], answers=ILLS, mode="hard", max_guesses=4)
    position = game.after("trill=bgggg")
    found = trap(position)
    assert (found.shape, sorted(found.words)) == ("?rill", ILLS)
    assert found.risk == pytest.approx(2 / 5)
    assert found.warning.startswith("Trapped")
    assert TRAP_HINT in hints(position)
    assert trap(game.with_rules("hard", 6).after("trill=bgggg")) is None
    assert trap(game.with_rules("hard", None).after("trill=bgggg")) is None


def test_only_hard_mode_lets_a_word_lock_a_trap_in(original):
    hard = original.with_rules("hard", 6).after("salet=bgbby")
    assert trap(hard, "BATCH").shape == "?atch"
    assert trap(hard, "party") is None
    assert trap(original.after("salet=bgbby"), "batch") is None


def test_a_key_keeps_its_best_colour():
    colours = letter_colours([Clue("geese", "bbbbg"), Clue("speed", "bbyby")])
    assert colours == {"g": "b", "e": "g", "s": "b", "p": "b", "d": "y"}


def test_hidden_answers_follow_the_seed_and_differ():
    game = Game(guesses=ILLS)
    three, five, six = (start_of(game, boards) for boards in (3, 5, 6))
    assert sorted(choose_secret_answers(five, seed=1)) == ILLS
    assert choose_secret_answers(three, seed=2) == choose_secret_answers(three, seed=2)
    assert len({choose_secret_answers(game.start, seed=seed) for seed in range(40)}) == 5
    with pytest.raises(InputError, match="6 boards"):
        choose_secret_answers(six)


def test_a_shunned_word_is_never_hidden():
    game = Game(guesses=ILLS)
    shunned = game.lists.indices(ILLS) > 0
    game = variant(game, prior=Prior("own", game.prior.weights, shunned=shunned))
    assert {choose_secret_answers(game.start, seed=seed) for seed in range(20)} == {("drill",)}


def test_a_game_stands_for_its_start():
    game = Game(guesses=["drill", "frill", "grill", "krill"], max_guesses=2)
    assert (hints(game), trap(game).shape) == (hints(game.start), "?rill")
