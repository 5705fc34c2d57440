"""load_table: from a learner's file to a Dataset."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..core.dataset import Dataset
from ..numerics import Floats
from ..words.formats import listing
from ..words.language import _, sentences
from . import suspects
from .columns import TREATMENTS, Read, describe
from .labels import read_labels
from .loaded import Loaded, Recipe, Unlabelled
from .source import Question, check_cells
from .table import RawTable, read_table
from .values import DMY, MDY, YMD, key


def load_table(
    source: Any,
    label: str | int | None = None,
    *,
    features: Any = None,
    positive: Any = None,
    like: Dataset | None = None,
    treat: dict[Any, str] | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    yearfirst: bool = False,
    **layout: Any,
) -> Dataset | Unlabelled:
    """Read text, xlsx, xls or ods (a path, bytes or file), or a DataFrame.

    label: the column to predict, by name or by position (0 is the first, -1 the last).
    features: the columns to use; by default all but IDs, row counters and free text.
    positive: the class, or list of classes, that is +1, against all the rest.
    like: the training data, to read another file with its columns, medians and classes.

    The others, and header, sep, quotes, encoding and sheet, are for a file that is unclear.
    A message then asks for one. The result's `notes` say what was done.
    """
    trained, notes, treat = like if isinstance(like, Loaded) else None, list[str](), treat or {}
    if like is not None and (not trained or features is not None or positive is not None):
        raise ValueError(_("like= takes what load_table made. It sets features and positive."))
    if decimal not in (None, ".", ","):
        raise ValueError(_('decimal is "." or ",", not {decimal!r}.', decimal=decimal))
    if not isinstance(treat, dict) or set(treat.values()) - set(TREATMENTS):
        ways = listing(map(repr, TREATMENTS))
        raise ValueError(_("treat maps a column to one of {ways}.", ways=ways))
    recipe = trained.recipe if trained else None
    label = recipe.label if recipe and label is None else label
    typed = not (recipe or treat or decimal)  # or else "007" must reach us as it is
    table = read_table(source, label, notes, recipe.layout if recipe else None, typed, **layout)
    order = YMD if yearfirst else None if dayfirst is None else DMY if dayfirst else MDY
    treat = {table.find(column, "treat"): way for column, way in treat.items()}
    exact = frozenset(key(column) for column, way in treat.items() if way == "exact")
    table = replace(
        table,
        decimal=decimal or table.decimal,
        order=order or table.order,
        exact=recipe.layout.exact if recipe else exact,
    )
    absent = recipe and key(str(label)) == key(recipe.label) not in map(key, table.names)
    name = None if absent else table.find(label, "label", notes)
    known = recipe.classes if recipe else None
    classes, y = read_labels(table, name, positive, known, treat.get(str(name)), notes)
    table = replace(table, cells=table.cells[table.cells.index.isin(y.index)])
    if recipe:
        columns = [
            replace(c, lenient=True) if treat.get(table.find(c.name)) == c.kind else c
            for c in recipe.columns
        ]
        read = [(column, column.read(table)) for column in columns]
    else:
        read = _chosen(table, str(name), y, features, treat, notes)
        layout_only = replace(table, cells=table.cells[:0].copy())
        recipe = Recipe(str(name), classes, [column for column, _x in read], layout_only)
    names, kinds = zip(
        *(pair for column, _x in read for pair in column.features()), strict=True
    )
    names = trained.feature_names if trained else names
    X = _matrix(table, read, notes)
    missing = _fill(X, names, trained, notes)
    if not y.any():
        return Unlabelled(X, names, y.index.to_numpy(), tuple(notes))
    about = {"notes": notes, "kinds": kinds, "rows": y.index}
    return Loaded(X, y, names, classes.names, missing=missing, recipe=recipe, **about)


def table_columns(source: Any, **layout: Any) -> list[str]:
    """The names to choose load_table's label from."""
    try:
        return read_table(source, -1, [], **layout).names
    except Question as question:  # choosing one of its names as the label settles a header
        if "header" not in (first := question.readings[0].options):
            raise
        return read_table(source, -1, [], **(layout | first)).names


def _chosen(
    table: RawTable,
    label: str,
    y: pd.Series,
    features: Any,
    treat: dict[str, str],
    notes: list[str],
) -> Read:
    """The columns that were asked for, or else those that a stump cannot cheat with."""
    names = [name for name in table.names if name != label]
    if features is not None:
        features = [features] if isinstance(features, str | int) else features
        names = list(dict.fromkeys(table.find(feature, "features") for feature in features))
    columns = [describe(table, n, treat.get(n)) for n in names if treat.get(n) != "ignore"]
    if label in names or not columns:
        raise ValueError(_("Choose one or more features, and not the label."))
    read = [(column, column.read(table, "categories", "ignore")) for column in columns]
    if features is None:
        aside = suspects.set_aside(table, read, y, treat, notes)
        read = [(column, x) for column, x in read if column.name not in aside]
    return [
        (c.with_words(table.cells[c.name], x, notes) if c.kind == "categories" else c, x)
        for c, x in read
    ]


def _matrix(table: RawTable, read: Read, notes: list[str]) -> Floats:
    widths = pd.Series({column.name: len(column.features()) for column, _x in read})
    widest = listing((f"{name!r} ({n})" for name, n in widths.nlargest(10).items()), most=10)
    mend = _(
        "Each category is a column. With features=, leave out some of {names}.", names=widest
    )
    check_cells(len(table.cells), int(widths.sum()), mend)
    blocks = [c.encode(table.cells[table.find(c.name)], x, notes) for c, x in read]
    return np.vstack(blocks, dtype=float).T


def _fill(X: Floats, names: tuple[str, ...], like: Loaded | None, notes: list[str]) -> Any:
    """Put a median in each gap of X, and return where the gaps were."""
    missing = np.isnan(X)
    gappy = np.flatnonzero(missing.any(axis=0))
    medians = (
        like.medians() if like else pd.DataFrame(X[:, gappy], columns=gappy).median().fillna(0)
    )
    for j in gappy:
        X[missing[:, j], j] = medians[j]
    if len(gappy):
        gaps = (_("{n:,} in {name!r}", n=missing[:, j].sum(), name=names[j]) for j in gappy)
        rule = _("Missing numbers take their column's median.")
        if like:
            rule = _("Missing numbers take the training median.")
        notes.append(
            sentences(rule, _("The whole table has {gaps}.", gaps=listing(gaps, most=20)))
        )
    return missing
