"""Small trees for the tests of their files."""

from bitsleft.proof.trees.tree import Tree


def plain_tree(position):
    """Always guess the first candidate, which every mode allows."""
    guess = position.game.lists.guesses[position.unranked.numbers[0]]
    buckets = [bucket for bucket in position.split(guess) if not bucket.solved]
    return Tree(guess, {bucket.clues[-1].pattern: plain_tree(bucket) for bucket in buckets})


def total_of(tree):
    return sum(map(len, tree.games()))
