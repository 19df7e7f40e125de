"""What scripts/package left in build/dist, used outside the checkout. Each way runs a reference job."""

import os
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
DIST = HERE.parents[1] / "build/dist"
JOB_SOURCE = "examples/five_lines.c"
SORTED_PEOPLE = """\
{"name":"bo","age":12,"sex":1}
{"name":"jun","age":14,"sex":1}
{"name":"la","age":13,"sex":2}
{"name":"la","age":13,"sex":2}
{"name":"mei","age":11,"sex":2}
{"name":"ta","age":12,"sex":1}
"""


def run(*command, **variables):
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def only(paths):
    (path,) = paths
    return path


@pytest.fixture(scope="module")
def deb():
    return only(DIST.glob("recut_*.deb"))


@pytest.fixture(scope="module")
def installed(deb, tmp_path_factory):
    """The /usr of an empty root into which dpkg has put the package, leaving out only ldconfig."""
    root = tmp_path_factory.mktemp("root")
    forced = "--force-depends,not-root,bad-path"
    run("dpkg", f"--root={root}", f"--log={root}/log", "--path-include=*", forced, "--unpack", deb)
    return root / "usr"


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    run("tar", "-xf", only(DIST.glob("recut-*.tar.gz")), "-C", folder)
    return only(folder.iterdir())


def check_command(program, tree):
    assert (
        run(program, "run", "--lines", "5", "--join", "", tree / "examples/data/people.txt") == SORTED_PEOPLE
    )


def check_job(program, tree, **variables):
    output = program.with_suffix(".out")
    run(program, tree / "examples/data/people.txt", output, **variables)
    assert (output / "part-r-00000").read_text() == SORTED_PEOPLE


def check_consumer(folder, tree, option):
    run(
        "cmake", "-S", HERE / "consumer", "-B", folder, "-GNinja", f"-DJOB_SOURCE={tree / JOB_SOURCE}", option
    )
    run("cmake", "--build", folder)
    check_job(folder / "job_static", tree)
    check_job(folder / "job_shared", tree)


def test_the_package_names_the_libraries_that_it_needs(deb):
    depends = {entry.split()[0] for entry in run("dpkg-deb", "--field", deb, "Depends").split(",")}
    assert {"libc6", "libpcre2-8-0", "libzstd1", "libbz2-1.0", "liblzma5", "zlib1g"} <= depends


def test_the_package_holds_the_manual_and_the_completions(installed):
    assert (installed / "share/man/man1/recut.1").read_text().startswith(".TH RECUT 1")
    assert "complete " in (installed / "share/bash-completion/completions/recut").read_text()
    assert (installed / "share/zsh/vendor-completions/_recut").read_text().startswith("#compdef recut")
    assert (installed / "share/doc/recut/docs/commands.md").exists()


def test_the_installed_command(installed):
    check_command(installed / "bin/recut", installed / "share/doc/recut")


def test_the_installed_cmake_package(installed, tmp_path):
    check_consumer(tmp_path, installed / "share/doc/recut", f"-DCMAKE_PREFIX_PATH={installed}")


def test_the_installed_pkg_config_file(installed, tmp_path):
    tree = installed / "share/doc/recut"
    described = only(installed.glob("lib/*/pkgconfig/recut.pc"))
    flags = run("pkg-config", "--cflags", "--libs", described).split()
    run("cc", tree / JOB_SOURCE, "-o", tmp_path / "shared", *flags)
    check_job(tmp_path / "shared", tree, LD_LIBRARY_PATH=described.parents[1])
    assert "librecut.so.0]" in run("readelf", "--dynamic", tmp_path / "shared")

    flags = run("pkg-config", "--static", "--cflags", "--libs", described).replace("-lrecut", "-l:librecut.a")
    run("cc", tree / JOB_SOURCE, "-o", tmp_path / "static", *flags.split())
    check_job(tmp_path / "static", tree)


def test_the_tarball_builds_and_installs(unpacked, tmp_path):
    run(unpacked / "scripts/build", CMAKE_BUILD_TYPE="None")  # unoptimised, which is quicker
    run("cmake", "--install", unpacked / "build", "--prefix", tmp_path)
    check_command(tmp_path / "bin/recut", unpacked)


def test_fetch_content(unpacked, tmp_path):
    git = ["git", "-C", unpacked, "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    run(*git, "init", "--initial-branch=main")
    run(*git, "add", "--all")
    run(*git, "commit", "--message=Import")
    check_consumer(tmp_path, unpacked, f"-DRECUT_URL={unpacked.as_uri()}")
