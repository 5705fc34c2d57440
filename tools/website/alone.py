"""What lets a downloaded notebook stand alone: the package, its files, and links that work."""

import argparse
import json
import re
from collections.abc import Container
from string import Template
from urllib.parse import quote, unquote, urlsplit

import nbformat
from nbformat import NotebookNode

from adaboost_teach.jupyter.files import asset
from adaboost_teach.words.language import _

from .in_kernel import for_a_script
from .links import place_of
from .public import CODE, files_named
from .tools import HERE
from .wheel import WHEEL

# If the builder is not told the address, site.js puts it in place of this, at each download.
NO_ADDRESS = "ADDRESS-OF-THE-WEBSITE/"
BEFORE_A_LINK = r"""\]\(|(?:href|src)=["']|^ *\[[^\]\n]+\]: +"""
LINK = re.compile(rf"""(?ms){CODE}|(?P<before>{BEFORE_A_LINK})(?P<file>[^\s)"'#?]+)""")
FOLDED = {"jupyter": {"source_hidden": True}, "cellView": "form"}  # in JupyterLab, and in Colab


def site_address(typed: str) -> str:
    """The address of the site's folder, ending in a slash."""
    parts = urlsplit(typed.strip())
    is_plain = re.fullmatch(r"[\w.:\[\]-]+", parts.netloc) and not parts.query + parts.fragment
    if parts.scheme not in ("http", "https") or not is_plain or parts.path.endswith(".html"):
        raise argparse.ArgumentTypeError(
            "give the site's folder, as in https://example.edu/adaboost/, "
            "with no page, password, ? or #"
        )
    folder = quote(unquote(parts.path).rstrip("/"))
    return f"{parts.scheme}://{parts.netloc}{folder}/"


def with_first_cells(
    notebook: NotebookNode, name: str, files: dict[str, bytes], address: str
) -> NotebookNode:
    """A copy that first installs the package, and writes those of `files` that it reads."""
    named = {file: place_of(file, name) for file in sorted(files_named(notebook))}
    needed = {file: files[place] for file, place in named.items() if place in files}
    first = [_install_cell(address), *([_files_cell(needed)] if needed else [])]
    notebook = nbformat.from_dict(notebook)
    ours = {cell.id for cell in first}  # a download that is published again has them already
    notebook.cells = first + [cell for cell in notebook.cells if cell.id not in ours]
    return notebook


def _install_cell(address: str) -> NotebookNode:
    comments = {
        "run_me": _("Run this cell first. It installs what is missing, and replaces nothing."),
        "kept": _("the versions that must stay"),
        "on_a_hub": _("on a hub, pip installs into your own folder"),
    }
    strings = {
        "website": address,
        "installing": _("Installing. This may take a minute."),
        "installed": _("Installed. If a picture shows as an error, save and reload this page."),
        "failed": _(
            "Not installed: pip says why above. If it did not find the package, download that "
            "from the website's page “Run it at home”, and put it beside this notebook."
        ),
    }
    literals = {key: json.dumps(text, ensure_ascii=False) for key, text in strings.items()}
    source = _filled("install.txt", **comments, **literals, wheel=WHEEL)
    return nbformat.v4.new_code_cell(source, id="install-adaboost-teach")


def _files_cell(files: dict[str, bytes]) -> NotebookNode:
    packed = {name: for_a_script(content) for name, content in files.items()}
    source = _filled(
        "files.txt",
        title=_("This cell writes the files that the notebook reads, unless they are there."),
        files=json.dumps(packed, ensure_ascii=False, indent=4),
    )
    return nbformat.v4.new_code_cell(source, id="write-its-files", metadata=FOLDED)


def _filled(template: str, **words: str) -> str:
    return Template(asset(HERE / "first_cells" / template)).substitute(words).strip()


def linked_to_site(
    notebook: NotebookNode, name: str, published: Container[str], address: str
) -> NotebookNode:
    """A copy whose links and pictures lead to the site. A notebook's link leads to its page."""

    def mended(link: re.Match[str]) -> str:
        target = place_of(unquote(link["file"] or ""), name)
        if target not in published:  # code, or a link that leads elsewhere
            return link[0]
        return link["before"] + address + quote(re.sub(r"\.ipynb$", ".html", target))

    notebook = nbformat.from_dict(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = LINK.sub(mended, cell.source)
    return notebook
