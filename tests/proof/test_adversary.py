import random
from collections import Counter, defaultdict

import pytest

from bitsleft import rules
from bitsleft.core.adversary import win_in_three
from bitsleft.errors import CancelledError, IllegalGuessError
from bitsleft.game.game import Game
from bitsleft.player.advice import suggest
from bitsleft.proof.adversary import solution
from bitsleft.proof.adversary.reply import adversary_reply
from bitsleft.proof.adversary.solution import solve_adversary
from bitsleft.strategies.optimal import Optimal
from bitsleft.work import Work

TRAP = ["bight", "fight", "light", "might", "night", "right", "sight", "tight"]


def plain_reply(guess, answers):
    buckets = defaultdict(list)
    for answer in answers:
        buckets[rules.pattern(guess, answer)].append(answer)
    kept = min(
        buckets,
        key=lambda p: (-len(buckets[p]), p.count("g"), p.count("y"), ["byg".index(c) for c in p]),
    )
    return kept, buckets[kept]


def plain_shortest(guesses, answers, mode, first=None):
    """Breadth first over every legal guess, useless ones too."""
    states, length = {(tuple(guesses), tuple(answers))}, 0
    while True:
        length, following = length + 1, set()
        for legal, left in states:
            for guess in [first] if first and length == 1 else legal:
                pattern, kept = plain_reply(guess, left)
                if set(pattern) == {"g"}:
                    return length
                allowed = (w for w in legal if not rules.objection(mode, w, guess, pattern))
                following.add((tuple(allowed), tuple(kept)))
        states = following


def random_game(seed, **options):
    chooser = random.Random(seed)
    length = chooser.choice([3, 4, 6])
    letters = "abcdefghij"[: chooser.randint(3, 10)]
    # A shared ending makes families, which is where greedy play goes wrong.
    words = {"".join(chooser.choices(letters, k=3)).ljust(length, "a") for _ in range(30)}
    words = sorted(words)
    answers = chooser.sample(words, chooser.randint(1, len(words)))
    return Game(guesses=words, answers=answers, **options)


@pytest.mark.parametrize("seed", range(10))
def test_the_reply_follows_the_stated_rule(seed):
    game = random_game(seed)
    for guess in game.lists.guesses:
        assert (
            adversary_reply(game.start, guess).pattern == plain_reply(guess, game.lists.answers)[0]
        )


@pytest.mark.parametrize("mode", rules.MODES)
@pytest.mark.parametrize("seed", range(10))
def test_each_row_of_advice_is_its_words_shortest_win(seed, mode):
    game = random_game(seed, mode=mode, max_guesses=3, adversary=True)
    lists, advice = game.lists, suggest(game, top=3)
    assert advice.suggestions[0].expected == plain_shortest(lists.guesses, lists.answers, mode)
    for row in *advice.suggestions, *suggest(game, first=lists.guesses[0]).suggestions:
        shortest = plain_shortest(lists.guesses, lists.answers, mode, row.word)
        assert (row.expected, row.risk) == (shortest, shortest > 3)


def test_advice_with_no_work_to_spare_is_a_win_and_claims_no_proof():
    advice = suggest(Game("original", adversary=True), Optimal(effort=1e-9), top=1)
    assert advice.mean_lower_bound <= 4 <= advice.suggestions[0].expected
    assert not advice.proven


def test_the_adversary_concedes_only_its_last_word():
    game = Game(guesses=["aaa", "bbb"])
    assert str(adversary_reply(game.start, "AAA")) == "aaa=bbb"
    assert adversary_reply(game.after("aaa=bbb"), "bbb").wins


