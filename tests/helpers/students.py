"""Simulated students, who hand in whole papers. They share no arithmetic with the package."""

import math
import random
from decimal import ROUND_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Context, Decimal

import adaboost_teach as ab
from adaboost_teach.practice.problems import Problem
from tests.helpers.papers import questions, stumps

ALPHAS = {
    "no_half": lambda e: math.log((1 - e) / e),
    "ESL": lambda e: math.log((1 - e) / e),
    "log10": lambda e: math.log10((1 - e) / e) / 2,
    "log2": lambda e: math.log2((1 - e) / e) / 2,
    "upside_down": lambda e: math.log(e / (1 - e)) / 2,
    "ln(1/e)": lambda e: math.log(1 / e) / 2,
    "a quarter": lambda e: math.log((1 - e) / e) / 4,
}
SLIPS = (
    *("second best", "any stump", "flipped", "miswritten stump", "misread label"),
    *("counted", "complement", "stale e", "overlooked", "e misadded", "e mistyped"),
    *ALPHAS,
    *(
        "alpha mistyped",
        "sign",
        "one_sided",
        "wrong factor",
        "one product",
        "10^α",
        "right ones",
    ),
    *("Z misadded", "Z mistyped", "unnormalised", "weight mistyped", "weights swapped"),
)
# Made in every round, these would only repeat the first.
SLIPS_OF_ONE_ROUND = ("equal weights", "old weights", "unchanged", "vote")
RECIPES = {
    "stump": ("always +1", "always -1", "one cut", "any cut"),
    "error": ("invented", "counted", "a half", "typical", "tiny"),
    "weights": ("shortcut", "long way", "unchanged", "invented"),
}


def question(seed):
    """Mostly seeded problems, and some of a lecturer's own."""
    pick = random.Random(f"question {seed}")
    if pick.random() < 0.25:
        name = pick.choice(["textbook", "weights", "pool", "names", "three features"])
        return Problem.of(questions()[name]).trace
    points, rounds = pick.choice([(12, 3), (12, 3), (11, 3), (10, 3), (7, 3), (12, 4)])
    return ab.problem(seed, points=points, rounds=rounds, solved=pick.random() < 0.5).trace


class Habit:
    """How one student rounds: what is written down, and what stays in the calculator."""

    def __init__(self, pick, places=None):
        usual = places or pick.choice([3, 3, 4, 4, 4, 5, 6])
        steps = ("D", "e", "alpha", "factor", "scaled", "Z")
        mixes = not places and pick.random() < 0.3
        self.places = {step: pick.choice([3, 4, 6]) if mixes else usual for step in steps}
        carries = pick.choice([0, 0.5, 1, 1])  # 0 is a spreadsheet
        self.carried = {step for step in steps if pick.random() < carries}
        self.mode = pick.choice([ROUND_HALF_UP, ROUND_HALF_UP, ROUND_HALF_EVEN, ROUND_DOWN])
        self.significant, self.sums_to_one, self.drops_zeros, self.shortcut, self.short_Z = (
            pick.random() < share for share in (0.15, 0.2, 0.3, 0.35, 0.3)
        )

    def rounded(self, step, value):
        exact, places = Decimal(f"{value:.13f}"), self.places[step]
        if self.significant and abs(value) < 1:
            return Context(places, self.mode).create_decimal(exact)
        return exact.quantize(Decimal(10) ** -places, self.mode)

    def kept(self, step, value):
        return float(self.rounded(step, value)) if step in self.carried else value

    def text(self, value):
        return f"{value.normalize() if self.drops_zeros else value:f}"

    def written(self, step, value):
        return self.text(self.rounded(step, value))

    def weights(self, D):
        """As they are written, and as they are kept."""
        written = [self.rounded("D", w) for w in D]
        if self.sums_to_one and abs(sum(written) - 1) < 0.015 and sum(written[:-1]) < 1:
            written[-1] = 1 - sum(written[:-1])
        return [*map(self.text, written)], [*map(float, written)] if "D" in self.carried else D


