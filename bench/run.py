"""Measures recut beside its peers and prints Markdown tables. It fails if a command does or if outputs
disagree, but not for a missed goal."""

import argparse
import os
import re
import subprocess
import sys
from fnmatch import fnmatchcase
from pathlib import Path

import chart
import manual
from inputs import FULL_SIZE, Inputs
from measure import BenchmarkError, Runner
from report import Outcome, table
from row import ROOT, TOOLS, Row
from rows import sections

KERNELS = ["portable", "avx2", "avx512", "neon"]  # of those that one CPU has, the fastest is last
CORES = 2
CHARTED = ("read-", "job-five-line", "job-sort-json")
ENVIRONMENT = {**os.environ, "LC_ALL": "C", "PATH": f"{ROOT / 'build'}:{TOOLS}:{os.environ['PATH']}"}


def size_in_bytes(text: str) -> int:
    spelled = re.fullmatch(r"([1-9]\d*)([MG])", text)
    if spelled is None:
        raise argparse.ArgumentTypeError("give a size such as 32M or 1G")
    return int(spelled[1]) << {"M": 20, "G": 30}[spelled[2]]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help="a name, or a pattern such as 'read-*'")
    parser.add_argument("--skip", action="append", default=[], metavar="ROW", help="such as 'jvm-*'")
    parser.add_argument("--size", type=size_in_bytes, default=FULL_SIZE, help="of each input (default: 512M)")
    parser.add_argument("--list", action="store_true", help="name the rows, and measure nothing")
    parser.add_argument("--chart", type=Path, metavar="SVG", help="default: docs/ after a run of full size")
    return parser.parse_args()


def choose(kernels: list[str], wanted: list[str], skipped: list[str]) -> dict[str, list[Row]]:
    def named(row: Row, patterns: list[str]) -> bool:
        return any(fnmatchcase(row.name, pattern) for pattern in patterns)

    everything = sections(kernels)
    for pattern in wanted + skipped:
        if not any(named(row, [pattern]) for rows in everything.values() for row in rows):
            sys.exit(f"scripts/bench: there is no row {pattern}; --list names them")
    return {
        title: [row for row in rows if named(row, wanted or ["*"]) and not named(row, skipped)]
        for title, rows in everything.items()
    }


def prepare(*parts: str) -> None:
    if subprocess.run([ROOT / "bench/prepare", *parts], stdout=sys.stderr, check=False).returncode != 0:
        sys.exit(f"scripts/bench: could not prepare {', '.join(parts)}")


def first_line(*command: str) -> str:
    """Empty if the command fails."""
    done = subprocess.run(
        command, env=ENVIRONMENT, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False
    )
    return done.stdout.partition("\n")[0] if done.returncode == 0 else ""


def describe_setting(needs: set[str]) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    versions = [first_line(program, "--version") for program in ("recut", "sort", "grep")]
    versions.append(first_line("gawk", "--version").partition(",")[0])
    if "simdjson" in needs:
        versions.append(first_line("simdjson_cat", "--version"))
    if "duckdb" in needs:
        versions.append(
            first_line(
                str(TOOLS / "venv/bin/python"), "-c", "import duckdb; print('DuckDB', duckdb.__version__)"
            )
        )
    cpu = model[1] if model else os.uname().machine
    return f"Measured on {len(os.sched_getaffinity(0))} cores of {cpu}, with {'; '.join(versions)}.\n"


def measure(rows: list[Row], inputs: Inputs, runner: Runner) -> dict[str, Outcome]:
    """Rows that fail are reported, and have no outcome."""
    print(f"measuring {', '.join(row.name for row in rows)}", file=sys.stderr)
    records = {name: inputs.records(name) for row in rows for name in (row.input, row.also_reads) if name}
    outcomes = {}
    try:
        results = runner.measure_in_turns([command for row in rows for command in row.commands()])
        shares = {row.name: runner.ordered_share(row.ours) for row in rows if row.most_ordered is not None}
    except BenchmarkError as failure:
        print(f"scripts/bench: {failure}", file=sys.stderr)
        return {}
    for row in rows:
        peer = results[row.peer.line] if row.peer else None
        outcome = Outcome(row, inputs.length(row.input), results[row.ours.line], peer, shares.get(row.name))
        try:
            outcome.check_agreement(records[row.input])
            outcomes[row.name] = outcome
        except BenchmarkError as failure:
            print(f"scripts/bench: {row.name}: {failure}", file=sys.stderr)
    return outcomes


def draw_chart(outcomes: list[Outcome], arguments: argparse.Namespace) -> None:
    charted = [outcome for outcome in outcomes if outcome.row.name.startswith(CHARTED)]
    every = [row for rows in sections([]).values() for row in rows if row.name.startswith(CHARTED)]
    is_whole = arguments.size == FULL_SIZE and len(charted) == len(every)
    path = arguments.chart or (ROOT / "docs/performance.svg" if is_whole else None)
    if path is not None and charted:
        path.write_text(chart.draw(charted), encoding="utf-8")


def update_manual(outcomes: dict[str, Outcome], kernels: list[str], setting: str) -> None:
    """Replaces each table whose rows were all measured, and the setting if that is every table."""
    everything = sections(kernels)
    whole = {title: rows for title, rows in everything.items() if all(row.name in outcomes for row in rows)}
    for title, rows in whole.items():
        if rows:
            manual.write_table(title, [outcomes[row.name] for row in rows])
    if len(whole) == len(everything):
        manual.write_setting(setting)


def main() -> int:
    arguments = parse_arguments()
    if arguments.list:
        for rows in choose(KERNELS, arguments.rows, arguments.skip).values():
            sys.stdout.writelines(f"{row.name:36}{row.ours.line}\n" for row in rows)
        return 0
    prepare("recut")
    usable = [kernel for kernel in KERNELS if first_line("env", f"RECUT_SIMD={kernel}", "recut", "count")]
    chosen = choose(usable, arguments.rows, arguments.skip)
    rows = [row for section in chosen.values() for row in section]
    needs = {command.needs for row in rows for command in row.commands() if command.needs}
    prepare(*sorted(needs))

    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    inputs = Inputs(
        TOOLS / f"inputs-{arguments.size >> 20}M",
        arguments.size,
        TOOLS / "generate",
        ROOT / "build" / "recut",
    )
    runner = Runner(inputs.folder, ENVIRONMENT)
    setting = describe_setting(needs)
    print(setting, flush=True)
    outcomes: dict[str, Outcome] = {}
    for name in dict.fromkeys(row.peer_input() for row in rows):
        outcomes |= measure([row for row in rows if row.peer_input() == name], inputs, runner)
    for title, section in chosen.items():
        if measured := [outcomes[row.name] for row in section if row.name in outcomes]:
            print(table(title, measured))
    draw_chart([outcomes[row.name] for row in rows if row.name in outcomes], arguments)
    if arguments.size == FULL_SIZE:
        update_manual(outcomes, usable, setting)
    return 0 if len(outcomes) == len(rows) else 1


if __name__ == "__main__":
    sys.exit(main())
