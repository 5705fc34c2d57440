"""What of one notebook may be published."""

import re
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode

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
from .in_kernel import FOR_THE_HANDOUT, FOR_THE_PAGE

WORK = ("homework", "mark", "latex")  # the functions that set or mark it
CODE = r"^ *```.*?^ *```|(?<!`)(?P<ticks>`+)(?!`)(?:(?!\n *\n).)*?(?P=ticks)"
NOTES = r"""<aside class=["']?notes\b.*?</aside>"""  # reveal.js keeps the speaker's there
COMMENT = r"<!--.*?-->|^ *<!--.*|^ *\[[^\]\n]*\]: *(?:#[ (\"']|<>)[^\n]*"
# Notes and comments are for the author. Code is matched too, because there they are only text.
FOR_THE_AUTHOR = re.compile(rf"(?ms)(?P<code>{CODE})|{NOTES}|{COMMENT}")
STRING = re.compile(r"""#.*|"([^"\n]*)"|'([^'\n]*)'""")  # a comment matches, and gives nothing
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def code_of(notebook: NotebookNode) -> str:
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")


def sets_or_marks_work(notebook: NotebookNode) -> bool:
    """Whether it does so anywhere, even in a comment. Its class list is then still there."""
    code = code_of(notebook)
    names = "|".join(WORK)
    aliases = re.findall(r"adaboost_teach +as +(\w+)", code)
    package = "|".join(["ab", "adaboost_teach", *aliases])
    ways = [
        rf"(?<![\w.])({package})\.({names})\b",
        rf"from +adaboost_teach\S* +import *(\([^)]*|.*)\b({names})\b",
        rf"from +adaboost_teach +import +\*[\s\S]*(?<![\w.])(?<!def )({names})\(",
    ]
    return any(re.search(way, code) for way in ways)


def _strings_in(code: str) -> set[str]:
    return {double or single for double, single in STRING.findall(code)}


def less_private(notebook: NotebookNode) -> NotebookNode:
    """A copy with no private cell, no speaker's note, and no comment in its text."""
    public = nbformat.from_dict(notebook)
    public.cells = [cell for cell in public.cells if "private" not in tags_of(cell)]
    for cell in public.cells:
        if slide_type(cell) == "notes":
            cell.metadata.slideshow = {"slide_type": "skip"}
        if cell.cell_type == "markdown":
            text = FOR_THE_AUTHOR.sub(lambda found: found["code"] or "", cell.source)
            cell.source = text.strip("\n")
    return public


def hides_code(cell: NotebookNode) -> bool:
    return is_hidden(cell) or "remove-input" in tags_of(cell)


def cells_left_out(notebook: NotebookNode) -> list[int]:
    """The numbers, from 1, of the cells of the lecturer's notebook that are not published."""
    return [
        k
        for k, cell in enumerate(notebook.cells, 1)
        if hides_code(cell) or "private" in tags_of(cell) or slide_type(cell) == "notes"
    ]


def download(public: NotebookNode, ran: NotebookNode) -> NotebookNode:
    """The notebook to download. It is made from what the page shows, and nothing stored."""
    outputs = {cell.id: outputs_of(cell) for cell in ran.cells}
    cells = [_downloaded(cell, outputs.get(cell.id, [])) for cell in public.cells]
    cells.insert(0, nbformat.v4.new_markdown_cell(hidden_macros(ran), id="hidden-macros"))
    notebook = nbformat.v4.new_notebook(
        cells=[cell for cell in cells if cell.source],
        metadata={"kernelspec": KERNEL, "language_info": {"name": "python"}},
    )
    code = (cell for cell in notebook.cells if cell.cell_type == "code")
    for count, cell in enumerate(code, 1):
        if not tags_of(cell) & {"jupyter-only", "remove-output"}:
            cell.execution_count = count  # with none, nbval expects no stored output
        for output in cell.outputs:
            output.get("data", {}).pop(FOR_THE_PAGE, None)
            output.get("data", {}).pop(FOR_THE_HANDOUT, None)
            if "execution_count" in output:
                output.execution_count = count
    keep_stills(notebook, every_widget=True)
    return notebook


def _downloaded(cell: NotebookNode, outputs: list[NotebookNode]) -> NotebookNode:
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
    attachments = cell.get("attachments", {})
    pasted = {name: data for name, data in attachments.items() if f"attachment:{name}" in text}
    if pasted:
        kept["attachments"] = pasted
    return nbformat.v4.new_markdown_cell(cell.source, **kept)


def files_named(public: NotebookNode) -> set[str]:
    """The files that the code which a reader sees may name, in a string or in an import."""
    cells = (cell for cell in for_readers(public).cells if not hides_code(cell))
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    modules = re.findall(r"(?m)^ *(?:import|from) +(\w+)", code)
    return _strings_in(code) | {f"{module}.py" for module in modules}


def less_notes(page: bytes) -> bytes:
    """The page less the speaker's notes, which a deck that the lecturer links to still has."""
    return re.sub(NOTES.encode(), b"", page, flags=re.DOTALL)