class Student:
    """Makes `slip` in the rounds `at`, and is otherwise right by their own values."""

    def __init__(self, trace, seed, slip=None, at=(), places=None):
        self.trace, self.pick = trace, random.Random(seed)
        self.habit, self.y = Habit(self.pick, places), trace.data.y.tolist()
        self.stumps = [*stumps(trace.data)]
        self.starts = [self.habit.weights([*map(float, trace.start.exact)])[1]]
        self.answers, self.f, self.slipped = {}, [0.0] * len(self.y), False
        misread = self.pick.randrange(len(self.y))
        for m in range(1, len(trace) + 1):
            self.slip, self.y = slip if m in at else None, trace.data.y.tolist()
            if self.slip == "misread label":
                self.y[misread] *= -1
                self.slipped |= self.starts[-1][misread] >= 0.02
            self.round(m)
        tie = 1 if trace.data.has_labels else -1
        vote = [tie if abs(f) < 1e-9 else math.copysign(1, f) for f in self.f]
        if slip == "vote":
            vote[max(range(len(vote)), key=lambda i: abs(self.f[i]))] *= -1
            self.slipped = True
        self.answers["vote"] = [f"{side:+.0f}" for side in vote]

    def seen(self, value, right):
        """A slip that moves a value by under 0.02 may pass for rounding."""
        self.slipped |= abs(value - right) >= 0.02
        return value

    def mistakes(self, G):
        return [g != label for g, label in zip(G, self.y, strict=True)]

    def weigh(self, D, G):
        return sum(w for w, wrong in zip(D, self.mistakes(G), strict=True) if wrong)

    def off(self, value):
        return value + self.pick.choice([-1, 1]) * self.pick.choice([0.02, 0.03, 0.045]) * 1.01

    def round(self, m):
        own = D = self.starts[-1]
        if self.slip == "equal weights":
            D = [1 / len(D)] * len(D)
        elif self.slip == "old weights":
            D = self.starts[max(0, m - 2)]
        sentence, G = self.search(D, own)
        wrong, e = self.error(D, G)
        self.seen(e, self.weigh(own, G))
        kept_e = self.habit.kept("e", e)
        right = math.log((1 - kept_e) / kept_e) / 2
        alpha = self.seen(ALPHAS.get(self.slip, lambda e: right)(kept_e), right)
        kept_alpha = self.habit.kept("alpha", alpha)
        Z, D_next = self.update(D, wrong, kept_e, kept_alpha)
        weights, kept = self.habit.weights(D_next)
        self.starts.append(kept)
        self.f = [f + kept_alpha * g for f, g in zip(self.f, G, strict=True)]
        self.answers |= {f"G{m}": sentence, f"D{m + 1}": self.typed_weights(weights)}
        for step, value in {"e": e, "alpha": alpha, "Z": Z}.items():
            typed = (
                self.seen(self.off(value), value) if self.slip == f"{step} mistyped" else value
            )
            self.answers[f"{step}{m}"] = self.habit.written(step, typed)

    def search(self, D, own):
        ranked = sorted(self.stumps, key=lambda stump: round(self.weigh(D, stump[1]), 12))
        least = self.weigh(D, ranked[0][1])
        worse = [s for s in ranked if least + 0.002 < self.weigh(D, s[1]) < 0.48]
        opposite = [s for s in ranked if s[1] == [-g for g in ranked[0][1]]]
        written = used = ranked[0]
        if self.slip == "second best" and worse:
            written = used = worse[0]
        elif self.slip == "any stump" and worse:
            written = used = self.pick.choice(worse)
        elif self.slip == "flipped" and opposite:
            written = used = opposite[0]
        elif self.slip == "miswritten stump" and worse:
            written = self.pick.choice(worse)
        self.seen(self.weigh(own, written[1]), min(self.weigh(own, G) for _, G in ranked))
        return written[0], used[1]

    def error(self, D, G):
        wrong, e = self.mistakes(G), self.weigh(D, G)
        if self.slip == "overlooked" and sum(wrong) > 1:
            missed = self.pick.choice([i for i, is_wrong in enumerate(wrong) if is_wrong])
            wrong[missed], e = False, e - D[missed]
        slips = {
            "counted": sum(wrong) / len(D),
            "complement": 1 - e,
            "stale e": self.weigh(self.starts[max(0, len(self.starts) - 2)], G),
            "e misadded": abs(self.off(e)),
        }
        return wrong, slips.get(self.slip, e)

    def update(self, D, wrong, e, alpha):
        habit, slip = self.habit, self.slip
        up, down = math.exp(alpha), math.exp(-alpha)
        factors = {"sign": (down, up), "wrong factor": (up * 1.4, down)}
        factors |= {"10^α": (10**alpha, 10**-alpha), "right ones": (1, down)}
        factors |= dict.fromkeys(["ESL", "one_sided"], (up, 1))
        used = [habit.kept("factor", factor) for factor in factors.get(slip, (up, down))]
        scaled = [habit.kept("scaled", w * used[not x]) for w, x in zip(D, wrong, strict=True)]
        if slip == "one product":
            scaled[self.pick.randrange(len(D))] += 0.04
        right = sum(w * (up if x else down) for w, x in zip(D, wrong, strict=True))
        Z = self.seen(self.off(sum(scaled)) if slip == "Z misadded" else sum(scaled), right)
        in_long_hand = slip in (*factors, "one product", "Z misadded", "unnormalised", *ALPHAS)
        if (habit.short_Z and not in_long_hand) or (habit.shortcut and not in_long_hand):
            Z = 2 * math.sqrt(e * (1 - e))
        D_next = [w / habit.kept("Z", Z) for w in scaled]
        if habit.shortcut and (not in_long_hand or (slip in ALPHAS and slip != "ESL")):
            D_next = [w / (2 * e if x else 2 - 2 * e) for w, x in zip(D, wrong, strict=True)]
        slipped = {"unnormalised": scaled, "unchanged": D}.get(slip, D_next)
        self.seen(max(abs(a - b) for a, b in zip(slipped, D_next, strict=True)), 0)
        return Z, slipped

    def typed_weights(self, weights):
        values = [*map(float, weights)]
        i, j = values.index(max(values)), values.index(min(values))
        if self.slip == "weight mistyped":
            k = self.pick.randrange(len(weights))
            weights[k] = self.habit.written("D", self.seen(values[k] + 0.03, values[k]))
        elif self.slip == "weights swapped":
            self.seen(values[i], values[j])
            weights[i], weights[j] = weights[j], weights[i]
        return weights


