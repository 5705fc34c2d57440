"""Python, NumPy and this package, as scripts that a page can load even from a folder."""

import base64
import gzip
import io
import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from .tools import HERE, PYODIDE, ROOT, VENDOR, bytecode, python_for_the_page

PIECE_BYTES = 700_000  # the progress bar moves once for each
PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]
BYTECODE_TAG = "cpython-" + PYODIDE.partition(".")[0]
UNUSED = re.compile(r"/(tests|f2py|include|_examples|testing)/|\.(pyi|pxd|a)$|dist-info")


def python_files() -> dict[str, bytes]:
    """All the files after a line of their sizes, gzipped, and cut into scripts."""
    print("Packing Python for the page", flush=True)
    pyodide, wheel = python_for_the_page()
    files = {name: (pyodide / name).read_bytes() for name in PYODIDE_FILES}
    about = json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]
    files["pyodide-lock.json"] = json.dumps({"info": about, "packages": {}}).encode()
    packages = dict(_packages(wheel))
    compiled = bytecode(as_zip(packages, zipfile.ZIP_STORED))
    with zipfile.ZipFile(pyodide / "python_stdlib.zip") as archive:
        library = {name: archive.read(name) for name in archive.namelist()}
    files["python_stdlib.zip"] = _with_bytecode(library, compiled)
    files["packages.zip"] = _with_bytecode(packages, compiled)
    sizes = json.dumps({name: len(content) for name, content in files.items()}).encode()
    whole = gzip.compress(b"".join([sizes, b"\n", *files.values()]), mtime=0)
    scripts = {}
    for k, start in enumerate(range(0, len(whole), PIECE_BYTES)):
        piece = base64.b64encode(whole[start : start + PIECE_BYTES]).decode()
        scripts[f"python/{k}.js"] = f'pythonPiece({k}, "{piece}");\n'.encode()
    return scripts


def _with_bytecode(sources: dict[str, bytes], compiled: dict[str, bytes]) -> bytes:
    """A zip with bytecode in its source's place. This package keeps its source, to read."""
    files = dict(sources)
    for name in sorted(sources.keys() & compiled.keys()):
        path = PurePosixPath(name)
        if path.parts[0] == "adaboost_teach":
            files[f"{path.parent}/__pycache__/{path.stem}.{BYTECODE_TAG}.pyc"] = compiled[name]
        else:
            del files[name]
            files[f"{name}c"] = compiled[name]
    return as_zip(files, zipfile.ZIP_STORED)  # the whole is gzipped, which packs it better


def _packages(wheel: Path) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(wheel) as numpy:
        for name in numpy.namelist():
            if not UNUSED.search(name):
                yield name, numpy.read(name)
    package = ROOT / "adaboost_teach"
    for path in sorted([*package.rglob("*.py"), *package.rglob("*.mo")]):
        yield path.relative_to(ROOT).as_posix(), path.read_bytes()
    yield "in_page.py", (HERE / "in_page.py").read_bytes()


def as_zip(files: dict[str, bytes], compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # it has no date, so each build gives the same bytes
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, compression)
    return content.getvalue()


def licences() -> bytes:
    """The notices of all that the site bundles."""
    folder = HERE / "licences"
    notices = {
        "Pyodide, unchanged. Its source is at github.com/pyodide/pyodide": (
            folder / "pyodide.txt"
        ),
        "Python, inside Pyodide": folder / "python.txt",
        "Emscripten and musl, inside Pyodide": folder / "emscripten.txt",
        "KaTeX and its fonts": VENDOR / "katex.LICENSE",
        "reveal.js": VENDOR / "reveal.LICENSE",
        "marked, inside reveal.js": VENDOR / "marked.LICENSE",
    }
    texts = {title: path.read_text("utf-8") for title, path in notices.items()}
    _pyodide, wheel = python_for_the_page()
    with zipfile.ZipFile(wheel) as numpy:
        for name in numpy.namelist():
            if "/licenses/" in name and not name.endswith("/"):
                texts["NumPy: " + name.split("/licenses/")[1]] = numpy.read(name).decode()
    rule = "=" * 80
    sections = [f"{rule}\n{title}\n{rule}\n\n{text}\n\n" for title, text in texts.items()]
    return "".join(sections).encode("utf-8-sig")
