"""Read a learner's own table. Convert only what has one reading, and otherwise ask.

source -> text or workbook (with header) -> labels and columns (with values) -> load -> loaded
"""

from .load import load_table, table_columns

__all__ = ["load_table", "table_columns"]
