"""Update each language's catalogues, and make its notebooks from them.

python3 run.py translate [CODE...]     a new code, such as es, starts a language
"""

import shutil
import sys

import nbformat

from adaboost_teach.refresh import refresh
from adaboost_teach.words.language import speaking

from . import NOTEBOOKS, catalogues, lessons


def translate(code: str) -> list[str]:
    """Return what is left for a translator to do."""
    english, messages = lessons.english(), catalogues.package_messages()
    passages, path = lessons.passages(english), catalogues.package_catalogue(code)
    words = catalogues.update(path, code, messages)
    path.with_suffix(".mo").write_bytes(catalogues.compiled(words))
    texts = catalogues.update(lessons.lessons_catalogue(code), code, passages)
    if faults := [*catalogues.faults(messages, words), *catalogues.faults(passages, texts)]:
        return faults
    shutil.copytree(NOTEBOOKS / "data", NOTEBOOKS / code / "data", dirs_exist_ok=True)
    for name, notebook in english.items():
        made, target = lessons.translated(notebook, name, code, texts), NOTEBOOKS / code / name
        if any(lessons.stale_cells(made, target)):
            nbformat.write(made, target)
    for name, notebook in english.items():  # once all are there: one builds others' slides
        print(f"{code}/{name}", flush=True)
        with speaking(code):
            refresh(NOTEBOOKS / code / name)
        faults += lessons.other_numbers(
            notebook, nbformat.read(NOTEBOOKS / code / name, 4), name
        )
    return faults


if __name__ == "__main__":
    if any(not word.replace("_", "").isalpha() for word in sys.argv[1:]):
        sys.exit(__doc__)
    chosen = sys.argv[1:] or [path.stem for path in sorted(NOTEBOOKS.glob("text/*.po"))]
    left = [fault for code in chosen for fault in translate(code)]
    sys.exit("\n".join(left) or None)
