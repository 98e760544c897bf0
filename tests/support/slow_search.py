"""The search's slow twin: every legal guess in every position, by the reference rule alone."""

import math
import random
from collections import defaultdict
from functools import cache
from itertools import product

import numpy as np
import pytest

from bitsleft import rules
from bitsleft.core.search import Use
from bitsleft.game.game import Game
from bitsleft.proof.exact.search import Search
from bitsleft.work import Work


class BruteForce:
    """`guarded` words must not be lost. Words that are not `free` are played only while they can be
    the answer, or with `likeliest` only as the likeliest one, or as the last guess if guarded."""

    def __init__(self, position, loss_penalty=None, guarded=(), free=None, likeliest=False):
        lists = position.game.lists
        self.guarded, self.free = set(guarded), set(lists.guesses if free is None else free)
        self.order = position.words if likeliest else None
        self.mode = position.game.mode
        self.penalty = math.inf if loss_penalty is None else loss_penalty
        self.weights = dict(zip(position.unranked.words, position.unranked.weights, strict=True))
        self.words = legal = frozenset(lists.guesses)
        for name in ("allowed", "buckets", "cost", "after"):
            setattr(self, name, cache(getattr(self, name)))
        self.pattern = cache(rules.pattern)
        for clue in position.clues:
            legal &= self.allowed(clue.guess, clue.pattern)
        left = position.guesses_left
        self.start = (tuple(self.weights), legal, math.inf if left is None else left)

    def best(self):
        return self.cost(*self.start)

    def after(self, guess):
        return self.cost_after(guess, *self.start)

    def allowed(self, guess, colours):
        return frozenset(w for w in self.words if not rules.objection(self.mode, w, guess, colours))

    def buckets(self, guess, answers):
        buckets = defaultdict(tuple)
        for answer in answers:
            if answer != guess:
                buckets[self.pattern(guess, answer)] += (answer,)
        return buckets

    def choices(self, answers, legal, left):
        own = set(answers)
        if self.order:
            own = {min(answers, key=self.order.index), *(own & self.guarded if left == 1 else ())}
        return legal & (self.free | own)

    def cost(self, answers, legal, left):
        return min(
            self.cost_after(guess, answers, legal, left)
            for guess in self.choices(answers, legal, left)
            if guess in answers or len(self.buckets(guess, answers)) > 1
        )

    def cost_after(self, guess, answers, legal, left):
        total = sum(map(self.weights.get, answers))
        if left == 0 and self.guarded.intersection(answers):
            return math.inf
        if left == 0:
            total, left = total * (1 + self.penalty), math.inf
        if total == math.inf:
            return total
        for colours, bucket in self.buckets(guess, answers).items():
            # No other word tells anything of a lone answer.
            if len(bucket) == 1:
                total += self.cost(bucket, frozenset(bucket), left - 1)
            elif self.mode == "normal":
                total += self.cost(bucket, legal, left - 1)
            else:
                total += self.cost(bucket, legal & self.allowed(guess, colours), left - 1)
        return total

    def replay(self, tree):
        """The cost of a tree, which must keep the rules."""
        total = 0
        for answer, weight in self.weights.items():
            node, (answers, legal, left), guesses = tree, self.start, 1
            while True:
                named = node is tree and node.guess in legal
                assert named or node.guess in self.choices(answers, legal, left + 1 - guesses)
                if node.guess == answer:
                    break
                colours = self.pattern(node.guess, answer)
                answers = [one for one in answers if self.pattern(node.guess, one) == colours]
                legal &= self.allowed(node.guess, colours)
                node, guesses = node.branches[colours], guesses + 1
            assert node.is_answer
            penalty = math.inf if answer in self.guarded else self.penalty
            total += weight * (guesses + (penalty if guesses > left else 0))
        assert sorted(game[-1] for game in tree.games()) == sorted(self.weights)
        return total


def random_position(seed, answers=(3, 14), probes=(0, 14), weigh=None, **rules_):
    """A small game in which most words resemble each other, sometimes with a clue played."""
    draw = random.Random(seed)
    length = draw.choice([3, 3, 4, 5, 6, 10])
    letters = "abcdefghijkl"[: draw.randint(4, 12)]
    count = draw.randint(*answers)
    wanted = count + draw.randint(*probes)
    if len(letters) ** length < 4 * wanted:
        words = ["".join(word) for word in product(letters + "xyz", repeat=length)]
        words = draw.sample(words, min(wanted, len(words)))
    else:
        words = ["".join(draw.choices(letters, k=length))]
        while len(words) < wanted:
            word = list(draw.choice(words))
            for _ in range(draw.choice([1, 1, 1, 2, length] if len(words) >= count else [1, 1, 2])):
                word[draw.choice([0, draw.randrange(length)])] = draw.choice(letters)
            words = list(dict.fromkeys([*words, "".join(word)]))
    any_weigh = draw.choice(
        [
            lambda _: 1,
            lambda _: 1,
            lambda _: draw.randint(1, 4),
            lambda _: 10 ** draw.uniform(-6, 0),
        ]
    )
    prior = {word: (weigh or any_weigh)(draw) for word in words[:count]}
    any_rules = {
        "mode": draw.choice(rules.MODES),
        "max_guesses": draw.choice([1, 2, 3, 3, 4, 4, 5, None]),
    }
    game = Game(guesses=words, answers=words[:count], prior=prior, **any_rules | rules_)
    guess, answer = draw.choice(words), draw.choice(words[:count])
    if draw.random() < 0.2 and guess != answer:
        return game.after(f"{guess}={rules.pattern(guess, answer)}")
    return game.start


