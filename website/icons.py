"""The page's icon as a picture, which is what a home screen takes."""

import io
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageDraw

PAPER = "#f6f3ec"
# A launcher may crop an icon to a circle, and this much of its width then stays whole.
_SHARE = 0.62
_FINE = 2048


def icon(svg: Path, size: int) -> bytes:
    """Return a square PNG of an SVG that is made of rounded rectangles."""
    drawing = ElementTree.parse(svg).getroot()
    scale = _SHARE * _FINE / float(drawing.attrib["viewBox"].split()[-1])
    margin = (1 - _SHARE) * _FINE / 2
    picture = Image.new("RGB", (_FINE, _FINE), PAPER)
    for shape in drawing:
        x, y, width, height, radius = (
            scale * float(shape.attrib[name]) for name in ("x", "y", "width", "height", "rx")
        )
        box = (margin + x, margin + y, margin + x + width, margin + y + height)
        ImageDraw.Draw(picture).rounded_rectangle(box, radius, shape.attrib["fill"])
    file = io.BytesIO()
    picture.resize((size, size), Image.Resampling.BOX).save(file, "PNG", optimize=True)
    return file.getvalue()
