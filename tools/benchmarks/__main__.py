"""Measure the figures in docs/: python -m benchmarks [PART...]

The parts are training, growth, browser, tables, marking and site.
"""

import os
import platform
import sys
from importlib.metadata import version

from . import browser, growth, marking, site, tables, training

PARTS = {"training": training.report, "growth": growth.report, "browser": browser.report}
PARTS |= {"tables": tables.report, "marking": marking.report, "site": site.report}
LIBRARIES = (
    "numpy",
    "scikit-learn",
    "opencv-contrib-python-headless",
    "pandas",
    "matplotlib",
    "jupyterlab",
)

if not set(sys.argv[1:]) <= set(PARTS):
    sys.exit(__doc__)
print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores,", end=" ")
print(f"Python {platform.python_version()},", ", ".join(f"{n} {version(n)}" for n in LIBRARIES))
for name in sys.argv[1:] or PARTS:
    print(f"\n{name}\n", flush=True)
    PARTS[name]()
