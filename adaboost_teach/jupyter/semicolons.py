"""A pytest plugin: under nbval too, a final semicolon hides a cell's value.

IPython looks for the semicolon in its history, and nbval runs cells without one.
"""

from tokenize import TokenError
from typing import Any


def pytest_collection_modifyitems(items: list[Any]) -> None:
    for item in items:
        if type(item).__module__ == "nbval.plugin" and _hides_value(item.cell.source):
            item.cell.source += "\npass"


def _hides_value(source: str) -> bool:
    from IPython.core.displayhook import DisplayHook
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        python = TransformerManager().transform_cell(source)  # without its magics
        return bool(DisplayHook.semicolon_at_end_of_expression(python))
    except (SyntaxError, TokenError):  # running the cell will report it
        return False
