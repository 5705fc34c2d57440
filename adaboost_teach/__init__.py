"""Record every round of AdaBoost as a trace, then replay it.

The algorithm is in core/boosting.py, and its stump search in core/stumps.py.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from . import datasets
from .core.boosting import boost
from .core.checked_formulas import reweight, vote_weight, weighted_error
from .core.dataset import Dataset
from .core.grid_stumps import GridStumps
from .core.pool import Pool
from .core.stumps import ExactStumps, Stump
from .core.trace import Round, Trace
from .jupyter.answers import answer
from .languages import language
from .story.explanation import explain

__version__ = "0.3.0"

# The other names load on first use, so that importing the package needs NumPy alone.
# Editors read the imports, and Python reads the table.
if TYPE_CHECKING:
    from . import practice as practice
    from . import tables as tables
    from .core.sklearn_learner import SklearnLearner
    from .lecturer.homework.latex import latex
    from .lecturer.homework.marking import mark
    from .lecturer.homework.setting import homework
    from .lecturer.pages.handout import handout
    from .lecturer.pages.slides import slides
    from .paint.own_figures import picture
    from .practice.by_code.check import check_code
    from .practice.by_hand.check import check_round
    from .practice.problems import problem
    from .showing import drill, play, playground, plot
    from .tables.load import load_table
    from .widgets.inline import inline
    from .widgets.slider import slider
    from .widgets.upload import upload
else:
    _LAZY = {
        "SklearnLearner": ".core.sklearn_learner",
        "latex": ".lecturer.homework.latex",
        "mark": ".lecturer.homework.marking",
        "homework": ".lecturer.homework.setting",
        "handout": ".lecturer.pages.handout",
        "slides": ".lecturer.pages.slides",
        "picture": ".paint.own_figures",
        "plot": ".showing",
        "check_code": ".practice.by_code.check",
        "check_round": ".practice.by_hand.check",
        "problem": ".practice.problems",
        "load_table": ".tables.load",
        "drill": ".showing",
        "play": ".showing",
        "playground": ".showing",
        "inline": ".widgets.inline",
        "slider": ".widgets.slider",
        "upload": ".widgets.upload",
    }

    def __getattr__(name: str) -> object:
        if name in ("practice", "tables"):
            return import_module(f".{name}", __name__)
        if name in _LAZY:
            return getattr(import_module(_LAZY[name], __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "Dataset",
    "ExactStumps",
    "GridStumps",
    "Pool",
    "Round",
    "SklearnLearner",
    "Stump",
    "Trace",
    "answer",
    "boost",
    "check_code",
    "check_round",
    "datasets",
    "drill",
    "explain",
    "handout",
    "homework",
    "inline",
    "language",
    "latex",
    "load_table",
    "mark",
    "picture",
    "play",
    "playground",
    "plot",
    "problem",
    "reweight",
    "slider",
    "slides",
    "upload",
    "vote_weight",
    "weighted_error",
]


def __dir__() -> list[str]:
    return __all__
