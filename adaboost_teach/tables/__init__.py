"""Read a learner's own table. Convert only what has one reading, and otherwise ask.

A file is read in this order:

1. source gets its bytes, and text or workbook splits them into cells.
2. header finds the column names, and table makes a RawTable of it all.
3. labels gives each row its class, less the rows that remarks finds to be no data.
4. columns and categories make features, less the columns that suspects sets aside.
5. load, which calls all of these, returns one of the classes in loaded.

values says what the text of one cell means.
"""

from .load import load_table, table_columns

__all__ = ["load_table", "table_columns"]
