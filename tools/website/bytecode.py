"""In Pyodide, under Node: compile the modules that a page imports, so that no phone has to."""

import base64
import json
import os
import py_compile
import sys
from pathlib import Path

import in_page  # type: ignore[import-not-found]  # noqa: F401

import adaboost_teach as ab

LIBRARY = sys.path[1]  # Python's own, which is a zip


def bytecode(file: str, source: bytes) -> str:
    Path("/tmp/module.py").write_bytes(source)
    never_stale = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile("/tmp/module.py", "/tmp/module.pyc", file, True, -1, never_stale)
    return base64.b64encode(Path("/tmp/module.pyc").read_bytes()).decode()


ab.problem(0), ab.check_code, ab.check_round  # noqa: B018  (their modules load on first use)
compiled = {}
for module in list(sys.modules.values()):
    spec = getattr(module, "__spec__", None)
    if spec and spec.has_location and spec.origin.endswith(".py"):
        name = spec.origin.removeprefix(f"{LIBRARY}/").removeprefix(f"{os.getcwd()}/")
        compiled[name] = bytecode(name, spec.loader.get_data(spec.origin))
json.dumps(compiled)
