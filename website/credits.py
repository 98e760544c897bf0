"""The credits and licences of all that the site ships."""

from pathlib import Path

from website.tools import BUILT_INTO_PYTHON, PYODIDE, ROOT, Tools

_PREFACE = f"""\
CREDITS AND LICENCES

bitsleft is under the MIT licence. It is not affiliated with Wordle or The New York Times. The word
lists and any past answers are those of Josh Wardle's and The New York Times's game.

It runs on Pyodide {PYODIDE}, unchanged but for the modules that are left out, which is under the
Mozilla Public License 2.0: https://www.mozilla.org/MPL/2.0/
Pyodide's source code is at https://github.com/pyodide/pyodide

Word frequencies are the data files of Robyn Speer's wordfreq, unchanged, under CC BY-SA 4.0:
https://creativecommons.org/licenses/by-sa/4.0/
Its own notice below names its sources, among them the freely available SUBTLEX lists of Marc
Brysbaert and colleagues.

The notices of each part follow."""


def credits_text(tools: Tools) -> str:
    """Return the text of the site's page of credits."""
    own, (emscripten,) = ROOT / "src" / "bitsleft", (tools.programs / "lib").glob("emscripten-*")
    parts = {
        "bitsleft": [ROOT / "LICENSE"],
        "The word lists": [own / "words" / "lists" / "README.md"],
        "The dictionary": sorted((own / "priors" / "dictionary").glob("[A-Z]*")),
        "The reader of letters": [own / "pictures" / "letters.md"],
        "Python": [next((tools.programs / "lib").glob("python3.*/LICENSE.txt"))],
        **{name: _files(tools.programs / "licences" / name) for name in BUILT_INTO_PYTHON},
        "Emscripten": [emscripten / "LICENSE"],
        "musl": [emscripten / "system" / "lib" / "libc" / "musl" / "COPYRIGHT"],
        "libc++": [emscripten / "system" / "lib" / "libcxx" / "LICENSE.TXT"],
    }
    for info in sorted([*tools.nanobind.glob("*.dist-info"), *tools.wheels.glob("*.dist-info")]):
        parts[info.stem] = [*info.glob("LICEN[CS]E*"), *_files(info / "licenses")]
    texts = {name: "\n\n".join(map(_read, files)) for name, files in parts.items()}
    (wordfreq,) = tools.wheels.glob("wordfreq-*.dist-info")
    texts["wordfreq's data"] = _read(wordfreq / "METADATA").partition("## License")[2]
    assert all(texts.values()), "every part has a notice"
    rule = "=" * 80
    sections = (f"{rule}\n{name}\n{rule}\n\n{text.strip()}" for name, text in texts.items())
    return "\n\n\n".join([_PREFACE, *sections]) + "\n"


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _read(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")
