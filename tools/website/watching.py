"""In a notebook's kernel: note all that it reads, so that a later build can see a change."""

import json
import os
import platform
import sys
from contextlib import suppress
from importlib.util import source_from_cache
from typing import Any

FILE = "file"
VARIABLE = "variable"  # of the environment
UNKNOWN = "unknown"  # what another program or machine said
# These are the names of Python's audit events.
OPENS = {"open", "sqlite3.connect"}
LISTS = {"os.listdir", "os.scandir"}
ASKS_ANOTHER = {
    *("subprocess.Popen", "os.system", "os.posix_spawn", "os.spawn", "os.fork", "os.forkpty"),
    *("_winapi.CreateProcess", "socket.connect"),
}
DEVICES = ("/dev/", "/proc/", "/sys/")


class Watcher:
    """Writes a line of JSON to `log` for each thing that is read from now on."""

    def __init__(self, log: str) -> None:
        self.log = open(log, "w", buffering=1)  # noqa: SIM115  (it ends with the kernel)
        self.noted: set[tuple[str, str]] = set()
        platform.uname()  # Windows starts a program for this, once
        for module in list(sys.modules.values()):
            self._note_file(getattr(module, "__file__", None))
        self._watch_variables()
        sys.addaudithook(self._hear)

    def _watch_variables(self) -> None:
        environment: Any = type(os.environ)
        look_up = environment.__getitem__

        def noting(variables: object, name: str | bytes) -> object:
            self._note(VARIABLE, os.fsdecode(name))
            return look_up(variables, name)

        environment.__getitem__ = noting

    def _hear(self, event: str, about: tuple[Any, ...]) -> None:
        if event == "open" and about[2] & os.O_WRONLY:
            return
        # Python lists the folders of sys.path to find libraries, which are noted anyway.
        if event in OPENS or (event in LISTS and about[0] not in sys.path):
            self._note_file(about[0])
        elif event == "import":
            self._note_file(about[1])  # a compiled module's file
        elif event in ASKS_ANOTHER:
            self._note(UNKNOWN, event)

    def _note_file(self, file: object) -> None:
        if not isinstance(file, str | bytes | os.PathLike):
            return
        path = os.path.abspath(os.fsdecode(file))
        with suppress(ValueError):  # it is no bytecode
            path = source_from_cache(path)
        if not f"{path}/".startswith(DEVICES):
            self._note(FILE, path)

    def _note(self, kind: str, name: str) -> None:
        if (kind, name) not in self.noted:
            self.noted.add((kind, name))
            self.log.write(json.dumps([kind, name]) + "\n")
