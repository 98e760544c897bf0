"""The choices beside the best guess, and the words that are kept out of sight."""

import math
import random
import re
from collections import Counter

import pytest
from support.slow_search import BruteForce, random_position

from bitsleft import Boards, Game, Optimal, review, rules, solve, suggest
from bitsleft.player.familiar_words import familiar_guesses
from bitsleft.words.offensive import offensive_words
from bitsleft.words.sources import built_in

OFFENSIVE = offensive_words("en")
DAY = ("--date", "2026-06-01")


def test_the_safe_word_is_the_best_sure_win_of_brute_force():
    kinds = Counter()
    for seed in range(120):
        limit = random.Random(seed).choice([2, 3, 3, 4])
        position = random_position(
            seed, (4, 10), (2, 10), lambda draw: 10 ** draw.uniform(-3, 0), max_guesses=limit
        )
        advice, slow = suggest(position, Optimal(loss_penalty=0), top=1), BruteForce(position)
        assert (advice.safe is None) == (slow.best() == math.inf)
        if advice.safe:
            assert advice.safe.expected == pytest.approx(slow.best() / position.weight)
            assert slow.after(advice.safe.word) == pytest.approx(slow.best())
        kinds[advice.safe is None, advice.suggestions[0].risk == 0] += 1
    assert len(kinds) == 3 and min(kinds.values()) >= 5


def test_a_gamble_comes_with_the_safe_word_and_its_cost(cli, tmp_path):
    (weights := tmp_path / "weights.csv").write_text("drill,97\nfrill,1\ngrill,1\nkrill,1\n")
    (words := tmp_path / "words.txt").write_text("drill frill grill krill gupfd")
    options = ("--guesses", words, "--prior", weights, "--max-guesses", 2)
    text = cli.text("suggest", *options)
    assert "To be sure of a win, play GUPFD: 0.940 guesses more than DRILL." in text
    protected = cli.json("suggest", *options, "--loss-penalty", 100)
    assert protected["suggestions"][0] == protected["safe"]
    assert "sure" not in cli.text("suggest", *options, "--loss-penalty", 100)


@pytest.mark.parametrize("top", [1, 50])
def test_the_familiar_word_is_the_best_of_them_all(original, top):
    position = original.after("salet=bbbbb", "courd=bbbyb")
    words = position.game.lists.spell(familiar_guesses(position.polite()))
    advice = suggest(position, top=top)
    kept = suggest(position, top=len(words), familiar=True)
    assert {row.word for row in kept.suggestions} == set(words)
    assert advice.familiar.expected == min(row.expected for row in kept.suggestions)
    assert (advice.familiar.word, kept.best) == (kept.suggestions[0].word, advice.suggestions[0])


def test_familiar_words_in_suggest_and_review(cli):
    clue = ("salet=bbbbb", "--words", "original", "--top", 1)
    free, kept = cli.json("suggest", *clue), cli.json("suggest", *clue, "--familiar")
    word, best = free["familiar"], free["suggestions"][0]
    assert (best["word"], kept["suggestions"], kept["proven"]) == ("courd", [word], False)
    cost = round(word["expected"], 3) - round(best["expected"], 3)
    said = f"The best familiar word is {word['word'].upper()}: {cost:.3f} guesses more than COURD."
    assert cost > 0 and said in cli.text("suggest", *clue)
    game = ("review", "salet", word["word"], "--answer", "mummy", "--words", "original")
    assert cli.json(*game)["turns"][1]["best_guess"] == "courd"
    marked = cli.json(*game, "--familiar")
    assert (marked["turns"][1]["loss"], marked["bot"][1]["guess"]) == (0, word["word"])
    assert "--first" in cli.refusal("suggest", "--familiar", "--first", "crane")
    assert "several boards" in cli.refusal("play", "--familiar", "--boards", 2)


def test_the_list_spares_answers_and_innocent_words():
    assert OFFENSIVE.isdisjoint([*built_in("original").answers, "skeet", "balls", "cocky", "uteri"])
    assert not offensive_words("es")


def clues_for(answer, *guesses):
    return [f"{guess}={rules.pattern(guess, answer)}" for guess in guesses]


@pytest.mark.parametrize("prior", [DAY, ("--prior", "uniform"), ("--prior", "frequency")])
def test_no_list_shows_an_offensive_word(cli, prior):
    clue, quick = clues_for("bitch", "witch"), ("--strategy", "entropy")
    share = "Wordle 1,234 2/6 ⬛🟩🟩🟩🟩 🟩🟩🟩🟩🟩"
    texts = [
        cli.text("suggest", *clue, "--top", 300, *quick, *prior),
        cli.text("suggest", f"{clue[0]},bbbbb", "--boards", 2, "--top", 300, *quick, *prior),
        cli.text("explain", "blimp", *clue, *prior),
        cli.text("review", "witch", "dumpy", "filth", "--answer", "hitch", *quick, *prior),
        cli.text("review", "witch", share, "--top", 50, *prior),
        cli.refusal("suggest", "bitcj=bbbbb", *prior),
    ]
    assert OFFENSIVE.isdisjoint(re.findall("[a-z]+", " ".join(texts).lower()))
    assert "1 word not shown" in texts[2]
    assert "bitch" in [row["word"] for row in cli.json("suggest", *clue, *prior)["candidates"]]


def test_it_is_named_once_it_is_the_only_answer_left(cli):
    clues = clues_for("bitch", "witch", "batch")
    assert cli.text("suggest", *clues, "--prior", "uniform").count("BITCH") >= 2


def test_the_library_advises_none_under_any_prior(original):
    every = len(original.lists.guesses)
    for start in (original, Boards.start(original.with_rules("normal", 7), 2)):
        words = {row.word for row in suggest(start, "entropy", top=every).suggestions}
        assert set(original.lists.guesses) - words == OFFENSIVE & set(original.lists.guesses)
    answers = ["buffs", "cuffs", "huffs", "tuffs"]
    game = Game(guesses=[*answers, "bitch", "mommy"], answers=answers)
    assert solve(game).guess == "bitch"
    assert review(game, ["mommy"], "tuffs").turns[0].best_guess in answers
    assert not suggest(game).proven


def test_hard_mode_lists_no_word_that_was_played():
    position = Game("original", mode="hard").after("batch=bgggg", "catch=bgggg")
    assert {"batch", "catch"} <= set(position.game.lists.spell(position.legal))
    words = {row.word for row in suggest(position, top=20).suggestions}
    assert "watch" in words
    assert not words & {"batch", "catch"}


def test_several_boards_can_keep_to_familiar_words():
    boards = Boards.start(Game("original"), 4)
    known = set(boards.game.lists.spell(familiar_guesses(boards.positions[0])))
    free, kept = (suggest(boards, familiar=on).suggestions for on in (False, True))
    assert {row.word for row in free} - known
    assert {row.word for row in kept} <= known
    assert kept[0] == next(row for row in free if row.word in known)
