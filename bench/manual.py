"""Puts measured figures into the manual's page. Goals and estimates stay in the benchmark's own output."""

import re

from measure import BenchmarkError
from report import Outcome, table
from row import ROOT

PAGE = ROOT / "docs/performance.md"
LEFT_OUT = ("Its time", "Ceiling", "Goal")
# These guard against slow paths, and tell a user little.
UNPUBLISHED = ("Writing a file", "Awkward shapes", "Kernels", "Other kinds of data")


def _replace(pattern: str, text: str) -> None:
    page, count = re.subn(pattern, lambda _: text, PAGE.read_text("utf-8"), flags=re.MULTILINE)
    if count != 1:
        raise BenchmarkError(f"{PAGE.name} has no single place for: {text.splitlines()[0]}")
    PAGE.write_text(page, encoding="utf-8")


def write_table(title: str, outcomes: list[Outcome]) -> None:
    if title not in UNPUBLISHED:
        _replace(rf"^### {re.escape(title)}\n\n(\|.*\n)+", table(title, outcomes, LEFT_OUT))


def write_setting(setting: str) -> None:
    _replace(r"^Measured on .*\n", setting)
