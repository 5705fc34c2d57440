"""What a function's own text shows for certain, where its results could only hint at it."""

import ast
import dis
import inspect
import textwrap
from collections.abc import Callable
from typing import Any


def is_empty(fn: Callable[..., Any]) -> bool:
    """A body of `pass` or `...` never looks at its arguments."""
    if not inspect.isfunction(fn):
        return False
    return not any("FAST" in step.opname for step in dis.get_instructions(fn))


def returns_on_first_pass(fn: Callable[..., Any]) -> bool:
    """Does a loop end with a return, and have no way round it?"""
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(fn)))
    except (OSError, TypeError, SyntaxError):  # it was not written in a file or a cell
        return False
    return any(
        isinstance(loop.body[-1], ast.Return)
        and not any(isinstance(node, ast.Continue) for node in ast.walk(loop))
        for loop in ast.walk(tree)
        if isinstance(loop, ast.For | ast.While)
    )
