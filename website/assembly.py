"""The site's files. All but the three at its top have a digest of their content in their path."""

import base64
import gzip
import json
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

from bitsleft.history.stored import PastAnswers
from website.credits import credits_text
from website.engine import PACKAGES, STANDARD, engine_of
from website.icons import PAPER, icon
from website.openings import stand_in_setup
from website.tools import ROOT, Tools

SERVICE_WORKER = "service-worker.js"
FILES = "files"
"""The folder of everything below the top."""

_PAGES = (ROOT / "src" / "bitsleft" / "web" / "page", Path(__file__).with_name("page"))
_MANIFEST = "manifest.json"
_ENGLISH = f"{PACKAGES}/wordfreq/data/large_en.msgpack.gz"
_ICON_SIZES = (180, 192, 512)
_ONLY_IN_WORKERS = ("worker", "python", "unpacking", "folders", "parts", "wasm-gc")
_FETCHED_LATER = ("explore/", "training/")
_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob:; "
    "base-uri 'none'"
)
_DESCRIPTION = "Wordle advice that is proven best, and a fair review of your games."


@dataclass
class _Site:
    files: dict[str, bytes] = field(default_factory=dict)
    optional: list[str] = field(default_factory=list)
    """What is kept for offline use only once it has been wanted."""

    def add(self, name: str, content: bytes, *, optional: bool = False) -> dict[str, Any]:
        """Add a file as page/tab/downloads.js fetches it, and return what that must know."""
        # Not named .gz, which some hosts would have the browser unzip on the way.
        path = f"{FILES}/{name}-{_digest(content)}.bin"
        self.files[path] = gzip.compress(content, 0 if optional else 9, mtime=0)
        self.optional += [path] * optional
        return {"path": path, "bytes": len(self.files[path])}


def site_files(
    tools: Tools, answers: PastAnswers, openings: Mapping[str, Mapping[str, Any]]
) -> dict[str, bytes]:
    """Return each file by its path."""
    site, page = _Site(), _page_files(tools)
    folder = f"{FILES}/page-{_digest(repr(page).encode())}"
    site.files |= {f"{folder}/{name}": content for name, content in page.items()}
    shipped = {str(day): word for day, word in sorted(answers.items())}
    release = {
        "engine": _add_engine(site, tools, page) | {"answers": site.add("answers", _json(shipped))},
        "openings": {day: site.add("openings", _json(found)) for day, found in openings.items()},
        "lastAnswer": max(shipped, default=None),
        "setup": stand_in_setup(next(iter(openings.values()))["setup?"]),
    }
    script = Path(__file__).with_name(SERVICE_WORKER).read_bytes()
    release["version"] = version = _digest(_json([folder, release]) + script)
    top = {"index.html": _index(page, folder, release), _MANIFEST: json.dumps(_manifest(folder))}
    offline = {
        path: f"sha256-{base64.b64encode(sha256(content).digest()).decode()}"
        for path, content in site.files.items()
        if path not in site.optional
    }
    kept = {"version": version, "top": top, "offline": offline, "optional": site.optional}
    worker = {SERVICE_WORKER: b"const SITE = %b;\n" % _json(kept) + script}
    return site.files | {name: text.encode() for name, text in top.items()} | worker


def _add_engine(site: _Site, tools: Tools, page: Mapping[str, bytes]) -> dict[str, Any]:
    engine = engine_of(tools)
    runtime = {"runtime": "pyodide.asm.wasm", "glue": "pyodide.asm.mjs", "loader": "pyodide.mjs"}
    parts: dict[str, Any] = {
        name: site.add(name, (tools.pyodide / file).read_bytes()) for name, file in runtime.items()
    }
    parts["archives"] = [site.add(name, content) for name, content in engine.archives.items()]
    parts["late"] = {
        path: site.add(Path(path).name.partition(".")[0], content, optional=path != _ENGLISH)
        for path, content in engine.late.items()
    }
    # What a device has computed holds only for the files, and the scripts, that computed it.
    version = _digest(_json(parts) + b"".join(page[f"tab/{name}.js"] for name in _ONLY_IN_WORKERS))
    abi = json.loads((tools.pyodide / "pyodide-lock.json").read_bytes())["info"]["abi_version"]
    facts = {"version": version, "abi": abi, "library": STANDARD}
    return parts | facts | {"wanted": parts["late"][_ENGLISH]}


def _page_files(tools: Tools) -> dict[str, bytes]:
    """Return the served page's files, with the site's own laid over them."""
    paths = {
        path.relative_to(folder).as_posix(): path
        for folder in _PAGES
        for path in sorted(folder.rglob("*.*"))
    }
    icons = {f"icon-{size}.png": icon(paths["icon.svg"], size) for size in _ICON_SIZES}
    # With its mark, a browser knows the encoding whatever the host says.
    credits = {"credits.txt": credits_text(tools).encode("utf-8-sig")}
    files = {name: path.read_bytes() for name, path in paths.items()}
    return files | _minified(tools, files) | icons | credits


def _minified(tools: Tools, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return the scripts and styles made small, since the board waits for them."""
    with tempfile.TemporaryDirectory() as folder:
        copies = {name: Path(folder, name) for name in files if name.endswith((".js", ".css"))}
        for name, path in copies.items():
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(files[name])
        options = ("--minify-whitespace", "--charset=utf8", "--log-level=error")
        in_place = (f"--outdir={folder}", f"--outbase={folder}", "--allow-overwrite")
        tools.run("esbuild", *copies.values(), *options, *in_place)
        # The scripts in tab/ keep their names, by which the tests put faults into them.
        renamed = (path for name, path in copies.items() if not name.startswith("tab/"))
        tools.run("esbuild", *renamed, "--minify-identifiers", *options, *in_place)
        return {name: path.read_bytes() for name, path in copies.items()}


def _index(page: Mapping[str, bytes], folder: str, release: Mapping[str, Any]) -> str:
    html = page["index.html"].decode()
    for attribute in (' href="', ' src="'):
        html = html.replace(attribute, f"{attribute}{folder}/")
    scripts = (name for name in page if name.endswith(".js"))
    data = json.dumps(release, separators=(",", ":")).replace("<", "\\u003c")
    first = (
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        # The address holds the game.
        '<meta name="referrer" content="no-referrer">',
        f'<meta name="description" content="{_DESCRIPTION}">',
    )
    last = (
        f'<link rel="manifest" href="{_MANIFEST}">',
        f'<link rel="apple-touch-icon" href="{folder}/icon-180.png">',
        # Otherwise each level of imports would take a round trip of its own.
        *(
            f'<link rel="modulepreload" href="{folder}/{name}">'
            for name in scripts
            if Path(name).stem not in _ONLY_IN_WORKERS and not name.startswith(_FETCHED_LATER)
        ),
        f'<script type="application/json" id="release">{data}</script>',
    )
    html = html.replace("<title>", "\n    ".join([*first, "<title>"]))
    return html.replace("  </head>", "".join(f"    {line}\n" for line in last) + "  </head>")


def _manifest(folder: str) -> dict[str, Any]:
    return {
        "name": "bitsleft",
        "description": _DESCRIPTION,
        "start_url": ".",
        "scope": ".",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": [
            {"src": f"{folder}/icon-{n}.png", "sizes": f"{n}x{n}", "purpose": "any maskable"}
            for n in _ICON_SIZES
        ],
        "share_target": {
            "action": ".",
            "method": "POST",
            "enctype": "multipart/form-data",
            "params": {"text": "shared", "files": [{"name": "pictures", "accept": ["image/*"]}]},
        },
    }


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:12]
