"""What of one notebook may be published."""

import re
from typing import Any
from urllib.parse import unquote

import nbformat

from adaboost_teach.jupyter.saving import keep_stills
from adaboost_teach.lecturer.pages.content import (
    for_readers,
    hidden_macros,
    is_hidden,
    outputs_of,
    slide_type,
    tags_of,
)

from .cells import imports_of
from .in_kernel import FOR_THE_PAGE, WORK

CODE = r"^ *```.*?^ *```|(?<!`)(?P<ticks>`+)(?!`)(?:(?!\n *\n).)*?(?P=ticks)"
NOTES = r"""<aside class=["']?notes\b.*?</aside>"""  # reveal.js keeps the speaker's there
COMMENT = r"<!--.*?-->|^ *<!--.*|^ *\[[^\]\n]*\]: *(?:#[ (\"']|<>)[^\n]*"
UNSEEN = re.compile(rf"(?ms)(?P<code>{CODE})|{NOTES}|{COMMENT}")  # in code, they are only text
STRING = re.compile(r"""#.*|"([^"\n]*)"|'([^'\n]*)'""")  # a comment matches, and gives nothing
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def code_of(notebook: Any) -> str:
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")


def sets_or_marks_work(notebook: Any) -> bool:
    """In any cell, and in a comment too: its class list and its answers are still there."""
    code = code_of(notebook)
    names = "|".join(WORK)
    package = "|".join(
        ["ab", "adaboost_teach", *re.findall(r"adaboost_teach +as +(\w+)", code)]
    )
    ways = [
        rf"(?<![\w.])({package})\.({names})\b",
        rf"from +adaboost_teach\S* +import *(\([^)]*|.*)\b({names})\b",
        rf"from +adaboost_teach +import +\*[\s\S]*(?<![\w.])(?<!def )({names})\(",
    ]
    return any(re.search(way, code) for way in ways)


def strings_in(code: str) -> set[str]:
    return {double or single for double, single in STRING.findall(code)}


def less_private(notebook: Any) -> Any:
    """With no private cell, no speaker's note, and no comment in its text."""
    public = nbformat.from_dict(notebook)
    public.cells = [cell for cell in public.cells if "private" not in tags_of(cell)]
    for cell in public.cells:
        if slide_type(cell) == "notes":
            cell.metadata.slideshow = {"slide_type": "skip"}
        if cell.cell_type == "markdown":
            cell.source = UNSEEN.sub(lambda found: found["code"] or "", cell.source).strip("\n")
    return public


def hides_code(cell: Any) -> bool:
    return is_hidden(cell) or "remove-input" in tags_of(cell)


def cells_left_out(notebook: Any) -> list[int]:
    """Counted from 1, as they stand in the lecturer's own notebook."""
    return [
        k
        for k, cell in enumerate(notebook.cells, 1)
        if hides_code(cell) or "private" in tags_of(cell) or slide_type(cell) == "notes"
    ]


def download(public: Any, ran: Any) -> Any:
    """Made anew from what the page shows, so that nothing stored can come along."""
    outputs = {cell.id: outputs_of(cell) for cell in ran.cells}
    cells = [_downloaded(cell, outputs.get(cell.id, [])) for cell in public.cells]
    cells.insert(0, nbformat.v4.new_markdown_cell(hidden_macros(ran), id="hidden-macros"))
    notebook = nbformat.v4.new_notebook(
        cells=[cell for cell in cells if cell.source],
        metadata={"kernelspec": KERNEL, "language_info": {"name": "python"}},
    )
    code = (cell for cell in notebook.cells if cell.cell_type == "code")
    for count, cell in enumerate(code, 1):
        cell.execution_count = count
        for output in cell.outputs:
            output.get("data", {}).pop(FOR_THE_PAGE, None)
            if "execution_count" in output:
                output.execution_count = count
    keep_stills(notebook, every_widget=True)
    return notebook


def _downloaded(cell: Any, outputs: list[Any]) -> Any:
    if hides_code(cell):  # its imports give nothing away, and later cells need them
        imports = imports_of(cell.source) if cell.cell_type == "code" else ""
        return nbformat.v4.new_code_cell(imports, id=cell.id)
    known = {"tags", "jupyter", "slideshow", "cellView"} & cell.metadata.keys()
    kept = {"id": cell.id, "metadata": {name: cell.metadata[name] for name in sorted(known)}}
    if cell.cell_type == "code":
        return nbformat.v4.new_code_cell(
            cell.source, outputs=nbformat.from_dict(outputs), **kept
        )
    text = unquote(cell.source)
    if pasted := {
        k: v for k, v in cell.get("attachments", {}).items() if f"attachment:{k}" in text
    }:
        kept["attachments"] = pasted
    return nbformat.v4.new_markdown_cell(cell.source, **kept)


def files_named(public: Any) -> set[str]:
    """By the code that a reader sees: its strings, and the modules that it imports."""
    cells = (cell for cell in for_readers(public).cells if not hides_code(cell))
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    modules = re.findall(r"(?m)^ *(?:import|from) +(\w+)", code)
    return strings_in(code) | {f"{module}.py" for module in modules}


def less_notes(page: bytes) -> bytes:
    """A deck that the lecturer made and linked to has the speaker's notes too."""
    return re.sub(NOTES.encode(), b"", page, flags=re.DOTALL)
