"""The table that an exam asks for: each candidate, its mistakes and its exact error."""

from dataclasses import dataclass

import numpy as np

from ..core.dataset import Dataset
from ..numerics import Mask
from ..numerics.learner import Tried
from ..words.formats import Number
from .round_values import RoundValues, Weights


@dataclass(frozen=True)
class Candidate:
    """A classifier that the learner tried in one round."""

    name: str
    wrong: Mask
    error: Number
    best: bool  # no other did better
    taken: bool  # it is the round's G


def list_candidates(
    data: Dataset, tried: Tried, D: Weights, now: RoundValues | None, most: int
) -> list[Candidate]:
    """List the candidates in their own order. Of too many, keep the one taken and the best.

    `now` is None for a run of no rounds, in which none was taken.
    """
    taken = _place_of_taken(tried, now) if now else None
    taken_then_best = sorted(tried.ranking().tolist(), key=lambda k: k != taken)
    candidates = []
    for k in sorted(taken_then_best[:most]):
        classifier = tried.candidate(k)
        wrong = classifier.predict(data.X) != data.y
        error = D.total(wrong)
        candidates.append(
            Candidate(str(classifier), wrong, error, best=k in tried.tied, taken=k == taken)
        )
    return candidates


def _place_of_taken(tried: Tried, now: RoundValues) -> int | None:
    """Find this round's classifier among the candidates. A chosen one may not be there."""
    if not now.chosen:
        return int(tried.tied[0])
    listed = [tried.candidate(k) for k in range(len(tried.errors))]
    if now.r.stump in listed:
        return listed.index(now.r.stump)
    # A chosen stump may cut anywhere between the same two neighbours.
    for k, classifier in enumerate(listed):
        if np.array_equal(classifier.predict(now.data.X), now.G):
            return k
    return None
