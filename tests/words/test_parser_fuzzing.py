"""Whatever the input, a parser returns something sound or raises an `InputError`."""

import json
import math

from hypothesis import given, reject, settings
from hypothesis import strategies as st

from bitsleft.errors import InputError
from bitsleft.files.text_files import decode
from bitsleft.game.boards import Boards
from bitsleft.game.clues import MARKS, Clue
from bitsleft.game.game import Game, admitting_any_word
from bitsleft.priors.weight_files import read_weights
from bitsleft.words.letters import as_tiles
from bitsleft.words.word_files import DOUBTFUL_HEADINGS, WORD_HEADINGS, read_words
from bitsleft.words.word_lists import WordLists

GAME = Game(guesses=["crane", "slate", "niños"])
PIECES = [
    *"\n\n\n\r,,;\t |\"'#=:.-%[]{}\0\ufeff\u0301İßς",
    *[
        "crane",
        "slate",
        "niños",
        "words",
        "word",
        "count",
        "total",
        "1",
        "12345",
        "0.5",
        "1,5",
        "1.234",
        "1e3",
        "-1",
        "inf",
    ],
]
junk = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join)
cells = st.lists(st.sampled_from(["", *PIECES[-15:]]), max_size=4)
tables = st.builds(
    lambda rows, mark: "\n".join(map(mark.join, rows)),
    st.lists(cells, max_size=6),
    st.sampled_from(",;\t "),
)
json_values = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.sampled_from(PIECES),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(PIECES[-15:]), inner, max_size=3)
    ),
    max_leaves=6,
)
files = st.binary(max_size=30) | st.builds(
    str.encode, junk | tables | json_values.map(json.dumps), st.sampled_from(["utf-8", "utf-16"])
)
weighted = st.lists(
    st.tuples(
        st.sampled_from(PIECES[-15:-9]), st.sampled_from(",;\t "), st.sampled_from(PIECES[-8:])
    ),
    min_size=1,
    max_size=3,
).map(lambda rows: "\n".join(map("".join, rows)).encode())
lengths = st.sampled_from([None, 5])
languages = st.sampled_from([None, "es", "tr", "el", "he", "fr"])
five_letters = st.text("abcñéßжλ", min_size=5, max_size=5).filter(
    lambda word: word not in WORD_HEADINGS | DOUBTFUL_HEADINGS
)
saved = st.tuples(st.sampled_from(["\n", "\r\n", "\r"]), st.sampled_from(["utf-8-sig", "utf-16"]))


def or_refused(read):
    """What a parser returns. A refusal is a fair answer, but ends the example uncounted."""
    try:
        return read()
    except InputError:
        reject()


@settings(max_examples=100)
@given(files, languages, lengths)
def test_any_file_is_a_list_or_is_refused(content, language, length):
    words = or_refused(lambda: read_words(decode("file", content), language, length))
    assert len(set(map(len, words))) == 1
    assert all(word.isprintable() and as_tiles(word, language) == word for word in words)
    assert WordLists("file", words, words).codes.shape == (len(words), len(words[0]))


@settings(max_examples=40)
@given(files | weighted, languages, lengths)
def test_any_file_is_weights_or_is_refused(content, language, length):
    weights = or_refused(lambda: read_weights(decode("file", content), language, length))
    assert len(set(map(len, weights))) == 1
    assert all(0 <= weight < math.inf for weight in weights.values())


@given(
    st.lists(five_letters, min_size=1, unique=True),
    st.integers(1, 3),
    st.sampled_from(",;\t "),
    saved,
)
def test_a_saved_list_comes_back(words, across, mark, saved):
    lines = [mark.join(words[n : n + across]) for n in range(0, len(words), across)]
    assert read_words(decode("file", saved[0].join(lines).encode(saved[1])), None, None) == words


@given(
    st.dictionaries(five_letters, st.just(0) | st.floats(1e-279, 1e279), min_size=1),
    st.sampled_from([",.", ";.", ";,", "\t,", " .", " ,"]),
    saved,
)
def test_saved_weights_come_back(weights, marks, saved):
    lines = [word + marks[0] + f"{n:.17e}".replace(".", marks[1]) for word, n in weights.items()]
    file = decode("file", saved[0].join(lines).encode(saved[1]))
    assert read_weights(file, None, None) == weights


@settings(max_examples=300)
@given(st.text(), languages)
def test_tiles_are_their_own_tiles(text, language):
    tiles = as_tiles(text, language)
    assert as_tiles(tiles, language) == tiles


typed = st.lists(
    st.sampled_from(["crane", "SLATE", "=", ":", " ", ",", "bbbbb", "bbgbg", "ggggg", *MARKS])
    | st.text(max_size=5),
    max_size=8,
).map("".join)


def clues_of(*patterns):
    parts = (
        st.sampled_from(["crane", "SLATE", "fuzzy"]),
        st.sampled_from("=: "),
        st.sampled_from(patterns),
    )
    return st.lists(st.tuples(*parts).map("".join) | typed, min_size=1, max_size=2)


@settings(max_examples=40)
@given(clues_of("bbbbb", "..2.2", "GGGGG", "⬛⬛⬛🟨⬛"), st.booleans())
def test_any_clues_are_played_or_refused(clues, allow_unlisted):
    game = admitting_any_word(GAME) if allow_unlisted else GAME
    position = or_refused(lambda: game.after(*clues))
    assert game.after(*position.clues).clues == position.clues


@settings(max_examples=40)
@given(clues_of("bbbbb,bbbbb", "..2.2,GGGGG", "bbbyb,bbgbg", ",ggggg"), st.booleans())
def test_any_clues_are_played_on_two_boards_or_refused(clues, allow_unlisted):
    start = Boards.start(admitting_any_word(GAME) if allow_unlisted else GAME, 2)
    boards = or_refused(lambda: start.after(*clues))
    assert start.after(*map(str, boards.clues)).clues == boards.clues


@given(
    five_letters,
    st.lists(st.sampled_from(list(MARKS)), min_size=5, max_size=5),
    st.sampled_from("=: "),
)
def test_every_spelling_of_a_clue_is_read(word, marks, joint):
    pattern = "".join(MARKS[mark] for mark in marks)
    assert Clue.parse(word + joint + "".join(marks).upper()) == Clue(word, pattern)
