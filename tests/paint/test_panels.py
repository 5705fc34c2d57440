"""`ab.plot` as ordinary matplotlib: real units, the user's axes and style, and grey."""

import io
import pickle
from itertools import combinations

import matplotlib
import matplotlib.style
import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from matplotlib.text import Text
from PIL import Image
from pytest import approx

import adaboost_teach as ab
from adaboost_teach import showing
from adaboost_teach.paint.still import still
from adaboost_teach.scenes.styles import BLUE, ORANGE
from tests.helpers.painted import pixels
from tests.helpers.runs import BOOK, POOL_RUN, WRONG

TOY = ab.boost(ab.datasets.schapire_toy())
FIVE = ab.boost(ab.datasets.five_points_harrington())


def column(layout=None):
    return Figure(figsize=(3.3, 2.6), layout=layout).subplots()


def chart(trace, *moment, **options):
    return ab.plot(trace, *moment, ax=column(), panel="chart", **options)


def seeded(features, rows=9, rounds=4):
    """Return a run on features of very different sizes, and its vote, added up here."""
    rng = np.random.default_rng(features)
    X = (rng.normal(size=(rows, features)) + 3) * 10.0 ** rng.integers(-4, 5, features)
    y = rng.permutation(np.arange(rows) % 2) * 2 - 1
    trace = ab.boost(X, y, rounds, stop_at_zero_error=False)
    return trace, np.cumsum([r.alpha * r.stump.predict(X) for r in trace], axis=0)


def points(ax, *colors):
    chosen = [c for c in ax.collections if to_hex(c.get_edgecolor()[0]) in colors]
    return np.vstack([collection.get_offsets() for collection in chosen])


def lines(ax):
    return [line for line in ax.lines if line.get_visible() and len(line.get_xdata())]


def shapes(ax, color):
    """Return (left, bottom, right, top) of each box of this colour."""
    paths = [p.get_path() for p in ax.patches if to_hex(p.get_facecolor()) == color]
    corners = np.vstack([path.vertices for path in paths]).reshape(-1, 5, 2)[:, :4]
    return np.hstack([corners.min(axis=1), corners.max(axis=1)])


def in_order(places):
    return np.array(sorted(map(tuple, np.round(places, 12))))


def picture(figure, dpi=100):
    figure.set_dpi(dpi)
    figure.savefig(png := io.BytesIO(), format="png", dpi=dpi)
    return pixels(png.getvalue())


def near(rgb, ax, place, reach):
    x, y = np.rint(ax.transData.transform(place)).astype(int)
    return rgb[len(rgb) - y - reach : len(rgb) - y + reach, x - reach : x + reach]


@pytest.mark.parametrize("features", [1, 2, 5])
def test_points_and_the_cut_are_at_their_values(features):
    trace, votes = seeded(features)
    stump = trace.round(3).stump
    X = trace.data.X
    truth = {1: [X[:, 0], 0 * X[:, 0]], 2: X.T, 5: [X[:, stump.feature], votes[1]]}[features]
    ax = ab.plot(trace, 3, "error").axes[0]
    assert in_order(points(ax, BLUE, ORANGE)) == approx(in_order(np.transpose(truth)))
    (cut,) = [line for line in lines(ax) if line.is_dashed()]
    assert cut.get_xydata()[:2, stump.feature if features == 2 else 0] == approx(
        [stump.threshold] * 2
    )
    search = chart(trace, 3, "stump")
    assert search.collections[-1].get_offsets()[0].tolist() == approx(
        [stump.threshold, trace.round(3).error]
    )


