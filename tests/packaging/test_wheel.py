"""The wheel that scripts/package left, and pip's own builds, each in a clean virtual environment."""

import gzip
import importlib.metadata
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
GLIBC = re.compile(r"linux-vdso|ld-linux|lib(c|m|pthread|dl)\.so")


def run(*command, cwd, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | variables
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def environment_with(folder, *pip_arguments, cwd, **variables):
    """Returns its bin."""
    run(sys.executable, "-m", "venv", folder, cwd=cwd)
    run(folder / "bin/pip", "install", *pip_arguments, cwd=cwd, **variables)
    return folder / "bin"


@pytest.fixture(scope="module")
def wheel():
    (path,) = (ROOT / "build/dist").glob("*.whl")
    return path


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    """Without an index, so the wheel can depend on nothing."""
    folder = tmp_path_factory.mktemp("venv")
    return environment_with(folder, "--no-index", wheel, cwd=folder)


def check_package_and_command(tools, cwd):
    script = "import recut; print(recut.__version__, recut.read(b'a\\n1\\n', csv=True).schema['a'])"
    version, kind = run(tools / "python", "-c", script, cwd=cwd).split()
    assert kind == "int64"
    assert run(tools / "recut", "--version", cwd=cwd).split()[:2] == ["recut", version]
    assert f"Version: {version}\n" in run(tools / "pip", "show", "recut", cwd=cwd)


def test_the_wheel_is_portable_and_typed(wheel):
    assert re.fullmatch(r"recut-[\d.]+-cp311-abi3-manylinux.*\.whl", wheel.name)
    names = zipfile.ZipFile(wheel).namelist()
    assert {"recut/py.typed", "recut/_native.pyi", "recut/_native.abi3.so"} <= set(names)
    assert {name.split("/")[0].split("-")[0] for name in names} == {"recut", "recut.libs"}


def test_the_wheel_works_alone(installed, tmp_path):
    check_package_and_command(installed, tmp_path)


@pytest.mark.parametrize("binary", ["recut", "_native.abi3.so"])
def test_the_wheel_bundles_its_libraries(installed, binary):
    """ISA-L is copied into the wheel, and the rest are linked in."""
    (path,) = installed.parent.glob(f"lib/*/site-packages/recut/{binary}")
    libraries = [line for line in run("ldd", path, cwd=installed).splitlines() if not GLIBC.search(line)]
    assert [line.split()[0] for line in libraries if "/recut.libs/" not in line] == []
    assert any("libisal" in line for line in libraries)


def test_a_zip_archive_is_read_with_the_bundled_libzip(installed, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("t.csv", "n\n1\n2\n")
    script = "import recut; print(len(list(recut.records('a.zip'))))"
    for log, command in enumerate([("python", "-c", script), ("recut", "count", "a.zip")]):
        traced = {"LD_DEBUG": "libs", "LD_DEBUG_OUTPUT": f"{tmp_path}/loader{log}"}
        assert run(installed / command[0], *command[1:], cwd=tmp_path, **traced) == "2\n"
        loaded = "".join(path.read_text() for path in tmp_path.glob(f"loader{log}.*"))
        assert re.search(r"calling init: .*/site-packages/recut/\S*libzip", loaded)


def test_the_command_decodes_and_its_children_die_of_a_closed_pipe(installed, tmp_path):
    export = ROOT / "examples/data/export-gbk.dat"
    assert "北京" in run(
        installed / "recut", "cat", "-d", r"|-|\n", "--encoding", "gbk", export, cwd=tmp_path
    )
    mapper = "cat >/dev/null; yes 2>complaint | head -n 1"
    assert run(installed / "recut", "run", "--quiet", "--map", mapper, export, cwd=tmp_path) == "y\n"
    assert (tmp_path / "complaint").read_text() == ""


def test_polars_reads_an_export_through_the_wheel(wheel, tmp_path):
    polars = f"polars=={importlib.metadata.version('polars')}"
    tools = environment_with(tmp_path / "venv", wheel, polars, cwd=tmp_path)
    rows = "id|city|code|-|\n1|北\n京|007|-|\n2|億|12|-|\n"
    (tmp_path / "export.dat.gz").write_bytes(gzip.compress(rows.encode("gbk")))
    script = r"""
import polars, recut
frame = polars.DataFrame(
    recut.read("export.dat.gz", record_delimiter="|-|\n", sep="|", header=True, encoding="gbk"))
print(frame.columns, frame.rows())
"""
    printed = run(tools / "python", "-c", script, cwd=tmp_path)
    assert printed == "['id', 'city', 'code'] [(1, '北\\n京', '007'), (2, '億', '12')]\n"


@pytest.mark.parametrize("through_git", [False, True], ids=["folder", "git"])
def test_pip_builds_the_source(through_git, tmp_path):
    (tarball,) = (ROOT / "build/dist").glob("recut-*.tar.gz")
    run("tar", "-xf", tarball, cwd=tmp_path)
    (tree,) = tmp_path.iterdir()
    if through_git:
        git = ["git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
        for step in (["init"], ["add", "--all"], ["commit", "--message=Import"]):
            run(*git, *step, cwd=tree)
    # The wheel above is the optimised build; this one is quick.
    target = f"git+{tree.as_uri()}" if through_git else "."
    tools = environment_with(tmp_path / "venv", target, cwd=tree, SKBUILD_CMAKE_BUILD_TYPE="None")
    check_package_and_command(tools, tmp_path)
