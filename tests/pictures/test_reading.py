"""Reading drawn screenshots: right where it can be, and never wrong in silence."""

import random

import numpy as np
import pytest
from PIL import Image, ImageDraw
from support.screenshots import FONTS, THEMES, Screen, clues_of, random_screen

from bitsleft import FileError, Game, InputError, read_picture
from bitsleft.pictures import agreement
from bitsleft.words.sources import load_lists

WON = clues_of("crane moist swamp")
UNFINISHED = clues_of("crane moist", "swamp")


@pytest.fixture
def read(tmp_path):
    def read(image, game=None, name="shot.png", **saving):
        image.save(tmp_path / name, **saving)
        return read_picture(tmp_path / name, game)

    return read


def sure(reading):
    assert reading.doubts == reading.unsure == ()
    return [*reading.clues]


@pytest.mark.parametrize("theme", THEMES)
def test_each_theme_in_each_font(read, theme):
    for font in FONTS:
        assert sure(read(Screen(WON, theme, font, side=50).draw())) == WON


def test_any_game_in_any_look_and_compression(read):
    rng, right, doubted = random.Random(2), 0, 0
    for _ in range(100):
        words = load_lists(length=rng.choice([4, 5, 5, 5, 6, 7, 9])).answers
        screen = random_screen(rng, words, side=rng.randint(34, 80))
        name = rng.choice(["a.png", "a.jpg", "a.webp"])
        reading = read(screen.draw(), name=name, quality=rng.randint(35, 90))
        is_right = [*reading.clues] == screen.clues
        assert is_right or reading.unsure, screen
        right, doubted = right + is_right, doubted + bool(is_right and reading.unsure)
    assert right >= 97
    assert doubted < 5


def test_real_screenshots(reference):
    for name, rows in {
        "light-six-rows": clues_of("weird lions bumpy picky pithy piety"),
        "light-five-rows": clues_of("feral limit allow float gloat"),
        "dark-form": clues_of("today spare space"),
        "one-row": ["opera=bygyb"],
    }.items():
        assert sure(read_picture(reference / "screenshots" / f"{name}.png")) == rows


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("typed", ["", "f", "flu", "fluke", "qwert"])
@pytest.mark.parametrize("rows", [[], ["crane=bbbbb"], clues_of("crane moist fudgy", "swamp")])
def test_a_row_that_is_only_typed_is_no_clue(read, theme, typed, rows):
    assert sure(read(Screen(rows, theme, typed=typed, side=40).draw())) == rows


def test_a_grey_row_that_looks_like_a_typed_one_is_doubted_unless_it_cannot_be_grey(read):
    reading = read(Screen(UNFINISHED, "unfilled", typed="fluky").draw())
    assert (reading.clues[2], reading.doubts) == (
        "fluky=bbbbb",
        ("Row 3 may be typed and not yet played.",),
    )
    assert sure(read(Screen(UNFINISHED, "unfilled", typed="swamp").draw())) == UNFINISHED


def test_a_covered_row_is_named_and_settled_by_the_words_and_the_rule(read):
    rows = clues_of("pique crane noble")
    reading = read(Screen(rows, "dark").with_toast(0, 2, 2))
    assert ([*reading.clues], reading.doubts) == (rows, ("Row 1 is partly hidden.",))


@pytest.mark.parametrize("theme", ["light", "dark", "contrast"])
def test_no_toast_or_crop_loses_a_row_in_silence(read, theme):
    screen = Screen(clues_of("crane moist fudgy blimp", "swamp"), theme, side=44)
    for row in range(4):
        for first, last in [(0, 0), (1, 3), (3, 4), (0, 4)]:
            reading = read(screen.with_toast(row, first, last))
            assert reading.unsure
            assert row + 1 in reading.unsure or "rows hidden" in reading.doubts[0]
    whole, (left, top, *_), (*_, bottom) = screen.draw(), screen.box(0, 0), screen.box(3, 0)
    for box, row in [
        ((0, top + 25, *whole.size), 1),
        ((0, 0, whole.width, bottom - 25), 4),
        ((left + 25, 0, *whole.size), 2),
    ]:
        reading = read(whole.crop(box))
        assert (len(reading.clues), reading.length, row in reading.unsure) == (4, 5, True)


def test_a_first_row_that_is_wholly_lost_is_missed(read):
    screen = Screen(WON)
    whole = screen.draw()
    for image in (screen.with_banner(), whole.crop((0, screen.box(0, 0)[3] - 2, *whole.size))):
        assert read(image).doubts == ("Row 1 may have rows hidden above it.",)


