"""The slow, obvious twins of the kernels and the heuristics. They use `rules` alone."""

import math
from collections import defaultdict

import numpy as np

from bitsleft import rules


def anywhere(guess, answer):
    """A wrong rule: yellow for any letter that the answer holds."""
    pairs = zip(guess, answer, strict=True)
    return "".join("g" if g == a else "y" if g in answer else "b" for g, a in pairs)


def random_words(random, count, length=5, letters="abcdef"):
    """Few letters, so that words repeat letters and share buckets."""
    words = set()
    while len(words) < count:
        words.add("".join(random.choices(letters, k=length)))
    return sorted(words)


def buckets(guess, weights, rule=rules.pattern):
    split = defaultdict(dict)
    for answer, weight in weights.items():
        split[rule(guess, answer)][answer] = weight
    return split


def entropy(weights):
    weights = list(weights)
    return -sum(weight / sum(weights) * math.log2(weight / sum(weights)) for weight in weights)


def bits(guess, weights, rule=rules.pattern):
    return entropy(sum(bucket.values()) for bucket in buckets(guess, weights, rule).values())


def expected_score(guess, weights):
    chance = weights.get(guess, 0) / sum(weights.values())
    left = entropy(weights.values()) - bits(guess, weights)
    return chance + (1 - chance) * (1 + 2 - 2**-left + 1.5 * left / 11.5)


def legal(guesses, mode, guess, pattern):
    return [word for word in guesses if not rules.objection(mode, word, guess, pattern)]


def one_guess_on(guess, weights, guesses, mode, best):
    """The mean, over a guess's buckets but all-green, of `best(legal guesses, bucket)`."""
    return sum(
        sum(bucket.values()) * best(legal(guesses, mode, guess, pattern), bucket)
        for pattern, bucket in buckets(guess, weights).items()
        if guess not in bucket
    ) / sum(weights.values())


def lookahead(guess, weights, guesses, mode):
    def least(allowed, bucket):
        return min(expected_score(word, bucket) for word in allowed)

    return 1 + one_guess_on(guess, weights, guesses, mode, least)


def two_step(guess, weights, guesses, mode):
    def most(allowed, bucket):
        return max(bits(word, bucket) for word in allowed)

    return bits(guess, weights) + one_guess_on(guess, weights, guesses, mode, most)


def pattern_matrix(guesses, answers):
    """`rules.pattern`'s two passes for all pairs of coded words at once, a row an answer."""
    length = guesses.shape[1]
    green = [guesses[:, place] == answers[:, place, None] for place in range(length)]
    unused = [~tiles for tiles in green]
    numbers = np.zeros(green[0].shape, np.uint16)
    for place in range(length):
        seeking = ~green[place]
        for other in range(length):
            found = seeking & unused[other] & (guesses[:, place] == answers[:, other, None])
            unused[other] &= ~found
            seeking &= ~found
        numbers += np.uint16(3**place) * (green[place] + (~seeking).astype(np.uint16))
    return numbers
