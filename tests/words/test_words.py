"""Words are whole, marked for translation, and output only."""

import ast
import gettext
import html
import io
import re
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir

import adaboost_teach as ab
from adaboost_teach.interactive.drill_form import Form
from adaboost_teach.scenes.replay import Replay
from adaboost_teach.words import language
from tests.helpers.papers import hand_in, worked
from tests.helpers.project import PACKAGE, SOURCES
from tests.helpers.wording import english
from translation.catalogues import package_messages

TREES = {name: ast.parse(path.read_text("utf-8")) for name, path in SOURCES.items()}
MESSAGES = [message for _, _, message, _, _ in extract_from_dir(PACKAGE)]
KNOWN = {m if isinstance(m, str) else m[0] for m in MESSAGES}


def calls(*names):
    for module, tree in TREES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in names:
                yield f"{module}:{node.lineno}", node


def placeholders(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name is not None}


def test_each_message_is_extracted_and_gets_its_named_values():
    assert len(KNOWN) > 400
    for where, call in calls("_", "ngettext"):
        assert not isinstance(call.args[0], ast.JoinedStr | ast.BinOp), where
        given = {keyword.arg for keyword in call.keywords}
        if isinstance(call.args[0], ast.Constant):
            assert call.args[0].value in KNOWN, where
            counted = {"n"} if call.func.id == "ngettext" else set()
            wanted = placeholders(call.args[0].value)
            assert None in given or wanted | counted == given | counted, where


def test_each_message_of_the_website_is_extracted():
    """Babel misses some that stand inside an f-string, and they would stay English."""
    known = package_messages()
    for path in PACKAGE.parent.glob("tools/website/*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "_":
                assert node.args[0].value in known, f"{path.name}:{node.lineno}"


def test_no_throwaway_name_hides_the_translator():
    for module in {where.split(":")[0] for where, _ in calls("_")}:
        for node in ast.walk(TREES[module]):
            assert not (getattr(node, "id", "") == "_" and isinstance(node.ctx, ast.Store)), (
                module
            )
            assert getattr(node, "arg", "") != "_", module


def test_no_sentence_is_left_unmarked():
    """Three words in a row make a sentence, unless they are a docstring or a pattern."""
    marked = {id(part) for _, call in calls("_", "ngettext", "N_") for part in call.args}
    for module, tree in TREES.items():
        docs = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and id(node) not in marked | docs:
                text = str(node.value)
                if re.search(r"[A-Za-z]+ [a-z]+ [a-z]+", text) and "|" not in text:
                    assert text in (" has no attribute ",), f"{module}: {text}"


class Foreign(gettext.NullTranslations):
    """Every letter and sign of every message is another, as in a real translation."""

    def gettext(self, message):
        parts = re.split(r"(\{.*?\})", message)
        return "".join(p if p[:1] == "{" else re.sub(r"\S", "文", p) for p in parts)

    def ngettext(self, one, many, n):
        return self.gettext(many)


@pytest.fixture
def foreign(monkeypatch):
    return lambda: monkeypatch.setattr(language, "catalogue", Foreign())


def test_no_english_is_left_in_a_run(foreign):
    foreign()
    pool = ab.Pool({"甲": "P", "乙": "Q", "丙": "R"}, "PQR")
    noisy = ab.datasets.moons(40, noise=0.1)
    for data in ab.datasets.textbook_1d(), noisy, ab.datasets.nested_spheres(30), pool:
        trace = ab.boost(data, rounds=3)
        said = [
            data,
            trace,
            ab.explain(trace),
            ab.check_round(trace, 2, error=0.9, alpha="?", Z=1),
        ]
        for frame in Replay(trace).scene(2).values():
            said += [frame.heading, frame.question, frame.sentence, frame.formula]
            said += [frame.description, frame.asked().description, frame.table.data.caption]
            for column in (*frame.table.data.columns, *frame.table.columns):
                said += [column.heading, *column.cells]
            for panel in (*frame.panels, *frame.asking):
                said += [panel.title, panel.note, panel.x.title, panel.y.title, *panel.y.labels]
                said += [key.words for key in panel.legend]
                said += [text for mark in panel.marks for text in getattr(mark, "text", ())]
        said += ab.play(trace).canvas.controls["words"].values()
        assert not english(" ".join(map(str, said)))


def test_homework_has_the_same_numbers_in_another_language(foreign, tmp_path):
    def shown(folder):
        pages = (
            path.read_text("utf-8")
            for path in ab.homework(range(6), tmp_path / folder, salt="")
        )
        return re.sub("<style>.*?</style>", "", "".join(pages), flags=re.S)

    before = shown("first")
    foreign()
    after = shown("second")
    numbers = re.compile(r"<td>([+−]?\d[\d./]*)</td>")
    assert len(numbers.findall(before)) > 600 and numbers.findall(after) == numbers.findall(
        before
    )
    assert not english(html.unescape(re.sub("<.*?>", " ", after)))


def test_a_hand_in_marks_alike_in_another_language(foreign, tmp_path):
    ab.homework(["甲"], tmp_path, salt="")
    hand_in(tmp_path, tmp_path / "in" / "1", "甲", worked(ab.problem("甲").trace, "no_half"))
    foreign()
    report = ab.mark(tmp_path, tmp_path / "in")
    assert report.scores == {"甲": 15} and not english(str(report))


def test_the_drill_and_the_loader_decide_alike_in_another_language(foreign):
    def decisions():
        table = "id;价;类;y\n" + "".join(
            f"{k};{k * k % 7 or ''};{'甲乙丙'[k % 3]};{k % 2}\n" for k in range(30)
        )
        data = ab.load_table(io.StringIO(table), "y")
        answers = Form(0, 1, "2.5", "0.3", "0.8473").answers()
        findings = ab.check_round(ab.problem(5).trace, 1, **answers).findings
        return data.X.tolist(), [(f.verdict, f.slip) for f in findings], data.notes

    *before, _ = decisions()
    foreign()
    *after, notes = decisions()
    assert after == before and len(notes) == 2 and not english(" ".join(notes))
    widget = ab.drill(5)
    widget.next_round()
    words = widget.published["boxes"]["words"].values()
    assert widget.round == 2 and not english(" ".join(words))
