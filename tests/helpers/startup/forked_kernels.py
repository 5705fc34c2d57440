"""Start a kernel as a fork of a Python that has imported the large libraries already.

Those imports are most of what a short test's kernel does. Each kernel is still a new process,
and imports adaboost_teach and ipywidgets itself.
"""

import gc
import importlib
import json
import os
import runpy
import select
import signal
import socket
import sys
import threading

ADDRESS = "TESTS_FORK_KERNELS_AT"  # in the environment of a kernel that is to be a fork
LIBRARIES = [
    "ipykernel.kernelapp",
    "ipykernel.debugger",
    "matplotlib.figure",
    "matplotlib.backends.backend_agg",
    "matplotlib.backends.backend_svg",
    "pandas",
    "sklearn.datasets",
    "sklearn.ensemble",
]
STREAMS = [0, 1, 2]


def stand_in_for_a_fork():
    """In the process that Jupyter started: ask for a fork, and live as long as it does."""
    line = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    line.connect(os.environ[ADDRESS])
    start = {"argv": sys.argv, "path": sys.path, "cwd": os.getcwd(), "env": dict(os.environ)}
    socket.send_fds(line, [json.dumps(start).encode()], STREAMS)
    kernel = int(line.recv(20))
    signal.signal(signal.SIGINT, lambda *_: os.kill(kernel, signal.SIGINT))
    line.recv(1)
    os._exit(0)


def serve(listener):
    os.environ["MPLBACKEND"] = (
        "module://matplotlib_inline.backend_inline"  # as a kernel sets it
    )
    for library in LIBRARIES:
        importlib.import_module(library)
    gc.freeze()  # or each fork's first collection would copy all of this memory
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # ended forks need no waiting for
    while True:
        if sys.stdin in select.select([listener, sys.stdin], [], [])[0]:
            os._exit(0)  # the tests have ended
        line, _address = listener.accept()
        if not os.fork():
            listener.close()
            return line
        line.close()


def become_the_kernel(line):
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    os.setsid()  # a kernel that shuts down ends its whole group
    message, streams, *_rest = socket.recv_fds(line, 1_000_000, len(STREAMS))
    for stream, number in zip(streams, STREAMS, strict=True):
        os.dup2(stream, number)
    start = json.loads(message)
    sys.argv = start["argv"]
    sys.path[:] = ["", *start["path"]]
    os.chdir(start["cwd"])
    os.environ.clear()
    os.environ.update(start["env"])
    sys.modules["numpy.random"].seed()  # or all forks would draw the same numbers
    line.send(str(os.getpid()).encode())
    threading.Thread(target=end_with, args=[line], daemon=True).start()
    importlib.invalidate_caches()
    runpy.run_module("ipykernel_launcher", run_name="__main__", alter_sys=True)


def end_with(line):
    """Jupyter kills the process that it started, which closes the line."""
    line.recv(1)
    os._exit(1)


if __name__ == "__main__":
    become_the_kernel(serve(socket.socket(fileno=int(sys.argv[1]))))
