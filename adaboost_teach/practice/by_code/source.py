"""What a function's own text shows for certain, where its results could only hint at it."""

import ast
import dis
import inspect
import textwrap
from collections.abc import Callable


def is_empty(fn: Callable[..., object]) -> bool:
    """Is its body only `pass`, `...` or the like? Such a body never looks at a variable."""
    if not inspect.isfunction(fn):
        return False
    return not any("FAST" in step.opname for step in dis.get_instructions(fn))


def returns_on_first_pass(fn: Callable[..., object]) -> bool:
    """Does a loop end with a return, and have no way round it?"""
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(fn)))
    except (OSError, TypeError, SyntaxError):  # it was not written in a file or a cell
        return False
    loops = [node for node in ast.walk(tree) if isinstance(node, ast.For | ast.While)]
    return any(map(_always_returns, loops))


def _always_returns(loop: ast.For | ast.While) -> bool:
    can_skip = any(isinstance(node, ast.Continue) for node in ast.walk(loop))
    return isinstance(loop.body[-1], ast.Return) and not can_skip
