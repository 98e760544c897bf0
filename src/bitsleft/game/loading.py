"""The word lists and the prior that a game's options ask for."""

from bitsleft.game.options import LISTS, PRIOR, GameOptions
from bitsleft.priors.prior import PRIORS, Prior, named_prior
from bitsleft.words.sources import load_lists
from bitsleft.words.word_lists import WordLists


def lists_and_prior(options: GameOptions) -> tuple[WordLists, Prior]:
    """Read whatever the options name. The user's own weights may change the lists."""
    lists, shape = load_lists(**options.part(LISTS)), options.part(PRIOR)
    prior, allow_unlisted = shape.pop("prior"), shape.pop("allow_unlisted")
    if prior in PRIORS:
        return lists, named_prior(prior, lists, encoding=options.encoding, **shape)
    from bitsleft.priors.own_weights import own_prior

    return own_prior(
        prior,
        lists,
        chosen=(options.words, options.guesses, options.answers) != (None, None, None),
        length=options.length,
        encoding=options.encoding,
        allow_unlisted=allow_unlisted,
    )
