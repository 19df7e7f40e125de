"""Tests of the Python package, which PYTHONPATH must lead to. Each runs in a folder of its own."""

import os
import subprocess
import sys
import textwrap
import time
import warnings

import pytest

import recut


@pytest.fixture(autouse=True)
def own_folder_and_no_warnings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with warnings.catch_warnings():
        warnings.simplefilter("error", recut.ReadWarning)
        yield


@pytest.fixture
def start_python():
    """Starts a script in a new interpreter, so that a hang or a crash is one test's failure."""
    children = []

    def start(script):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        children.append(
            subprocess.Popen([sys.executable, "-u", "-c", textwrap.dedent(script)], text=True, **pipes)
        )
        return children[-1]

    yield start
    for child in children:
        with child:
            child.kill()


@pytest.fixture
def run_python(start_python):
    """Returns what the script prints. It must succeed in silence."""

    def run(script, stdin=""):
        child = start_python(script)
        printed, complaints = child.communicate(stdin, timeout=60)
        assert (child.returncode, complaints) == (0, "")
        return printed

    return run


@pytest.fixture
def new_threads():
    """Counts the threads that have started since the test did, giving those that were joined time to go."""
    before = set(os.listdir("/proc/self/task"))

    def count(patience=0):
        deadline = time.monotonic() + patience
        while (started := set(os.listdir("/proc/self/task")) - before) and time.monotonic() < deadline:
            time.sleep(0.01)
        return len(started)

    return count
