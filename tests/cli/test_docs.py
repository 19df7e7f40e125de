"""Runs the `console` blocks of the manual.

A line that starts with "$ " is a command, and the lines below it are all that it prints; a line "..." stands
for any lines. It must succeed, unless it shows an error or ends with "# exits with N". The blocks of a page
run in order, in one copy of examples/data.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
COMMAND = re.compile(r"((?:.*[\\|]\n)*(?:.*<<'EOF'.*\n(?:.*\n)*?EOF\n|.*\n))((?:.*\n)*)")


def examples(page):
    """Each command of a page, with what it should print."""
    blocks = re.findall(r"^```console\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    steps = [step for block in blocks for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]]
    return [COMMAND.fullmatch(step).groups() for step in steps]


def status_wanted(command, output):
    if stated := re.search(r"# exits with (\d+)$", command):
        return int(stated[1])
    return 2 if re.search(r"^recut: (?!warning)", output, re.MULTILINE) else 0


def name_of(page):
    return page.name


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=name_of)
def test_examples(page, build, tmp_path):
    shutil.copytree(ROOT / "examples/data", tmp_path, dirs_exist_ok=True)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    for command, output in examples(page):
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=tmp_path,
            env={**os.environ, "PATH": f"{build}:{os.environ['PATH']}"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=60,
        )
        printed = done.stdout.decode()
        lines = output.splitlines(keepends=True)
        pattern = "".join(r"(?:.*\n)*" if line == "...\n" else re.escape(line) for line in lines)
        assert re.fullmatch(pattern, printed), f"$ {command}{printed}is not\n{output}"
        assert done.returncode == status_wanted(command, output), command


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_name_real_headings(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text("utf-8")):
        text = (page.parent / (target or page.name)).read_text("utf-8")
        headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
        assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []
