"""The review of many games, against the review of one and against brute force."""

import csv
import json
import math
import random

import pytest
from support.slow_search import BruteForce, random_position

from bitsleft import Game, InputError, Optimal, Reviewer, Work, review, review_games, rules
from bitsleft.player.many import tables, values
from bitsleft.player.many.valuer import Valuer

NUMBERS = ("loss", "luck", "expected", "best_expected", "risk", "best_risk")
ILLS = ["bills", "fills", "gills", "hills", "kills", "mills", "pills", "tills"]
CLEAN = "guesses,answer\nfills gamps mills,mills\nxxxxx bills hills,hills\ntills,pills\n"


def random_games(game, seed, count, illegal=0.0):
    """Games of words that fit the clues, that ignore them and that come again."""
    draw = random.Random(seed)
    for _ in range(count):
        answer, position, words = draw.choice(game.start.words), game.start, []
        for _ in range(draw.choice([game.max_guesses or 5] * 3 + [1])):
            if draw.random() < illegal:
                words.append("?")
                continue
            again = [word for word in words if word in position.legal_guesses]
            pool = draw.choice([position.words, position.legal_guesses, again or position.words])
            words.append(draw.choice(pool))
            position = position.play(position.clue_for(words[-1], [answer]))
            if position.solved:
                break
        yield words, answer


def assert_agrees(game, games, *strategy, **options):
    """Return how many turns were proven both ways, and so compared."""
    compared = 0
    found = review_games(game, games, *strategy, **options).games
    for (words, answer), ours in zip(games, found, strict=True):
        plain = review(game, words, answer, *strategy, **options)
        assert (ours.outcome, len(ours.turns)) == (plain.outcome, len(plain.turns))
        for one, other in zip(ours.turns, plain.turns, strict=True):
            assert (one.pattern, one.remaining) == (other.pattern, other.remaining)
            if one.proven and other.proven:
                compared += 1
                for name in NUMBERS:
                    assert getattr(one, name) == pytest.approx(getattr(other, name), abs=1e-8)
    return compared


@pytest.fixture(scope="module")
def some_answers(original):
    return Game(answers=random.Random(0).sample(original.lists.answers, 150))


@pytest.fixture
def small():
    return Game(guesses=[*ILLS, "gamps", "thumb"], answers=ILLS, max_guesses=4)


@pytest.fixture
def table(tmp_path):
    def write(text):
        (tmp_path / "games.csv").write_text(text, "utf-8")
        return tmp_path / "games.csv"

    return write


@pytest.fixture
def lists(tmp_path):
    (tmp_path / "words.txt").write_text("\n".join([*ILLS, "gamps", "thumb"]))
    return "--guesses", tmp_path / "words.txt"


@pytest.mark.parametrize("seed", range(40))
def test_small_games_get_the_marks_of_their_own_reviews(seed):
    game = random_position(seed).game
    assert assert_agrees(game, [*random_games(game, seed, 6)])


@pytest.mark.parametrize("mode", rules.MODES)
def test_so_do_games_of_real_words(some_answers, mode):
    game = some_answers.with_rules(mode, 4)
    assert assert_agrees(game, [*random_games(game, 1, 6)]) > 10


def test_the_strategy_and_the_vocabulary_are_those_of_a_review(some_answers):
    game = some_answers.with_rules("normal", 3)
    games = [*random_games(game, 2, 4)]
    assert assert_agrees(game, games, Optimal(loss_penalty=0.5))
    assert assert_agrees(game, games, familiar=True)
    by_bits = review_games(game, games, "entropy")
    assert not by_bits.proven
    for (words, answer), ours in zip(games, by_bits.games, strict=True):
        assert ours.loss == pytest.approx(review(game, words, answer, "entropy").loss)


def test_positions_of_the_same_answers_keep_their_own_legal_words():
    game = Game(guesses=["cat", "bat", "cut", "dog", "bad"], answers=["cat", "bat"], mode="hard")
    games = [(["dog", "bad", "cat"], "cat"), (["dog", "cut"], "bat"), (["bad", "bat"], "bat")]
    games += [(["cut", "bat"], "bat"), (["dog", "cat", "bat"], "bat"), (["cat", "bat"], "bat")]
    games += [(["bad", "bad", "bat"], "bat")]
    assert assert_agrees(game, games)
    assert len(review_games(game, games, "entropy").games) == len(games)


def test_a_recent_answer_tells_the_day(table):
    history = table("2026-12-01,swamp\n2026-12-02,cigar\n")
    words = ["swamp", "cigar", "rebut", "stamp", "crane", "champ", "scamp"]
    game = Game(guesses=words, prior="daily", history=history)
    games = [(["crane", "stamp", "swamp"], "swamp"), (["crane", "rebut"], "rebut")]
    assert assert_agrees(game, games) == 5


