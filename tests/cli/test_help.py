"""The help, the man page, and the completions in real shells."""

import re
import shutil
import subprocess

import pytest
from terminal import Terminal

VERBS = [
    "inspect",
    "count",
    "cat",
    "grep",
    "sort",
    "schema",
    "tables",
    "check",
    "split",
    "index",
    "run",
    "streaming",
]


def test_the_overview_fits_a_screen_and_names_every_verb(recut):
    text = recut("--help").stdout.decode()
    assert len(text.splitlines()) < 24
    assert max(map(len, text.splitlines())) <= 80
    assert re.findall(r"^  ([a-z]+)  ", text, re.MULTILINE) == VERBS
    assert recut(status=2).stdout == recut("-h").stdout == recut("help").stdout == text.encode()


@pytest.mark.parametrize("verb", VERBS)
def test_each_verb_has_help_whose_examples_work(recut, root, verb):
    text = recut(verb, "--help").stdout.decode()
    assert recut("help", verb).stdout.decode() == text
    assert max(map(len, text.splitlines())) <= 80
    run_examples(recut, root, text)


def test_the_examples_of_the_overview_work(recut, root):
    run_examples(recut, root, recut("--help").stdout.decode())


def run_examples(recut, root, text):
    shutil.copytree(root / "examples/data", recut.folder, dirs_exist_ok=True)
    examples = re.findall(r"^  recut (.*)", text, re.MULTILINE)
    assert examples
    for example in examples:
        done = subprocess.run(
            ["sh", "-c", f'"$0" {example}', recut.program], cwd=recut.folder, capture_output=True
        )
        assert done.returncode == 0, (example, done.stderr)
        assert b"warning" not in done.stderr, example


def test_the_man_page_renders_with_every_flag_and_example(recut):
    page = recut.write("recut.1", recut("--generate", "man").stdout)
    shown = subprocess.run(
        ["env", "MANWIDTH=200", "man", "--warnings", "-l", page], capture_output=True, check=True
    )
    assert shown.stderr == b""
    for verb in VERBS:
        for words in re.findall(
            rb"^  (recut .*|(?:-\w, )?--[a-z-]+)", recut(verb, "-h").stdout, re.MULTILINE
        ):
            assert words in shown.stdout


SHELLS = {
    "bash": (["bash", "--norc", "-i"], "source ./_recut"),
    "zsh": (["zsh", "-f", "-i"], "fpath+=($PWD); autoload compinit; compinit -u -D"),
}

# What is typed before the tab, and what the line then holds.
COMPLETIONS = [
    ("stre", "streaming"),
    ("cat --ran", "cat --range"),
    ("cat --as ex", "cat --as excel"),
    ("cat --as=ex", "cat --as=excel"),
    ("cat --json sam", "cat --json sample.txt"),
    ("cat --rejects sam", "cat --rejects sample.txt"),
    ("run -o s", "run -o spare"),
    ("cat --lines sam", "cat --lines sam"),
    ("count --ran", "count --ran"),
]


@pytest.mark.parametrize("shell", SHELLS)
def test_completion(recut, shell):
    command, setup = SHELLS[shell]
    recut.write("_recut", recut("--generate", shell).stdout)
    recut.write("sample.txt", "")
    recut.write("spare/file", "")
    with Terminal() as screen:
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], screen.device)
        environment = {"PATH": "/usr/bin:/bin", "TERM": "xterm", "HOME": recut.folder}
        child = subprocess.Popen(["setsid", "--ctty", *command], cwd=recut.folder, env=environment, **streams)
        try:
            screen.type(setup + '; recut() { echo "<<"$*">>"; }; PS1=$((6 * 7))"> "\n')
            for typed, wanted in COMPLETIONS:
                screen.expect(b"42> ")
                screen.type(f"recut {typed}\t\n")
                assert screen.expect(rb"<<([^\"]*)>>")[1].decode().rstrip("=/") == wanted
        finally:
            child.kill()
            child.wait()
