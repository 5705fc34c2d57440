"""A lecturer's own course, and the folders that the builder must leave alone."""

import contextlib
import io
import json
import re

import nbformat
import pytest
from playwright.sync_api import expect

import adaboost_teach as ab
from adaboost_teach.paint.slider import Sketch
from tests.helpers.notebooks import CONDA, code, picture, text, write
from tests.helpers.project import need
from tests.helpers.web import LAPTOP, everything_in, unpacked, visit, visitor
from website import folder, public
from website.build import build
from website.cells import Reader
from website.contents import parts_of
from website.lesson import Lesson
from website.running import named_numbers
from website.tools import CannotBuild

pytestmark = pytest.mark.usefixtures("forked_kernels")


def needs(*cells):
    reader = Reader()
    return [sorted(reader.read(cell).needs) for cell in cells]


def test_a_name_needs_what_it_was_made_from():
    first = "import numpy as np\nfrom sklearn.svm import SVC\nmodel = SVC()\nx = np.ones(2)"
    later = ["x + 1", "def f():\n    return model", "f()", "def g(model):\n    return model"]
    assert needs(first, *later) == [
        ["scikit-learn"],
        [],
        ["scikit-learn"],
        ["scikit-learn"],
        [],
    ]
    assert needs("t = ab.load_table('a')", "t = 1", "t", "%time t") == [
        ["pandas"],
        [],
        [],
        ["Jupyter"],
    ]
    assert needs("xs = []", "xs.append(ab.load_table('a'))", "xs")[-1] == ["pandas"]
    assert Reader().read(first).usable == "import numpy as np\nx = np.ones(2)"


def test_drawing_and_magics_leave_later_cells_as_they_were():
    first = "%matplotlib inline\nimport numpy as np\nimport matplotlib.pyplot as plt\nx = [1]"
    for change in ("np.sort(x)", "np.append(x, 1)", "np.add(x, x)", "np.random.rand(2).sort()"):
        assert needs(first, f"plt.plot({change})", "np.sum(x)")[1:] == [["matplotlib"], []]
    drawn = "for k in x:\n    v = k\n    plt.plot(v)"
    later = ["v += 1", "v", "for k in x:\n    v = 2 * k\n    print(v)"]
    assert needs(first, drawn, *later)[2:] == [["matplotlib"], ["matplotlib"], []]
    assert needs("open('data/a.csv')", "display(1)") == [["Jupyter"], ["IPython"]]


def test_a_slider_keeps_round_values_and_those_that_are_named():
    notebook = nbformat.v4.new_notebook()
    notebook.cells = [
        text("At −0.13, or 取0.37时, but not 0.41%."),
        code("", stored="round 137"),
    ]
    named = named_numbers(notebook)
    alpha = Sketch(str, 1, "α", -0.2, 1.8, 0.01, alt="").page_values(0.69, named)
    assert {-0.2, -0.13, 0, 0.37, 0.5, 0.69, 1, 1.8} <= set(alpha) and 0.41 not in alpha
    rounds = Sketch(str, 1, "round", 1, 300, 1, alt="").page_values(2, named)
    assert rounds == sorted([1, 2, 137, *range(10, 301, 10)])
    halves = Sketch(str, 1, "cut", -0.5, 9.5, 1, alt="").page_values(4.5, named)
    assert halves == [k - 0.5 for k in range(11)]


@pytest.mark.parametrize(
    ("source", "stays_home"),
    [
        ("ab.homework(ids, 'w')", True),
        ("# ab.mark ('w', 'in')", True),
        ("%time adaboost_teach.latex(trace, 'exam')", True),
        ("import adaboost_teach as boost\nlist(map(boost.mark, weeks, files))", True),
        ("from adaboost_teach import (\n    boost,\n    homework as sheets,\n)", True),
        ("from adaboost_teach import *\nmark('w', 'in')", True),
        ("import adaboost_teach as ab\ndef mark(ax): ...\nmark(ax)", False),
        ("from adaboost_teach import boost\nfrom sympy import latex\nlatex(x)", False),
        ("sympy.latex(x); lab.mark(1); print('homework(s)')", False),
    ],
)
def test_what_sets_or_marks_work(source, stays_home):
    notebook = nbformat.v4.new_notebook(cells=[code(source, "private")])
    assert public.sets_or_marks_work(notebook) == stays_home