def test_each_chart_is_in_the_traces_own_numbers():
    trace, votes = seeded(3)
    r = trace.round(4)
    y = trace.data.y
    margins = y * votes[-1] / sum(r.alpha for r in trace)

    bars = chart(trace, step="weights")
    left, _, right, top = np.vstack([shapes(bars, BLUE), shapes(bars, ORANGE)]).T
    assert in_order(np.c_[(left + right) / 2, top]) == approx(np.c_[np.arange(1, 10), r.D])
    alpha = chart(trace, step="alpha").collections[-1].get_offsets()
    assert alpha[0].tolist() == approx([r.error, r.alpha])
    total = lines(chart(trace, show="sum"))[-1].get_xydata()
    assert total.reshape(9, 2, 2).mean(axis=1) == approx(np.c_[np.arange(1, 10), votes[-1]])
    bound = lines(chart(trace, show="bound"))[1]
    assert bound.get_ydata() == approx(np.cumprod([r.Z for r in trace]))
    steps = lines(chart(trace, show="margins"))[-1].get_xydata()[2::2]
    assert steps[:, 0] == approx(np.unique(margins.round(3)))
    assert steps[:, 1] == approx([(margins <= x + 0.0005).mean() for x in steps[:, 0]])
    history = chart(trace, 2, show="history")
    assert lines(history)[-1].get_xydata()[:2] == approx(np.array([[2, 0], [2, 1]]))
    heaviest = chart(trace, show="heaviest")
    _, low, length, high = np.vstack([shapes(heaviest, BLUE), shapes(heaviest, ORANGE)]).T
    ranked = np.c_[np.arange(1, 10), np.sort(r.D_next)[::-1]]
    assert in_order(np.c_[(low + high) / 2, length]) == approx(ranked)
    assert heaviest.yaxis_inverted()
    shares = np.bincount([r.stump.feature for r in trace], [r.alpha for r in trace])
    longest = chart(trace, show="features").patches[0].get_path().vertices[:4, 0].max()
    assert longest == approx(shares.max() / shares.sum())


def test_a_long_run_has_a_true_log_axis_and_the_data_comes_first():
    trace, votes = seeded(2, rows=30, rounds=60)
    data, errors = ab.plot(trace, show="curves").axes
    assert (data.get_xlabel(), errors.get_xscale()) == ("x₁", "log")
    wrong = (np.sign(votes) != trace.data.y).mean(axis=1)
    assert lines(errors)[0].get_xydata() == approx(np.c_[np.arange(1, 61), wrong])
    for tick in errors.get_xticklabels():
        assert float(tick.get_text()) == approx(tick.get_position()[0])


def test_a_pools_disc_is_at_its_column_and_row():
    ax = ab.plot(POOL_RUN, 1, "weights", ax=column())
    rows = enumerate(WRONG.values(), 1)
    mistakes = [("PQRST".index(point) + 1, row) for row, wrong in rows for point in wrong]
    assert in_order(points(ax, BLUE)) == approx(in_order(mistakes))


@pytest.mark.parametrize("x", [[5, 5, 5], [-1e308, 0, 1e308], [1, np.nextafter(1, 2), 1]])
def test_a_feature_that_floats_cannot_divide_is_still_drawn(x):
    ax = ab.plot(ab.boost(x, [0, 1, 1], 1), ax=column())
    left, right = ax.get_xlim()
    places = points(ax, BLUE, ORANGE)[:, 0]
    assert (left < places).all() and (places < right).all()
    assert len(set(x)) > 1 or places == approx(x)


def test_it_leaves_the_users_things_alone_and_shares_axes():
    figure = Figure()
    upper, lower, other = figure.subplots(3)
    lower.sharex(upper)
    upper.set_title("mine")
    before = dict(dict.items(matplotlib.rcParams))
    assert ab.plot(BOOK, ax=upper) is upper
    ab.plot(ab.boost([20, 25, 30], [0, 1, 0]), ax=lower)
    assert dict(dict.items(matplotlib.rcParams)) == before
    assert (figure.axes, figure.texts, upper.get_title()) == ([upper, lower, other], [], "mine")
    assert not other.has_data() and other.get_xlim() == (0, 1)
    assert -2 < upper.get_xlim()[0] < 0 and 30 < upper.get_xlim()[1] < 33
    upper.plot([0, 9], [0, 1], label="a line")
    assert [t.get_text() for t in upper.legend().get_texts()][-2:] == ["vote so far", "a line"]