@pytest.mark.parametrize("seed", range(40))
def test_with_wasted_turns_the_values_are_those_of_brute_force(seed):
    game = random_position(seed, weigh=lambda _: 1).game
    sure, priced = BruteForce(game.start), BruteForce(game.start, 100)
    games = [*random_games(game, seed, 8, illegal=0.3)]

    def cost(word, answers, legal, left):
        for slow in (sure, priced):
            state = answers, legal, left
            total = slow.cost_after(word, *state) if word else slow.cost(*state)
            if total < math.inf:
                return pytest.approx(total / sum(map(slow.weights.get, answers)))
        raise AssertionError

    for ours in review_games(game, games).games:
        answers, legal, left = sure.start
        assert ours.proven
        played = len(ours.turns) + ours.still_expected
        assert ours.par + ours.loss - ours.luck == pytest.approx(played)
        for turn in ours.turns:
            assert (turn.illegal == "malformed") == (turn.guess == "?")
            if turn.illegal:
                assert turn.expected - 1 + 100 * turn.risk == cost(None, answers, legal, left - 1)
            else:
                assert turn.expected + 100 * turn.risk == cost(turn.guess, answers, legal, left)
                answers = sure.buckets(turn.guess, answers).get(turn.pattern, ())
                legal &= sure.allowed(turn.guess, turn.pattern)
            left -= 1


def test_each_kind_of_illegal_word_wastes_a_turn(small):
    words = ["bills", "zzzzz", "bill", "thumb", "", "FILLS"]
    (game,) = review_games(small.with_rules("hard", None), [(words, "fills")]).games
    reasons = [None, "unknown", "malformed", "mode", "malformed", None]
    assert [turn.illegal for turn in game.turns] == reasons
    for turn in game.turns[1:5]:
        assert (turn.loss, turn.luck, turn.pattern, turn.remaining) == (1, 0, None, 7)
    assert (game.outcome, game.score) == ("won", 6)


def test_how_games_end(small):
    games = [
        ("mills tills", "mills"),
        ("a b c d mills", "mills"),
        ("bills", "mills"),
        ("", "mills"),
    ]
    result = review_games(small, games)
    ends = [("won", 1), ("lost", 5), ("unfinished", None), ("unfinished", None)]
    assert [(game.outcome, game.score) for game in result.games] == ends
    assert (result.mean, result.games[1].turns[-1].risk, result.games[3].loss) == (3, 1, 0)
    assert "left out, in 2 of the games" in result.settings.notes[-1]


def test_an_equation_wins_in_another_order():
    game = Game(guesses=Game("nerdle").lists.guesses, answers=["12+34=46", "10+20=30"])
    (found,) = review_games(game, [(["1+1=3333", "34+12=46"], "12+34=46")]).games
    assert (found.score, [turn.illegal for turn in found.turns]) == (2, ["malformed", None])


def test_what_is_past_the_allowance_is_estimated_alike_on_any_threads(some_answers, monkeypatch):
    games = [*random_games(some_answers, 3, 100, illegal=0.1)]
    exact = review_games(some_answers, games)
    monkeypatch.setattr(values, "_SIZE_A_GAME", 15)
    rough = review_games(some_answers, games, work=Work(1))
    assert rough == review_games(some_answers, games, work=Work(3))
    assert exact.proven
    assert 0 < sum(game.proven for game in rough.games) < len(games)
    for one, other in zip(rough.games, exact.games, strict=True):
        for ours, true in zip(one.turns, other.turns, strict=True):
            margin = 1e-9 if ours.proven else 0.1
            assert (ours.loss, ours.luck) == pytest.approx((true.loss, true.luck), abs=margin)
    assert review_games(some_answers, games, Optimal(effort=100)).proven


def test_a_proof_that_is_given_up_is_not_called_proven(some_answers, monkeypatch):
    monkeypatch.setattr(values, "_PATIENCE", (0, 0))
    monkeypatch.setattr(values, "_LEAST_UNITS", 0)
    (game,) = review_games(some_answers, [(["fuzzy"], some_answers.lists.answers[0])]).games
    assert not game.proven
    assert 0.3 < game.loss < 1


def test_a_reviewer_does_not_prove_the_start_again(some_answers, monkeypatch):
    reviewer, games = Reviewer(some_answers), [*random_games(some_answers, 4, 5)]
    first, asked, row = reviewer.review(games), [], Valuer.row

    def watched(valuer, word, budget):
        asked.append((valuer._position.remaining, word))
        return row(valuer, word, budget)

    monkeypatch.setattr(Valuer, "row", watched)
    assert reviewer.review(games) == first
    assert asked
    assert (150, None) not in asked


@pytest.mark.parametrize("mode", rules.MODES)
def test_the_legal_guesses_are_those_that_the_rules_allow(some_answers, mode):
    game = some_answers.with_rules(mode, 6)
    clue = game.start.clue_for("crane", game.lists.answers)
    words = game.lists.guesses
    allowed = [w for w in words if not rules.objection(mode, w, clue.guess, clue.pattern)]
    assert game.after(clue).legal_guesses == tuple(sorted(allowed))


