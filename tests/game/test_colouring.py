"""The colouring rule as a value, against play that knows nothing but the rule's function."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from support import slow
from support.serving import serving

import bitsleft
from bitsleft import Game, InputError, Work, explain, openers, rules, simulate, suggest
from bitsleft.errors import CancelledError, FileError
from bitsleft.game import colouring
from bitsleft.game.game import admitting_any_word

WORDS = slow.random_words(Random(0), 60, 4, "abcde")


def scrambled(guess, answer):
    """A rule with no structure at all, for which no bound on bits holds."""
    if guess == answer:
        return "g" * len(guess)
    return "b" + "".join(Random(guess + answer).choices("by", k=len(guess) - 1))


RULES = [("tagged", rules.tagged), (slow.anywhere,) * 2, (scrambled,) * 2]
each_rule = pytest.mark.parametrize(("rule", "plain"), RULES)


def small(rule, **options):
    return Game(guesses=WORDS, answers=WORDS[::2], rule=rule, **options)


def allowed(mode, plain, words, guess, colours):
    return [
        word
        for word in words
        if plain(guess, word) == colours
        or (mode != "ultra" and not rules.objection(mode, word, guess, colours))
    ]


@each_rule
@pytest.mark.parametrize("mode", rules.MODES)
def test_positions_follow_the_rule_and_the_answer_is_always_legal(rule, plain, mode):
    game = small(rule, mode=mode)
    for guess in WORDS[::7]:
        for bucket in game.start.split(guess):
            colours = bucket.clues[-1].pattern
            fitting = [word for word in WORDS[::2] if plain(guess, word) == colours]
            assert sorted(bucket.words) == sorted(game.after(bucket.clues[-1]).words) == fitting
            legal = allowed(mode, plain, WORDS, guess, colours)
            assert list(game.lists.spell(bucket.legal)) == legal
            for word in () if bucket.solved else WORDS:
                if word in legal:
                    assert bucket.check_guess(word) == word
                else:
                    with pytest.raises(bitsleft.IllegalGuessError):
                        bucket.check_guess(word)


@each_rule
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_openers_equal_plain_sums(rule, plain, mode):
    game, weights = small(rule, mode=mode), dict.fromkeys(WORDS[::2], 1)

    def two_step(guess):
        return slow.bits(guess, weights, plain) + sum(
            len(bucket)
            * max(slow.bits(w, bucket, plain) for w in allowed(mode, plain, WORDS, guess, colours))
            for colours, bucket in slow.buckets(guess, weights, plain).items()
        ) / len(weights)

    for by, value in (("bits", lambda w: slow.bits(w, weights, plain)), ("two-step", two_step)):
        every = {word: value(word) for word in WORDS}
        found = openers(game, by, top=5).openers
        assert [one.value for one in found] == pytest.approx(sorted(every.values())[::-1][:5])
        assert [one.value for one in found] == pytest.approx([every[one.word] for one in found])
    assert explain(game, WORDS[3]).bits == pytest.approx(slow.bits(WORDS[3], weights, plain))


@each_rule
def test_a_simulation_plays_the_most_bits_of_the_rule(rule, plain):
    for answer, path in simulate(small(rule), "entropy").paths.items():
        left = dict.fromkeys(WORDS[::2], 1)
        for guess in path:
            most = max(slow.bits(word, left, plain) for word in WORDS)
            assert slow.bits(guess, left, plain) == pytest.approx(most)
            left = slow.buckets(guess, left, plain)[plain(guess, answer)]
        assert list(left) == [answer] == [path[-1]]


def test_no_bound_of_the_true_rule_prunes_a_users(monkeypatch):
    monkeypatch.setattr("bitsleft.strategies.greedy._PAIRS_WORTH_BOUNDING", 0)
    monkeypatch.setattr("bitsleft.strategies.greedy._FIRST_ROUND", 2)
    best = max(slow.bits(word, dict.fromkeys(WORDS[::2], 1), scrambled) for word in WORDS)
    assert suggest(small(scrambled), "entropy", top=1).suggestions[0].bits == pytest.approx(best)


@pytest.mark.parametrize("strategy", ["minimax", "expected-score", "lookahead"])
@pytest.mark.parametrize("length", [4, 7])
def test_a_table_plays_as_the_native_rule_does(strategy, length):
    words = slow.random_words(Random(1), 150, length, "abcde")
    native, table = (Game(guesses=words, rule=rule) for rule in ("tagged", rules.tagged))
    assert simulate(native, strategy).paths == simulate(table, strategy).paths


def test_a_function_is_asked_about_a_pair_once_and_only_when_needed():
    asked, heard = Counter(), []

    def counting(guess, answer):
        asked[guess, answer] += 1
        return rules.tagged(guess, answer)

    game = small(counting)
    explain(game, WORDS[1])
    assert asked.total() == 30
    work = Work(2, lambda label, done, total: heard.append((label, done, total)))
    simulate(game, first=WORDS[5], work=work)
    openers(game, "two-step", work=work)
    assert (len(asked), asked.total()) == (60 * 30, 60 * 30)
    assert [one[1:] for one in heard if "Tabulating" in one[0]] == [(n, 30) for n in range(30)]


def test_tabulating_can_be_cancelled():
    work = Work(1, lambda *_: work.cancel())
    with pytest.raises(CancelledError):
        openers(small(slow.anywhere), work=work)


def test_a_clue_may_be_unlisted_and_a_contradiction_is_by_the_rule():
    game = admitting_any_word(small(slow.anywhere))
    left = game.after("zaaa=byyg").words
    assert sorted(left) == [word for word in WORDS[::2] if slow.anywhere("zaaa", word) == "byyg"]
    with pytest.raises(bitsleft.ContradictionError) as error:
        game.after("zaaa=bbyg")
    assert "byyg" in [fix.clue.pattern for fix in error.value.corrections]


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (lambda guess, answer: "gggg", "gives a win"),
        (lambda guess, answer: "bbbb", "gives no win"),
        (lambda guess, answer: 1 / 0, "against .* raised ZeroDivisionError"),
        (lambda guess, answer: "gg", "must return 4 colours"),
        ("sloppy", "Choose from: wordle, tagged"),
        (None, "There is no rule"),
    ],
)
def test_a_rule_that_cannot_be_played_by_is_refused(rule, message):
    with pytest.raises(InputError, match=message):
        simulate(small(rule))


def test_a_table_past_the_limit_is_refused_at_once(monkeypatch):
    monkeypatch.setattr(colouring, "MOST_TABULATED", 59)
    with pytest.raises(InputError, match="up to 59 guesses, and here are 60"):
        small(scrambled)


@pytest.mark.parametrize("rule", ["tagged", rules.pattern])
@pytest.mark.parametrize(
    "call",
    [
        bitsleft.solve,
        bitsleft.solve_adversary,
        bitsleft.bounds,
        bitsleft.hints,
        lambda game: bitsleft.solve(game, opening=WORDS[:2]),
        lambda game: suggest(game, "optimal"),
        lambda game: simulate(game, "optimal", first=WORDS[0]),
        lambda game: simulate(game, boards=2),
        lambda game: openers(game, "optimal"),
        lambda game: bitsleft.review(game, [WORDS[0]], strategy="entropy"),
        lambda game: bitsleft.fixed(game, WORDS[:2]),
        lambda game: bitsleft.verify(bitsleft.Tree(WORDS[0]), game),
        lambda game: bitsleft.save_tree(bitsleft.Tree(WORDS[0]), game, "tree.json"),
    ],
)
def test_what_is_built_on_the_true_rule_refuses_another(call, rule, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="true colouring rule alone"):
        call(small(rule))


def test_output_names_the_rule(cli, own_module):
    own_module("print('hello')\nfrom bitsleft.rules import tagged as colours")
    Path("words.txt").write_text("\n".join(WORDS))
    for command in (["suggest"], ["explain", WORDS[0]], ["simulate"], ["openers"]):
        command += ["--guesses", "words.txt", "--rule"]
        assert "rule tagged" in " ".join(cli.text(*command, "tagged").split())
        own = json.loads(cli(*command, "my_code:colours", "--json").out)
        native = cli.json(*command, "tagged")
        assert (own["settings"].pop("rule"), native["settings"].pop("rule")) == (
            "my_code:colours",
            "tagged",
        )
        assert own == native
    assert cli.json("pattern", "array", "agree") == {"pattern": "gbgbb"}
    for rule in ("tagged", "my_code:colours"):
        found = cli.json("pattern", "array", "agree", "--rule", rule)
        assert found == {"pattern": "gygbb", "rule": rule}
    assert "one length" in cli.refusal("pattern", "array", "ag", "--rule", "tagged")
    assert "--strategy expected-score" in cli.refusal(
        "suggest", "--rule", "tagged", "--strategy", "optimal"
    )


def test_no_journal_mixes_two_rules(tmp_path):
    def sweep(rule, name):
        return openers(small(rule), "simulated", only=WORDS[:3], journal=tmp_path / name)

    rivals = ["wordle", "tagged", lambda g, a: scrambled(g, a), lambda g, a: slow.anywhere(g, a)]
    for number, rule in enumerate(rivals):
        assert sweep(rule, f"{number}.db") == sweep(rule, f"{number}.db")
        for other in rivals[:number] + rivals[number + 1 :]:
            with pytest.raises(FileError, match="was made with the rule"):
                sweep(other, f"{number}.db")


def test_neither_a_request_nor_a_tree_can_name_code(cli, own_module):
    own_module("open('ran', 'w').close()\ndef f(*_): pass")
    with serving() as client:
        for name in ("rule", "strategy"):
            for code in ("my_code:f", "my_code.py:f"):
                assert client.get("/api/suggest", params={name: code}).status_code == 400
        for rule, colours in (("tagged", "gygbb"), ("wordle", "gbgbb")) * 2:
            asked = {"word": "array", "words": "original", "rule": rule}
            buckets = client.get("/api/explain", params=asked).json()["buckets"]
            assert [one["pattern"] for one in buckets if "agree" in one["words"]] == [colours]
        advice = client.get("/api/suggest", params={"rule": "tagged", "clue": "crane=bbybg"}).json()
        assert (advice["strategy"], advice["settings"]["rule"]) == ("expected-score", "tagged")
    for name in ("--rule", "--strategy"):
        assert name in cli.refusal("serve", "--no-browser", name, "my_code.py:f")

    cli.text("solve", "crane=bbybg", "--words", "original", "--tree", "tree.json")
    stored = json.loads(Path("tree.json").read_text())
    stored["settings"]["options"]["rule"] = "my_code.py:f"
    Path("tree.json").write_text(json.dumps(stored))
    assert cli.json("verify", "tree.json")["settings"]["rule"] == "wordle"
    assert not Path("ran").exists()
