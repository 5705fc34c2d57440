"""An exam's table of classifiers, and its run."""

import adaboost_teach as ab

WRONG = {"tall": ["P"], "loud": ["Q", "R"], "red": ["S", "T"], "old": ["P", "Q", "S"]}
POOL = ab.Pool(WRONG, ["P", "Q", "R", "S", "T"])
TRACE = ab.boost(POOL)
