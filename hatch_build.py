"""Let `pip install -e .` work on Windows, in a folder with a Chinese name.

Hatchling writes this folder's path to a .pth file as UTF-8. Python 3.11 reads that in the
system's encoding, and then misses the package, or does not start at all. ASCII suits both.
"""

import re
from typing import Any
from zipfile import ZipFile

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PathInAscii(BuildHookInterface):
    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if version != "editable" or self.root.isascii():
            return
        with ZipFile(artifact_path) as wheel:
            files = {file: wheel.read(file) for file in wheel.infolist()}
        with ZipFile(artifact_path, "w") as wheel:
            for file, content in files.items():
                if file.filename.endswith(".pth"):
                    content = f"import sys; sys.path.append({self.root!a})".encode()
                if file.filename.endswith("RECORD"):  # its hash and size no longer hold
                    content = re.sub(rb"\.pth,.*", b".pth,,", content)
                wheel.writestr(file, content)
