"""What the pictures say, checked against the trace and without a browser."""

import json
import re

import numpy as np
import pytest
from pytest import approx

import adaboost_teach as ab
from adaboost_teach.paint.packing import Packer
from adaboost_teach.scenes.replay import Replay
from tests.helpers.reference import small_dataset
from tests.helpers.runs import BOOK
from tests.helpers.scenes import AWKWARD, marks, nudge, shade_at
from tests.helpers.web import unpacked


def by_row(panel, kind, value, *styles):
    found = {
        r: v
        for m in marks(panel, kind, *styles)
        for r, v in zip(m.rows, getattr(m, value), strict=True)
    }
    return np.array([found[row] for row in sorted(found)])


def test_area_and_height_are_weight_on_one_scale():
    scenes, areas, heights = Replay(BOOK), [], []
    for r in BOOK:
        scaled = r.D * np.exp(-r.alpha * BOOK.data.y * r.stump.predict(BOOK.data.X))
        for step, D in (
            ("weights", r.D),
            ("error", r.D),
            ("reweight", scaled),
            ("normalise", r.D_next),
        ):
            data, bars, *_ = scenes.frame(r.number, step).panels
            areas += list(by_row(data, "points", "size", "plus", "minus") ** 2 / D)
            styles = [f"{c} {s}" for c in ("plus", "minus") for s in ("bar", "faint")]
            heights += list(by_row(bars, "boxes", "y2", *styles) / D)
    assert areas == approx([areas[0]] * 120)
    assert heights == approx([heights[0]] * 120)


def test_regions_and_rings_are_the_models():
    rng, checked = np.random.default_rng(0), 0
    for seed in range(60):
        trace = ab.boost(*small_dataset(seed), rounds=6)
        scenes, (X, y) = Replay(trace), (trace.data.X, trace.data.y)
        for r in trace if X.shape[1] <= 2 else ():
            vote, error = (scenes.frame(r.number, s).panels[0] for s in ("vote", "error"))
            for panel, wrong in ((vote, r.mistakes), (error, sum(r.stump.predict(X) != y))):
                assert sum(len(m.x) for m in marks(panel, "points", "mistake")) == wrong
            for place in rng.uniform(0.15, 0.85, (8, 2)):
                x = [[scenes.view.axes[j].value_at(place[j]) for j in range(X.shape[1])]]
                if np.ptp(X, axis=0).all():
                    f = trace.upto(r.number).decision_function(x)[0]
                    assert shade_at(vote, *place) == np.sign(f)
                    assert shade_at(error, *place) == r.stump.predict(x)[0]
                    checked += 1
    assert checked > 500


def test_with_many_features_height_is_the_vote():
    trace = ab.boost(ab.datasets.job_applicants())
    scenes = Replay(trace)
    panel = scenes.frame(3, "vote").panels[0]
    heights = by_row(panel, "points", "y", "plus", "minus")
    assert scenes.view.vote_axis.value_at(heights) == approx(
        trace.upto(3).decision_function(trace.data)
    )
    assert panel.x.title == "potential"


def test_numbered_points_never_hide_each_other_among_many_features():
    trace = ab.boost(ab.datasets.job_applicants())
    for m in range(1, len(trace) + 1):
        dots = marks(Replay(trace).frame(m, "vote").panels[0], "points", "plus", "minus")
        seats = np.concatenate(
            [440 * d.x + nudge(d.dx) + 1j * (280 * d.y + nudge(d.dy)) for d in dots]
        )
        assert abs(seats - seats[:, None])[np.triu_indices(10, 1)].min() > 30


def test_a_table_shows_its_features_and_its_heaviest_rows():
    spheres = ab.datasets.nested_spheres(60)
    lines = [",".join(map(str, [*x[:4], y])) for x, y in zip(spheres.X, spheres.y, strict=True)]
    trace = ab.boost(ab.load_table("\n".join(["Title", "a,b,c,d,y", *lines]).encode(), "y"))
    scenes, say = Replay(trace), dict.fromkeys(["a", "b", "c", "d", "(constant stumps)"], 0)
    for r in trace:
        say[list(say)[-1 if np.isinf(r.stump.threshold) else r.stump.feature]] += r.alpha
    top, heaviest = max(say, key=say.get), trace.round(len(trace)).D_next.argmax()

    def first_label(show):
        return marks(scenes.frame(None, "vote", show).panels[1], "text", "label")[0].text[0]

    assert first_label("features") == f"{top}: {say[top] / sum(say.values()):.0%}"
    assert first_label("heaviest").startswith(f"row {heaviest + 3},")


def test_the_search_marks_the_winner_and_its_tie():
    scenes = Replay(BOOK)
    panel, axis = scenes.frame(1, "stump").panels[1], scenes.search.axes[0]
    for style, threshold in (("winner", 2.5), ("mistake", 8.5)):
        (dot,) = marks(panel, "points", style)
        assert axis.value_at(dot.x) == approx([threshold])
        assert scenes.search.up.value_at(dot.y) == approx([0.3])


@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning:adaboost_teach")
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_runs_draw(name):
    trace = AWKWARD[name]()
    scenes = Replay(trace)
    for m in {min(1, len(trace)), len(trace)}:
        for frame in scenes.scene(m).values():
            assert "nan" not in frame.sentence + frame.formula
            for mark in (mark for panel in frame.panels for mark in panel.marks):
                places = np.r_[mark.x, mark.y]
                assert (abs(places - 0.5) <= 0.501)[~np.isnan(places)].all()
                assert mark.kind == "line" or np.isfinite(places).all()
        Packer().pack(scenes.scene(m))  # it raises on a NaN outside an array
    assert ab.plot(trace, step="stump")._repr_png_()[0].startswith(b"\x89PNG")


def test_a_large_run_keeps_the_heaviest_and_says_so(tmp_path):
    trace = ab.boost(ab.datasets.moons(3000, noise=0.1), rounds=300)
    player = ab.play(trace, round=250, step="vote")
    frame, r = player.source.frame(250, "vote"), trace.round(250)
    assert (
        set(np.argsort(r.D_next)[-50:]) <= set(frame.tips.rows) and len(frame.tips.rows) == 600
    )
    assert "of 3,000 points" in frame.panels[0].note
    assert f"wrong on {r.mistakes} points" in frame.sentence
    assert len(json.dumps(player.canvas.run)) < 500_000
    player.save(tmp_path / "long.html")
    saved = unpacked((tmp_path / "long.html").read_bytes())
    assert re.search(rb"holds \d+ of the 300 rounds", saved)
