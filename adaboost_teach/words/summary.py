"""How a dataset, a stump and a trace print. The core passes plain values to these."""

import math
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .formats import Number, both_ways, count_rows, date_text, decimal, listing, signed
from .language import _, ngettext
from .markup import Table, lines

# A "yes/no" feature is 1 or 0 and is named as a statement, such as "texture is clear".
# A "date" counts days from 1970-01-01.
Kind = Literal["number", "yes/no", "date"]
StopReason = Literal["perfect", "no_edge", "zero_error", "max_rounds"]


class Feature(NamedTuple):
    """One column of a dataset."""

    name: str
    kind: Kind
    values: NDArray[np.float64]


class RoundLine(NamedTuple):
    """One line of a printed trace."""

    number: int
    classifier: object
    error: Number
    alpha: float
    Z: float
    mistakes: int


def class_text(side: int, classes: tuple[object, object]) -> str:
    """Write "+1", or "+1 (spam)" if the classes have labels of their own."""
    if classes == (-1, 1):
        return signed(side)
    label = classes[1] if side > 0 else classes[0]
    return f"{signed(side)} ({label})"


def dataset_text(
    sizes: Mapping[str, int], features: Sequence[str], notes: Sequence[str]
) -> str:
    """Describe a dataset. `sizes` has the number of rows in each class."""
    classes = (_("{n:,} of class {name}", n=n, name=name) for name, n in sizes.items())
    return lines(
        _("{rows}: {classes}.", rows=count_rows(sum(sizes.values())), classes=listing(classes)),
        ngettext(
            "{n:,} feature: {names}.",
            "{n:,} features: {names}.",
            len(features),
            names=listing(features, most=20),
        ),
        *(f"• {note}" for note in notes),
    )


def stump_text(
    feature: Feature | int,
    threshold: float,
    left: int,
    classes: tuple[object, object] = (-1, 1),
) -> str:
    """Write a stump as a rule. One that has no data knows its feature only by number."""
    below = class_text(left, classes)
    above = class_text(-left, classes)
    if math.isinf(threshold):
        return _("always {side}", side=below if threshold > 0 else above)
    if not isinstance(feature, Feature):
        return if_else(below, f"x[{feature}] ≤ {threshold:.15g}", above)
    if feature.kind == "yes/no" and 0 <= threshold < 1:
        return if_else(above, feature.name, below)
    at = threshold_text(threshold, feature)
    if feature.values.min() <= threshold < feature.values.max():
        return if_else(below, f"{feature.name} ≤ {at}", above)
    if threshold < feature.values.min():
        side = above
        condition = f"{feature.name} > {at}"
    else:
        side = below
        condition = f"{feature.name} ≤ {at}"
    return _("always {side} on these points ({condition})", side=side, condition=condition)


def if_else(yes: str, condition: str, no: str) -> str:
    return _("{yes} if {condition}, else {no}", yes=yes, condition=condition, no=no)


def threshold_text(threshold: float, feature: Feature) -> str:
    """Write a threshold briefly, but with enough digits to cut the column in the same place."""
    x = feature.values
    if feature.kind == "date":
        has_times = (x % 1).any()
        return date_text(threshold, "s" if has_times else "D")
    whole_digits = len(f"{abs(threshold):.0f}") if abs(threshold) < 1e15 else 0
    for digits in range(max(6, whole_digits + 1), 18):
        text = f"{threshold:.{digits}g}"
        if np.array_equal(x <= float(text), x <= threshold):
            break
    return text.replace("-", "−", 1) if threshold < 0 else text


def why_it_stopped(rounds: int, reason: StopReason) -> str:
    because = {
        "zero_error": _("the vote gets every training point right"),
        "max_rounds": _("that is as many as were asked for"),
        "perfect": _("the last classifier settles every point, so it alone decides"),
        "no_edge": _("the weak learner found nothing better than chance, which is e = ½"),
    }
    return ngettext(
        "Stopped after {n:,} round: {reason}.",
        "Stopped after {n:,} rounds: {reason}.",
        rounds,
        reason=because[reason],
    )


def rounds_table(rounds: Sequence[RoundLine]) -> Table:
    """Make a trace's table. A long run shows its first ten rounds and its last five."""
    if not rounds:
        return []
    header = [
        _("round"),
        _("weak classifier G"),
        _("error e"),
        _("coefficient α"),
        "Z",
        _("vote's mistakes"),
    ]
    if len(rounds) <= 20:
        return [header, *map(_cells, rounds)]
    gap = ["…"] * len(header)
    return [header, *map(_cells, rounds[:10]), gap, *map(_cells, rounds[-5:])]


def _cells(line: RoundLine) -> list[str]:
    return [
        str(line.number),
        str(line.classifier),
        both_ways(line.error),
        decimal(line.alpha),
        decimal(line.Z),
        str(line.mistakes),
    ]
