"""Start the Python whose forks serve as kernels. startup/forked_kernels.py is its program."""

import atexit
import socket
import subprocess
import sys
import tempfile
from functools import cache

from tests.helpers.project import ROOT
from tests.helpers.startup.forked_kernels import ADDRESS

STARTUP = ROOT / "tests" / "helpers" / "startup"


@cache
def forks():
    """The environment in which kernels are forks, and so start a second or two sooner."""
    if sys.platform != "linux":
        return {}
    folder = tempfile.TemporaryDirectory()  # pytest's own are too long for a socket's path
    atexit.register(folder.cleanup)
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as listener:
        listener.bind(f"{folder.name}/forks")
        listener.listen()
        line = [sys.executable, STARTUP / "forked_kernels.py", str(listener.fileno())]
        parent = subprocess.Popen(
            line, pass_fds=[listener.fileno()], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
        )
    atexit.register(parent.communicate)  # which closes its input, and so ends it
    return {ADDRESS: f"{folder.name}/forks"}