def slipping(seed, slips, each_round=False, places=None):
    """A student whose slip shows, and who could go on from it: e is never 0 or 1."""
    pick, trace = random.Random(f"slip {seed}"), question(seed)
    rounds = range(1, len(trace) + 1)
    for attempt in range(200):
        slip, at = pick.choice(slips), rounds if each_round else [pick.choice(rounds)]
        try:
            student = Student(trace, f"{seed} {attempt}", slip, at, places)
        except (ZeroDivisionError, ValueError):
            continue
        if student.slipped:
            return student, slip
    raise ValueError(f"No slip shows in question {seed}.")


def by_recipe(trace, seed, stump, error, weights):
    """Fill in each box by formula, with no search and no weighing."""
    pick, y, answers = random.Random(seed), trace.data.y.tolist(), {}
    n, cuts, places = len(y), [*stumps(trace.data)], pick.choice([2, 3, 4, 4])
    D, fixed = [1 / n] * n, pick.choice(cuts)
    for m in range(1, len(trace) + 1):
        sentence, G = {"one cut": fixed}.get(stump, pick.choice(cuts))
        if stump.startswith("always") and trace.data.has_labels:
            sentence, G = stump, [int(stump[-2:])] * n
        wrong = [g != label for g, label in zip(G, y, strict=True)]
        e = {
            "invented": pick.uniform(0.05, 0.45),
            "counted": min(max(sum(wrong), 1), n - 1) / n,
            "a half": 0.5,
            "typical": [round(n / 4) / n, 1 / 6, 1 / 6, 1 / 5, 1 / 5][m - 1],
            "tiny": 0.001,
        }[error]
        alpha = math.log((1 - e) / e) / 2
        scaled = [w * math.exp(alpha if x else -alpha) for w, x in zip(D, wrong, strict=True)]
        Z = sum(scaled) if weights == "long way" else 2 * math.sqrt(e * (1 - e))
        invented = [pick.random() for _ in D]
        D = {"unchanged": D, "invented": [w / sum(invented) for w in invented]}.get(
            weights, [w / Z for w in scaled]
        )
        values = {"e": e, "alpha": alpha, "Z": Z}
        answers |= {f"{step}{m}": f"{value:.{places}f}" for step, value in values.items()}
        answers |= {f"G{m}": sentence, f"D{m + 1}": [f"{w:.{places}f}" for w in D]}
    return answers | {"vote": [f"{label:+}" for label in y]}  # the labels are often right


def checked(student, with_D=True):
    """What check_round tells them about each round."""
    answers = student.answers
    boxes = {"stump": "G", "error": "e", "alpha": "alpha", "Z": "Z"}
    for m in range(1, len(student.trace) + 1):
        given = {quantity: answers[f"{box}{m}"] for quantity, box in boxes.items()}
        D = answers.get(f"D{m}") if with_D else None
        yield ab.check_round(student.trace, m, D=D, D_next=answers[f"D{m + 1}"], **given)
