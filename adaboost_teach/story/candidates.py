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
    name: str
    wrong: Mask
    error: Number
    best: bool
    taken: bool


def list_candidates(
    data: Dataset, tried: Tried, D: Weights, now: RoundValues | None, most: int
) -> list[Candidate]:
    """In their own order: all of them, or this round's and the best few."""
    taken, found = _taken(tried, now) if now else None, []
    for k in sorted(sorted(tried.ranking().tolist(), key=lambda k: k != taken)[:most]):
        classifier = tried.candidate(k)
        wrong = classifier.predict(data.X) != data.y
        found.append(
            Candidate(str(classifier), wrong, D.total(wrong), k in tried.tied, k == taken)
        )
    return found


def _taken(tried: Tried, now: RoundValues) -> int | None:
    if not now.chosen:
        return int(tried.tied[0])
    listed = [tried.candidate(k) for k in range(len(tried.errors))]
    if now.r.stump in listed:
        return listed.index(now.r.stump)
    # A chosen stump may cut anywhere between the same two neighbours.
    alike = (k for k, c in enumerate(listed) if np.array_equal(c.predict(now.data.X), now.G))
    return next(alike, None)