def test_a_resized_panel_has_its_nudged_points_where_a_fresh_one_has():
    fresh = ab.plot(FIVE, 1, "weights", ax=column())
    resized = ab.plot(FIVE, 1, "weights", ax=Figure(figsize=(9, 7)).subplots())
    picture(resized.figure, dpi=30)
    resized = pickle.loads(pickle.dumps(resized))
    resized.figure.set_size_inches(3.3, 2.6)
    for ax in fresh, resized:
        ax.set_xlim(1.5, 2.4)
        rgb = picture(ax.figure, dpi=150)
        two = ax.texts[1].get_window_extent()  # point 2 is drawn aside, with its number in it
        x, y = ax.transData.inverted().transform((two.x0 - 2, two.y0 + two.height / 2))
        assert abs(y - 1.1) > 0.03 and near(rgb, ax, (x, y), 1)[..., 0].max() < 200
        assert (rgb[:, : int(ax.bbox.x0) - 2].std(axis=2) == 0).all()  # nothing spills
    for ours, theirs in zip(fresh.texts, resized.texts, strict=True):
        assert ours.get_window_extent().bounds == approx(theirs.get_window_extent().bounds)


def written(figure, monkeypatch):
    """Draw the figure. Return its text, having checked that none is cut or overlaps."""
    texts = {}
    draw = Text.draw
    monkeypatch.setattr(Text, "draw", lambda *both: texts.setdefault(both[0], draw(*both)))
    figure.draw_without_rendering()
    texts = [text for text in texts if text.get_visible() and text.get_text()]
    boxes = {text: text.get_window_extent().padded(-1.5) for text in texts}
    for text, box in boxes.items():
        assert figure.bbox.contains(*box.p0) and figure.bbox.contains(*box.p1), text
    for one, other in combinations(texts, 2):
        assert not boxes[one].overlaps(boxes[other]), (one, other)
    return texts


@pytest.mark.parametrize(
    ("trace", "step", "panel", "layout"),
    [
        (BOOK, "error", "data", "tight"),
        (BOOK, "normalise", "chart", "constrained"),
        (POOL_RUN, "normalise", "data", "constrained"),
    ],
)
def test_a_column_is_legible_in_the_users_font(trace, step, panel, layout, monkeypatch):
    with matplotlib.rc_context({"font.family": "serif", "font.size": 9, "text.color": "navy"}):
        ax = ab.plot(trace, 2, step, ax=column(layout), panel=panel)
        ax.set_title("A title of my own")
        texts = written(ax.figure, monkeypatch)
    assert min(text.get_fontsize() for text in texts) >= 7
    assert {text.get_fontfamily()[0] for text in texts} == {"serif"}
    assert {text.get_fontsize() for text in ax.get_legend().get_texts()} == {9}
    assert {text.get_color() for text in ax.texts} == {"navy"}


def test_a_slide_is_legible_in_700_pixels_and_has_alt_text(monkeypatch):
    figure = ab.plot(BOOK, 2, "stump")
    least = min(text.get_fontsize() for text in written(figure, monkeypatch))
    assert least / 72 * 700 / figure.get_figwidth() > 10.5
    assert figure.alt.startswith("Round 2 of 3") and "x ≤ 8.5" in figure.alt
    alone = ab.plot(BOOK, panel="chart", show="errors")
    assert [ax.get_xlabel() for ax in alone.axes] == ["round"]
    assert alone.alt.startswith("The vote's error")


def test_in_grey_a_photocopy_tells_the_regions_and_lines_apart():
    figure = ab.plot(TOY, 2, "error", grey=True)
    rgb = picture(figure, dpi=200)
    assert (rgb.std(axis=2) == 0).all()
    copy = rgb[..., 0] < 160  # a photocopy has only black and white
    ax = figure.axes[0]
    assert not near(copy, ax, (5, 3), 20).any()  # G₂ says +1 up to x₁ = 8.5
    assert 0.03 < near(copy, ax, (10, 5), 20).mean() < 0.3
    vote, stump = (near(copy, ax, (x, 4), 40)[:, 39:41].any(axis=1) for x in (2.5, 8.5))
    assert vote.all() and 0.4 < stump.mean() < 0.9
    assert "predicts −1" in [text.get_text() for text in ax.get_legend().get_texts()]