def parts(start, *names):
    """The contents of a course with this start page and these other notebooks."""
    pages = {"00": start} | {name: text(f"# {name}") for name in names}
    lessons = [
        Lesson(nbformat.v4.new_notebook(cells=[cell]), f"{name}.ipynb")
        for name, cell in pages.items()
    ]
    return [(part.title, [each.name for each in part.lessons]) for part in parts_of(lessons)]


def test_the_map_gives_the_contents_their_parts_and_their_order():
    the_map = "[c](c.ipynb)\n\n## Q&A\n[b](b.ipynb) [a](a.ipynb#x) [c](c.ipynb)\n\n## Empty"
    assert parts(text(the_map, "course-map"), *"abcd") == [
        ("", ["00"]),
        ("", ["c"]),
        ("Q&A", ["b", "a"]),
        ("Other pages", ["d"]),
    ]
    assert parts(text(the_map), *"abc") == [("", ["00"]), ("", ["a", "b", "c"])]


def test_a_chinese_term_in_english_text_is_marked_as_chinese():
    cells = [text("The [系数](系数.html), $\\text{权}$ ![图](a.png)")]
    (html,) = Lesson(nbformat.v4.new_notebook(cells=cells), "a.ipynb").blocks
    assert re.findall('<span lang="zh">(.*?)</span>', html) == ["系数"]


def test_only_its_own_files_are_replaced_or_removed(tmp_path):
    folder.write(tmp_path, {"index.html": b"1", "media/old.js": b"1"})
    (tmp_path / "CNAME").write_text("mine")
    folder.write(tmp_path, {"index.html": b"2"})
    assert (tmp_path / "index.html").read_text() == "2" and (tmp_path / "CNAME").exists()
    assert not (tmp_path / "media" / "old.js").exists()
    with pytest.raises(CannotBuild, match="did not make"):
        folder.write(tmp_path, {"index.html": b"3", "CNAME": b""})
    assert (tmp_path / "CNAME").read_text() == "mine"


def test_a_folder_with_other_files_is_refused(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    for place in (tmp_path, tmp_path / "index.html"):
        with pytest.raises(CannotBuild, match="holds other files"):
            folder.write(place, {"a.html": b""})
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]


def test_with_no_npm_it_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CannotBuild, match="needs Node.js and npm"):
        build(tmp_path, tmp_path / "site")


START = """# Week <1> & $x$

[Next](week%202.ipynb), [deeper](more/第三周.ipynb), [staff](staff.ipynb), [gone](gone.pdf),
[exam](exam.ipynb), [quiet](zz.ipynb), [the list](data/class.csv), [key](handouts/key.html).
A comment is written `<!-- so -->`.

<!-- [The key](key.pdf) and [a draft](week%203.ipynb) hold secret-comment. -->

 [//]: #(secret-aside)

A stray ` is no code.

<!-- secret-between -->

Nor does `this` end it. <aside class="notes">secret-reveal</aside>

An arrow <!-- is text, so [our slides](slides.html), [sheets](hw/sheets.html) and
[answers](hw/key.html) are links.
"""
SECRET_FILES = [
    "key.pdf",
    "data/class.csv",
    "data/old.csv",
    "data/key.csv",
    "handouts/key.html",
]


