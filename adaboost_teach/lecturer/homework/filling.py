"""Put scores into the gradebook that a course system exported, so that it can import them."""

import csv
import io
import re
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ...jupyter.files import read_whole, show_file, write_whole
from ...tables.text import ENCODINGS, guess_encoding
from ...words.formats import alternatives, listing
from ...words.language import _
from ..copies import free_path
from .class_list import SPOILED_ID, student_id

LARGEST_GRADEBOOK = 20_000_000  # bytes
BOM = "\ufeff"
EXCUSED = "EX"  # Canvas has this in place of a score


class Layout(NamedTuple):
    separator: str
    rows: list[list[str]]
    header: int  # the row of the columns' names; a title may stand above it
    ids: int  # the column of ids
    scores: int  # the column to fill in


def fill(
    scores: Mapping[str, float | None], most: int, path: Path, id: str, score: str
) -> Path:
    """Write a copy of the gradebook at `path` with the scores in it, and return its path."""
    text, encoding = _read(path, [id, score])
    layout = _layout(text.removeprefix(BOM), id, score)
    _put(scores, layout, id)
    _check_maximum(layout, most)
    content = _as_csv(layout, like=text).encode(encoding)
    # An earlier copy that differs may have been edited, so it is kept.
    copy = free_path(path, lambda earlier: read_whole(earlier) == content, "filled")
    write_whole(copy, content)
    show_file(copy)
    return copy


def _read(path: Path, columns: list[str]) -> tuple[str, str]:
    """The gradebook's text, with its byte order mark, and its encoding."""
    if path.stat().st_size > LARGEST_GRADEBOOK:
        raise ValueError(_("A gradebook has at most {n} MB.", n=LARGEST_GRADEBOOK // 10**6))
    content = read_whole(path)
    # The two columns' names show which encodings fit. The copy is written in the same one,
    # so a wrong guess changes no cell.
    fitting = [
        encoding
        for encoding in ENCODINGS
        if all(str(name).encode(encoding, "replace") in content for name in columns)
    ]
    guess = guess_encoding(content, first=["utf-8", *fitting, "gb18030"])
    if not content or guess.is_lossy or "\0" in guess.text:
        raise ValueError(
            _("{file} is no text table. Export the gradebook as CSV.", file=path.name)
        )
    return content.decode(guess.encoding), guess.encoding


def _as_csv(layout: Layout, like: str) -> str:
    """The rows as text, with the byte order mark and the line ends of the text `like`."""
    text = io.StringIO()
    text.write(BOM if like.startswith(BOM) else "")
    line_end = "\r\n" if "\r\n" in like else "\n"
    writer = csv.writer(text, delimiter=layout.separator, lineterminator=line_end)
    writer.writerows(layout.rows)
    return text.getvalue()


def _layout(text: str, id: str, score: str) -> Layout:
    """Split the text by whichever separator gives a row that has both names."""
    wanted = [_name(id), _name(score)]
    if wanted[0] == wanted[1]:
        raise ValueError(_("id and score name two different columns."))
    widest: list[str] = []
    for separator in ",;\t":
        for k, row in enumerate(_rows(text, separator, strict=False)):
            names = [*map(_name, row)]
            widest = max(widest, row, key=len)
            if any(names.count(name) > 1 for name in wanted):
                raise ValueError(_("Two columns have the same name. Rename one."))
            if all(name in names for name in wanted):
                rows = _rows(text, separator, strict=True)
                return Layout(separator, rows, k, *map(names.index, wanted))
    lacking = [repr(name) for name in (id, score) if _name(name) not in map(_name, widest)]
    raise ValueError(
        _(
            "The gradebook has no column {lacking}. It has {names}.",
            lacking=alternatives(lacking),
            names=listing(map(repr, widest), most=60),
        )
    )


def _rows(text: str, separator: str, strict: bool) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=strict)
    try:
        return list(reader)
    except csv.Error:
        message = _("A quotation mark is out of place by line {line}.", line=reader.line_num)
        raise ValueError(message) from None


def _cell(row: list[str], column: int) -> str:
    """A row may stop short of the column. Then the cell is empty."""
    return row[column] if column < len(row) else ""


def _name(text: object) -> str:
    return " ".join(str(text).casefold().split())


def _put(scores: Mapping[str, float | None], layout: Layout, id: str) -> None:
    """Put the scores into the rows. A student with no score keeps the cell that is there."""
    exact = {student_id(student): student for student in scores}
    any_case = {name.casefold(): student for name, student in exact.items()}
    if len(any_case) < len(exact):  # then letter case tells two students apart
        any_case = {}
    has_commas = any(re.fullmatch(r"\d+,\d\d", cell) for row in layout.rows for cell in row)
    point = "," if has_commas else "."
    cells = []
    found = set()
    for row in layout.rows[layout.header + 1 :]:
        if not _cell(row, layout.ids).strip():
            continue
        cell = student_id(row[layout.ids])
        cells.append(cell)
        student = exact.get(cell) or any_case.get(cell.casefold())
        if not student:
            continue
        found.add(student)
        if scores[student] is not None and _cell(row, layout.scores) != EXCUSED:
            row += [""] * (layout.scores + 1 - len(row))
            row[layout.scores] = f"{scores[student]:g}".replace(".", point)
    absent = [one for one, score in scores.items() if score is not None and one not in found]
    if absent:
        _tell_of(absent, cells, bool(found), id)


def _tell_of(absent: list[str], cells: list[str], any_found: bool, id: str) -> None:
    """Warn of students with no row, who may have left. Refuse ids that have been spoiled."""
    unpadded = {student.lstrip("0") for student in absent}
    if spoiled := [c for c in cells if SPOILED_ID.fullmatch(c) or c.lstrip("0") in unpadded]:
        raise ValueError(
            _(
                "A spreadsheet has changed ids such as {id!r}. "
                "Export the gradebook again, and do not save it in Excel.",
                id=spoiled[0],
            )
        )
    names = listing(absent, most=len(absent) if any_found else 5)
    message = _("The column {column!r} has no row for {ids}.", column=id, ids=names)
    if not any_found:
        raise ValueError(message)
    warnings.warn(message, stacklevel=5)


def _check_maximum(layout: Layout, most: int) -> None:
    """Warn of another maximum. Canvas states it in a row, and Moodle in a column."""
    header = [*map(_name, layout.rows[layout.header])]
    rows = layout.rows[layout.header + 1 :]
    points_possible = [row for row in rows if _name(_cell(row, 0)) == "points possible"]
    stated = [_cell(row, layout.scores) for row in points_possible]
    if "maximum grade" in header:
        stated += [_cell(row, header.index("maximum grade")) for row in rows]
    if other := [
        cell for cell in stated if cell and not re.fullmatch(rf"{most}([.,]0+)?", cell)
    ]:
        message = _(
            "The scores are out of {most}, but the gradebook's maximum is {stated}. "
            "Change it in your course system before you import.",
            most=most,
            stated=other[0],
        )
        warnings.warn(message, stacklevel=4)