def family_position(seed, **rules_):
    """A small game of a few large families, in which the probes test only some of their letters."""
    draw = random.Random(seed)
    letters = "abcdefghijklmn"[: draw.randint(7, 14)]
    template = draw.choices(letters, k=draw.choice([3, 4, 4, 6]))
    answers = set()
    for _ in range(draw.randint(1, 3)):
        template[draw.randrange(len(template))] = draw.choice(letters)
        place = draw.randrange(len(template))
        for letter in draw.sample(letters, draw.randint(4, min(len(letters), 9))):
            answers.add("".join([*template[:place], letter, *template[place + 1 :]]))
    alphabet = letters + "xyz" * draw.randint(0, 4)
    probes = {"".join(draw.choices(alphabet, k=len(template))) for _ in range(draw.randint(0, 12))}
    heaviest = draw.choice([1, 1, 9])
    prior = {word: draw.randint(1, heaviest) for word in sorted(answers)}
    any_rules = {
        "mode": draw.choice(["normal", "normal", *rules.MODES]),
        "max_guesses": draw.choice([3, 4, 4, 5, 5, 6, None]),
    }
    words = {"guesses": sorted(answers | probes), "answers": list(prior)}
    return Game(**words, prior=prior, **any_rules | rules_).start


def with_random_terms(position, seed):
    """A brute force with some words guarded, or some not free, or both."""
    draw, words = random.Random(seed), position.game.lists.guesses
    kind, share = draw.randrange(3), draw.choice([0.2, 0.5, 0.8])
    guarded = [word for word in position.unranked.words if kind != 0 and draw.random() < share]
    free = [word for word in words if kind == 1 or draw.random() < 0.5]
    if kind != 1 and draw.random() < 0.3:
        free += position.unranked.words
    penalty = draw.choice([100, 5, 0] if guarded else [None, None, 5])
    return BruteForce(position, penalty, guarded, free, likeliest=draw.random() < 0.5)


def close(value):
    return pytest.approx(value, rel=1e-8)


def check_against_brute_force(position, slow, seed):
    draw = random.Random(seed)
    penalty = None if slow.penalty == math.inf else slow.penalty
    memory = draw.choice([0, 6000, 1 << 20, 1 << 20])
    terms = {
        "memory": memory,
        "guarded": np.isin(position.unranked.words, list(slow.guarded)),
        "free": np.isin(position.game.lists.guesses, list(slow.free)),
        "others": Use.AS_LIKELIEST if slow.order else Use.AS_ANSWER,
    }
    search = Search(position, penalty, work=Work(draw.choice([1, 1, 3])), **terms)
    legal = position.game.lists.spell(position.legal)
    totals = {guess: slow.after(guess) for guess in legal}
    choices = slow.choices(*slow.start)
    optimum = min(totals[guess] for guess in choices)

    # Calls that are cut short come first, since what they leave behind must not mislead.
    for _ in range(draw.randrange(4)):
        guess = draw.choice([None, *legal[:3]])
        limits = {
            "cutoff": draw.choice([None, position.weight * draw.uniform(1.5, 3)]),
            "budget": draw.choice([None, draw.randrange(3000)]),
            "beam_width": draw.choice([None, None, 1, 2]),
        }
        bounds = search.after(guess, **limits) if guess else search.best(**limits)
        truth = totals[guess] if guess else optimum
        assert bounds.lower <= truth * (1 + 1e-8)
        assert truth <= bounds.upper * (1 + 1e-8)
        if bounds.guesses:
            assert slow.replay(search.tree(bounds.guesses[0], beam_width=1)) < math.inf

    if not slow.order:
        assert slow.replay(search.sketch(None)) >= optimum * (1 - 1e-8)
    if draw.random() < 0.5:
        winner = search.first_win(position.legal[::-1])
        assert (winner is not None) == (optimum < math.inf)
        assert winner is None or slow.replay(search.tree(winner, beam_width=1)) < math.inf
    for guess, lower, upper in zip(legal, *search.known(), strict=True):
        truth = totals[guess] if guess in choices else math.inf
        assert lower / (1 + 1e-8) <= truth <= upper * (1 + 1e-8)
    if draw.random() < 0.3:
        search = Search(position, penalty, work=Work(1), lender=search, **terms)

    best = search.best()
    assert best.proven
    assert best.upper == close(optimum)
    assert bool(best.guesses) == (optimum < math.inf)
    for guess in best.guesses[:2]:
        tree = search.tree(guess)
        assert slow.replay(tree) == close(optimum)
        lengths = {game[-1]: len(game) for game in tree.games()}
        assert search.lengths(guess).tolist() == [lengths[word] for word in slow.weights]
    for guess, floor in zip(legal, search.floors(), strict=True):
        bounds = search.after(guess)
        assert bounds.lower == bounds.upper
        assert math.isclose(bounds.upper, totals[guess], rel_tol=1e-8), guess
        assert floor <= bounds.lower if guess in choices else floor == math.inf
