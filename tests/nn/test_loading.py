import os
import subprocess
import sys

CLOSE_WHILE_COMPILING = """
import threading, time
from bpviz.nn import kernel
from bpviz.training.worker import Worker

worker = Worker(lambda: None)
worker.start()
time.sleep(1)
worker.stop()
assert kernel._kernel is None and not worker.faults and threading.active_count() == 1
"""


def test_compilation_can_be_called_off(tmp_path):
    empty_cache = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    command = [sys.executable, "-c", CLOSE_WHILE_COMPILING]
    done = subprocess.run(command, env=empty_cache, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