def write_course(course):
    stored = {
        "kernelspec": CONDA,
        "widgets": {"state": "secret-widget"},
        "note": "secret-about",
    }
    pasted = text("<!-- ![](attachment:secret-picture.png) -->Words")
    pasted.attachments = {"secret-picture.png": {"image/png": "AAAA"}}
    write(
        course / "week 1.ipynb",
        text(START),
        pasted,
        code("import adaboost_teach as ab\nkey = 'data/key.csv', 'secret-code'", slide="skip"),
        code("open('made.txt', 'w')\nab.load_table('data/used.csv', 'y')  # 'data/old.csv'"),
        code("def mark(ax):\n    return 6 * 7\nmark(1)", stored="secret-grades"),
        code("print(len(key))"),
        code("print('secret' + '-output')", "remove-output"),
        code("print(len('secret-input'))", "remove-input"),
        code("1 / 0", "jupyter-only", stored="secret-unrun"),
        text("secret-note", "private"),
        text("secret-removed [draft](week%203.ipynb)", "remove-cell"),
        nbformat.v4.new_raw_cell("secret-raw"),
        code("figure = ab.plot(ab.boost([1, 2], [0, 1]))\nfigure.text(0, 0, 'mine')\nfigure"),
        text(r"$\nosuchthing{x}$"),
        code("import helper\nopen('handouts/new.txt', 'w');"),
        code("#@title Solution\nprint('folded', 'words')", "hide-cell"),
        **stored,
    )
    write(course / "week 2.ipynb", code("print(42)"))
    deeper = "# Deeper\n\n![](a.png) [Back](../week%201.ipynb)"
    play = "import adaboost_teach as ab\nab.play(ab.boost([1, 2], [0, 1]))"
    tags = ["round-1-stump", "round-2-vote", "round-1-votes"]
    beats = [text(f"At {tag}", tag) for tag in tags]
    after = text("Too late", "round-1-vote")
    write(course / "more" / "第三周.ipynb", text(deeper), *beats, code(play), after)
    write(
        course / "staff.ipynb",
        text("secret-staff: [lecture](lecture-1.ipynb), [draft](week%203.ipynb)"),
        code("ids = open(Path('data') / 'class.csv').read().split()"),
        code("ab.homework(ids, 'week', salt='secret-salt')"),
    )
    write(course / "exam.ipynb", code("print('secret-solution')"), code("ab.latex(t, 'exam')"))
    write(course / "zz.ipynb", code("import helper\nhelper.go(['secret-id'], 'hw2')"))
    (course / "helper.py").write_text("import adaboost_teach as ab\ngo = ab.homework")
    notes = text("secret-speaker", slide="notes")
    write(course / "lecture-1.ipynb", text("# Said [aloud](week%202.ipynb)"), notes)
    deck = write(course / "zz-deck.ipynb", text("Said"), notes, text("secret-own", "private"))
    ab.slides(deck, course / "slides.html")
    ab.homework(["s1"], course / "hw", salt="secret-salt")
    for name in ("Untitled", "week 3", "lecture-2", "week 1-Copy1", "zh/week 1"):
        write(course / f"{name}.ipynb", text("secret-draft"))
    (course / "zz damaged.ipynb").write_text("{")
    for name in SECRET_FILES:
        (course / name).parent.mkdir(exist_ok=True)
        (course / name).write_text("secret-file")
    (course / "data" / "used.csv").write_text("x,y\n1,0\n2,1\n")
    (course / "more" / "a.png").write_bytes(picture())
    (course / "week 2.html").write_text("secret-export")


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """The site's folder, which is inside the course's, and what the builder said."""
    need("npm", "node")
    course = tmp_path_factory.mktemp("own") / "我的课"
    write_course(course)
    before = set(course.rglob("*"))
    with contextlib.redirect_stdout(io.StringIO()) as said:
        site = build(course, course / "site").parent
    assert {path for path in course.rglob("*") if site not in path.parents} == {*before, site}
    return site, " ".join(said.getvalue().split())


@pytest.mark.slow
def test_nothing_is_published_that_no_page_shows(own):
    site, _ = own
    leaks = [
        (name, secret)
        for name, content in everything_in(site)
        for secret in re.findall(rb"secret-[a-z]+", content)
    ]
    assert leaks == []
    taken_home = (path for path in site.glob("notebooks/**/*.*") if path.suffix != ".js")
    assert {path.relative_to(site / "notebooks").as_posix() for path in taken_home} == {
        *("week 1.ipynb", "week 2.ipynb", "more/第三周.ipynb", "lecture-1.ipynb"),
        *("data/used.csv", "more/a.png", "slides.html", "hw/sheets.html"),
    }
    deck = unpacked((site / "handouts/lecture-1.html").read_bytes())
    assert b'href="../week%202.html"' in deck


