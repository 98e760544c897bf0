"""Draws screenshots of games, in fonts that the reader of letters was not made from."""

import io
from dataclasses import dataclass
from pathlib import Path

import matplotlib
from PIL import Image, ImageDraw, ImageFont

from bitsleft import rules

_FOLDER = Path(matplotlib.get_data_path(), "fonts", "ttf")
FONTS = [
    "DejaVuSans-Bold",
    "DejaVuSans",
    "DejaVuSansMono-Bold",
    "DejaVuSerif-Bold",
    "STIXGeneralBol",
    "cmss10",
    "cmtt10",
]
# The page, the outline of a tile that is not played and its letter, then grey, yellow and green.
THEMES = {
    "light": "#ffffff #d3d6da #000000 #787c7e #c9b458 #6aaa64",
    "dark": "#121213 #3a3a3c #ffffff #3a3a3c #b59f3b #538d4e",
    "contrast": "#ffffff #d3d6da #000000 #787c7e #85c0f9 #f5793a",
    "dark contrast": "#121213 #3a3a3c #ffffff #3a3a3c #85c0f9 #f5793a",
    "slate": "#0f172a #475569 #ffffff #334155 #eab308 #22c55e",
    "pastel": "#fbfcff #dee1e9 #393e4c #a4aec4 #f3c237 #79b851",
    "teal": "#6e5c62 #4c4347 #fafaff #312a2c #d3ad69 #3aa394",
    "named": "#f0f0f0 #808080 #000000 #808080 #ffa500 #008000",
    "unfilled": "#000000 #888888 #ffffff #000000 #c0a020 #30a040",
}
_FINENESS = 2


def clues_of(words, answer=None):
    """Return the clues of some words, against the last of them unless told."""
    words = words.split()
    return [f"{word}={rules.pattern(word, answer or words[-1])}" for word in words]


@dataclass
class Screen:
    """A game on a screen. A clue with no word is a row of squares."""

    clues: list
    theme: str = "light"
    font: str = FONTS[0]
    side: int = 62
    gap: float = 0.09
    rounding: float = 0
    letter_size: float = 0.52
    small_letters: bool = False
    language: str | None = None
    typed: str = ""
    rows: int = 6
    keyboard: bool = True
    margin: float = 1

    @property
    def length(self):
        return len(self.clues[0].split("=")[1]) if self.clues else 5

    def box(self, row, column):
        """Return a tile's corners, with rows and columns counted from 0."""
        x, y = ((self.margin + n * (1 + self.gap)) * self.side for n in (column, row))
        return x, y + self.side * self.keyboard, x + self.side, y + self.side * (1 + self.keyboard)

    def draw(self):
        page, outline, ink, *fills = THEMES[self.theme].split()
        *_, right, bottom = self.box(self.rows - 1, self.length - 1)
        size = right + self.margin * self.side, bottom + self.margin * self.side
        size = round(size[0]), round(size[1] + 3 * self.side * self.keyboard)
        image = Image.new("RGB", (size[0] * _FINENESS, size[1] * _FINENESS), page)
        played = [clue.split("=") for clue in self.clues]
        for row in range(self.rows):
            word, colours = (played + [(self.typed, "")] + [("", "")] * self.rows)[row]
            with rules.capitals_of(self.language):
                word = word if self.small_letters else rules.capitals(word)
            for column in range(self.length):
                fill = fills["byg".index(colours[column])] if colours else page
                look = fill, outline if fill == page else fill, "white" if colours else ink
                self._tile(image, self.box(row, column), word[column : column + 1], *look)
        if self.keyboard:
            self._tile(image, (0, 0, size[0], self.side), "Wordle", page, page, ink)
            self._keys(image, size[0], bottom + self.side / 2, [outline, *fills], ink)
        return image.reduce(_FINENESS)

    def _keys(self, image, width, top, fills, ink):
        pitch = width / 10.4
        for row, keys in enumerate(["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"]):
            for place, key in enumerate(keys):
                x, y = width / 2 + (place - len(keys) / 2) * pitch, top + row * self.side
                fill = fills[ord(key) % 7 % 4]
                self._tile(
                    image, (x, y, x + 0.88 * pitch, y + 0.9 * self.side), key, fill, fill, ink
                )

    def _tile(self, image, box, text, fill, outline, ink):
        pen, box = ImageDraw.Draw(image), [_FINENESS * at for at in box]
        height = min(box[3] - box[1], box[2] - box[0])
        pen.rounded_rectangle(
            box, self.rounding * height, fill, outline, max(round(height / 31), 2)
        )
        middle = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        pen.text(middle, text, ink, _font(self.font, self.letter_size * height), "mm")

    def with_banner(self):
        """Draw it with a pale notification over all of its first row."""
        image = self.draw()
        ImageDraw.Draw(image).rectangle((5, 5, image.width - 5, self.box(0, 0)[3] + 1), "#f2f2f2")
        return image

    def with_toast(self, row, first, last, text="Splendid"):
        """Draw it with a message over the top of some tiles."""
        image, (page, _, ink, *_) = self.draw(), THEMES[self.theme].split()
        (left, top, *_), (*_, right, _) = self.box(row, first), self.box(row, last)
        box = (
            left - self.side / 6,
            top - self.side / 6,
            right + self.side / 6,
            top + self.side * 0.6,
        )
        pen = ImageDraw.Draw(image)
        pen.rounded_rectangle(box, self.side / 12, ink)
        middle = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        pen.text(middle, text, page, _font(self.font, self.side / 5), "mm")
        return image


def _font(name, size):
    return ImageFont.truetype(_FOLDER / f"{name}.ttf", size)


def as_bytes(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def random_screen(rng, words, **fixed):
    """Return any game, in any look."""
    answer, count = rng.choice(words), rng.randint(1, 6)
    played = [word for word in rng.sample(words, count) if word != answer]
    played[count - 1 :] = [answer] if rng.random() < 0.5 else played[-1:]
    is_over = played[-1] == answer or len(played) == 6
    looks = {
        "theme": rng.choice([*THEMES]),
        "font": rng.choice(FONTS),
        "side": rng.randint(34, 130),
        "gap": rng.uniform(0.06, 0.2),
        "rounding": rng.choice([0, 0, 0.08, 0.2, 0.5]),
        "letter_size": rng.uniform(0.45, 0.62),
        "small_letters": rng.random() < 0.1,
        "typed": "" if is_over else rng.choice(words)[: rng.choice([0, 0, 2, 4, 9])],
        "keyboard": rng.random() < 0.6,
        "margin": rng.choice([0.02, 0.3, 1, 3]),
    }
    return Screen(clues_of(" ".join(played), answer), **looks | fixed)
