"""Results as pictures. Matplotlib is an extra, so it is loaded only when one is asked for."""

import io
import re
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from bitsleft.errors import FileError, import_extra
from bitsleft.files.result_files import ResultFile
from bitsleft.files.storage import FilePath
from bitsleft.results import Result, language_of
from bitsleft.rules import capitals_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Without its date, the same result gives the same file.
_METADATA = {"png": None, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
# Ours are known by what Matplotlib writes of itself, with our size and with no date.
_SIGNATURES = (
    rb"(?s)\x89PNG.{8}IHDR\0\0\x05\0\0\0\x03\x20.{13}tEXtSoftware\0Matplotlib",
    rb'(?s)<\?xml.{,200}<svg [^>]*width="576pt" height="360pt"(?!.*<dc:date>).*>Matplotlib v',
    rb"(?s)%PDF(?!.*/CreationDate)(?=.*/MediaBox\s\[\s0\s0\s576\s360\s).*/Creator\s\(Matplotlib",
)
_MOST_BYTES = 50_000_000


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        content = file.read(_MOST_BYTES)
    return any(re.match(signature, content) for signature in _SIGNATURES)


_PICTURE = ResultFile("a picture that bitsleft drew", _is_ours)


def check_plot_file(path: FilePath) -> None:
    """Refuse a picture that could not be saved, before the work that it would show."""
    if _format(path) not in _METADATA:
        raise FileError(f"Cannot draw {path}: its name must end in .png, .svg or .pdf.")
    _PICTURE.check(path)
    import_extra("matplotlib", "plot")


def plot(result: Result) -> "Figure":
    """Return the Matplotlib figure of a result whose command takes `--plot`."""
    import_extra("matplotlib", "plot")
    from bitsleft.render.plots.charts import chart

    with capitals_of(language_of(result)):
        return chart(result)


def save_plot(result: Result, path: FilePath) -> None:
    """Draw a result as PNG, SVG or PDF, by the ending of the file's name."""
    check_plot_file(path)
    from matplotlib import rc_context

    picture, kind = io.BytesIO(), _format(path)
    with (
        rc_context({"svg.hashsalt": "bitsleft", "savefig.bbox": "standard"}),
        warnings.catch_warnings(),
    ):
        # A letter that the font lacks is drawn as a box, which says so more briefly.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        plot(result).savefig(picture, format=kind, dpi=160, metadata=_METADATA[kind])
    _PICTURE.save(path, picture.getvalue())


def _format(path: FilePath) -> str:
    return Path(path).suffix.lower().removeprefix(".")
