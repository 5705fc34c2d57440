"""Build the course as a static website."""

# ruff: noqa: E402
import argparse
import gc
import sys
from pathlib import Path

from adaboost_teach.lecturer import skip_iri_grammar

skip_iri_grammar()
gc.set_threshold(50_000)  # as in each kernel

from .alone import site_address
from .build import build
from .tools import ROOT, CannotBuild

parser = argparse.ArgumentParser(prog="python3 run.py site", description=__doc__)
parser.add_argument(
    "folder", nargs="?", type=Path, default=ROOT / "site", help="site/ by default"
)
parser.add_argument(
    "--notebooks", type=Path, default=ROOT / "notebooks", help="your own course"
)
parser.add_argument(
    "--address", type=site_address, help="where the site will be, for downloaded notebooks"
)
parser.add_argument(
    "--afresh", action="store_true", help="run every notebook, even if nothing has changed"
)
arguments = parser.parse_args()
notebooks = arguments.notebooks.expanduser().resolve()
folder = arguments.folder.expanduser().resolve()
try:
    index = build(notebooks, folder, address=arguments.address, afresh=arguments.afresh)
except (CannotBuild, OSError) as reason:
    sys.exit(f"The site was not built. {reason}")
print(f"Open {index}, or copy its folder to any static host.")
