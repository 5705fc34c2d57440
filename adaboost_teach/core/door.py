"""Check all that `boost` was given, and turn `learner` and `choices` into one search."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.arguments import whole_number
from ..inputs.labels import two_classes
from ..numerics import Floats
from ..numerics.learner import TIE, Classifier, Search
from ..words.language import _
from .dataset import Dataset
from .grid_stumps import GridStumps
from .pool import Pool, PoolSearch
from .stumps import ExactStumps, Learner, Stump
from .trace import Round

MOST_MEGABYTES = 850  # of trace: room for 100 million weights
BYTES_A_WEIGHT = 8
BYTES_A_ROUND = 500  # besides its weights


def training_data(X: Dataset | ArrayLike, y: ArrayLike | None, rounds: int) -> Dataset:
    data = _as_dataset(X, y)
    if data.has_labels:  # A part of a Dataset may have lost one of its classes.
        two_classes(data.labels(np.unique(data.y)).tolist())
    _check_room(len(data), whole_number("rounds", rounds, 1))
    return data


def _as_dataset(X: Dataset | ArrayLike, y: ArrayLike | None) -> Dataset:
    if isinstance(X, Dataset):
        if y is None:
            return X
        raise ValueError(_("A Dataset or a Pool takes no y. Write boost(data, rounds=...)."))
    if y is None:
        raise ValueError(_("The labels are missing. Write boost(X, y), or pass a Dataset."))
    return Dataset(X, y)


def _check_room(rows: int, rounds: int) -> None:
    bytes_a_round = BYTES_A_WEIGHT * rows + BYTES_A_ROUND
    most = MOST_MEGABYTES * 10**6 // bytes_a_round
    if rounds > most:
        raise ValueError(
            _(
                "{rows:,} rows × {rounds:,} rounds would record more than the limit of "
                "{limit:,} MB. Reduce rounds to {most:,}, or use fewer rows.",
                rows=rows,
                rounds=rounds,
                limit=MOST_MEGABYTES,
                most=most,
            )
        )


class Picker:
    """Gives each round its classifier: first those in `choices`, and then the learner's."""

    def __init__(self, data: Dataset, learner: Learner, choices: Any, rounds: int) -> None:
        choices = _as_list(choices)
        if len(choices) > rounds:
            raise ValueError(_("{n} choices need at least rounds={n}.", n=len(choices)))
        if not isinstance(data, Pool):
            self.chosen: list[Classifier] = [_own_stump(choice, data) for choice in choices]
        elif learner == ExactStumps():
            learner = PoolSearch
            self.chosen = [data.named(choice) for choice in choices]
        else:
            raise ValueError(_("A pool has its own classifiers, so it takes no learner."))
        self.learner = learner
        self.negates = isinstance(data, Pool) and data.negate
        self._learners_search = _search_of(learner, data)
        self._X = data.X
        self._seen: list[tuple[Classifier, int]] = []  # each with the hash of what it said

    def search(self) -> Search:
        """A search for one run: it gives the choices, and then asks the learner."""
        return given_first(self.chosen, self._checked_search)

    def found_no_edge(self, latest: Round) -> bool:
        """Is the learner's best no better than a coin? A choice is kept, good or bad."""
        edge = 0.5 - latest.error
        if self.negates:
            edge = abs(edge)
        return latest.number > len(self.chosen) and edge <= TIE

    def check_unchanged(self) -> None:
        """The trace must go on predicting what the run saw."""
        if any(self._answers(classifier) != seen for classifier, seen in self._seen):
            raise ValueError(
                _(
                    "An earlier round's classifier no longer gives the same answers, so the "
                    "trace would be false. Have the learner make a new classifier in each "
                    "round, in place of refitting one object. ab.SklearnLearner(estimator) "
                    "does that."
                )
            )

    def _checked_search(self, D: Floats) -> Classifier:
        classifier = self._learners_search(D.copy())  # A user's own search may change D.
        if type(classifier) is not Stump:  # A plain stump says ±1, and cannot change.
            self._seen.append((classifier, self._answers(classifier)))
        return classifier

    def _answers(self, classifier: Classifier) -> int:
        """A hash of its predictions, which must be ±1."""
        G = np.asarray(classifier.predict(self._X))
        if G.shape != (len(self._X),) or (abs(G) != 1).any():
            raise ValueError(_("A weak classifier must predict −1 or +1 for each row."))
        return hash((G == 1).tobytes())


def given_first(given: Sequence[Classifier], search: Search) -> Search:
    """A search that hands out the given classifiers, one a round, before it starts to look."""
    waiting = deque(given)
    return lambda D: waiting.popleft() if waiting else search(D)


def _as_list(choices: Any) -> list[Any]:
    """One choice may be given without a list around it."""
    if isinstance(choices, str) or not isinstance(choices, Iterable):
        return [choices]
    return list(choices)


def _own_stump(choice: Any, data: Dataset) -> Stump:
    """The chosen stump, with the dataset's names to print with."""
    if not isinstance(choice, Stump):
        raise ValueError(_("choices takes stumps, as in choices=[ab.Stump(0, 8.5, 1)]."))
    whole_number(_("A chosen stump's feature"), choice.feature, 0, data.X.shape[1] - 1)
    return replace(choice, data=data)


def _search_of(learner: Any, data: Dataset) -> Search:
    if learner in (ExactStumps, GridStumps):
        raise ValueError(
            _("The brackets are missing: write learner=ab.{name}().", name=learner.__name__)
        )
    is_class = isinstance(learner, type)
    if hasattr(learner, "get_params") and (is_class or not callable(learner)):
        code = f"{learner.__name__}()" if is_class else learner
        raise ValueError(
            _("Wrap a scikit-learn classifier: learner=ab.SklearnLearner({code}).", code=code)
        )
    search = learner(data) if callable(learner) else None
    if not callable(search):
        raise ValueError(
            _(
                "A learner, such as ab.ExactStumps(), takes the Dataset and returns a "
                "function from the weights D to a classifier."
            )
        )
    return search
