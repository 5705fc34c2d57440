"""The sum, the probe, the history and the printed arithmetic, against separate calculations."""

import math
import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

import adaboost_teach as ab
from adaboost_teach.scenes.progress_panels import Curves
from adaboost_teach.scenes.replay import Replay
from adaboost_teach.scenes.styles import PURPLE
from tests.helpers.reference import small_dataset
from tests.helpers.runs import BOOK, POOL_RUN
from tests.helpers.scenes import AWKWARD, TREES, marks, nudge, shade_at

FIVE = ab.boost(ab.datasets.five_points())
NOISY = ab.boost(ab.datasets.moons(200, noise=0.1), rounds=120)
RUNS = {
    "line": BOOK,
    "plane": FIVE,
    "many features": ab.boost(ab.datasets.job_applicants()),
    "pool": POOL_RUN,
    "long": NOISY,
    "trees": ab.boost(ab.datasets.moons(40, noise=0.1), rounds=4, learner=TREES),
}


def number(text):
    return float(text.replace("−", "-").replace("∞", "inf"))


def texts(panel, style):
    return [
        item for m in marks(panel, "text", style) for item in zip(m.text, m.x, m.y, strict=True)
    ]


def place_of(replay, x, y):
    axes = replay.view.axes
    return [[axes[0].value_at(x), axes[1].value_at(y)][: replay.data.X.shape[1]]]


def test_a_small_run_opens_on_its_sum():
    assert [ab.play(t).show for t in (BOOK, FIVE, NOISY)] == ["sum", "sum", "errors"]
    assert ab.play(BOOK, test=BOOK.data).show == "errors"


def test_each_thumbnail_is_its_stump_and_the_last_is_the_vote():
    replay = Replay(FIVE)
    panel = replay.frame(7, "vote", "sum").panels[1]
    frames = marks(panel, "boxes", "hairline", "newest")
    assert [m.style.name == "newest" for m in frames] == [False] * 6 + [True, False]
    captions = [text for text, *_ in texts(panel, "label") + texts(panel, "value")]
    assert captions[:7] == [
        f"{'+ ' if k else ''}{r.alpha:.4f} × G{'₁₂₃₄₅₆₇'[k]}" for k, r in enumerate(FIVE)
    ]
    for box, model in zip(frames, [*(r.stump for r in FIVE), FIVE], strict=True):
        for x, y in np.random.default_rng(0).uniform(0.02, 0.98, (12, 2)):
            inside = box.x[0] + x * (box.x2 - box.x)[0], box.y[0] + y * (box.y2 - box.y)[0]
            assert (
                shade_at(panel, *inside) == model.predict(np.array(place_of(replay, x, y)))[0]
            )


def test_on_a_line_the_steps_add_up_to_the_staircase():
    panel = Replay(BOOK).frame(3, "vote", "sum").panels[1]
    total, *rows = panel.y.at
    steps = marks(panel, "boxes", "plus bar", "minus bar")
    for x in np.linspace(0.03, 0.97, 15):
        height = {
            m.y[i]: (m.y2 - m.y)[i]
            for m in steps
            for i in np.flatnonzero((m.x < x) & (x < m.x2))
        }
        assert sum(height[row] for row in rows) == approx(height[total])
        alphas = [abs(height[row]) / r.alpha for row, r in zip(rows[::-1], BOOK, strict=True)]
        assert alphas == approx([alphas[0]] * 3)


def test_a_long_sum_folds_its_middle():
    frame = Replay(NOISY).frame(40, "vote", "sum")
    assert "35 more" in [text for text, *_ in texts(frame.panels[1], "label")]
    assert "…" in frame.formula and Replay(FIVE).frame(7, "vote").formula.count("G") == 7


@pytest.mark.parametrize("name", RUNS)
def test_every_points_chain_is_its_votes(name):
    trace = RUNS[name]
    for m in {1, 2, len(trace)}:
        links = Replay(trace).frame(m, "vote").probe.links
        steps = np.diff([link.at_points for link in links], axis=0, prepend=0)
        votes = [r.alpha * r.stump.predict(trace.data.X) for r in trace.upto(m)]
        want = votes if m <= 8 else [*votes[:4], sum(votes[4:-1]), votes[-1]]
        assert steps == approx(np.array(want), abs=4e-4)
        for i in range(len(trace.data)) if m <= 8 else ():  # as it is written
            shown = [
                link.up if s > 0 else link.down
                for link, s in zip(links, steps[:, i], strict=True)
            ]
            assert sum(map(number, shown)) == approx(links[-1].at_points[i], abs=1e-6)


