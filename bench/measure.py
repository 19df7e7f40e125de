"""Runs one command: what it printed, how long it took and how much memory it used."""

import hashlib
import shlex
import shutil
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import IO

TURNS = 3
TURN_SECONDS = 0.7
MOST_RUNS_IN_A_TURN = 10
SLOW_SECONDS = 4
CLOCKED_RUNS = 3


class Prints(Enum):
    RECORDS = auto()  # they are compared in one run, and discarded in those that are timed
    COUNT = auto()  # it is always read: grep, for one, stops at the first match if it sees /dev/null
    COUNT_AND_SECONDS = auto()  # the command times itself; sums may stand between the two


@dataclass(frozen=True)
class Command:
    label: str
    line: str
    prints: Prints
    needs: str | None = None  # a part of bench/prepare
    writes: str | None = None  # the file that takes the place of what it prints
    leaves: str | None = None  # a file whose size counts
    makes: str | None = None  # a directory, which is removed before each run


@dataclass(frozen=True)
class Result:
    seconds: float
    peak_bytes: int
    count: int  # as printed, or of the lines printed
    digest: bytes
    left_bytes: int


class BenchmarkError(Exception):
    pass


class Runner:
    def __init__(self, folder: Path, environment: dict[str, str]) -> None:
        self.folder = folder
        self.environment = environment

    def measure_in_turns(self, commands: list[Command]) -> dict[str, Result]:
        """Gives one result for each line, however many commands have it. They take turns, so that a machine
        whose speed drifts favours none of them."""
        distinct = {command.line: command for command in commands}
        firsts = {command: self._watched_run(command) for command in distinct.values()}
        times: dict[Command, list[float]] = {command: [] for command in firsts}
        waiting = list(firsts)
        for _ in range(TURNS):
            waiting = [command for command in waiting if self._take_turn(command, times[command])]
        return {
            command.line: replace(first, seconds=statistics.median(times[command]))
            for command, first in firsts.items()
        }

    def ordered_share(self, command: Command) -> float:
        """Of the CPU time of a command of recut's, the part that one thread at a time spends. It is timed by
        work_clock.c."""
        program, _, arguments = command.line.partition(" ")
        clocked = replace(command, line=f"{program}_clocked {arguments}")
        shares = []
        for _ in range(CLOCKED_RUNS):
            with tempfile.TemporaryFile() as errors:
                self._make_way(clocked)
                _finish(clocked, self._start(clocked.line, subprocess.DEVNULL, errors), errors)
                errors.seek(0)
                ordered, in_all = map(float, errors.readlines()[-1].split())
            shares.append(ordered / in_all)
        return statistics.median(shares)

    def _take_turn(self, command: Command, times: list[float]) -> bool:
        """Says whether it is quick enough for another. A quick command's first run does not count: it pays
        for what ran before it, as when a virtual machine has given idle memory back to its host."""
        start = time.perf_counter()
        seconds = self._timed_run(command)
        if time.perf_counter() - start > SLOW_SECONDS:
            times.append(seconds)
            return False
        start = time.perf_counter()
        for _ in range(MOST_RUNS_IN_A_TURN):
            times.append(self._timed_run(command))
            if time.perf_counter() - start > TURN_SECONDS:
                break
        return True

    def _watched_run(self, command: Command) -> Result:
        """GNU time gives the peak: a child of Python would start with Python's own. In this run alone,
        BENCH_COMPARE tells a peer to compare its values with recut's."""
        self._make_way(command)
        digest, lines, last = hashlib.sha256(), 0, b""
        with tempfile.NamedTemporaryFile() as peak, tempfile.TemporaryFile() as errors:
            line = f"env BENCH_COMPARE=1 time -f %M -o {shlex.quote(peak.name)} {command.line}"
            if command.writes:
                line = shlex.join(["sh", "-c", f"{line} && cat {command.writes}"])
            child = self._start(line, subprocess.PIPE, errors)
            assert child.stdout is not None
            while piece := child.stdout.read(1 << 20):
                digest.update(piece)
                lines += piece.count(b"\n")
                last = piece
            _finish(command, child, errors)
            peak_bytes = int(peak.read()) * 1024
        count = lines if command.prints is Prints.RECORDS else int(last.split()[0])
        if command.prints is Prints.COUNT_AND_SECONDS:
            digest = hashlib.sha256(b" ".join(last.split()[:-1]))
        left_bytes = (self.folder / command.leaves).stat().st_size if command.leaves else 0
        return Result(0, peak_bytes, count, digest.digest(), left_bytes)

    def _timed_run(self, command: Command) -> float:
        self._make_way(command)
        output = subprocess.DEVNULL if command.prints is Prints.RECORDS else subprocess.PIPE
        with tempfile.TemporaryFile() as errors:
            start = time.perf_counter()
            child = self._start(command.line, output, errors)
            printed, _ = child.communicate()
            seconds = time.perf_counter() - start
            _finish(command, child, errors)
        return float(printed.split()[-1]) if command.prints is Prints.COUNT_AND_SECONDS else seconds

    def _make_way(self, command: Command) -> None:
        if command.makes:
            shutil.rmtree(self.folder / command.makes, ignore_errors=True)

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