def test_colours_that_have_yet_to_come_or_were_lost_are_doubted(read):
    turning, typed = Screen(["crane=bgbbg"]).draw(), Screen([], typed="crane")
    box = tuple(map(round, typed.box(0, 4)))
    turning.paste(typed.draw().crop(box), box)
    assert read(turning).doubts == ("Row 1 may not have all its colours yet.",)
    assert read(Screen(UNFINISHED).draw().convert("L")).unsure == (1, 2)


def test_a_board_that_lacks_a_whole_column_is_doubted(read):
    whole = (screen := Screen(UNFINISHED)).draw()
    reading = read(whole.crop((0, 0, screen.box(0, 4)[0] - 1, whole.height)))
    assert (reading.unsure, reading.doubts[0]) == ((1, 2), "Row 1 may have tiles hidden beside it.")


def test_a_board_is_not_empty_because_its_one_row_is_hidden(read):
    image = (screen := Screen(["crane=bbybg"])).draw()
    ImageDraw.Draw(image).rectangle((*screen.box(0, -0.1)[:2], *screen.box(0, 4.1)[2:]), "black")
    with pytest.raises(FileError, match="no board"):
        read(image)


def test_colours_that_fit_no_answer_are_kept_and_doubted(read):
    rows = ["crane=bbgbg", *WON[1:]]
    reading = read(Screen(rows).draw())
    assert ([*reading.clues], reading.doubts[0]) == (rows, "Row 1 has colours that fit no answer.")
    assert read(Screen([*WON, "swamp=ggggg"]).draw()).unsure == (4,)


def test_a_clone_may_take_other_words_and_colour_repeats_carelessly(read):
    for rows in (clues_of("xbkfa moist swamp"), ["mamma=yyygy", "swamp=ggggg"]):
        assert sure(read(Screen(rows).draw())) == rows


def test_the_careless_rule_is_as_it_is_said(original):
    lists = original.lists
    guesses, answers = lists.guesses[::997], lists.answers[::37]
    fast = agreement._careless(*(lists.codes[lists.indices(w)] for w in (guesses, answers)))
    slow = [
        [sum(3**n * ((g in a) + (g == a[n])) for n, g in enumerate(guess)) for guess in guesses]
        for a in answers
    ]
    assert fast.tolist() == slow


@pytest.mark.parametrize(
    ("language", "words"),
    [("es", "cañon niños sueño"), ("de", "größe käfer bären"), ("tr", "kişi ışık ağır")],
)
def test_letters_with_accents(read, language, words):
    game, rows = Game(language=language, length=words.index(" ")), clues_of(words)
    assert sure(read(Screen(rows, language=language).draw(), game)) == rows


def test_words_that_do_not_suit_the_board_are_refused(read, original):
    with pytest.raises(FileError, match="has 6 tiles to a row, but the words have 5"):
        read(Screen(clues_of("planet")).draw(), original)
    with pytest.raises(InputError, match="Only Latin letters"):
        read(Screen(WON).draw(), Game(guesses=["слово", "книга"]))


@pytest.mark.parametrize("theme", ["light", "dark", "contrast"])
def test_squares_with_no_letters_have_patterns_alone(read, theme):
    squares = [clue[5:] for clue in WON]
    reading = read(Screen(squares, theme, side=24, rows=3, keyboard=False, rounding=0.1).draw())
    assert (sure(reading), reading.patterns) == ([], ("bbgbb", "ybbyb", "ggggg"))


def test_squares_whose_grey_is_the_page_are_refused(read):
    image = Screen(["=bbbbb", "=bygyg", "=ggggg"], "dark", rows=3, keyboard=False).draw()
    page, grey = np.array([0x12, 0x12, 0x13]), np.array([0x3A, 0x3A, 0x3C])
    with pytest.raises(FileError, match="no board"):
        read(Image.fromarray(np.where(np.asarray(image) <= grey, page, image).astype(np.uint8)))


def test_a_picture_with_no_board_or_with_two_is_refused(read):
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (300, 400, 3), np.uint8))
    whole = (screen := Screen(WON)).draw()
    keys = whole.crop((0, screen.box(5, 0)[3] + 5, *whole.size))
    logo = Screen(["wordle=gybgyb"], rows=1, keyboard=False).draw()
    blanks = [Image.new("RGB", size, "white") for size in [(1, 1), (1, 900), (900, 2), (64, 64)]]
    for image in (noise, keys, logo, *blanks):
        with pytest.raises(FileError, match="shows no board"):
            read(image)
    both = Image.new("RGB", (2 * whole.width, whole.height))
    both.paste(whole)
    both.paste(Screen(UNFINISHED).draw(), (whole.width, 0))
    with pytest.raises(FileError, match="shows 2 boards"):
        read(both)


def test_a_small_board_on_a_large_screen(read):
    screen = Image.new("RGB", (3840, 2160), "#121213")
    screen.paste(Screen(WON, "dark", side=52, gap=0.1).draw(), (1701, 333))
    assert sure(read(screen)) == WON
