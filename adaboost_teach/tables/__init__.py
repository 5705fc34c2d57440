"""Read a learner's own table.

source -> cells -> header -> labels and columns (which read values) -> load
"""

from .load import load_table, table_columns

__all__ = ["load_table", "table_columns"]
