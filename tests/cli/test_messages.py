"""The table of diagnostics agrees with the manual and with the code."""

import re

GENERAL = {"usage", "io", "no-memory", "bad-record", "limit", "task", "cancelled", "unsure"}


def rows(root):
    return re.findall(
        r'^ROW\((\w+),\s+"([a-z0-9-]+)"', (root / "src/base/diagnostic_table.h").read_text(), re.M
    )


def test_the_manual_lists_each_code_and_no_other(root):
    table = (root / "docs/messages.md").read_text().partition("## Codes")[2]
    listed = {
        code for cell in re.findall(r"^\| (`.*?) \|", table, re.M) for code in re.findall("`(.*?)`", cell)
    }
    assert listed == {code for _, code in rows(root)} | GENERAL


def test_every_row_is_used(root):
    files = [file for folder in ("src", "cli", "jvm/native") for file in (root / folder).rglob("*.[ch]")]
    words = {
        word.removeprefix("DIAGNOSTIC_")
        for file in files
        if file.name != "diagnostic_table.h"
        for word in re.findall(r"[A-Z][A-Z0-9_]+", file.read_text())
    }
    assert [name for name, _ in rows(root) if name not in words] == []
