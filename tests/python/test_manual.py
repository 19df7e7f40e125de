"""Runs the manual's Python, a page at a time, in a copy of examples/data.

`pycon` blocks are doctests. A `python` block is run if it imports recut.
"""

import doctest
import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def blocks(page):
    found = re.findall(r"^```(pycon|python)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    return [
        (kind, text) for kind, text in found if kind == "pycon" or re.search(r"(?m)^import .*\brecut\b", text)
    ]


@pytest.mark.parametrize(
    "page",
    list(filter(blocks, sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]))),
    ids=lambda page: page.name,
)
def test_examples(page, tmp_path):
    shutil.copytree(ROOT / "examples/data", tmp_path, dirs_exist_ok=True)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    names = {}
    for kind, text in blocks(page):
        if kind == "python":
            exec(text, names)
            continue
        test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
        results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False)
        assert results.attempted > 0
        assert results.failed == 0
        names = test.globs
