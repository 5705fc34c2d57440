"""Where widgets cannot show, a saved page stands in a frame in the cell's output."""

import re
from importlib.metadata import distributions

import ipywidgets

from ..inputs.arguments import one_of
from ..jupyter import kernel_shell
from ..jupyter.files import asset
from ..words.language import _
from ..words.markup import as_html, paragraph

is_on = False


def inline(on: bool = True) -> None:
    """From now on, show each player as a saved page, which needs no widgets.

    Use it where a player shows as an error: in marimo, or where Jupyter's server lacks
    anywidget, as on many hubs. What is changed from Python shows when it is displayed again.

    Args:
        on: With False, widgets show again.

    Example:
        >>> ab.inline()
        >>> ab.inline(False)
    """
    global is_on
    is_on = one_of("on", on, (True, False))


def why_jupyterlab_cannot_show() -> str:
    """HTML, or nothing. pip pairs ipywidgets 7.7.1 with an extension that shows only 8's."""
    shell = kernel_shell()
    if not shell or not ipywidgets.__version__.startswith("7."):
        return ""
    is_jupyterlab = "deletedCells" in shell.get_parent().get("metadata", {})
    is_for_8 = any(found.version >= "3" for found in distributions(name="jupyterlab_widgets"))
    how = _(
        "JupyterLab cannot show this ipywidgets. For live widgets, run "
        "%pip install -U ipywidgets and then restart the kernel."
    )
    return paragraph(how) if is_jupyterlab and is_for_8 else ""


def framed(page: str) -> str:
    """HTML that shows a whole page in a frame, with the page's title and height."""
    title = re.findall("<title>(.*?)</title>", page)[0]  # it is escaped already
    start, end, rest = page.rpartition("</body>")
    script = asset("widgets/inline.js")
    page = f'{start}<script type="module">{script}</script>{end}{rest}'
    # A page's JSON is full of double quotes, and between single ones they need no escape.
    quoted = page.replace("&", "&amp;").replace("'", "&#39;")
    # Jupyter removes the frame from a notebook that it does not trust, and leaves these words.
    untrusted = as_html(_("Run this cell, after those above, to see its picture."))
    return (
        f'<iframe name="notebook" title="{title}" width="100%" height="700" frameborder="0" '
        f"allowfullscreen srcdoc='{quoted}'>{untrusted}</iframe>"
    )
