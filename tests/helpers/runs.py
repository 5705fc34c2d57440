"""Two runs that many tests read: the textbook's example, and an exam's table of classifiers."""

import adaboost_teach as ab

BOOK = ab.boost(ab.datasets.textbook_1d())
WRONG = {"tall": ["P"], "loud": ["Q", "R"], "red": ["S", "T"], "old": ["P", "Q", "S"]}
POOL = ab.Pool(WRONG, ["P", "Q", "R", "S", "T"])
POOL_RUN = ab.boost(POOL)
