"""A picture's pixels, from its file or from a browser, which has decoded the file itself."""

import io
import math
import warnings
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bitsleft.errors import FileError, InputError

Pixels: TypeAlias = NDArray[np.uint8]
"""Rows, columns, and red, green and blue."""

MOST_BYTES, MOST_PIXELS = 30_000_000, 50_000_000
WORKING_PIXELS = 2_400_000
"""A larger picture is shrunk by a whole factor, which leaves a board on a 4K screen legible."""

_FORMATS = ("PNG", "JPEG", "WEBP")


def decoded(name: str, content: bytes) -> Pixels:
    """Return the pixels of a file's bytes, upright and shrunk, or raise `FileError`."""
    from PIL import Image, ImageOps

    if len(content) > MOST_BYTES:
        raise _too_large(name, f"{MOST_BYTES // 10**6} MB")
    try:
        # Pillow warns of large pictures, which are refused here, and of damaged camera data.
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(content), formats=_FORMATS)
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            factor = _shrinking(*image.size)
            image.draft("RGB", (-(-image.width // factor), -(-image.height // factor)))
            if image.mode not in ("RGB", "RGBA"):
                image = image.convert("RGBA")
            image = ImageOps.exif_transpose(image.reduce(_shrinking(*image.size)))
    except Image.DecompressionBombError:
        raise _too_large(name, f"{MOST_PIXELS // 10**6} megapixels") from None
    except (OSError, ValueError, SyntaxError) as error:
        raise FileError(
            f"{name} is not a whole PNG, JPEG or WebP picture. If it is HEIC or of another kind, "
            "export it as JPEG from your photo app, or take a screenshot of it."
        ) from error
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image if image.mode == "RGBA" else None)
    return np.asarray(paper)


def from_canvas(content: bytes, width: int) -> Pixels:
    """Return the pixels of a canvas, which has four bytes for each."""
    if width < 1 or len(content) % (4 * width) or not 0 < len(content) <= 4 * WORKING_PIXELS:
        raise InputError(f"The body must be whole rows of up to {WORKING_PIXELS:,} RGBA pixels.")
    return np.frombuffer(content, np.uint8).reshape(-1, width, 4)[..., :3]


def _shrinking(width: int, height: int) -> int:
    return math.ceil(math.sqrt(width * height / WORKING_PIXELS))


def _too_large(name: str, limit: str) -> FileError:
    return FileError(f"{name} is larger than {limit}, the limit for a picture. Crop or shrink it.")
