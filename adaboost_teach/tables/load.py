"""load_table: from a learner's file to a Dataset."""

from __future__ import annotations  # so that help() shows the types by their short names

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Literal

import numpy as np
import pandas as pd

from ..core.dataset import Dataset
from ..numerics import Floats, Mask
from ..words.formats import listing
from ..words.language import _, sentences
from . import suspects
from .categories import CategoryColumn
from .columns import ReadColumn, describe
from .labels import Positive, read_labels
from .loaded import Loaded, Recipe, Unlabelled
from .source import TREATMENTS, Question, check_cells
from .table import HeaderOption, RawTable, TableSource, read_table
from .values import loose_key

Treatment = Literal["numbers", "dates", "categories", "exact", "ignore"]


def load_table(
    source: TableSource,
    label: str | int | None = None,
    *,
    features: str | int | Iterable[str | int] | None = None,
    positive: Positive | None = None,
    like: Dataset | None = None,
    treat: dict[str | int, Treatment] | None = None,
    decimal: Literal[".", ","] | None = None,
    dayfirst: bool | None = None,
    yearfirst: bool = False,
    header: HeaderOption = "auto",
    sep: str | None = None,
    quotes: bool | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> Dataset | Unlabelled:
    r"""Read your own table as a Dataset.

    The options from `treat` on are for a file that is unclear. A ValueError then asks for one.

    Args:
        source: A file (CSV or other text, xlsx, xls or ods) as its path, its bytes or an open
            file. Or a DataFrame.
        label: The column to predict, by name or by position (0 is the first, -1 the last).
            Only with `like` may it be left out.
        features: The columns to use. By default, all but IDs, row counters and free text.
        positive: The class, or list of classes, that is +1, against all the rest.
        like: Training data from `load_table`, whose columns, medians and classes to use.
        treat: What a column holds, such as {"price": "numbers"}.
        decimal: The decimal mark, where 1.234 may be about one or about a thousand.
        dayfirst: Whether 01/02/2024 is in February.
        yearfirst: Whether 24/01/31 is in 2024.
        header: The row of column names, counted from 1, or None if there is none.
        sep: The separator. " " means any run of spaces and tabs.
        quotes: Whether a quotation mark that is not closed on its line opens a longer cell.
        encoding: The text encoding, such as "big5".
        sheet: A workbook's sheet, by name or by position.

    Returns:
        A Dataset, whose `notes` say what was done. With `like`, a file that has no labels
        gives only rows for `trace.predict`.

    Example:
        >>> text = "size,colour,ripe\n1.5,green,no\n7,red,yes\n5,red,yes"
        >>> data = ab.load_table(text.encode(), label="ripe")
        >>> data.feature_names, data.classes
        (('size', 'colour is red'), ('no', 'yes'))
    """
    trained = like if isinstance(like, Loaded) else None
    if like is not None and (not trained or features is not None or positive is not None):
        raise ValueError(_("like= takes what load_table made. It sets features and positive."))
    treat = treat or {}
    _check_options(decimal, treat)
    recipe = trained.recipe if trained else None
    if recipe and label is None:
        label = recipe.label
    notes: list[str] = []

    # The cells, and how they are written.
    table = read_table(
        source,
        label,
        notes,
        like=recipe.layout if recipe else None,
        typed=not (recipe or treat or decimal),  # with these, "007" must reach us as it is
        header=header,
        sep=sep,
        quotes=quotes,
        encoding=encoding,
        sheet=sheet,
    )
    ways = {table.find(column, "treat"): way for column, way in treat.items()}
    exact = frozenset(loose_key(column) for column, way in ways.items() if way == "exact")
    table = replace(
        table,
        decimal=decimal or table.decimal,
        order=_date_order(dayfirst, yearfirst) or table.order,
        exact=recipe.layout.exact if recipe else exact,
    )

    # The labels. Only the rows that they leave go on.
    name = _label_column(table, label, recipe, notes)
    known = recipe.classes if recipe else None
    classes, y = read_labels(table, name, positive, known, ways.get(str(name)), notes)
    table = replace(table, cells=table.cells[table.cells.index.isin(y.index)])

    # The features.
    if recipe:
        read = _read_as_in_training(table, recipe, ways)
    else:
        read = _read_chosen(table, str(name), y, features, ways, notes)
        layout = replace(table, cells=table.cells[:0].copy())
        recipe = Recipe(str(name), classes, [column for column, _x in read], layout)
    return _dataset(table, read, y, recipe, trained, notes)


def table_columns(
    source: TableSource,
    *,
    header: HeaderOption = "auto",
    sep: str | None = None,
    quotes: bool | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> list[str]:
    r"""List the names that `load_table`'s label can take.

    Args:
        source: Text, xlsx, xls or ods, as a path, bytes or an open file; or a DataFrame.
        header: The row of column names, counted from 1, or None if there is none.
        sep: The separator. " " means any run of spaces and tabs.
        quotes: Whether a quotation mark that is not closed on its line opens a longer cell.
        encoding: The text encoding, such as "big5".
        sheet: A workbook's sheet, by name or by position.

    Example:
        >>> from adaboost_teach.tables import table_columns
        >>> table_columns(b"size;ripe\n1,5;no\n7;yes")
        ['size', 'ripe']
    """
    read = partial(
        read_table, source, -1, [], sep=sep, quotes=quotes, encoding=encoding, sheet=sheet
    )
    try:
        return read(header=header).names
    except Question as question:
        likeliest = question.readings[0].options
        if "header" not in likeliest:
            raise
        # To choose one of this row's names as the label will settle that it is the header.
        return read(header=likeliest["header"]).names


def _check_options(decimal: object, treat: object) -> None:
    if decimal not in (None, ".", ","):
        raise ValueError(_('decimal is "." or ",", not {decimal!r}.', decimal=decimal))
    if not isinstance(treat, dict) or set(treat.values()) - set(TREATMENTS):
        ways = listing(map(repr, TREATMENTS))
        raise ValueError(_("treat maps a column to one of {ways}.", ways=ways))


def _date_order(dayfirst: bool | None, yearfirst: bool) -> str | None:
    if yearfirst:
        return "ymd"
    if dayfirst is None:
        return None
    return "dmy" if dayfirst else "mdy"


def _label_column(
    table: RawTable, label: str | int | None, recipe: Recipe | None, notes: list[str]
) -> str | None:
    """Return the label column's name, or None if a file to predict has left it out."""
    key = loose_key(str(label))
    is_as_in_training = recipe and key == loose_key(recipe.label)
    if is_as_in_training and key not in map(loose_key, table.names):
        return None
    return table.find(label, "label", notes)


def _read_as_in_training(
    table: RawTable, recipe: Recipe, treat: Mapping[str, str]
) -> list[ReadColumn]:
    """Read the training table's columns. To `treat` one as what it is allows odd cells."""
    columns = []
    for column in recipe.columns:
        is_confirmed = treat.get(table.find(column.name)) == column.kind
        columns.append(replace(column, lenient=True) if is_confirmed else column)
    return [ReadColumn(column, column.read(table)) for column in columns]


def _read_chosen(
    table: RawTable,
    label: str,
    y: pd.Series,
    features: str | int | Iterable[str | int] | None,
    treat: Mapping[str, str],
    notes: list[str],
) -> list[ReadColumn]:
    """Read the columns that were asked for, or else those that a stump cannot cheat with."""
    names = [name for name in table.names if name != label]
    if features is not None:
        features = [features] if isinstance(features, str | int) else features
        names = list(dict.fromkeys(table.find(feature, "features") for feature in features))
    columns = [describe(table, n, treat.get(n)) for n in names if treat.get(n) != "ignore"]
    if label in names or not columns:
        raise ValueError(_("Choose one or more features, and not the label."))
    read = [
        ReadColumn(column, column.read(table, "categories", "ignore")) for column in columns
    ]
    aside = suspects.set_aside(table, read, y, treat, notes) if features is None else {}
    kept = []
    for column, x in read:
        if column.name in aside:
            continue
        if isinstance(column, CategoryColumn):
            column = column.with_words(table.cells[column.name], x, notes)
        kept.append(ReadColumn(column, x))
    return kept


def _dataset(
    table: RawTable,
    read: list[ReadColumn],
    y: pd.Series,
    recipe: Recipe,
    trained: Loaded | None,
    notes: list[str],
) -> Dataset | Unlabelled:
    names: list[str] = []
    kinds = []
    widths = {}
    for column, _x in read:
        own_names = column.feature_names()
        names += own_names
        kinds += [column.feature_kind] * len(own_names)
        widths[column.name] = len(own_names)
    if trained:  # the language may have changed since
        names = list(trained.feature_names)
    _check_size(len(table.cells), pd.Series(widths))
    X = _matrix(table, read, notes)
    missing = _fill(X, names, trained, notes)
    if not y.any():
        return Unlabelled(X, tuple(names), y.index.to_numpy(), tuple(notes))
    about = {"notes": notes, "kinds": kinds, "rows": y.index}
    return Loaded(X, y, names, recipe.classes.names, missing=missing, recipe=recipe, **about)


def _check_size(rows: int, widths: pd.Series) -> None:
    """Refuse too many features, and name the columns that make the most."""
    widest = listing((f"{name!r} ({n})" for name, n in widths.nlargest(10).items()), most=10)
    mend = _(
        "Each category is a column. With features=, leave out some of {names}.", names=widest
    )
    check_cells(rows, int(widths.sum()), mend)


def _matrix(table: RawTable, read: list[ReadColumn], notes: list[str]) -> Floats:
    rows_of_features = [c.encode(table.column(c.name), x, notes) for c, x in read]
    return np.vstack(rows_of_features, dtype=float).T


def _fill(X: Floats, names: list[str], trained: Loaded | None, notes: list[str]) -> Mask:
    """Put a median in each gap of X, and return where the gaps were."""
    missing = np.isnan(X)
    gappy = np.flatnonzero(missing.any(axis=0))
    if not len(gappy):
        return missing
    if trained:
        medians = trained.medians()[gappy]
        rule = _("Missing numbers take the training median.")
    else:
        medians = pd.DataFrame(X[:, gappy]).median().fillna(0).to_numpy()
        rule = _("Missing numbers take their column's median.")
    for j, median in zip(gappy, medians, strict=True):
        X[missing[:, j], j] = median
    gaps = (_("{n:,} in {name!r}", n=missing[:, j].sum(), name=names[j]) for j in gappy)
    count = _("The whole table has {gaps}.", gaps=listing(gaps, most=20))
    notes.append(sentences(rule, count))
    return missing
