"""What Jupyter and nbval need from this package. None of it is about AdaBoost."""

import sys
from typing import Any

LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"
# Marks on this package's outputs, by which saving.py knows them.
HAS_STILL = {"adaboost_teach": "still"}
PASSING_NOTE = {"adaboost_teach": "note"}


def kernel_shell() -> Any:
    """IPython, if this code runs in a notebook's kernel; otherwise None."""
    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    return shell if hasattr(shell, "kernel") else None


def unchecked_output() -> Any:
    """An empty output to fill by updates, which nbval does not compare."""
    return sys.modules["IPython.display"].display({}, raw=True, display_id=True)
