"""A run as a question: what a student is given, as plain data, and the run made from that.

The plain data is part of a stored format: see lecturer/homework/stored.py.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from typing import Any

import numpy as np

from ..core.boosting import adaboost
from ..core.dataset import Dataset
from ..core.door import given_first
from ..core.grid_stumps import GridStumps
from ..core.pool import Pool, PoolSearch
from ..core.starting_weights import Start, starting_weights
from ..core.stumps import ExactStumps, Learner, Stump
from ..core.trace import Round, Trace
from ..numerics import Floats, Ints
from ..numerics.learner import Classifier
from ..story.round_values import need_trace
from ..words.formats import width
from ..words.language import Name, _, english

Record = dict[str, Any]  # a question, as JSON holds it

# A sheet has room for no more than this.
SHEET_POINTS = 24
SHEET_ROUNDS = 10
SHEET_FEATURES = 12
SHEET_CLASSIFIERS = 24
SHEET_NAME_WIDTH = 40
SHEET_DIGITS = 6  # a value with more is rounded


@dataclass(frozen=True)
class Tabled:
    """A classifier that no pencil could find, such as a tree. The sheet has its predictions."""

    predictions: Ints = field(compare=False)

    def predict(self, X: Floats) -> Ints:
        return self.predictions

    def __str__(self) -> str:
        return _("given in the table")


def as_question(trace: Trace) -> Trace:
    """Return the same run, made from no more than a sheet can print.

    Long values keep the fewest digits that leave them apart, and leave the run the same.
    """
    need_trace(trace)
    _check_size(trace)
    record = record_of(trace)
    data = trace.data
    if not data.has_labels:
        return trace_of(record)
    for digits in range(3, 17):
        X = np.column_stack([_rounded(data, j, digits) for j in range(data.X.shape[1])])
        if _count_values(X) == _count_values(data.X):
            shown = trace_of(record | {"X": X.tolist()})
            if _predictions(shown) == _predictions(trace):
                return shown
    return trace_of(record)


def _rounded(data: Dataset, j: int, digits: int) -> Floats:
    """Return feature j to so many digits, unless a sheet can print it as it is."""
    x = data.X[:, j]
    is_short = all(value % 1 == 0 or float(f"{value:.{SHEET_DIGITS}g}") == value for value in x)
    if is_short or data.kinds[j] == "date":
        return x
    return np.array([float(f"{value:.{digits}g}") for value in x])


def _count_values(X: Floats) -> list[int]:
    """Count the different values in each column."""
    return [len(set(x)) for x in X.T]


def _predictions(trace: Trace) -> list[list[int]]:
    return [r.G(trace.data.X).tolist() for r in trace]


def _check_size(trace: Trace) -> None:
    data = trace.data
    if not 1 <= len(trace) <= SHEET_ROUNDS:
        raise ValueError(
            _(
                "A question has 1 to {most} rounds, and this trace has {n}. "
                "trace.upto(3) is its first three.",
                most=SHEET_ROUNDS,
                n=len(trace),
            )
        )
    listed = [c.name for c in data.classifiers] if isinstance(data, Pool) else []
    points, features = data.X.shape
    if points > SHEET_POINTS or features > SHEET_FEATURES or len(listed) > SHEET_CLASSIFIERS:
        raise ValueError(
            _(
                "A question has at most {points} points, and {features} features "
                "or {listed} classifiers.",
                points=SHEET_POINTS,
                features=SHEET_FEATURES,
                listed=SHEET_CLASSIFIERS,
            )
        )
    names = [*listed, *data.point_names(), *data.feature_names, *map(str, data.classes)]
    longest = max(names, key=width)
    if width(longest) > SHEET_NAME_WIDTH:
        raise ValueError(_("This name is too long for a sheet: {name!r}.", name=longest[:80]))
    if len(set(data.feature_names)) < len(data.feature_names):
        raise ValueError(_("Give each feature its own name, so that an answer can name it."))


def record_of(trace: Trace) -> Record:
    """Return what a student is given, as plain data. `trace_of` runs it again."""
    data = trace.data
    learner = trace.learner
    can_be_found = learner is PoolSearch or isinstance(learner, ExactStumps | GridStumps)
    given = trace.rounds[: trace.chosen] if can_be_found else trace.rounds
    run = {"rounds": len(trace), "D": [str(w) for w in trace.start.exact or ()]}
    if isinstance(data, Pool):
        wrong = [[c.name, data.point_names(c.wrong)] for c in data.classifiers]
        pool = {"pool": wrong, "points": list(data.points), "negate": data.negate}
        return pool | run | {"given": [str(r.stump) for r in given]}
    record: Record = {
        **run,
        "X": data.X.tolist(),
        "y": data.y.tolist(),
        "rows": data.rows.tolist(),
        "features": list(data.feature_names),
        "kinds": list(data.kinds),
        "classes": [-1, 1] if data.classes == (-1, 1) else [str(c) for c in data.classes],
        "grid": learner.steps if isinstance(learner, GridStumps) else None,
        "given": [_classifier_record(r, data) for r in given],
    }
    english_names = [english(name) for name in data.feature_names]
    if english_names != record["features"]:
        record["english"] = english_names
    return record


def as_shown(record: Record) -> Record:
    """Return the record with only the features' names that the sheet shows."""
    return {key: value for key, value in record.items() if key != "english"}


def in_english(record: Record) -> Record:
    """Return the record as it would be if the package had named the features in English."""
    names = {"features": record["english"]} if "english" in record else {}
    return as_shown(record) | names


def _classifier_record(r: Round, data: Dataset) -> Record:
    if not r.cut:
        return {"predictions": [int(side) for side in r.G(data.X)]}
    at = repr(float(r.cut.threshold))  # JSON has no infinity
    return {"feature": int(r.cut.feature), "threshold": at, "left": int(r.cut.left)}


def trace_of(record: Record) -> Trace:
    """Run the question that `record_of` wrote down."""
    data: Dataset
    learner: Learner
    given: list[Classifier]
    if "pool" in record:
        data = Pool(dict(record["pool"]), record["points"], negate=record["negate"])
        learner = PoolSearch
        given = [data.named(name) for name in record["given"]]
    else:
        names = [*map(Name.of, record["features"], in_english(record)["features"])]
        data = Dataset(
            record["X"],
            record["y"],
            names,
            record["classes"],
            kinds=record["kinds"],
            rows=record["rows"],
        )
        learner = GridStumps(record["grid"]) if record["grid"] else ExactStumps()
        given = [_classifier(one, data) for one in record["given"]]
    start = starting_weights([Fraction(w) for w in record["D"]], data, None)
    rounds = _run_every_round(given, record["rounds"], data, learner, start)
    return Trace(data, rounds, "max_rounds", learner, len(given), start)


def _classifier(given: Record, data: Dataset) -> Classifier:
    if "predictions" in given:
        return Tabled(np.array(given["predictions"]))
    return Stump(given["feature"], float(given["threshold"]), given["left"], data)


@np.errstate(invalid="ignore")
def _run_every_round(
    given: Sequence[Classifier], rounds: int, data: Dataset, learner: Learner, start: Start
) -> tuple[Round, ...]:
    """Boost from the given classifiers. Unlike `boost`, this never stops early."""
    loop = adaboost(data, start.D, given_first(given, learner(data)))
    return tuple(r for r, _vote in islice(loop, rounds))
