"""What is left in English when another language is spoken."""

import re


def english(text):
    """Return its English words, less the function names that formulas keep in any language."""
    return set(re.findall(r"[A-Za-z]{3,}", text)) - {"exp", "sign"}
