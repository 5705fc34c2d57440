"""What a question says and shows, in words and tables. It holds no answer."""

from ..core.dataset import Dataset
from ..core.grid_stumps import GridStumps
from ..core.pool import Pool
from ..core.trace import Round, Trace
from ..numerics import Floats
from ..words.formats import date_text, numbers, signed, subscript
from ..words.language import _, ngettext, sentences


def task(trace: Trace, one_best: bool) -> str:
    """Say what to do. With `one_best`, no stumps tie, so no rule for ties is needed."""
    if trace.start.is_equal:
        run = ngettext(
            "Run {n} round of AdaBoost on these {points} points, starting from equal weights.",
            "Run {n} rounds of AdaBoost on these {points} points, starting from equal weights.",
            len(trace),
            points=len(trace.data),
        )
    else:
        run = ngettext(
            "Run {n} round of AdaBoost on these {points} points, starting from the weights D₁.",
            "Run {n} rounds of AdaBoost on these {points} points, "
            "starting from the weights D₁.",
            len(trace),
            points=len(trace.data),
        )
    if one_best:
        find = _(
            "In each round, find the stump G with the least weighted error (there is just "
            "one), its error e, its coefficient α, the total Z and the next weights D."
        )
        return sentences(run, find)
    find = _(
        "In each round, find the error e, the coefficient α, "
        "the total Z and the next weights D."
    )
    return sentences(run, conditions(trace), find)


def conditions(trace: Trace) -> str:
    """Say how a lecturer's own question is to be read."""
    given = [_given(r, trace.data) for r in trace.rounds[: trace.chosen]]
    return sentences(_legend(trace.data), *given, _how_to_search(trace))


def _given(r: Round, data: Dataset) -> str:
    m = subscript(r.number)
    if r.cut or not data.has_labels:
        return _("G{m} is given: {classifier}.", m=m, classifier=r.stump)
    return _("The table has the predictions of G{m}.", m=m)


def _legend(data: Dataset) -> str:
    if not data.has_labels:
        return _("A ✗ marks a point that a classifier gets wrong.")
    classes = _(
        "The classes are {plus} and {minus}.",
        plus=data.class_name(1),
        minus=data.class_name(-1),
    )
    yes = _("In a yes-or-no feature, 1 is yes.") if "yes/no" in data.kinds else ""
    return sentences("" if data.classes == (-1, 1) else classes, yes)


def _how_to_search(trace: Trace) -> str:
    if trace.chosen == len(trace):
        return ""
    later = _("Find each later G yourself.") if trace.chosen else ""
    if isinstance(trace.data, Pool):
        best = _("G is the classifier with the least weighted error.")
        if trace.data.negate:
            best = _(
                "G is the classifier whose weighted error is furthest from ½; "
                "α may be negative."
            )
        return sentences(later, best, _("If several tie, take the first listed."))
    grid = ""
    if isinstance(trace.learner, GridStumps):
        grid = _(
            "Try only the thresholds that split a feature's range into {n} equal steps.",
            n=trace.learner.steps,
        )
    least = _("G is the stump with the least weighted error; it may be a constant.")
    tie = _(
        "If several tie, take a constant first, then the first feature, "
        "then the lowest threshold."
    )
    return sentences(later, least, grid, tie)


def given_table(trace: Trace) -> list[list[str]]:
    """Return the rows of the table that the student is given, with a column for each point."""
    data = trace.data
    rows = [[_("point"), *data.point_names()]]
    if isinstance(data, Pool):
        for classifier in data.classifiers:
            crosses = ["✗" if is_wrong else "" for is_wrong in classifier.wrong]
            rows.append([classifier.name, *crosses])
        return rows
    for j, name in enumerate(data.feature_names):
        rows.append([name, *in_full(data, j, data.X[:, j])])
    rows.append(["y", *map(signed, data.y)])
    for r in trace.rounds[: trace.chosen]:
        if not r.cut:  # it is no stump, so only its predictions can be given
            rows.append([f"G{subscript(r.number)}(x)", *map(signed, r.G(data.X))])
    return rows


def first_weights(trace: Trace) -> list[str]:
    return numbers(trace.start.exact or ())


def in_full(data: Dataset, j: int, x: Floats) -> list[str]:
    """Write feature j's values x with every digit that they have."""
    if data.kinds[j] == "date":
        unit = "s" if (x % 1).any() else "D"  # to the second, or to the day
        return [date_text(value, unit) for value in x]
    x = x + 0.0  # −0 becomes 0
    return [repr(value).removesuffix(".0").replace("-", "−") for value in x.tolist()]
