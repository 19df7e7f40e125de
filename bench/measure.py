"""Runs one command: what it printed, how long it took and how much memory it used."""

import hashlib
import shlex
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import IO

# A command is run again until it has used this much time, or has run this often.
PATIENCE_SECONDS = 5
MOST_RUNS = 31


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


@dataclass
class Trial:
    command: Command
    first: Result
    times: list[float]
    spent: float  # on the runs that gave them

    def wants_more(self) -> bool:
        return len(self.times) < MOST_RUNS and self.spent < PATIENCE_SECONDS


class BenchmarkError(Exception):
    pass


class Runner:
    """Measures each command once, however many rows name it."""

    def __init__(self, folder: Path, environment: dict[str, str]) -> None:
        self.folder = folder
        self.environment = environment
        self.results: dict[str, Result] = {}

    def measure_in_turns(self, commands: list[Command]) -> None:
        """They take turns, so that a machine whose speed drifts favours none of them."""
        fresh = {command.line: command for command in commands if command.line not in self.results}
        trials = [self._begin(command) for command in fresh.values()]
        while waiting := [trial for trial in trials if trial.wants_more()]:
            for trial in waiting:
                start = time.perf_counter()
                trial.times.append(self._timed_run(trial.command))
                trial.spent += time.perf_counter() - start
        for trial in trials:
            self.results[trial.command.line] = replace(trial.first, seconds=statistics.median(trial.times))

    def _begin(self, command: Command) -> Trial:
        start = time.perf_counter()
        first = self._watched_run(command)
        if command.prints is Prints.COUNT_AND_SECONDS:
            return Trial(command, first, [first.seconds], time.perf_counter() - start)
        return Trial(command, first, [], 0)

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