@pytest.mark.parametrize(
    "text",
    [
        "Answer;Guesses\nMILLS;Fills, gamps, mills\nhills;xxxxx, bills, hills\npills;tills\n",
        "guesses,answer\nfills;gamps;mills,mills\nxxxxx|bills|hills,hills\ntills;,pills\n",
        "guesses,answer\nfills -> gamps -> mills,mills\nxxxxx-bills-hills,hills\ntills,pills\n",
        ",words,target\n0,\"['fills', 'gamps', 'mills']\",mills\n"
        '1,"[""xxxxx"", ""bills"", ""hills""]",hills\n2,[tills],pills\n',
        "Guesses and answer of a run\n\nguess 1\tguess 2\tguess 3\tanswer\n"
        "fills\tgamps\tmills\tmills\nxxxxx\tbills\thills\thills\ntills\t-\t\tpills\n",
        "opener,second guess,third guess,answer\nfills,gamps,mills,mills\n"
        "xxxxx,bills,hills,hills\ntills,,,pills\n",
        "answer,guess_2,guess_0,guess_1\nmills,mills,fills,gamps\n"
        "hills,hills,xxxxx,bills\npills,,tills,\n",
        "answer,guesses,lost,path\nmills,3,False,fills gamps mills\n"
        "answer,guesses,lost,path\nhills,3,False,xxxxx bills hills\npills,1,False,tills\n",
        "| guesses | answer |\n|---|---|\n| fills gamps mills | mills |\n"
        "| xxxxx bills hills | hills |\n| tills | pills |\n",
    ],
)
def test_a_table_is_read_as_people_write_it(small, table, text):
    assert review_games(small, table(text)).games == review_games(small, table(CLEAN)).games


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("fills mills,mills\n", "needs a header"),
        ("guesses,answer\n", "no games"),
        ("guesses,answer\n3,mills\n", "its guesses are numbers"),
        ("guesses,answer\nfills,mills,mills\n", "line 2: it has more cells"),
        ("guesses,answer\nfills,mills\nfills,\n", "line 3: 'fills' has no answer"),
        ("guesses,answer\nfills,zzzzz\n", "line 2: the answer 'zzzzz' is not on the list"),
        ("guesses,answer,word\nfills,mills,hills\n", "several columns may hold the answer"),
        ("guesses,words,answer\nfills,bills mills,mills\n", "may hold the guesses"),
        ("game,turn,guess,answer\n1,1,fills,mills\n", "a row for each move"),
        ("guess2,guess3,answer\nfills,mills,mills\n", "no column for guess 1"),
        ("guesses,answer,mode\nfills,mills,hard\n", "line 2: this game is in hard mode"),
    ],
)
def test_a_table_that_could_be_misread_is_refused(cli, table, lists, text, cause):
    assert cause in cli.refusal("review", "--games", table(text), *lists)


def test_too_many_games_are_refused_at_once(small, table):
    with pytest.raises(InputError, match="100,000 games"):
        review_games(small, table("guesses,answer\n" + "a,mills\n" * 2 * tables.MOST_GAMES))
    with pytest.raises(InputError, match="1 to 100,000 games"):
        review_games(small, iter(lambda: (["mills"], "mills"), None))


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["mills"], "all its words from the file"),
        (["--boards", 2], "on one board"),
        (["--answer", "mills"], "--answer does not apply"),
        (["--allow-unlisted"], "--allow-unlisted does not apply"),
    ],
)
def test_options_that_would_be_ignored_are_refused(cli, table, lists, more, cause):
    assert cause in cli.refusal("review", "--games", table(CLEAN), *lists, *more)


def test_the_command_line(cli, table, lists, tmp_path):
    games, out = table(CLEAN + "=cmd() mills,mills\n"), tmp_path / "out.csv"
    text = cli.text("review", "--games", games, *lists, "--csv", out)
    assert "4 games: 3 won, 1 unfinished." in text
    assert "every move are proven" in text
    found = cli.json("review", "--games", games, *lists, "--csv", out)["games"]
    rows = list(csv.DictReader(out.read_text().splitlines()))
    assert [game["score"] for game in found] == [3, 3, None, 2]
    for row, game in zip(rows, found, strict=True):
        assert (float(row["loss"]), float(row["luck"])) == (game["loss"], game["luck"])
        assert [*map(json.loads, row["losses"].split())] == [t["loss"] for t in game["turns"]]
    assert rows[-1]["guesses"] == "'=cmd() mills"
    assert cli.json("review", "--games", out, *lists)["games"] == found
    rough = cli.text("review", "--games", games, *lists, "--strategy", "entropy")
    assert "not proven: 9 of 9 moves" in rough
    assert "would overwrite" in cli.refusal("review", "--games", games, *lists, "--csv", games)
    assert "without --games" in cli.refusal("review", "mills", *lists, "--csv", out)
