"""Certificates of small random games against brute force: honest, tampered with, and misled."""

import random
from collections import Counter

import pytest
from support.certificates import (
    REFUTED,
    UNREADABLE,
    claim_lines,
    compiled_verdict,
    text_of,
    truth,
    verdict,
    with_every_true_claim,
)
from support.slow_search import BruteForce, close, random_position

from bitsleft import check, rules, solve
from bitsleft.core.checker import BATCH
from bitsleft.core.native import native
from bitsleft.errors import ProofError
from bitsleft.game.game import Game
from bitsleft.proof.certificates import plain_checker as plain
from bitsleft.proof.exact.search import Search
from bitsleft.work import Work

pytestmark = pytest.mark.core
INFINITE = plain.INFINITE


def whole(draw):
    return draw.choice([1, 1, 2, 3])


def arguments_for(position, seed):
    draw = random.Random(seed)
    return {
        "first": draw.choice([None, None, draw.choice(position.game.lists.spell(position.legal))]),
        "loss_penalty": draw.choice([None, None, 5, 0.25]),
        "work": Work(draw.choice([1, 3])),
    }


@pytest.mark.parametrize("block", range(4))
def test_every_certificate_passes_with_the_bound_of_brute_force(block, tmp_path):
    seen = Counter()
    for seed in range(40 * block, 40 * block + 40):
        position = random_position(seed, answers=(1, 22), probes=(0, 20))
        arguments = arguments_for(position, seed)
        solution, text = text_of(position, tmp_path, **arguments)
        slow = BruteForce(position, arguments["loss_penalty"])
        least = slow.after(arguments["first"]) if arguments["first"] else slow.best()
        cost, bound = verdict(text)
        result = check(tmp_path / "made.cert", position, **arguments)
        assert (result.valid, result.problems, cost) == (True, (), bound)
        assert (result.claims, result.solvable) == (solution.certificate_claims, solution.solvable)
        if solution.solvable is False:
            assert (least, bound, result.total_lower_bound) == (float("inf"), INFINITE, None)
        else:
            assert result.optimal
            assert result.cost_lower_bound <= result.cost == close(least)
            assert result.cost_lower_bound == close(least)
            assert (result.total, result.worst) == (close(solution.total), solution.worst)
        seen.update({"lost": bound == INFINITE, "claims": len(claim_lines(text.split("\n")))})
    assert min(seen.values()) > 0


def test_games_with_no_sure_win_are_proven_by_traps(tmp_path):
    traps = 0
    for seed in range(40):
        position = random_position(seed, (20, 40), (0, 12), mode="normal", max_guesses=3 + seed % 2)
        search = Search(position, work=Work(2))
        if search.best().guesses:
            continue
        # A family would spare the proof most of its work.
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("bitsleft.proof.solving.attempt.losing_family", lambda *_: None)
            text = text_of(position, tmp_path)[1]
        assert verdict(text) == (INFINITE, INFINITE)
        traps += len(plain.Certificate(text).traps)
    assert traps > 20


def test_no_claim_passes_above_its_truth_with_all_that_is_true_to_lean_on(tmp_path):
    raised = 0
    for seed in range(60):
        draw = random.Random(seed)
        position = random_position(seed, answers=(4, 7), probes=(0, 3), weigh=whole)
        if position.unranked.weights.min() > 1:
            continue
        penalty = draw.choice([None, 5, 0.25])
        text = text_of(position, tmp_path, loss_penalty=penalty)[1]
        text = with_every_true_claim(text, position, penalty)
        assert verdict(text) == (truth(text),) * 2
        lines = text.split("\n")
        goal = next(n for n, line in enumerate(lines) if line.startswith("bound "))
        claims = claim_lines(lines)
        for number in [goal, *draw.sample(claims, min(len(claims), 3))]:
            start, bound = lines[number].rsplit(" ", 1)
            if bound != "inf":
                higher = f"{start} {draw.choice([int(bound) + 1, int(bound) + 1, 'inf'])}"
                assert (
                    verdict("\n".join([*lines[:number], higher, *lines[number + 1 :]])) == REFUTED
                )
                raised += 1
    assert raised > 80


def bare_text(weights, claims=(), mode="normal", limit="inf", loss="inf", bound=0):
    words = " ".join(f"{word} {weight}" for word, weight in weights.items())
    listed = " ".join(" ".join(map(str, claim)) for claim in claims)
    return (
        f"bitsleft-certificate 1 note -\nmode {mode} limit {limit} prices 2 {loss} "
        f"words {len(weights)} {words} clues 0 first 0 strategy 0 bound {bound} among 0 traps 0 "
        f"claims {len(claims)} {listed} end"
    )