@pytest.mark.slow
def test_a_download_has_the_fresh_outputs_and_runs_anywhere(own):
    site, _ = own
    page = (site / "index.html").read_text("utf-8")
    assert all(seen in page for seen in ("2 rows", "<pre>42</pre>", '<img class="drawing"'))
    assert "<pre>12\n</pre>" in page and "&lt;!-- so --&gt;" in page
    notebook = json.loads((site / "notebooks" / "week 1.ipynb").read_text("utf-8"))
    (unrun,) = [cell for cell in notebook["cells"] if cell["source"] == ["1 / 0"]]
    assert unrun["execution_count"] is None  # or nbval would expect it to show nothing
    nbformat.validate(notebook)
    cells = {"".join(cell["source"]): cell.get("outputs") for cell in notebook["cells"]}
    assert cells["def mark(ax):\n    return 6 * 7\nmark(1)"][0]["data"] == {
        "text/plain": ["42"]
    }
    assert cells["import adaboost_teach as ab"] == cells["1 / 0"] == []
    assert notebook["metadata"]["kernelspec"]["name"] == "python3"


@pytest.mark.slow
def test_the_build_says_what_it_did(own):
    published, left_out, dead, faults = re.split("Left out:|Dead links|To mend:", own[1])
    assert (
        "Notebooks: lecture-1.ipynb, more/第三周.ipynb, week 1.ipynb, week 2.ipynb" in published
    )
    assert "handouts/lecture-1.html Files: data/used.csv, hw/sheets.html, more" in published
    for name in ("exam", "zz", "staff"):
        assert f"{name}.ipynb: it sets or marks work" in left_out
    assert "data/class.csv: the code of staff.ipynb names it" in left_out
    assert "week 1.ipynb, hidden cells and notes: 3, 8, 10, 11, 12" in left_out
    assert all(
        name in left_out for name in ("Untitled.ipynb", "key.pdf", "zh/,", "data/old.csv")
    )
    assert dead.strip().endswith(
        "week 1.ipynb: data/class.csv, exam.ipynb, gone.pdf, handouts/key.html, hw/key.html, "
        "staff.ipynb, zz.ipynb"
    )
    assert "needs: print(len(key))" in faults and "a formula shows in red" in faults
    assert "nosuchthing" in faults and "its download may need helper.py" in faults
    assert "round-2-vote does nothing: the next player has no such round" in faults
    assert "round-1-votes does nothing: a step is one of weights, stump" in faults
    assert "round-1-vote does nothing: no ab.play comes after it" in faults


def test_a_page_in_a_folder_of_its_own(browser, own):
    with visitor(browser, f"{own[0].as_uri()}/", **LAPTOP) as page:
        visit(page, "index")
        assert not page.get_by_role("link", name="gone").count()
        expect(page.get_by_text("folded words")).to_be_hidden()
        page.get_by_text("Show the result").click()
        expect(page.get_by_text("folded words")).to_be_visible()
        expect(page.locator("details:not([open]) summary")).to_have_text("Solution")
        page.get_by_role("link", name="deeper", exact=True).click()
        page.wait_for_selector(".adaboost-box svg")
        expect(page.locator(".stage .adaboost-player")).to_have_attribute("data-step", "stump")
        expect(page.locator(".beat .described")).to_contain_text("1.5")  # where it cuts
        assert page.locator("main img").evaluate("img => img.naturalWidth") == 24
        page.get_by_role("searchbox").fill("comment")
        page.locator("#results a").click()
        page.wait_for_url("**/site/week%201.html#*")


@pytest.mark.slow
def test_a_notebook_that_fails_changes_nothing_and_one_no_longer_linked_goes(tmp_path):
    need("npm", "node")
    course, site = tmp_path / "course", tmp_path / "site"
    write(course / "a.ipynb", text("[Next](b.ipynb)"))
    write(course / "b.ipynb", text("Words"))
    build(course, site)
    write(course / "b.ipynb", code("1 / 0"))
    with pytest.raises(CannotBuild, match="(?s)b.ipynb does not run.*ZeroDivision"):
        build(course, site)
    assert "Words" in (site / "b.html").read_text("utf-8")
    write(course / "a.ipynb", text("No link"))
    with pytest.raises(CannotBuild, match="Which is the start page"):
        build(course, site)
    (course / "a.ipynb").rename(course / "00-a.ipynb")
    build(course, site)
    assert not [*site.rglob("b.*")]
