"""A pytest plugin: under nbval too, a final semicolon hides a cell's value.

IPython looks for the semicolon in its history, and nbval runs cells without one.

Every pytest run in the environment loads this file. So it is installed outside the package,
imports nothing of it, and leaves alone any notebook whose code does not name it.
"""

import io
import tokenize
from typing import Any

NOT_CODE = (tokenize.COMMENT, tokenize.NL, tokenize.NEWLINE, tokenize.ENDMARKER)


def pytest_collection_modifyitems(items: list[Any]) -> None:
    for item in items:
        is_cell = type(item).__module__ == "nbval.plugin"
        if is_cell and _uses_package(item.parent.nb) and _hides_value(item.cell.source):
            item.cell.source += "\npass"


def _uses_package(notebook: Any) -> bool:
    code = (cell.source for cell in notebook.cells if cell.cell_type == "code")
    return any("adaboost_teach" in source for source in code)


def _hides_value(source: str) -> bool:
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        python = TransformerManager().transform_cell(source)  # without its magics
        tokens = tokenize.generate_tokens(io.StringIO(python).readline)
        words = [token.string for token in tokens if token.type not in NOT_CODE]
    except (SyntaxError, tokenize.TokenError):  # running the cell will report it
        return False
    return words[-1:] == [";"]