@pytest.mark.parametrize("mode", rules.MODES)
@pytest.mark.parametrize("weights", [(1,), (1, 2, 3), (1, 20, 32, 33, 1000, 1100)], ids=len)
def test_counting_buckets_passes_just_what_the_plain_rules_do_anywhere_in_a_batch(mode, weights):
    refused = 0
    for seed in range(12):
        draw = random.Random(seed)
        words = sorted({"".join(draw.choices("abcdef", k=3 + seed % 2)) for _ in range(30)})
        weighed = {word: draw.choice(weights) * (n % 4 > 0) for n, word in enumerate(words)}
        terms = {"mode": mode, "limit": draw.choice([2, 3, "inf"]), "loss": draw.choice([9, "inf"])}
        answers = frozenset(word for word in words if weighed[word])
        splits = [
            (0, guess, tiles, 0)
            for guess in draw.sample(words, 8)
            for tiles, bucket in plain.buckets(answers, guess).items()
            if len(bucket) > 2 or draw.random() < 0.1
        ]
        slow = plain.Checker(plain.Certificate(bare_text(weighed, splits, **terms)))
        claims = []
        for split, (at, _) in zip(splits, slow.claims[1:], strict=True):
            floors = [slow.floor(at, word) for word in words if plain.allows(at, word)]
            claims.append((*split[:3], min(*floors, INFINITE)))
        claims = [claim for claim in claims if claim[3] < INFINITE]
        assert verdict(bare_text(weighed, claims, **terms)) == (INFINITE, 0)
        for claim in draw.sample(claims, min(len(claims), 4)):
            higher = (*claim[:3], claim[3] + 1)
            expected = verdict(bare_text(weighed, [higher, *claims], **terms))
            refused += expected == REFUTED
            # The goal is claim 0.
            number = draw.choice([64, draw.randrange(1, BATCH), BATCH - 1, BATCH, BATCH + 1])
            padded = [*draw.choices(claims, k=number - 1), higher, *claims]
            assert compiled_verdict(bare_text(weighed, padded, **terms).encode(), 2) == expected
    assert refused > 20


@pytest.mark.parametrize(("length", "letters"), [(3, "abcdefgh"), (8, "abcdef")])
def test_a_bound_just_above_the_least_floor_of_many_words_is_not_passed_by_counting(
    length, letters
):
    draw = random.Random(0)
    words = sorted({"".join(draw.choices(letters, k=length)) for _ in range(400)})
    made = {guess: len({plain.colours(guess, answer) for answer in words}) for guess in words}
    least = 2 * (3 * len(words) - 1 - max(made.values()))
    weights = dict.fromkeys(words, 1)
    slow = plain.Checker(plain.Certificate(bare_text(weights)))
    best = [word for word in words if made[word] == max(made.values())]
    assert slow.floor(slow.goal, best[0]) == least
    assert compiled_verdict(bare_text(weights, bound=least).encode()) == (INFINITE, least)
    above = slow.least_after(slow.goal, best[0]) + 1
    assert compiled_verdict(bare_text(weights, bound=above).encode()) == REFUTED


def tampered(text, draw):
    """Yield the name of each kind of forgery, with one of that kind."""
    lines = text.split("\n")
    place = {line.split(" ")[0]: n for n, line in enumerate(lines)}
    words, claims = range(place["words"] + 1, place["clues"]), claim_lines(lines)

    def changed(**edits):
        copy = list(lines)
        for number, column, value in edits.values():
            tokens = copy[number].split(" ")
            tokens[column] = str(value(tokens[column]) if callable(value) else value)
            copy[number] = "" if value is None else " ".join(tokens)
        return "\n".join(copy)

    def more(token):
        return token if token == "inf" else int(token) + 1

    def fewer(token):
        return int(token) - 1

    word, other = (lines[number].split(" ")[0] for number in draw.choices(words, k=2))
    yield "raise the goal", changed(goal=(place["bound"], 1, more))
    yield "claim a loss", changed(goal=(place["bound"], 1, "inf"))
    yield "change a weight", changed(weight=(draw.choice(words), 1, draw.randrange(4)))
    yield "change a word", text.replace(word, draw.choice(other) + word[1:-1] + draw.choice(other))
    yield "drop a word", changed(word=(draw.choice(words), 0, None), n=(place["words"], 1, fewer))
    yield "change the mode", changed(mode=(place["mode"], 1, draw.choice(rules.MODES)))
    yield "change the limit", changed(limit=(place["limit"], 1, draw.choice([2, 3, 4, "inf"])))
    yield "change a price", changed(loss=(place["prices"], 2, draw.choice([0, 1, "inf"])))
    yield "free the first guess", text.replace(lines[place["first"]], "first 0")
    yield "cut it short", text[: draw.randrange(len(text) - 1)]
    if count := int(lines[place["strategy"]].split(" ")[1]):
        at = (place["strategy"], 2 + draw.randrange(count))
        yield "change a guess", changed(guess=(*at, other))
        yield "drop a guess", changed(guess=(*at, ""), n=(place["strategy"], 1, fewer))
    if claims:
        one, last = draw.choice(claims), claims[-1]
        yield "raise a claim", changed(claim=(one, 3, more))
        yield "drop a claim", changed(claim=(one, 0, None), n=(place["claims"], 1, fewer))
        yield "move a claim", changed(claim=(one, 1, other))
        number = len(plain.Certificate(text).traps) + 1 - claims[0]
        yield "a circle", changed(a=(one, 0, number + last), b=(last, 0, number + one))