def test_any_places_chain_ends_at_its_vote_and_a_tie_stays_one():
    rng, ties = np.random.default_rng(1), 0
    for trace in [NOISY, *(ab.boost(*small_dataset(seed), rounds=6) for seed in range(120))]:
        if not trace or trace.data.X.shape[1] > 2 or not np.ptp(trace.data.X, axis=0).all():
            continue
        replay = Replay(trace)
        for m in {min(2, len(trace)), len(trace)}:
            last = replay.frame(m, "vote").probe.links[-1]
            for x, y in rng.uniform(0.01, 0.99, (6, 2)):
                cell = last.xs.searchsorted(x) - 1, last.ys.searchsorted(y) - 1
                f = last.in_cells.reshape(len(last.xs) - 1, -1)[cell]
                true = trace.upto(m).decision_function(place_of(replay, x, y))[0]
                assert f == approx(true, abs=4e-4) and np.sign(f) == np.sign(true)
                ties += true == 0
    assert ties


def test_stronger_is_surer_and_few_cells_say_how_sure():
    replay = Replay(FIVE)
    panel = replay.frame(7, "vote").panels[0]
    seen = []
    for text, x, y in texts(panel, "value"):
        f = FIVE.decision_function(place_of(replay, x, y))[0]
        assert number(text) == approx(f, abs=0.005)
        (fill,) = [
            m.style.fill
            for m in marks(panel, "boxes", "plus region", "minus region")
            if ((m.x < x) & (x < m.x2) & (m.y < y) & (y < m.y2)).any()
        ]
        seen.append((abs(f), fill))
    fills = [fill for _, fill in sorted(seen)]
    assert len(seen) >= 8 and fills == sorted(fills) and fills[-1] > 3 * fills[0]
    assert not texts(Replay(NOISY).frame(60, "vote").panels[0], "value")


def bands(panel):
    return {
        row: thickness
        for m in panel.marks
        if m.kind == "bands"
        for row, thickness in zip(
            m.rows, np.diff(m.y.reshape(-1, len(m.x)), axis=0), strict=True
        )
    }


def test_a_band_is_as_thick_as_its_points_weight():
    panel = Replay(FIVE).frame(3, "vote", "history").panels[1]
    weights = np.array([FIVE.round(1).D, *(r.D_next for r in FIVE)]).T
    assert np.array([bands(panel)[row] for row in range(5)]) == approx(weights)
    assert marks(panel, "line", "newest")[0].x[0] == approx(panel.marks[0].x[3])


def test_flipped_points_lie_together_and_soak_up_the_weight():
    panel, flipped = Replay(NOISY).frame(120, "vote", "history").panels[1], NOISY.data.flipped
    lowest = panel.marks[0]
    assert set(lowest.rows) - {-1} == set(np.flatnonzero(flipped))
    share = lowest.y.reshape(-1, len(lowest.x))[-1]
    late = np.mean([NOISY.round(m).D_next[flipped].sum() for m in (119, 120)])
    assert (share[0], share[-1]) == approx((0.1, late)) and late > 0.35
    assert panel.marks[-2].y.max() == approx(1)


def test_this_round_is_on_the_curve_of_alpha_against_e():
    replay = Replay(FIVE)
    panel, curve = replay.frame(4, "alpha").panels[1], replay.alpha_curve
    for mark in marks(panel, "line", "first") + marks(panel, "points", "winner", "earlier"):
        e = curve.across.value_at(mark.x)
        assert curve.up.value_at(mark.y) == approx(np.log((1 - e) / e) / 2, abs=1e-9)
    assert curve.across.value_at(mark.x) == approx([FIVE.round(4).error])


def test_errors_can_be_the_main_picture_on_a_log_axis():
    main, side = Replay(NOISY).frame(120, "vote", "curves").panels
    at = dict(zip(main.x.labels, main.x.at, strict=True))
    assert (main.name, side.name) == ("curves", "data")
    assert at["100"] - at["10"] == approx(at["10"] - at["1"])
    assert main.marks[0].x[9] == approx(at["10"])


