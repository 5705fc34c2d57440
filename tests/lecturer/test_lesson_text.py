"""Each lesson is kept twice: as text to review, and as a notebook with its outputs."""

import jupytext
import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from adaboost_teach import refresh as command
from adaboost_teach.lecturer import lesson_text
from tests.helpers.project import NOTEBOOKS, ROOT, each_notebook


def cells(notebook):
    kept = ("tags", "jupyter")
    return [(c.cell_type, c.source, [c.metadata.get(k) for k in kept]) for c in notebook.cells]


@each_notebook
def test_a_lesson_and_its_text_agree(path):
    written = jupytext.read(lesson_text.text_path(path))
    assert cells(written) == cells(nbformat.read(path, 4)), "Run: python3 run.py refresh"


def test_every_text_has_its_notebook():
    assert [t.stem for t in lesson_text.texts_in(ROOT / "notebooks")] == [
        n.stem for n in NOTEBOOKS
    ]


@each_notebook
def test_no_styling_is_compared(path):
    for cell in nbformat.read(path, 4).cells:
        for output in cell.get("outputs", []):
            shown = output.get("data", {}).get("text/html", "")
            assert "<style" not in shown and "style=" not in shown


class Lesson:
    def __init__(self, folder):
        self.path, self.text = folder / "a.ipynb", folder / "text" / "a.md"
        self.text.parent.mkdir()
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = new_notebook(cells=[new_code_cell("6 * 7")], metadata={"kernelspec": kernel})
        self.text.write_text(lesson_text.as_text(notebook))

    def edit(self, file, old, new):
        file.write_text(file.read_text().replace(old, new))

    def refreshed(self):
        command.refresh(self.path)
        notebook = nbformat.read(self.path, 4)
        assert cells(jupytext.read(self.text)) == cells(notebook)
        return notebook.cells[0].outputs[0].data["text/plain"]


@pytest.mark.slow
def test_either_may_be_edited_and_no_edit_is_lost(tmp_path):
    lesson = Lesson(tmp_path)
    assert command._notebooks(tmp_path) == command._notebooks(lesson.text) == [lesson.path]
    assert lesson.refreshed() == "42"
    lesson.edit(lesson.text, "6 * 7", "6 * 8")
    assert lesson.refreshed() == "48"
    lesson.edit(lesson.path, "6 * 8", "6 * 9")
    assert lesson.refreshed() == "54"
    lesson.edit(lesson.text, "6 * 9", "1 + 1")
    lesson.edit(lesson.path, "6 * 9", "2 + 2")
    with pytest.raises(ValueError, match="both been edited"):
        lesson.refreshed()
    assert "1 + 1" in lesson.text.read_text() and "2 + 2" in lesson.path.read_text()
    lesson.text.with_name("b.md").write_text(lesson.text.read_text())
    lesson.text.unlink()
    assert lesson.refreshed() == "4"


@pytest.mark.slow
def test_a_course_with_a_text_folder_of_its_own_stays_plain(tmp_path):
    lesson = Lesson(tmp_path)
    lesson.text.write_text("# My reading list")
    nbformat.write(new_notebook(cells=[new_code_cell("1 + 1")]), lesson.path)
    command.refresh(lesson.path)
    assert lesson.text.read_text() == "# My reading list"
    assert nbformat.read(lesson.path, 4).cells[0].outputs


@pytest.mark.parametrize(
    "cell",
    [
        new_markdown_cell(
            "![](attachment:a.png)", attachments={"a.png": {"image/png": "AA=="}}
        ),
        new_markdown_cell("````\nnever closed"),
    ],
)
def test_a_cell_that_the_text_would_lose_is_refused(cell):
    with pytest.raises(ValueError, match="cannot hold"):
        lesson_text.agree(new_notebook(cells=[cell, new_code_cell("1")]))


def test_the_text_keeps_a_notebooks_own_metadata_and_needs_no_kernel():
    text = lesson_text.agree(
        new_notebook(cells=[new_code_cell("1")], metadata={"rise": {"a": 1}})
    )
    assert lesson_text.from_text(text).metadata == {"rise": {"a": 1}}
    assert lesson_text.HEADER.match(text.replace("---\n", "---\nauthors: []\n", 1).encode())


@pytest.mark.slow
def test_a_bom_is_read_and_a_typo_is_named(tmp_path):
    lesson = Lesson(tmp_path)
    lesson.text.write_text(lesson.text.read_text(), "utf-8-sig")
    assert lesson.refreshed() == "42"
    lesson.edit(lesson.text, "6 * 7", ":tags: [oops\n\n6 * 7")
    with pytest.raises(ValueError, match="cannot be read"):
        lesson.refreshed()
