"""Put scores into the gradebook that a course system exported, so that it can import them."""

import csv
import io
import itertools
import re
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from bs4 import UnicodeDammit

from ...jupyter.files import show_file, write_whole
from ...words.formats import alternatives, listing
from ...words.language import _
from .class_list import SPOILED_ID, student_id

LARGEST_GRADEBOOK = 20_000_000  # bytes
BOM = "\ufeff"


class Layout(NamedTuple):
    separator: str
    rows: list[list[str]]
    header: int  # a title may stand above it
    ids: int
    scores: int


def fill(
    scores: Mapping[str, float | None], most: int, path: Path, id: str, score: str
) -> Path:
    if path.stat().st_size > LARGEST_GRADEBOOK:
        raise ValueError(_("A gradebook has at most {n} MB.", n=LARGEST_GRADEBOOK // 10**6))
    content = path.read_bytes()
    # The copy is written in the same encoding, so a wrong guess changes no cell.
    read = UnicodeDammit(content, user_encodings=["utf-8", "gb18030"])
    if (
        not content
        or read.contains_replacement_characters
        or "\0" in (read.unicode_markup or "")
    ):
        raise ValueError(
            _("{file} is no text table. Export the gradebook as CSV.", file=path.name)
        )
    encoding = read.original_encoding or "utf-8"
    text = content.decode(encoding)
    layout = _layout(text.removeprefix(BOM), id, score)
    _put(scores, layout, id)
    _check_maximum(layout, most)
    filled = io.StringIO()
    filled.write(BOM if text.startswith(BOM) else "")
    line_end = "\r\n" if "\r\n" in text else "\n"
    csv.writer(filled, delimiter=layout.separator, lineterminator=line_end).writerows(
        layout.rows
    )
    return _write_beside(path, filled.getvalue().encode(encoding))


def _layout(text: str, id: str, score: str) -> Layout:
    """By whichever separator gives a row that has both names."""
    wanted, widest = [_name(id), _name(score)], list[str]()
    if wanted[0] == wanted[1]:
        raise ValueError(_("id and score name two different columns."))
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


def _name(text: object) -> str:
    return " ".join(str(text).casefold().split())


def _put(scores: Mapping[str, float | None], layout: Layout, id: str) -> None:
    """A student with no score keeps the cell that the gradebook has."""
    exact = {student_id(student): student for student in scores}
    any_case = {name.casefold(): student for name, student in exact.items()}
    if len(any_case) < len(exact):  # then letter case tells two students apart
        any_case = {}
    has_commas = any(re.fullmatch(r"\d+,\d\d", cell) for row in layout.rows for cell in row)
    point = "," if has_commas else "."
    cells, found = [], set()
    for row in layout.rows[layout.header + 1 :]:
        if not "".join(row[layout.ids : layout.ids + 1]).strip():
            continue
        cells.append(cell := student_id(row[layout.ids]))
        if student := exact.get(cell) or any_case.get(cell.casefold()):
            found.add(student)
            if scores[student] is not None:
                row += [""] * (layout.scores + 1 - len(row))
                if row[layout.scores] != "EX":  # Canvas's word for a student who is excused
                    row[layout.scores] = f"{scores[student]:g}".replace(".", point)
    absent = [one for one, score in scores.items() if score is not None and one not in found]
    if absent:
        _tell_of(absent, cells, bool(found), id)


def _tell_of(absent: list[str], cells: list[str], any_found: bool, id: str) -> None:
    """A student may have left the course. But an id may also have been spoiled."""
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
    """Canvas states it in a row, and Moodle's worksheet in a column."""
    header, rows = [*map(_name, layout.rows[layout.header])], layout.rows[layout.header + 1 :]
    stated = [row[layout.scores :] for row in rows if "points possible" in map(_name, row[:1])]
    if "maximum grade" in header:
        stated += [row[header.index("maximum grade") :] for row in rows]
    if other := [c[0] for c in stated if c and not re.fullmatch(rf"({most}([.,]0+)?)?", c[0])]:
        message = _(
            "The scores are out of {most}, but the gradebook's maximum is {stated}. "
            "Change it in your course system before you import.",
            most=most,
            stated=other[0],
        )
        warnings.warn(message, stacklevel=4)


def _write_beside(path: Path, content: bytes) -> Path:
    """An earlier copy may have been edited, so it is kept."""
    endings = itertools.chain(["filled"], (f"filled {k}" for k in itertools.count(2)))
    copies = (path.with_stem(f"{path.stem} ({ending})") for ending in endings)
    copy = next(one for one in copies if not one.exists() or one.read_bytes() == content)
    write_whole(copy, content)
    show_file(copy)
    return copy
