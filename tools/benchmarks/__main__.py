"""Measure the figures in docs/: python3 run.py benchmark [PART...]

The parts are training, growth, browser, sliders, tables, marking, waits, site and install.
"""

import os
import platform
import sys
from importlib.metadata import version

from . import browser, growth, install, marking, site, sliders, tables, training, waits

PARTS = {
    "training": training.report,
    "growth": growth.report,
    "browser": browser.report,
    "sliders": sliders.report,
    "tables": tables.report,
    "marking": marking.report,
    "waits": waits.report,
    "site": site.report,
    "install": install.report,
}
LIBRARIES = (
    "numpy",
    "scikit-learn",
    "opencv-contrib-python-headless",
    "pandas",
    "matplotlib",
    "jupyterlab",
)

chosen = sys.argv[1:] or list(PARTS)
if not set(chosen) <= set(PARTS):
    sys.exit(__doc__)
machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
versions = ", ".join(f"{library} {version(library)}" for library in LIBRARIES)
print(f"{machine}, Python {platform.python_version()}, {versions}")
for name in chosen:
    print(f"\n{name}\n", flush=True)
    PARTS[name]()
