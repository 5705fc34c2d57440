"""Simulated students with a pencil. Their arithmetic shares nothing with the checker's."""

import math
import random
from collections import Counter
from decimal import ROUND_HALF_UP, Decimal

import adaboost_teach as ab
from adaboost_teach.practice.slips import HINTS

SLIPS = ("counted", "complement", "no_half", "log10", "upside_down", "sign", "unnormalised")


def noted(value, places):
    return Decimal(f"{value:.12f}").quantize(Decimal(10) ** -places, ROUND_HALF_UP)


class Student:
    """Keeps `places` in the weights, and has habits of their own for the rest."""

    def __init__(self, seed, places):
        self.random, self.places = random.Random(seed), places
        self.trace = ab.problem(seed).trace
        self.X, self.y = self.trace.data.X.tolist(), self.trace.data.y.tolist()
        cuts = [(j, x[j] + 0.5) for j in (0, 1) for x in self.X]
        self.stumps = [(j, t, left) for j, t in sorted(cuts) for left in (-1, 1)]
        self.fine = self.random.choice([places, 4])  # in α and Z
        self.factor, self.scaled = (self.random.choice([places, 4, 10]) for _ in range(2))
        self.shortcut = self.random.random() < 0.3

    def mistakes(self, stump):
        j, t, left = stump
        return [
            (left if x[j] <= t else -left) != y for x, y in zip(self.X, self.y, strict=True)
        ]

    def error(self, D, stump):
        return sum(w for w, wrong in zip(D, self.mistakes(stump), strict=True) if wrong)

    def round(self, D, slip=None):
        stump = min(self.stumps, key=lambda stump: self.error(D, stump))
        wrong, e = self.mistakes(stump), self.error(D, stump)
        e = {"counted": noted(sum(wrong) / len(D), self.places), "complement": 1 - e}.get(
            slip, e
        )
        ln = math.log((1 - e) / e)
        say = {"no_half": ln, "log10": ln / math.log(10) / 2, "upside_down": -ln / 2}
        alpha = noted(say.get(slip, ln / 2), self.fine)
        up = -alpha if slip == "sign" else alpha
        factors = [noted(math.exp(up if miss else -up), self.factor) for miss in wrong]
        scaled = [noted(w * factor, self.scaled) for w, factor in zip(D, factors, strict=True)]
        Z = noted(sum(scaled), self.fine)
        D_next = scaled if slip == "unnormalised" else [w / Z for w in scaled]
        if self.shortcut and not slip:
            Z = noted(2 * math.sqrt(e * (1 - e)), self.fine)
            D_next = [
                w / (2 * e if miss else 2 - 2 * e) for w, miss in zip(D, wrong, strict=True)
            ]
        D_next = [noted(w, self.places) for w in D_next]
        return {"stump": stump, "error": e, "alpha": alpha, "Z": Z, "D_next": D_next}

    def rounds(self):
        """Each round's number, first weights and answers."""
        D = [noted(1 / len(self.y), self.places)] * len(self.y)
        for m in range(1, len(self.trace) + 1):
            answers = self.round(D)
            yield m, D, answers
            D = answers["D_next"]


def honest_outcomes(seeds, places, with_D):
    """The worst that each student is told about a whole problem."""
    outcomes = Counter()
    for student in (Student(seed, places) for seed in seeds):
        told = []
        for m, D, answers in student.rounds():
            told += ab.check_round(
                student.trace, m, D=D if with_D else None, **answers
            ).findings
            if not with_D and told[-5].verdict != "right":
                break  # with another stump, they go on in another run
        faults = [finding for finding in told if finding.verdict not in ("right", "follows")]
        if any(finding.slip for finding in told):
            outcomes["blamed on a slip"] += 1
        elif not all("four decimal places" in finding.message for finding in faults):
            outcomes["called wrong"] += 1
        else:
            outcomes["told to keep digits" if faults else "accepted"] += 1
    return outcomes


def slip_outcomes(seeds):
    """Four places, and one slip in round 2 or 3."""
    outcomes = Counter()
    for student in (Student(seed, 4) for seed in seeds):
        m, D, right = student.random.choice([*student.rounds()][1:])
        slip = student.random.choice(SLIPS)
        if (answers := student.round(D, slip))["error"] == right["error"] and slip == "counted":
            slip, answers = "sign", student.round(D, "sign")  # counting made no difference
        feedback = ab.check_round(student.trace, m, **answers)
        if feedback.slips and all(
            HINTS[slip] in f.message for f in feedback.findings if f.slip
        ):
            outcomes["named"] += 1
        elif feedback.slips:
            outcomes["another slip named"] += 1
        else:
            outcomes["accepted" if feedback.ok else "not named"] += 1
    return outcomes


def miscopied_outcomes(seeds):
    """Four places, and another second or third digit in e, α or Z. Work ends there."""
    outcomes = Counter()
    for student in (Student(seed, 4) for seed in seeds):
        m, _, answers = student.random.choice([*student.rounds()])
        names = ["error", "alpha", "Z"][: student.random.randint(1, 3)]
        text, at = str(answers[names[-1]]), student.random.choice([3, 4])
        digit = student.random.choice([d for d in "0123456789" if d != text[at]])
        answers[names[-1]] = text[:at] + digit + text[at + 1 :]
        feedback = ab.check_round(student.trace, m, **{name: answers[name] for name in names})
        refused = "blamed on a slip" if feedback.slips else "refused"
        outcomes["accepted" if feedback.ok else refused] += 1
    return outcomes
