"""Watching the processes that a job starts."""

import time
from pathlib import Path


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] not in "ZX"
    except OSError:
        return False


def noted_pids(recut):
    """The numbers that commands have appended to the file `pids`."""
    return [int(word) for word in recut.read("pids").split()] if "pids" in recut.names() else []


def assert_all_stopped(recut):
    assert noted_pids(recut)
    wait_until(lambda: not any(map(is_running, noted_pids(recut))))
