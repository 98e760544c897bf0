"""The search's slow twin: every legal guess in every position, by the reference rule alone."""

import math
import random
from collections import defaultdict
from functools import cache
from itertools import product

from bitsleft import rules
from bitsleft.game.game import Game


class BruteForce:
    def __init__(self, position, loss_penalty=None):
        lists = position.game.lists
        self.mode = position.game.mode
        self.penalty = math.inf if loss_penalty is None else loss_penalty
        self.weights = dict(zip(lists.spell(position.candidates), position.weights, strict=True))
        legal = lists.guesses
        for clue in position.clues:
            legal = self.allowed(legal, clue.guess, clue.pattern)
        left = position.guesses_left
        self.start = (tuple(self.weights), legal, math.inf if left is None else left)
        self.pattern = cache(rules.pattern)
        self.allowed = cache(self.allowed)
        self.cost = cache(self.cost)

    def best(self):
        return self.cost(*self.start)

    def after(self, guess):
        return self.cost_after(guess, *self.start)

    def allowed(self, words, guess, colours):
        return tuple(w for w in words if not rules.objection(self.mode, w, guess, colours))

    def cost(self, answers, legal, left):
        telling = (
            guess
            for guess in legal
            if guess in answers or len({self.pattern(guess, answer) for answer in answers}) > 1
        )
        return min(self.cost_after(guess, answers, legal, left) for guess in telling)

    def cost_after(self, guess, answers, legal, left):
        total = sum(self.weights[answer] for answer in answers)
        if left == 0:
            total, left = total * (1 + self.penalty), math.inf
        if total == math.inf:
            return total
        buckets = defaultdict(tuple)
        for answer in answers:
            if answer != guess:
                buckets[self.pattern(guess, answer)] += (answer,)
        return total + sum(
            self.cost(bucket, self.allowed(legal, guess, colours), left - 1)
            for colours, bucket in buckets.items()
        )

    def replay(self, tree):
        """The cost of a tree, which must keep the rules."""
        total = 0
        for answer, weight in self.weights.items():
            node, (_, legal, left), guesses = tree, self.start, 1
            while node.guess != answer:
                assert node.guess in legal
                colours = self.pattern(node.guess, answer)
                legal = self.allowed(legal, node.guess, colours)
                node, guesses = node.branches[colours], guesses + 1
            assert node.is_answer
            total += weight * (guesses + (self.penalty if guesses > left else 0))
        assert sorted(game[-1] for game in tree.games()) == sorted(self.weights)
        return total


def random_position(seed, answers=(3, 14), probes=(0, 14)):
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
    weigh = draw.choice(
        [lambda: 1, lambda: 1, lambda: draw.randint(1, 4), lambda: 10 ** draw.uniform(-6, 0)]
    )
    game = Game(
        guesses=words,
        answers=words[:count],
        prior={word: weigh() for word in words[:count]},
        mode=draw.choice(rules.MODES),
        max_guesses=draw.choice([1, 2, 3, 3, 4, 4, 5, None]),
    )
    guess, answer = draw.choice(words), draw.choice(words[:count])
    if draw.random() < 0.2 and guess != answer:
        return game.after(f"{guess}={rules.pattern(guess, answer)}")
    return game.start
