"""Record every round of AdaBoost as a trace, then replay it."""

from importlib import import_module
from typing import Any

from . import datasets
from .core.boosting import boost, reweight, vote_weight, weighted_error
from .core.dataset import Dataset
from .core.pool import Pool
from .core.stumps import ExactStumps, GridStumps, Stump
from .core.trace import Round, Trace
from .story.explanation import explain

# These load their libraries on first use, so that the core needs NumPy alone.
_LAZY = {
    "SklearnLearner": "core.sklearn_learner",
    "load_table": "tables",
    "play": "widgets.player",
    "plot": "paint.figures",
    "playground": "widgets.playground",
    "slider": "widgets.slider",
    "upload": "widgets.upload",
    "check_round": "practice.by_hand.check",
    "check_code": "practice.by_code.check",
    "problem": "practice.problems",
    "homework": "lecturer.homework.setting",
    "mark": "lecturer.homework.marking",
    "latex": "lecturer.homework.latex",
    "language": "languages",
    "answer": "jupyter.answers",
    "slides": "lecturer.pages.slides",
    "handout": "lecturer.pages.handout",
    "drill": "widgets.drill",
}

__all__ = [
    "Dataset",
    "ExactStumps",
    "GridStumps",
    "Pool",
    "Round",
    "Stump",
    "Trace",
    "boost",
    "datasets",
    "explain",
    "reweight",
    "vote_weight",
    "weighted_error",
]
__all__ += list(_LAZY)


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_LAZY[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
