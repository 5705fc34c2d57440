"""Update each language's catalogues, and make its notebooks from them.

python3 run.py translate [CODE...]     a new code, such as es, starts a language
"""

import shutil
import sys

import nbformat
from babel.messages.catalog import Catalog
from nbformat import NotebookNode

from adaboost_teach.refresh import refresh
from adaboost_teach.words.language import speaking

from . import NOTEBOOKS, catalogues, lessons


def translate(code: str) -> list[str]:
    """Return what is left for a translator to do."""
    english = lessons.english_notebooks()
    messages = catalogues.package_messages()
    path = catalogues.package_catalogue(code)
    words = catalogues.update(path, code, messages)
    path.with_suffix(".mo").write_bytes(catalogues.compiled(words))
    passages = lessons.passages(english)
    texts = catalogues.update(lessons.lessons_catalogue(code), code, passages)
    faults = [*catalogues.faults(messages, words), *catalogues.faults(passages, texts)]
    if faults:
        places = f"{path} or {lessons.lessons_catalogue(code)}"
        return [*faults, f"Mend these in {places}. An entry marked fuzzy is only a guess."]
    _write_edition(english, code, texts)  # all before any runs: one builds the others' slides
    return _run_edition(english, code)


def _write_edition(english: dict[str, NotebookNode], code: str, texts: Catalog) -> None:
    folder = NOTEBOOKS / code
    shutil.copytree(NOTEBOOKS / "data", folder / "data", dirs_exist_ok=True)
    for name, notebook in english.items():
        made = lessons.translated(notebook, name, code, texts)
        if any(lessons.stale_cells(made, folder / name)):
            nbformat.write(made, folder / name)


def _run_edition(english: dict[str, NotebookNode], code: str) -> list[str]:
    """Store each notebook's outputs. Return the cells whose numbers differ from the English."""
    faults: list[str] = []
    for name, notebook in english.items():
        print(f"{code}/{name}", flush=True)
        path = NOTEBOOKS / code / name
        with speaking(code):
            refresh(path)
        faults += lessons.other_numbers(notebook, nbformat.read(path, 4), name)
    return faults


if __name__ == "__main__":
    if any(not word.replace("_", "").isalpha() for word in sys.argv[1:]):
        sys.exit(__doc__)
    chosen = sys.argv[1:] or [path.stem for path in sorted(NOTEBOOKS.glob("text/*.po"))]
    left = [fault for code in chosen for fault in translate(code)]
    sys.exit("\n".join(left) or None)
