"""Whole hand-ins, worked in exact fractions. They share no arithmetic with the package."""

import json
import math
import random
from fractions import Fraction
from functools import cache

import adaboost_teach as ab

POOL = {"tall": "PT", "loud": "Q", "red": "RS", "old": "PQRS"}


@cache
def questions():
    """Return a run of each kind that a lecturer may set, by name."""
    d = ab.datasets
    pool = ab.Pool(POOL, "PQRST")
    negated = ab.Pool(POOL, "PQRST", negate=True)
    names = ["含糖率 & <b>$x$", r"\input{a}_%_concave_points"]
    named = ab.Dataset(d.schapire_toy().X * 1.5 - 4, d.schapire_toy().y, names, ("坏", "好"))
    return {
        "textbook": ab.boost(d.textbook_1d()),
        "five points": ab.boost(d.five_points()),
        "three features": ab.boost(d.job_applicants()),
        "weights": ab.boost(d.textbook_1d(), D=[1, 2, 1, 1, 3, 1, 1, 2, 1, 2], rounds=3),
        "pool": ab.boost(pool, D=[2, 1, 3, 1, 1], rounds=3, stop_at_zero_error=False),
        "negated pool": ab.boost(negated, rounds=3, stop_at_zero_error=False),
        "chosen": ab.boost(d.textbook_1d(), choices=[ab.Stump(0, 2.5, -1)]),
        "grid": ab.boost(d.five_points_harrington(), learner=ab.GridStumps(10)),
        "names": ab.boost(named),
        "long decimals": ab.boost(d.moons(24), rounds=4, stop_at_zero_error=False),
        "perfect": ab.boost([1, 2, 3], [1, 1, -1]),
    }


def copied_from(trace):
    """The trace's own answers, as its user would type them."""
    answers = {}
    for m, r in enumerate(trace, 1):
        values = {"e": r.error, "alpha": r.alpha, "Z": r.Z}
        answers |= {f"{name}{m}": f"{value:.4f}" for name, value in values.items()}
        answers |= {f"G{m}": str(r.stump), f"D{m + 1}": [f"{w:.4f}" for w in r.D_next]}
    f = trace.vote().f
    plus = f >= 0 if trace.data.has_labels else f > 0
    return answers | {"vote": ["+1" if side else "−1" for side in plus]}


def stumps(data):
    """Yield the sentence and the predictions of each stump, or of each classifier of a pool."""
    if not data.has_labels:
        yield from ((c.name, [-1 if bad else 1 for bad in c.wrong]) for c in data.classifiers)
        return
    for j, name in enumerate(data.feature_names):
        for t in sorted(set(data.X[:, j])):
            for left in (1, -1):
                sentence = f"{left:+} if {name} <= {t:g} else {-left:+}"
                yield sentence, [left if x <= t else -left for x in data.X[:, j]]


def worked(trace, slip=None, at=1, seed=0):
    """Perfect work, but for one slip in round `at`. Later rounds go on from there."""
    y = trace.data.y.tolist()
    pick = random.Random(seed)
    D = list(trace.start.exact)
    f = [0.0] * len(y)
    answers = {}

    def error(G):
        return sum(w for w, g, c in zip(D, G, y, strict=True) if g != c)

    for m in range(1, len(trace) + 1):
        now = slip if m == at else None
        ranked = sorted(stumps(trace.data), key=lambda stump: error(stump[1]))
        sentence, G = ranked[0]
        if now == "stump":
            worse = [s for s in ranked if error(G) < error(s[1]) < 0.49]  # ½ would be a copy
            sentence, G = pick.choice(worse)
        agree = [g * c for g, c in zip(G, y, strict=True)]
        e = {"counted": Fraction(agree.count(-1), len(y)), "complement": 1 - error(G)}.get(
            now, error(G)
        )
        ln = math.log((1 - e) / e)
        alpha = {"no_half": ln, "log10": ln / math.log(10) / 2}.get(now, ln / 2)
        scaled = [
            w * math.exp((alpha if now == "sign" else -alpha) * a)
            for w, a in zip(D, agree, strict=True)
        ]
        Z = sum(scaled)
        D = [Fraction(f"{w if now == 'unnormalised' else w / Z:.4f}") for w in scaled]
        weights = [f"{float(w):.4f}" for w in D]
        if now == "typo":  # in the typing only: the paper had it right
            weights[pick.randrange(len(y))] = "0.7777"
        f = [total + alpha * g for total, g in zip(f, G, strict=True)]
        answers |= {f"G{m}": sentence, f"e{m}": f"{float(e):.4f}", f"alpha{m}": f"{alpha:.4f}"}
        answers |= {f"Z{m}": f"{Z:.4f}", f"D{m + 1}": weights}
    return answers | {"vote": ["+1" if total >= -1e-9 else "-1" for total in f]}


def hand_in(folder, path, student, answers, **more):
    """Write a hand-in to `path`, as the student's page would save it."""
    homework = json.loads((folder / "homework.json").read_bytes())["homework"]
    record = {"format": 1, "homework": homework, "id": student, "answers": answers} | more
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(record))
    return path
