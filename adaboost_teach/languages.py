"""Choose the language of all that the package says."""

from contextlib import suppress

from .inputs.arguments import one_of
from .words import language as words


def language(code: str) -> None:
    """Say everything in this language from now on.

    Args:
        code: "zh" for Chinese, or "en" for English.

    Example:
        >>> ab.language("zh")
        >>> ab.datasets.watermelon().feature_names
        ('密度', '含糖率')
        >>> ab.language("en")
    """
    code = str(code).lower().replace("_", "-").removesuffix("-cn")  # zh_CN is zh
    words.use(one_of("language", code, words.codes()))
    if words.code != "en":
        with suppress(ModuleNotFoundError):  # a web page has no matplotlib
            from .paint.fonts import use_in_matplotlib

            use_in_matplotlib()  # lessons also draw with it directly
