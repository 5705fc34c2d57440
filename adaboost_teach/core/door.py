"""Check what `boost` was given, and get each round's classifier from it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..inputs.arguments import whole_number
from ..inputs.labels import two_classes
from ..numerics import Floats, Ints
from ..numerics.learner import TIE, Classifier, Learner
from ..words.language import _
from .dataset import Dataset
from .pool import Pool, PoolSearch
from .stumps import ExactStumps, GridStumps, Stump
from .trace import Round, Vote

MOST_MEGABYTES = 850  # of trace: room for 100 million weights
BYTES_A_WEIGHT = 8
BYTES_A_ROUND = 500  # besides its weights


def training_data(X: Any, y: Any, rounds: int) -> Dataset:
    if isinstance(X, Dataset) and y is not None:
        raise ValueError(_("A Dataset or a Pool takes no y. Write boost(data, rounds=...)."))
    if not isinstance(X, Dataset) and y is None:
        raise ValueError(_("The labels are missing. Write boost(X, y), or pass a Dataset."))
    rounds = whole_number("rounds", rounds, 1)
    data = X if isinstance(X, Dataset) else Dataset(X, y)
    if data.has_labels:
        two_classes(data.labels(np.unique(data.y)).tolist())
    most = MOST_MEGABYTES * 10**6 // (BYTES_A_WEIGHT * len(data) + BYTES_A_ROUND)
    if rounds > most:
        raise ValueError(
            _(
                "{rows:,} rows × {rounds:,} rounds would record more than the limit of "
                "{limit:,} MB. Reduce rounds to {most:,}, or use fewer rows.",
                rows=len(data),
                rounds=rounds,
                limit=MOST_MEGABYTES,
                most=most,
            )
        )
    return data


class Picker:
    """The classifiers in `choices` first, and then the learner's."""

    def __init__(self, data: Dataset, learner: Learner, choices: Any, rounds: int) -> None:
        self.X, self.learner, self.negates = data.X, learner, False
        many = isinstance(choices, Iterable) and not isinstance(choices, str)
        choices = list(choices) if many else [choices]
        if len(choices) > rounds:
            raise ValueError(_("{n} choices need at least rounds={n}.", n=len(choices)))
        if not isinstance(data, Pool):
            self.chosen: list[Classifier] = [_own_stump(choice, data) for choice in choices]
        elif learner == ExactStumps():
            self.learner, self.negates = PoolSearch, data.negate
            self.chosen = [data.named(choice) for choice in choices]
        else:
            raise ValueError(_("A pool has its own classifiers, so it takes no learner."))
        self.search = _search(self.learner, data)

    def pick(self, m: int, D: Floats) -> tuple[Classifier, Ints]:
        """Round m's classifier, and what it says about each point."""
        if m <= len(self.chosen):
            return self.chosen[m - 1], self.chosen[m - 1].predict(self.X)
        classifier = self.search(D.copy())  # it may change D
        G = np.asarray(classifier.predict(self.X))
        if not _is_ours(classifier) and (G.shape != D.shape or (abs(G) != 1).any()):
            raise ValueError(_("A weak classifier must predict −1 or +1 for each row."))
        return classifier, G

    def found_no_edge(self, m: int, e: float) -> bool:
        """Is the learner's best no better than a coin? A choice is kept, good or bad."""
        edge = abs(0.5 - e) if self.negates else 0.5 - e
        return m > len(self.chosen) and edge <= TIE

    def check_unchanged(self, record: Sequence[Round], vote: Vote) -> None:
        """The trace must go on predicting what the run saw."""
        if all(_is_ours(r.stump) for r in record):
            return
        if not np.array_equal(sum(r.alpha * r.G(self.X) for r in record), vote.total):
            raise ValueError(
                _(
                    "An earlier round's classifier no longer gives the same answers, so the "
                    "trace would be false. Have the learner make a new classifier in each "
                    "round, in place of refitting one object. ab.SklearnLearner(estimator) "
                    "does that."
                )
            )


def _is_ours(classifier: Classifier) -> bool:
    """A plain stump says ±1 and cannot change, so it needs no checking."""
    return type(classifier) is Stump


def _own_stump(choice: Any, data: Dataset) -> Stump:
    if not isinstance(choice, Stump):
        raise ValueError(_("choices takes stumps, as in choices=[ab.Stump(0, 8.5, 1)]."))
    whole_number(_("A chosen stump's feature"), choice.feature, 0, data.X.shape[1] - 1)
    return replace(choice, data=data)


def _search(learner: Any, data: Dataset) -> Callable[[Floats], Classifier]:
    if learner in (ExactStumps, GridStumps):
        raise ValueError(
            _("The brackets are missing: write learner=ab.{name}().", name=learner.__name__)
        )
    if hasattr(learner, "get_params") and (isinstance(learner, type) or not callable(learner)):
        code = f"{learner.__name__}()" if isinstance(learner, type) else learner
        raise ValueError(
            _("Wrap a scikit-learn classifier: learner=ab.SklearnLearner({code}).", code=code)
        )
    if not callable(learner) or not callable(search := learner(data)):
        raise ValueError(
            _(
                "A learner, such as ab.ExactStumps(), takes the Dataset and returns a "
                "function from the weights D to a classifier."
            )
        )
    return search
