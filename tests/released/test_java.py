"""Programs that were compiled against a release's Java classes run on today's jar.

RECUT_RELEASE names the release's folder. Its native library is not needed, since none of its classes is run.
"""

import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
RELEASE = Path(os.environ["RECUT_RELEASE"])
EXAMPLES = RELEASE / "source/examples"
JAR = ROOT / "jvm/target/recut.jar"
PUBLIC_PACKAGES = ("hadoop", "hive")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def hadoop():
    return run(ROOT / "tests/hadoop/classpath").strip()


@pytest.fixture(scope="module")
def released_classes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    listing = folder / "jars"
    maven = ("mvn", "--batch-mode", "--quiet", "--file", RELEASE / "source/jvm/pom.xml")
    run(*maven, "-DincludeScope=compile", f"-Dmdep.outputFile={listing}", "dependency:build-classpath")
    sources = (RELEASE / "source/jvm/src/main/java").rglob("*.java")
    run("javac", "-proc:none", "-encoding", "UTF-8", "-cp", listing.read_text(), "-d", folder, *sources)
    return folder


@pytest.fixture(scope="module")
def programs(released_classes, hadoop, tmp_path_factory):
    folder = tmp_path_factory.mktemp("programs")
    run("javac", "-cp", f"{released_classes}:{hadoop}", "-d", folder, *EXAMPLES.glob("cluster/*.java"))
    return folder


def interface(classpath, names):
    """Each class's declaration, and each member that a program or a subclass can use, with its class."""
    found = set()
    listing = run("javap", "-protected", "-cp", classpath, *names)
    for head, members in re.findall(r"^(public .*) \{\n((?:  .*\n)*)", listing, re.MULTILINE):
        declaration, _, interfaces = head.partition(" implements ")
        parts = ["", *filter(None, interfaces.split(",")), *members.splitlines()]
        found |= {(declaration, part.strip()) for part in parts}
    return found


def test_no_public_class_or_member_has_left(released_classes):
    names = [
        ".".join(path.relative_to(released_classes).with_suffix("").parts)
        for package in PUBLIC_PACKAGES
        for path in (released_classes / "recut" / package).rglob("*.class")
        if "$" not in path.name
    ]
    released = interface(released_classes, names)
    assert any("getSplits" in member for _, member in released)
    assert released - interface(JAR, names) == set()


@pytest.mark.parametrize(
    ("program", "data", "options"),
    [("FiveLines", "people.txt", ["--lines=5", "--join="]), ("Delimited", "export.dat", [r"-d|-|\n"])],
    ids=["FiveLines", "Delimited"],
)
def test_a_job_gives_what_the_released_command_does(programs, hadoop, tmp_path, program, data, options):
    path = EXAMPLES / "data" / data
    classpath = f"{programs}:{JAR}:{hadoop}"
    settings = ("-Drecut.split-size=50", f"-Dhadoop.tmp.dir={tmp_path}")
    run("java", "-XX:TieredStopAtLevel=1", "-cp", classpath, program, *settings, path, tmp_path / "out")
    expected = run(RELEASE / "usr/bin/recut", "run", *options, path)
    assert (tmp_path / "out/part-r-00000").read_text() == expected != ""


def test_the_streaming_command_line_counts_cities(hadoop, tmp_path):
    launchers = {"PATH": f"{ROOT / 'jvm/src/test/bin'}:{os.environ['PATH']}", "HADOOP_JARS": hadoop}
    script = EXAMPLES / "cluster/streaming.sh"
    run(script, JAR, EXAMPLES / "data/export.dat", "out", cwd=tmp_path, env=os.environ | launchers)
    assert (tmp_path / "out/part-00000").read_text().split() == ["1", "Faro", "2", "Lisbon", "1", "Porto"]
