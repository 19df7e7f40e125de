"""Runs one command: what it printed, how long it took and how much memory it used."""

import hashlib
import shlex
import subprocess
import tempfile
import time
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import IO

# A command is run again until it has used this much time, or has run this often.
PATIENCE_SECONDS = 1.5
MOST_RUNS = 15


class Prints(Enum):
    RECORDS = auto()  # they are compared in one run, and discarded in those that are timed
    COUNT = auto()  # it is always read: grep, for one, stops at the first match if it sees /dev/null
    COUNT_AND_SECONDS = auto()  # the command times itself


@dataclass(frozen=True)
class Command:
    label: str
    line: str
    prints: Prints
    needs: str | None = None  # a part of bench/prepare


@dataclass(frozen=True)
class Result:
    seconds: float
    peak_bytes: int
    count: int  # as printed, or of the lines printed
    digest: bytes


class BenchmarkError(Exception):
    pass


class Runner:
    """Measures each command once, however many rows name it."""

    def __init__(self, folder: Path, environment: dict[str, str]) -> None:
        self.folder = folder
        self.environment = environment
        self.results: dict[str, Result] = {}

    def measure(self, command: Command) -> Result:
        if command.line not in self.results:
            self.results[command.line] = self._best_run(command)
        return self.results[command.line]

    def _best_run(self, command: Command) -> Result:
        start = time.perf_counter()
        first = self._watched_run(command)
        if command.prints is Prints.COUNT_AND_SECONDS:
            times = [first.seconds]
        else:
            start, times = time.perf_counter(), []
        while not times or (len(times) < MOST_RUNS and time.perf_counter() - start < PATIENCE_SECONDS):
            times.append(self._timed_run(command))
        return replace(first, seconds=min(times))

    def _watched_run(self, command: Command) -> Result:
        """GNU time gives the peak: a child of Python would start with Python's own."""
        digest, lines, last = hashlib.sha256(), 0, b""
        with tempfile.NamedTemporaryFile() as peak, tempfile.TemporaryFile() as errors:
            child = self._start(
                f"time -f %M -o {shlex.quote(peak.name)} {command.line}", subprocess.PIPE, errors
            )
            assert child.stdout is not None
            while piece := child.stdout.read(1 << 20):
                digest.update(piece)
                lines += piece.count(b"\n")
                last = piece
            _finish(command, child, errors)
            peak_bytes = int(peak.read()) * 1024
        count = lines if command.prints is Prints.RECORDS else int(last.split()[0])
        seconds = float(last.split()[1]) if command.prints is Prints.COUNT_AND_SECONDS else 0.0
        return Result(seconds, peak_bytes, count, digest.digest())

    def _timed_run(self, command: Command) -> float:
        output = subprocess.DEVNULL if command.prints is Prints.RECORDS else subprocess.PIPE
        with tempfile.TemporaryFile() as errors:
            start = time.perf_counter()
            child = self._start(command.line, output, errors)
            printed, _ = child.communicate()
            seconds = time.perf_counter() - start
            _finish(command, child, errors)
        return float(printed.split()[1]) if command.prints is Prints.COUNT_AND_SECONDS else seconds

    def _start(self, line: str, output: int, errors: IO[bytes]) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            shlex.split(line),
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=errors,
        )


def _finish(command: Command, child: subprocess.Popen[bytes], errors: IO[bytes]) -> None:
    if child.wait() != 0:
        errors.seek(0)
        said = errors.read()[-2000:].decode(errors="replace")
        raise BenchmarkError(f"{command.line} exited with {child.returncode}\n{said}")
