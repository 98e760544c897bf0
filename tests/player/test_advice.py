"""The choices beside the best guess, and the words that are kept out of sight."""

import re

import pytest

from bitsleft import Boards, Game, review, rules, solve, suggest
from bitsleft.words.offensive import offensive_words
from bitsleft.words.sources import built_in

OFFENSIVE = offensive_words("en")
DAY = ("--date", "2026-06-01")


def test_the_safe_and_the_familiar_word_are_the_first_rows_that_qualify(cli):
    clues = ("crane=ybybb", "moist=bbbby", "latch=bgggg", "hatch=bgggg", *DAY)
    advice = cli.json("suggest", *clues, "--loss-penalty", 0, "--top", 20)
    rows = advice["suggestions"]
    assert rows[0]["risk"] > 0
    assert advice["safe"] == next(row for row in rows if row["risk"] == 0)
    assert cli.json("suggest", *clues, "--loss-penalty", 0, "--top", 1)["safe"] is None
    clue = ("salet=bbbbb", "--words", "original")
    assert cli.json("suggest", *clue, "--top", 1)["familiar"] is None
    familiar = cli.json("suggest", *clue, "--top", 30)["familiar"]["word"].upper()
    assert f"{familiar} is the first familiar word here." in cli.text("suggest", *clue, "--top", 30)


def test_clues_that_only_junk_fits_are_doubted(cli):
    slip = ("crane=yggbb", "moist=bbybb", *DAY)
    assert "a tile may be wrong" in " ".join(cli.text("suggest", *slip).split())
    fixes = [fix["clue"] for fix in cli.json("suggest", *slip)["corrections"]]
    assert {"guess": "crane", "pattern": "bggbb"} in fixes[:3]


@pytest.mark.parametrize("answer", ["braid", "squad", "laser", "parer"])
def test_true_clues_for_a_likely_or_known_word_are_not_doubted(answer):
    position = Game.for_players().after(*clues_for(answer, "crane", "moist", "pudgy", "lawks"))
    assert suggest(position, "entropy").corrections == ()


def test_several_boards_ignore_past_answers_unless_asked(cli):
    assert cli.json("suggest", "--boards", 4)["settings"]["prior"] == "blind"
    assert cli.json("suggest", "--boards", 4, "--prior", "daily")["settings"]["prior"] == "daily"
    assert cli.json("suggest", "--boards", 2, "zzzzz=bbbbb,bbbbb", "--allow-unlisted")["clues"]
    assert Boards.start(Game.for_players(), 2).settings.prior == "blind"
    assert Boards.start(Game.for_players(prior="daily"), 2).settings.prior == "daily"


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
    ruled_out = suggest(original.after("crane=bbbbg"), "entropy", top=every).suggestions
    assert "gipsy" not in {row.word for row in ruled_out}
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
