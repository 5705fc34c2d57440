"""As a table: a row for each point, with what a step's picture shows of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..core.dataset import Dataset
from ..core.pool import Pool
from ..core.trace import Round
from ..numerics import Ints, Mask
from ..story.naming import counted, value_text
from ..words.formats import signed
from ..words.language import _, sentences
from .points import always_drawn

MOST_COLUMNS = 12  # of features, or of a pool's classifiers
ROWS_OF_A_SAMPLE = 100  # when there are too many points to draw them all


@dataclass(frozen=True)
class Column:
    """With `picks`, the cells are a few choices, and each row's digit says which is its own."""

    heading: str
    cells: Sequence[str]
    picks: str = ""


@dataclass(frozen=True)
class DataTable:
    """The columns that are the same in every round. The first names the points."""

    rows: Ints
    columns: Sequence[Column]
    caption: str


@dataclass(frozen=True)
class PointTable:
    data: DataTable
    columns: Sequence[Column] = ()  # the step's own

    def plus(self, *columns: Column) -> "PointTable":
        return PointTable(self.data, [*self.columns, *columns])


def choices(heading: str, cells: Sequence[str], picks: Ints | Mask) -> Column:
    digits = (picks + ord("0")).astype(np.uint8)
    return Column(heading, cells, digits.tobytes().decode())


def sides_column(heading: str, is_plus: Mask, wrong: Mask | None = None) -> Column:
    """Make a column of −1 and +1. With `wrong`, it says which of them are mistakes."""
    sides = [signed(-1), signed(+1)]
    if wrong is None:
        return choices(heading, sides, is_plus)
    mistakes = [_("{side}, wrong", side=side) for side in sides]
    return choices(heading, sides + mistakes, is_plus + 2 * wrong)


def label_column(data: Dataset, rows: Ints) -> Column:
    names = [data.class_name(-1), data.class_name(+1)]
    flipped = [_("{label}, flipped", label=name) for name in names]
    return choices(_("label"), names + flipped, (data.y[rows] > 0) + 2 * data.flipped[rows])


def data_table(data: Dataset, rounds: Sequence[Round] = ()) -> DataTable:
    """List the points. Of too many columns, keep those that the `rounds` use most."""
    rows = always_drawn(len(data), ROWS_OF_A_SAMPLE)
    names = Column(_("row") if data.from_file else _("point"), data.point_names(rows))
    if isinstance(data, Pool):
        columns, note = _pool_columns(data, rows, rounds)
    else:
        columns, note = _feature_columns(data, rows, rounds)
    points = counted(data, len(data))
    if len(rows) == len(data):
        listed = _("It lists {points}.", points=points)
    else:
        listed = _("It lists a random {n} of the {points}.", n=len(rows), points=points)
    return DataTable(rows, [names, *columns], sentences(listed, note))


def _most_used(total: int, used: list[int]) -> list[int]:
    """Choose among so many columns, and keep their order."""
    uses = Counter(used)
    return sorted(sorted(range(total), key=lambda j: -uses[j])[:MOST_COLUMNS])


def _feature_columns(
    data: Dataset, rows: Ints, rounds: Sequence[Round]
) -> tuple[list[Column], str]:
    total = data.X.shape[1]
    kept = _most_used(total, [r.cut.feature for r in rounds if r.cut])
    columns = [
        Column(name, [value_text(value, kind) for value in values[rows].tolist()])
        for name, kind, values in map(data.feature, kept)
    ]
    note = _("It has {n} of the {total:,} features.", n=len(kept), total=total)
    return [*columns, label_column(data, rows)], note if len(kept) < total else ""


def _pool_columns(pool: Pool, rows: Ints, rounds: Sequence[Round]) -> tuple[list[Column], str]:
    names = [classifier.name for classifier in pool.classifiers]
    kept = _most_used(len(names), [names.index(str(r.stump)) for r in rounds])
    verdicts = [_("right"), _("wrong")]
    columns = [choices(names[k], verdicts, pool.classifiers[k].wrong[rows]) for k in kept]
    note = _("It has {n} of the {total:,} classifiers.", n=len(kept), total=len(names))
    return columns, note if len(kept) < len(names) else ""
