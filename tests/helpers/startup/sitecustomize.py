"""Saves time in each Python that the tests start: kernels, servers and commands.

Python imports a module of this name as it starts. conftest.py puts this folder on PYTHONPATH.
"""

import atexit
import gc
import os
import sys

# The cores are shared among processes, so a library's own threads would only fight for them.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# At Python's own threshold, imports and matplotlib spend a seventh of their time in gc.
gc.set_threshold(50_000)
atexit.register(gc.freeze)  # a process that is ending need not look for garbage

# jsonschema takes over a second to load this optional check of IRIs, which no test needs.
sys.modules.setdefault("rfc3987_syntax", None)

# A fork has its parent's hash seed, so a kernel that is given one starts in the usual way.
is_kernel = "ipykernel_launcher" in sys.orig_argv
if is_kernel and "TESTS_FORK_KERNELS_AT" in os.environ and "PYTHONHASHSEED" not in os.environ:
    import forked_kernels

    forked_kernels.stand_in_for_a_fork()
