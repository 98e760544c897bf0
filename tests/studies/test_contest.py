"""`lab contest`."""

from random import Random

import pytest
from support import slow

from bitsleft import ContradictionError, Game, contest, openers, pattern, plot, suggest

WORDS = slow.random_words(Random(2), 80, 4, "abcde")


@pytest.mark.parametrize("rule", ["wordle", "tagged", slow.anywhere])
def test_the_rankings_are_those_of_openers(rule):
    game, real = Game(guesses=WORDS, rule=rule), Game(guesses=WORDS)
    found = contest(game, top=4, shortlist=6)
    for name in ("bits", "two_step", "simulated"):
        by = name.replace("_", "-")
        for rankings, under in ((found, game), (found.true, real)):
            entrants, expected = getattr(rankings, name), openers(under, by, top=4, shortlist=6)
            assert [(e.word, e.value) for e in entrants] == [
                (o.word, o.value) for o in expected.openers
            ]
            for one in entrants:
                assert one.true_value == openers(real, by, only=[one.word]).openers[0].value
    assert [label.get_text().lower() for label in plot(found).axes[2].get_yticklabels()] == [
        one.word for one in found.simulated
    ]


@pytest.mark.parametrize(
    ("rule", "some"), [("wordle", False), ("tagged", True), (slow.anywhere, True)]
)
def test_the_believer_is_counted_as_by_playing_it_in_the_real_game(rule, some):
    game = Game(guesses=WORDS, rule=rule, max_guesses=None)
    found = contest(game, only=WORDS[:10]).believer

    def rules_out(answer):
        position, guess = game.start, found.first
        while guess != answer:
            try:
                position = position.after(f"{guess}={pattern(guess, answer)}")
            except ContradictionError:
                return True
            if answer not in position.words:
                return True
            guess = suggest(position, "expected-score", top=1).suggestions[0].word
        return False

    assert (found.games, found.ruled_out) == (80, sum(map(rules_out, WORDS)))
    assert bool(found.ruled_out) == bool(found.examples) == some
    for slip in found.examples:
        assert slip.seen == pattern(slip.guesses[-1], slip.answer) != slip.believed


def test_the_published_winners(cli):
    asked = ("lab", "contest", "--words", "original", "--only", "soare,slane,salet,crane,reast")
    found = cli.json(*asked)
    winners = [found[by][0]["word"] for by in ("bits", "two_step", "simulated")]
    assert winners == ["soare", "slane", "salet"]
    text = cli.text(*asked, "--rule", "tagged", "--strategy", "entropy", "--ties", "alphabet")
    assert "crowns SOARE, SLANE and CRANE, in place of SOARE, SLANE and REAST" in text
    assert "--shortlist does not apply" in cli.refusal(*asked, "--shortlist", 3)


def test_a_long_headline_fits_the_picture(original):
    figure = plot(contest(Game("original", rule="tagged"), only="crane,crate"))
    assert "in place of" in figure.texts[0].get_text()
    assert all(text.get_window_extent().x1 < figure.bbox.width for text in figure.texts)
