"""For a lecturer: homework, decks, handouts, and running notebooks.

Only the commands and tools/ import this folder.
"""

import sys


def skip_iri_grammar() -> None:
    """Start a command a second sooner. Call it only in a process that is our own.

    As it loads, jsonschema builds an optional check of IRIs, which Jupyter never asks for.
    """
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
