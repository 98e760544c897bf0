"""Results as pictures. Matplotlib is an extra, so it is loaded only when one is asked for."""

import io
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from bitsleft.errors import FileError, import_extra
from bitsleft.files.storage import FilePath, check_writable, save
from bitsleft.results import Result, language_of
from bitsleft.rules import capitals_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Without its date, the same result gives the same file.
_METADATA = {"png": None, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


def check_plot_file(path: FilePath) -> None:
    """Refuse a picture that could not be saved, before the work that it would show."""
    if _format(path) not in _METADATA:
        raise FileError(f"Cannot draw {path}: its name must end in .png, .svg or .pdf.")
    check_writable(path)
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
    with rc_context({"svg.hashsalt": "bitsleft"}), warnings.catch_warnings():
        # A letter that the font lacks is drawn as a box, which says so more briefly.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        plot(result).savefig(picture, format=kind, dpi=160, metadata=_METADATA[kind])
    save(path, picture.getvalue())


def _format(path: FilePath) -> str:
    return Path(path).suffix.lower().removeprefix(".")