def test_a_forgery_that_passes_proves_no_more_than_is_true(tmp_path):
    tried, refused = Counter(), Counter()
    for seed in range(200):
        position = random_position(seed, answers=(6, 14), probes=(0, 8), weigh=whole)
        honest = text_of(position, tmp_path, **arguments_for(position, seed))[1]
        if "claims 0" in honest and seed > 20:
            continue
        for kind, text in tampered(honest, random.Random(seed)):
            found = verdict(text)
            tried[kind] += text != honest
            refused[kind] += found in (REFUTED, UNREADABLE)
            if found not in (REFUTED, UNREADABLE):
                assert found[1] <= truth(text) <= found[0], kind
    assert len(tried) == 16
    assert all(refused[kind] for kind in tried), refused
    for kind in ("raise the goal", "claim a loss", "cut it short", "a circle"):
        assert refused[kind] == tried[kind], kind


def test_a_claim_cannot_lean_on_itself_through_an_idle_guess(tmp_path):
    game = Game(
        guesses=["bat", "cat", "hat", "mat", "zoo"],
        answers=["bat", "cat", "hat", "mat"],
        max_guesses=None,
    )
    text = text_of(game, tmp_path, first="zoo")[1]
    assert verdict(text) == (14, 14)
    forged = text[: text.index("bound")] + "bound 15 among 0 traps 0 claims 2 "
    assert verdict(forged + "0 zoo bbb 11  1 zoo bbb 11 end") == REFUTED
    assert (
        verdict(forged.replace("traps 0 claims 2", "traps 1 9 2 bat cat claims 0") + "end")
        == REFUTED
    )


def test_demands_allow_just_the_words_that_the_mode_does():
    draw = random.Random(0)
    for _ in range(20_000):
        guess, answer, word = ("".join(draw.choices("abc", k=4)) for _ in range(3))
        tiles, mode = plain.colours(guess, answer), draw.choice(rules.MODES)
        assert tiles == rules.pattern(guess, answer)
        at = plain.Position(frozenset(), 0, frozenset(plain.demands_of(mode, guess, tiles)))
        assert plain.allows(at, word) == (not rules.objection(mode, word, guess, tiles))


def test_a_search_that_wrongly_refutes_a_guess_gets_no_certificate(tmp_path, monkeypatch):
    six = Game(guesses=["drill", "frill", "grill", "trill", "grime", "grind"])
    begin = Search.__init__

    def misled(self, *arguments, **named):
        begin(self, *arguments, **named)
        self.assume("grind", 15)

    monkeypatch.setattr(Search, "__init__", misled)
    with pytest.raises(ProofError, match="a guess costs less"):
        text_of(six, tmp_path)
    assert not [*tmp_path.iterdir()]


@pytest.mark.skipif(not hasattr(native, "prune_falsely"), reason="this runs in scripts/test-tiny")
def test_no_certificate_passes_for_the_false_bound_of_a_broken_rule(tmp_path):
    false_proofs = 0
    for seed in range(150):
        position = random_position(seed, (8, 20), (10, 30), whole, max_guesses=None)
        native.prune_falsely(True)
        try:
            solution, text = text_of(position, tmp_path, work=Work(1))
        except ProofError:
            continue  # the false rule contradicted a true one, and so there is no certificate
        finally:
            native.prune_falsely(False)
        if solution.total > solve(position).total:
            # The search's own replay is content, since the strategy does meet the false bound.
            assert solution.proven
            assert solution.total > BruteForce(position).best()
            assert verdict(text) == REFUTED
            false_proofs += 1
    assert false_proofs >= 3
