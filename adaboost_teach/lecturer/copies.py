"""Choose a file's name so that nothing which a lecturer has edited is overwritten."""

from collections.abc import Callable
from pathlib import Path


def free_path(path: Path, may_replace: Callable[[Path], bool], word: str = "") -> Path:
    """The first that is free, or that may be replaced, of "a.csv", "a (2).csv" and so on.

    With the word "filled", the names are "a (filled).csv", "a (filled 2).csv" and so on.
    """
    choice = path.with_stem(f"{path.stem} ({word})") if word else path
    number = 1
    while choice.exists() and not may_replace(choice):
        number += 1
        ending = f"{word} {number}".strip()
        choice = path.with_stem(f"{path.stem} ({ending})")
    return choice
