"""Choose the language of all that the package says."""

from contextlib import suppress

from .inputs.arguments import one_of
from .words import language as words


def language(code: str) -> None:
    """From now on, speak Chinese with "zh", or English with "en"."""
    words.use(
        one_of(
            "language", str(code).lower().replace("_", "-").removesuffix("-cn"), words.codes()
        )
    )
    if words.code != "en":
        with suppress(ModuleNotFoundError):  # a web page has no matplotlib
            from .paint.fonts import use_in_matplotlib

            use_in_matplotlib()  # lessons also draw with it directly
