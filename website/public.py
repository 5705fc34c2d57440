"""What of one notebook may be published."""

import re
from typing import Any
from urllib.parse import unquote

import nbformat

from adaboost_teach.jupyter.saving import keep_stills
from adaboost_teach.pages.content import for_readers, is_hidden, outputs_of, slide_type, tags_of

from .cells import imports_of
from .in_kernel import FOR_THE_PAGE, WORK

# The first group is code, in which a comment's marks are only text.
COMMENT = re.compile(r"(?ms)((`+).*?\2)|<!--.*?(?:-->|\Z)|^\[[^\]\n]*\]: *(?:#|<>) [^\n]*")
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
            cell.source = COMMENT.sub(lambda found: found[1] or "", cell.source).strip("\n")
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
    known = {"tags", "jupyter", "slideshow"} & cell.metadata.keys()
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


def data_files(public: Any) -> set[str]:
    """Those in data/ that a reader sees in the code."""
    seen = (c for c in for_readers(public).cells if c.cell_type == "code" and not hides_code(c))
    strings = strings_in("\n".join(cell.source for cell in seen))
    return {name for name in strings if re.match(r"(\.\.?/)*data/.", name)}