def test_it_saves_as_vector_and_on_a_clear_ground():
    figure = ab.plot(TOY, ax=column(), grey=True).figure
    for kind, raster in ("svg", b"<image"), ("pdf", b"/Image"):
        figure.savefig(saved := io.BytesIO(), format=kind)
        assert raster not in saved.getvalue().replace(b"/ImageB /ImageC /ImageI", b"")
    figure.savefig(saved := io.BytesIO(), format="png", transparent=True)
    assert (np.asarray(Image.open(saved))[..., 3] < 128).mean() > 0.8


OF_MARKS = {
    "lines.markeredgewidth": 0,  # as in seaborn-v0_8
    "lines.marker": "x",
    "lines.linestyle": "None",
    "lines.scale_dashes": False,
    "lines.dash_capstyle": "projecting",
    "markers.fillstyle": "none",
    "patch.linewidth": 0,
    "patch.force_edgecolor": True,
    "path.effects": [withStroke(linewidth=9, foreground="w")],  # as in plt.xkcd()
    "legend.markerscale": 0,
    "legend.numpoints": 3,
    "legend.labelcolor": "white",
    "axes.grid": True,
    "axes.xmargin": 0.3,
    "axes.autolimit_mode": "round_numbers",
}
OF_FIGURES = {
    "savefig.bbox": "tight",
    "savefig.transparent": True,
    "figure.autolayout": True,
    "font.size": 30,
    "font.weight": "bold",
    "text.usetex": True,
    "xtick.labelbottom": False,
    "pdf.use14corefonts": True,
}


def test_no_style_changes_a_panels_marks():
    def drawn(style):
        with matplotlib.rc_context(style | {"path.effects": []}):
            ax = column()
            ax.set_axis_off()  # the user's own frame may follow the style
        with matplotlib.rc_context(style):
            ab.plot(TOY, 2, "error", ax=ax)
            assert not any(line.get_visible() for line in ax.get_xgridlines())
            return picture(ax.figure, dpi=60)

    assert (drawn(OF_MARKS) == drawn({})).all()


def test_no_style_changes_a_still_a_gif_or_a_pdf(tmp_path, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    player = ab.play(FIVE)

    def files():
        for name in ("run.gif", "run.pdf"):
            player.save(tmp_path / name, rounds=[1], steps=["alpha"])
            yield (tmp_path / name).read_bytes()
        yield still(player._still())

    plain = list(files())
    with matplotlib.style.context(["dark_background", OF_MARKS, OF_FIGURES]):
        assert [a == b for a, b in zip(files(), plain, strict=True)] == [True] * 3


def test_bad_arguments_are_refused(monkeypatch):
    with pytest.raises(ValueError, match="panel must be one of data, chart; not 'bars'"):
        ab.plot(BOOK, panel="bars")
    with pytest.raises(ValueError, match="grey must be one of True, False; not 'no'"):
        ab.plot(BOOK, grey="no")
    for ax in Figure().subplots(2), Figure(), Figure().add_subplot(polar=True):
        with pytest.raises(TypeError, match=f"one plain matplotlib Axes.*{type(ax).__name__}"):
            ab.plot(BOOK, ax=ax)
    with pytest.raises(ValueError, match="no rounds has no chart"):
        ab.plot(ab.boost(ab.Pool({"a": "P"}, "PQ")), panel="chart")
    monkeypatch.setattr(showing, "in_a_page", True)
    with pytest.raises(ValueError, match="need matplotlib, which this page lacks"):
        ab.plot(BOOK, grey=True)
    assert [panel.name for panel in ab.plot(BOOK, panel="chart").frame.panels] == ["sum"]
