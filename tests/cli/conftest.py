"""Fixtures for the tests of the command. RECUT_BUILD names the build folder (default: build)."""

import collections
import os
import random
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def pytest_collection_modifyitems(config, items):
    """Under RECUT_TEST_STRIDE=N, a test keeps one in N of its cases but at least three, always the same."""
    stride = int(os.environ.get("RECUT_TEST_STRIDE", 1))
    cases_of = collections.defaultdict(list)
    for item in items:
        cases_of[item.function].append(item)
    dropped = set()
    for function, cases in cases_of.items():
        random.Random(function.__name__).shuffle(cases)
        dropped.update(cases[max(3, len(cases) // stride) :])
    config.hook.pytest_deselected(items=list(dropped))
    items[:] = [item for item in items if item not in dropped]


class Recut:
    """Runs the command in one test's own folder."""

    def __init__(self, program, folder):
        self.program = program
        self.folder = folder

    def __call__(self, *args, stdin=b"", status=0, env=None, timeout=60, **options):
        """Returns the CompletedProcess, with bytes for stdout and stderr. A status of None accepts any."""
        done = subprocess.run(
            [self.program, *map(_argument, args)],
            input=_bytes(stdin),
            cwd=self.folder,
            env={**os.environ, **(env or {})},
            timeout=timeout,
            check=False,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
        )
        assert status in (None, done.returncode), f"{args} exited with {done.returncode}: {done.stderr}"
        return done

    def codes(self, *args, env=None, **options):
        """Runs the command likewise, and returns the codes of its warnings and of its failure, in order."""
        done = self(*args, env={"RECUT_CODES": "1", **(env or {})}, **options)
        return re.findall(
            r"^recut: (?:warning|error)\[([a-z0-9-]+)\]", done.stderr.decode(errors="replace"), re.M
        )

    def start(self, *args, **options):
        """Returns a Popen, whose three streams are pipes unless OPTIONS say otherwise."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen([self.program, *map(_argument, args)], cwd=self.folder, **pipes | options)

    def write(self, name, content):
        """Makes a file, and its folders, from bytes or text. Returns its path."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_bytes(content))
        return path

    def read(self, name):
        return (self.folder / name).read_bytes()

    def names(self, folder="."):
        """What a folder holds, hidden names too, sorted."""
        return sorted(os.listdir(self.folder / folder))


def _argument(value):
    return value if isinstance(value, bytes) else str(value)


def _bytes(content):
    return content.encode() if isinstance(content, str) else content


@pytest.fixture(scope="session")
def root():
    """The top of the source tree."""
    return ROOT


@pytest.fixture(scope="session")
def build():
    return Path(os.environ.get("RECUT_BUILD", ROOT / "build")).resolve()


@pytest.fixture(scope="session")
def posix_only(build):
    """Whether the build uses only the POSIX forms of src/base/platform."""
    return "RECUT_POSIX_ONLY:BOOL=ON\n" in (build / "CMakeCache.txt").read_text()


@pytest.fixture
def recut(build, tmp_path):
    return Recut(build / "recut", tmp_path)
