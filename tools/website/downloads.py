"""What a reader can take home: each notebook, its files, and all of it with the package."""

import nbformat
from nbformat import NotebookNode

from .in_kernel import for_a_script
from .python_bundle import as_zip
from .tools import ROOT


def downloads(
    notebooks: dict[str, NotebookNode], their_files: dict[str, bytes]
) -> dict[str, bytes]:
    whole = {name: nbformat.writes(notebook).encode() for name, notebook in notebooks.items()}
    light = {name: _less_pictures(notebook) for name, notebook in notebooks.items()}
    scripts = {f"{name}.js": _as_script(content) for name, content in light.items()}
    home = _package() | _inside("notebooks", their_files | light)
    archive = as_zip(_inside("adaboost-course", home))
    singly = _inside("notebooks", their_files | whole | scripts)
    return singly | {"adaboost-course.zip": archive}


def _inside(folder: str, files: dict[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": content for name, content in files.items()}


def _package() -> dict[str, bytes]:
    paths = [p for p in (ROOT / "adaboost_teach").rglob("*") if "__pycache__" not in p.parts]
    paths += [ROOT / name for name in ("run.py", "pyproject.toml", "README.md")]
    return {
        p.relative_to(ROOT).as_posix(): p.read_bytes() for p in sorted(paths) if p.is_file()
    }


def _less_pictures(notebook: NotebookNode) -> bytes:
    """The notebook less its pictures. They are most of its size, and a run draws them again."""
    notebook = nbformat.from_dict(notebook)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop("image/png", None)
    return str(nbformat.writes(notebook)).encode()


def _as_script(notebook: bytes) -> bytes:
    """A page that is opened from a folder can save only what a script has handed to it."""
    packed = for_a_script(notebook)
    return f'notebookData(document.currentScript, "{packed}");\n'.encode()
