"""Train the network that reads letters in screenshots, on letters drawn in open fonts.

It needs npm, Pillow and scikit-learn, and takes some minutes. The fonts are never shipped.
"""

import io
import random
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from string import ascii_letters

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from sklearn.neural_network import MLPClassifier

from bitsleft.pictures.letters import NO_LETTER, SHAPES, WEIGHTS, Ink, features

VERSION = "5.3.0"
# None of the fonts that the tests draw with may be here.
FAMILIES = """
    alfa-slab-one anton archivo-black arimo barlow-condensed bitter clear-sans comfortaa comic-neue
    courier-prime cousine fira-sans fredoka ibm-plex-mono ibm-plex-sans inter josefin-sans jost lato
    lexend libre-franklin merriweather mitr montserrat nunito open-sans orbitron oswald outfit
    patrick-hand playfair-display poppins press-start-2p pt-sans quicksand raleway roboto
    roboto-mono roboto-slab rubik source-code-pro source-sans-3 space-mono tinos vt323 work-sans
"""
# Close to the game's own fonts and to those of phones, so they are drawn more often.
USUAL = "arimo clear-sans inter libre-franklin roboto"
GLYPHS, HIDDEN_UNITS, PASSES = 400_000, 176, 32
SIGNS = "234679+=*#%&@?<>×"
SIDE = 96


def fonts_in(folder: Path) -> list[list[Path]]:
    """Fetch the fonts, and return each family's upright weights, from light to black."""
    packages = [f"@fontsource/{family}@{VERSION}" for family in FAMILIES.split()]
    options = ["--silent", "--no-package-lock", "--ignore-scripts", "--prefix", str(folder)]
    subprocess.run(["npm", "install", *options, *packages], check=True)
    return [
        sorted(folder.glob(f"node_modules/@fontsource/{family}/files/*-latin-[3-9]00-normal.woff"))
        for family in FAMILIES.split() + USUAL.split() * 3
    ]


@cache
def drawn(font: Path, text: str) -> Image.Image | None:
    """Return white text on black, or None if the font lacks it."""
    if max(text) > "ÿ":
        font = font.with_name(font.name.replace("-latin-", "-latin-ext-"))
    if not font.exists():
        return None
    face = ImageFont.truetype(font, SIDE // 2 if len(text) == 1 else SIDE // 6)
    if bytes(face.getmask(text)) == bytes(face.getmask("\u4e00")):
        return None
    image = Image.new("L", (SIDE, SIDE))
    ImageDraw.Draw(image).text((SIDE / 2, SIDE / 2), text, 255, face, anchor="mm")
    return image if image.getbbox() else None


def clutter(font: Path) -> Image.Image | None:
    """Return something that may lie on a tile and is no letter."""
    if (kind := random.random()) < 0.4:
        return drawn(font, random.choice(SIGNS))
    if kind < 0.7:
        return drawn.__wrapped__(font, "".join(random.sample(ascii_letters, random.randint(3, 8))))
    pen = ImageDraw.Draw(image := Image.new("L", (SIDE, SIDE)))
    if kind < 0.85:
        box = (20, 30, random.randint(45, 80), random.randint(40, 60))
        pen.rounded_rectangle(box, random.randint(0, 15), 255)
    else:
        pen.line(random.sample(range(15, 80), 14), 255, random.randint(2, 9))
    return image


def worn(image: Image.Image) -> Ink:
    """Return a glyph as it may come out of a small, blurred and compressed screenshot."""
    image = image.rotate(random.gauss(0, 1.5), Image.Resampling.BILINEAR)
    side = random.uniform(17, 50) if random.random() < 0.6 else random.uniform(50, SIDE)
    size = round(side * random.uniform(0.85, 1.15)), round(side)
    image = image.resize(size, Image.Resampling.BICUBIC)
    image = image.filter(ImageFilter.GaussianBlur(random.choice([0, 0, 0.4, 0.7]) * side / 30))
    gamma = random.uniform(0.6, 1.6)
    shaded = 90 + random.uniform(60, 160) * (np.asarray(image) / np.max(image)) ** gamma
    saved = io.BytesIO()
    Image.fromarray(shaded.astype(np.uint8)).save(saved, "JPEG", quality=random.randint(30, 100))
    ink = np.maximum(np.asarray(Image.open(saved), np.float32) - 90, 0)
    ink /= ink.max()
    down, across = np.nonzero(ink > random.uniform(0.35, 0.55))
    return ink[down.min() : down.max() + 1, across.min() : across.max() + 1]


def examples(fonts: list[list[Path]]) -> tuple[Ink, list[int]]:
    """Return the features of many glyphs, and each one's place in `SHAPES`."""
    often = {NO_LETTER: 40} | {letter: 8 if letter.isupper() else 3 for letter in ascii_letters}
    glyphs, labels = [], []
    for shape in random.choices(SHAPES, [often.get(shape, 1) for shape in SHAPES], k=GLYPHS):
        font = random.choice(random.choice(fonts))
        if image := clutter(font) if shape == NO_LETTER else drawn(font, shape):
            glyphs.append(worn(image))
            labels.append(SHAPES.index(shape))
    batches = [features(glyphs[start : start + 500]) for start in range(0, len(glyphs), 500)]
    return np.concatenate(batches), labels


def main() -> None:
    random.seed(0)
    with tempfile.TemporaryDirectory() as folder:
        seen, labels = examples(fonts_in(Path(folder)))
    network = MLPClassifier([HIDDEN_UNITS], alpha=0.003, batch_size=256, random_state=0)
    passes = []
    for _ in range(PASSES):
        network.partial_fit(seen, labels, classes=range(len(SHAPES)))
        passes.append([*map(np.vstack, zip(network.coefs_, network.intercepts_, strict=True))])
    with WEIGHTS.open("wb") as file:
        # The mean of the later passes is steadier than the last.
        for versions in zip(*passes[PASSES // 2 :], strict=True):
            layer = np.mean(versions, axis=0)
            scale = np.abs(layer).max(axis=0) / 63 + np.float32(1e-6)
            np.save(file, np.round(layer / scale).astype(np.int8))
            np.save(file, scale)


if __name__ == "__main__":
    main()