def test_no_two_numbered_points_touch_or_cross_a_cut():
    for trace in (
        FIVE,
        BOOK,
        ab.boost(ab.datasets.schapire_toy()),
        ab.boost(FIVE.data.X[[0, 1, 2, 3, 4, 4]], [1, 1, -1, -1, 1, -1], 5),
    ):
        replay = Replay(trace)
        for r in trace:
            for frame in replay.scene(r.number).values():
                (panel,) = [p for p in frame.panels if p.name == "data"]
                dots = [
                    (row, x + dx / 440, y + dy / 280, size * (1.25 if m.style.square else 1))
                    for m in marks(panel, "points", "plus", "minus", "mistake")
                    for row, x, y, dx, dy, size in np.broadcast(
                        m.rows, m.x, m.y, nudge(m.dx), nudge(m.dy), m.size
                    )
                ]
                for row, x, y, size in dots:
                    drawn, true = np.array(place_of(replay, x, y)), trace.data.X[[row]]
                    assert r.stump.predict(drawn) == r.stump.predict(true)
                    for other, x2, y2, size2 in dots:
                        assert (
                            other == row
                            or math.hypot(440 * (x - x2), 280 * (y - y2)) > size + size2
                        )


def test_on_a_line_a_points_number_cannot_be_taken_for_its_x():
    data, bars = Replay(BOOK).frame(1, "weights").panels
    assert (
        [text for text, *_ in texts(data, "label")]
        == bars.x.labels
        == [f"#{k}" for k in range(1, 11)]
    )
    assert data.x.labels[:2] == ["x = 0", "x = 2"]


@pytest.mark.parametrize("name", [*RUNS, *AWKWARD])
def test_legends_list_what_is_drawn_and_purple_is_the_vote(name):
    trace = RUNS[name] if name in RUNS else AWKWARD[name]()
    for frame in Replay(trace).scene(len(trace)).values():
        for panel in (*frame.panels, *frame.asking):
            styles = {mark.style.name for mark in panel.marks}
            assert {key.style.name for key in panel.legend} <= styles
            assert {m.style.name for m in panel.marks if m.style.color == PURPLE} <= {"vote"}
            assert panel.name != "bars" or len(trace.data) <= 24


def rounded(value, like):
    return Decimal(value).quantize(Decimal(like), ROUND_HALF_UP)


def test_printed_arithmetic_comes_out_as_written():
    sums = logs = bars = 0
    more = (ab.boost(*small_dataset(seed), 14, stop_at_zero_error=False) for seed in range(12))
    for trace in (FIVE, NOISY.upto(15), *more):
        for r in trace:
            scene = Replay(trace).scene(r.number)
            if m := re.fullmatch(
                r"e\S+ ≈ (.*) = ([\d.]+)(?: ≈ ([\d.]+))?", scene["error"].formula
            ):
                terms = (
                    math.prod(map(Decimal, term.split(" × "))) for term in m[1].split(" + ")
                )
                assert sum(terms) == Decimal(m[2]) and rounded(m[2], "0.0001") == Decimal(
                    m[3] or m[2]
                )
                assert float(m[3] or m[2]) == approx(r.error, abs=5.1e-5)
                sums += 1
            if m := re.search(
                r"ln\(([\d.]+) / ([\d.]+)\) ≈ (0\.\d{4})$", scene["alpha"].formula
            ):
                assert f"{math.log(float(m[1]) / float(m[2])) / 2:.4f}" == m[3]
                logs += 1
            for step in ("weights", "reweight", "normalise"):
                if labels := [text for text, *_ in texts(scene[step].panels[1], "small")]:
                    assert sum(map(Fraction, labels)) == 1 and step != "reweight"
                    bars += 1
    assert min(sums, logs, bars) > 20


def test_a_question_shows_what_it_needs_and_not_its_answer():
    trace = ab.boost(ab.datasets.nested_spheres(200), rounds=6)
    replay, names = Replay(trace), trace.data.feature_names
    for before, r in zip(trace, trace.rounds[1:], strict=False):
        assert (
            replay.frame(r.number, "stump").asked().panels[0].x.title
            == names[before.stump.feature]
        )
        assert f"{r.alpha:.4f}" in replay.frame(r.number, "vote").asked().formula
    assert "chosen" in Replay(AWKWARD["bad choices"]()).frame(1, "stump").question


def test_a_new_charts_curve_may_be_negative_or_infinite():
    curves = Curves("α by round", {"α": np.array([-2, 0, 2, np.inf, -np.inf])})
    line = curves.upto(5).marks[0]
    assert curves.up.value_at(line.y) == approx([-2, 0, 2, 2, -2])
