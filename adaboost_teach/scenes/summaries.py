"""What to see in a picture, for a reader who cannot. Several kinds of panel say these."""

import numpy as np

from ..core.dataset import Dataset
from ..numerics import Floats, Mask
from ..story.naming import as_heavy, place_text, which_points
from ..story.round_values import RoundValues, Weights
from ..story.steps import FEW
from ..words.formats import MOST_LISTED, listing, number, subscript
from ..words.language import _, sentences
from .axes import Axis

MOST_SPOKEN = 3  # of a chart's bars or curves, from the top


def axes_summary(across: Axis, up: Axis | None = None) -> str:
    if up is None:
        return _("The points lie along {across}.", across=across.title)
    return _("Across is {across}, and up is {up}.", across=across.title, up=up.title)


def stump_summary(now: RoundValues) -> str:
    return _("The shading is G{m}: {rule}.", m=subscript(now.m), rule=now.r.stump)


def data_summary(data: Dataset) -> str:
    """Say which points are in each class. With one feature or two, say where they lie."""
    said = []
    for side, shapes in ((1, _("round marks")), (-1, _("square marks"))):
        members = data.y == side
        if members.any():
            blanks = {"name": data.class_name(side), "points": _placed(data, members)}
            said.append(_("Class {name}, as {shapes}: {points}.", shapes=shapes, **blanks))
    if data.flipped.any():
        flipped = which_points(data, data.flipped)
        said.append(_("A dot marks a flipped label: {points}.", points=flipped))
    return sentences(*said)


def _placed(data: Dataset, members: Mask) -> str:
    points = which_points(data, members)
    if data.X.shape[1] > 2:
        return points
    if len(data) > FEW or members.sum() > MOST_LISTED:
        median = np.sort(data.X[members], axis=0)[members.sum() // 2]
        return _("{points}, centred on {place}", points=points, place=place_text(data, median))
    places = [place_text(data, x) for x in data.X[members]]
    return _("{points}, at {places}", points=points, places=listing(places))


def sizes_summary(data: Dataset, weight: Floats) -> str:
    largest = as_heavy(weight, int(weight.argmax()))
    if largest.all():
        return _("All are the same size.")
    return _("Largest: {points}.", points=which_points(data, largest))


def mistakes_summary(data: Dataset, wrong: Mask) -> str:
    if not wrong.any():
        return _("None is marked as a mistake.")
    return _("Marked as wrong: {points}.", points=which_points(data, wrong))


def weights_summary(data: Dataset, D: Weights) -> str:
    ends = [int(D.floats.argmax()), int(D.floats.argmin())]
    most, least = map(number, D.at(ends))
    heaviest, lightest = (as_heavy(D.floats, i) for i in ends)
    if heaviest.all():
        return _("Each weighs {weight}.", weight=most)
    return sentences(
        _("Heaviest: {points}, at {weight}.", points=which_points(data, heaviest), weight=most),
        _(
            "Lightest: {points}, at {weight}.",
            points=which_points(data, lightest),
            weight=least,
        ),
    )


def ranking_summary(bars: list[str]) -> str:
    if not bars:
        return _("There is no bar yet.")
    return _("From the longest bar down: {bars}.", bars=_("; ").join(bars))