@pytest.mark.parametrize("mode", rules.MODES)
@pytest.mark.parametrize("seed", range(20))
def test_the_win_is_as_short_as_plain_search_finds(seed, mode):
    game = random_game(seed, mode=mode, max_guesses=None)
    first = game.lists.guesses[0] if seed % 3 == 0 else None
    result = solve_adversary(game, first=first)
    shortest = plain_shortest(game.lists.guesses, game.lists.answers, mode, first)
    assert (result.worst, result.total_lower_bound, result.proven) == (shortest, shortest, True)
    position = game.start
    for clue in result.path:
        assert clue == adversary_reply(position, clue.guess)
        position = position.play(clue)
    assert position.solved
    if shortest > 1:
        tight = solve_adversary(game.with_rules(mode, shortest - 1), first=first)
        assert (tight.solvable, tight.proven, tight.path) == (False, True, ())


@pytest.mark.core
@pytest.mark.parametrize("length", [3, 5, 7])
def test_the_screen_passes_the_guesses_whose_largest_bucket_can_be_told_apart(length):
    verdicts = Counter()
    for seed in range(8):
        chooser = random.Random(seed)
        stems = {"".join(chooser.choices("abcdefgh", k=3)) for _ in range(20 + 20 * seed)}
        words = sorted(stem.rjust(length, "a") for stem in stems)
        game = Game(guesses=words, answers=chooser.sample(words, min(len(words), 1 + 6 * seed)))
        screen = win_in_three(game.lists.codes, game.start.unranked.codes)
        answers = game.lists.answers
        table = [[rules.pattern(guess, a) for a in answers] for guess in game.lists.guesses]
        for place, row in enumerate(table):
            buckets = [[n for n, own in enumerate(row) if own == pattern] for pattern in set(row)]
            most = max(map(len, buckets))
            largest = [bucket for bucket in buckets if len(bucket) == most]
            may = any(len({other[n] for n in b}) == most for b in largest for other in table)
            assert screen.may_begin_with(place) == may
            verdicts[may] += 1
    assert min(verdicts[True], verdicts[False]) > 20


@pytest.mark.parametrize("mode", rules.MODES)
def test_the_screen_changes_no_result(original, monkeypatch, mode):
    chooser = random.Random(0)
    lists = [chooser.sample(original.lists.answers, count) for count in range(60, 330, 30)]
    games = [Game(guesses=words, mode=mode) for words in lists]
    screened = [solve_adversary(game) for game in games]
    assert {result.total for result in screened} == {3, 4}
    monkeypatch.setattr(solution, "_MOST_PAIRS_SCREENED", 0)
    assert [solve_adversary(game) for game in games] == screened


def test_four_guesses_beat_it_on_the_original_lists(original):
    result = solve_adversary(original)
    assert (result.solvable, result.worst, result.proven) == (True, 4, True)
    left = original.lists.answers
    for clue in result.path:
        pattern, left = plain_reply(clue.guess, left)
        assert pattern == clue.pattern
    assert result.path[-1].wins


def test_the_clues_given_count_against_the_limit():
    game = Game(guesses=TRAP, max_guesses=7)
    assert solve_adversary(game.with_rules("normal", 8).after("bight=bgggg")).worst == 7
    assert solve_adversary(game.after("bight=bgggg")).solvable is False


def test_out_of_time_it_gives_a_win_and_claims_no_proof(original):
    result = solve_adversary(original, seconds=0)
    assert (result.stopped, result.proven, result.solvable) == ("time", False, True)
    assert result.total_lower_bound <= 4 <= result.worst


def test_ctrl_c_keeps_the_best_so_far():
    def interrupt(label, done, total):
        if label.endswith("win in 5"):
            raise KeyboardInterrupt

    result = solve_adversary(Game(guesses=TRAP, max_guesses=None), work=Work(1, interrupt))
    assert (result.stopped, result.proven, result.worst) == ("interrupt", False, 8)


def test_cancelled_work_raises():
    work = Work(1)
    work.cancel()
    with pytest.raises(CancelledError):
        solve_adversary(Game(guesses=TRAP), work=work)


def test_a_won_game_is_refused(original):
    with pytest.raises(IllegalGuessError, match="won"):
        solve_adversary(original.after("crane=ggggg"))
