"""What is left in English when another language is spoken."""

import re


def english(text):
    """Less the names of functions, which formulas keep in any language."""
    return set(re.findall(r"[A-Za-z]{3,}", text)) - {"exp", "sign"}
