"""load_table: from a learner's file to a Dataset."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pandas as pd

from ..dataset import Dataset
from ..inputs import Floats
from ..text import count, listing
from . import source as limits
from .cells import read_grid
from .columns import Column, Reading
from .header import Table, UnclearHeader, column_number, frame_table, grid_table
from .labels import Classes, read_labels
from .values import Style, day_orders, decimal_marks, digits_and_unit, key

Header = int | Literal["auto"] | None
MOST_CATEGORIES = 100


@dataclass(frozen=True)
class Recipe:
    """What like= needs to read another file in the same way."""

    label: str
    classes: Classes
    columns: list[Column]
    layout: Table  # with no rows
    style: Style


def load_table(
    source: Any,
    label: str | int | None = None,
    *,
    features: Iterable[str | int] | str | None = None,
    positive: Any = None,
    like: Dataset | None = None,
    header: Header = "auto",
    sep: str | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> Dataset:
    """Read CSV, TSV, space-separated text or xlsx (a path, bytes or file), or a DataFrame.

    label: the column to predict, by name or by position (0 is the first, -1 the last).
    features: the columns to use; by default all but IDs, row counters and free text.
    positive: the class that is +1, against all the rest.
    like: the training data, to read a test file with its columns, medians and classes.

    The others are for a file that is unclear, and a message then asks for one. `header`
    is a row's number, from 1, or None. The result's `notes` say what was done.
    """
    recipe = _recipe(like, features, positive)
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal is "." or ",", not {decimal!r}.')
    if recipe and label is None:
        label = recipe.label
    notes: list[str] = []
    if isinstance(source, pd.DataFrame):
        table = frame_table(source)
    else:
        grid = read_grid(source, label, sep, encoding, sheet, notes)
        table = grid_table(grid, label, header, notes)
    if recipe:
        table = _named_like(table, recipe.layout, notes)
    j = column_number(table, label)
    classes, rows, y = read_labels(
        table, j, positive, recipe.classes if recipe else None, notes
    )
    table = replace(table, cells=table.cells.loc[rows])
    style = _style(table, Style(table.sep, decimal, dayfirst), recipe)
    if recipe:
        columns = recipe.columns
        readings = [_read_like(table, column, style) for column in columns]
    else:
        readings = _chosen(table, j, features, style, notes)
        columns = _columns(readings, len(rows), notes)
    X = _matrix(readings, columns, notes)
    names, kinds = zip(*(pair for column in columns for pair in column.features()), strict=True)
    missing = _fill(X, names, like, notes)
    layout = replace(table, cells=pd.DataFrame(columns=table.cells.columns))
    recipe = recipe or Recipe(table.names[j], classes, columns, layout, style)
    extras = {"notes": notes, "kinds": kinds, "rows": rows, "missing": missing}
    return Dataset(X, y, names, classes.names, recipe=recipe, **extras)


def table_columns(
    source: Any,
    *,
    header: Header = "auto",
    sep: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> list[str]:
    """The names of a table's columns, to choose load_table's label from."""
    if isinstance(source, pd.DataFrame):
        return frame_table(source.head()).names
    grid = read_grid(source, None, sep, encoding, sheet, [])
    try:
        return grid_table(grid, -1, header, []).names
    except UnclearHeader as unclear:  # choosing one of these as the label settles it
        return grid_table(grid, -1, unclear.row, []).names


def _recipe(like: Any, features: Any, positive: Any) -> Recipe | None:
    if like is None:
        return None
    if not isinstance(like, Dataset) or not isinstance(like.recipe, Recipe):
        raise ValueError("like= takes a Dataset that load_table made, or a part of one.")
    if features is not None or positive is not None:
        raise ValueError("like= already sets the features and classes. Leave those out.")
    return like.recipe


def _named_like(table: Table, training: Table, notes: list[str]) -> Table:
    """Where either file has no header, columns can only be matched by position."""
    if table.header and training.header:
        return table
    cells, places = table.cells, training.cells.columns
    if cells.columns.isin(places).all() and cells.columns[-1] == places[-1]:
        cells = cells.reindex(columns=places, fill_value="")  # an empty column was trimmed
    if cells.shape[1] != len(places):
        raise ValueError(
            f"This table has {count(cells.shape[1], 'column')} and the training table had "
            f"{len(places)}. Give the same columns, or give both files a header."
        )
    notes.append("Matched the columns to the training table's by position.")
    return replace(table, names=training.names, cells=cells)


def _style(table: Table, given: Style, recipe: Recipe | None) -> Style:
    """What a column does not show, its neighbours may, or else the training table."""
    texts = list(set(table.cells.head(200).to_numpy().flat))
    marks = decimal_marks([digits_and_unit(text)[0] for text in texts])
    if table.sep is None:  # stored numbers say nothing about how text was typed
        marks -= {"."}
    orders = day_orders(texts)
    before = recipe.style if recipe and recipe.style.sep == table.sep else Style()
    decimal = given.decimal or (marks.pop() if len(marks) == 1 else before.decimal)
    dayfirst = orders.pop() if len(orders) == 1 else before.dayfirst
    return Style(table.sep, decimal, dayfirst if given.dayfirst is None else given.dayfirst)


def _read_like(table: Table, column: Column, style: Style) -> Reading:
    if key(column.name) not in map(key, table.names):
        raise ValueError(
            f"Training used the column {column.name!r}, but this table has only "
            f"{listing(map(repr, table.names), most=60)}. Add or rename that column."
        )
    cells = table.cells.iloc[:, column_number(table, column.name)]
    reading = Reading(cells, column.name, style, column)
    unreadable = np.isnan(reading.numbers).all() and reading.words.keys() - column.seen
    if column.kind != "text" and unreadable:
        raise ValueError(
            f"Column {column.name!r} held {column.kind}s in training, but here has "
            f"{reading.examples(reading.keys != '')}. Write it as it was in training."
        )
    return reading


def _chosen(
    table: Table, label: int, features: Any, style: Style, notes: list[str]
) -> list[Reading]:
    """The columns that were asked for, or else those that a stump cannot cheat with."""
    places = [j for j in range(len(table.names)) if j != label]
    if features is not None:
        features = [features] if isinstance(features, str | int) else features
        places = list(dict.fromkeys(column_number(table, f, "features") for f in features))
        if label in places or not places:
            raise ValueError("features= takes one or more columns, and not the label.")
    readings = {j: Reading(table.cells.iloc[:, j], table.names[j], style, None) for j in places}
    if features is not None:
        return list(readings.values())
    kept, suspects = [], {}
    for j, reading in readings.items():
        if reading.kind == "text" and len(set(reading.keys)) == 1:
            state = "the same in every row" if reading.words else "empty"
            notes.append(f"Set aside {reading.name!r}: it is {state}.")
        elif reason := reading.objection(table.header[j] if table.header else None, j == 0):
            suspects[reading] = reason
        else:
            kept.append(reading)
    if not kept:  # x = 0, 1, 2, … is a fine feature when it is the only one
        counters = [r for r, reason in suspects.items() if r.kind == "number"]
        kept = counters[-1:] or list(suspects)
    if not kept:
        raise ValueError("No column but the label varies from row to row. Add a feature.")
    for reading, reason in suspects.items():
        if reading in kept:
            notes.append(f"Kept {reading.name!r} for want of other features, though {reason}.")
        else:
            notes.append(f"Set aside {reading.name!r}: {reason}. features= can bring it back.")
    return kept


def _columns(readings: list[Reading], rows: int, notes: list[str]) -> list[Column]:
    """A very long table has room for fewer categories a column."""
    with_words = max(1, sum(bool(reading.words) for reading in readings))
    room = (limits.MAX_CELLS // rows - len(readings)) // with_words - 2
    return [reading.column(min(max(room, 10), MOST_CATEGORIES), notes) for reading in readings]


def _matrix(readings: list[Reading], columns: list[Column], notes: list[str]) -> Floats:
    shape = len(readings[0].rows), sum(len(column.features()) for column in columns)
    limits.check_cells(*shape, "Each category is a column: choose fewer with features=.")
    X = np.empty(shape, order="F")
    pairs = zip(readings, columns, strict=True)
    for j, x in enumerate(
        x for reading, column in pairs for x in reading.features(column, notes)
    ):
        X[:, j] = x
    return X


def _fill(X: Floats, names: tuple[str, ...], like: Dataset | None, notes: list[str]) -> Any:
    """Put a median in each gap of X, and return where the gaps were."""
    missing = np.isnan(X)
    gappy = np.flatnonzero(missing.any(axis=0))
    medians = like.medians() if like else {j: np.nanmedian(X[:, j]) for j in gappy}
    for j in gappy:
        X[missing[:, j], j] = medians[j]
    if len(gappy):
        where = listing((f"{missing[:, j].sum():,} in {names[j]!r}" for j in gappy), most=20)
        median = "the training median" if like else "their column's median"
        notes.append(f"Missing numbers take {median}. The whole table has {where}.")
    return missing
