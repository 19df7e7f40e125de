"""The jar and the wheel on glibc 2.17: what they ask for, and real work on a copy of that version."""

import bz2
import gzip
import lzma
import os
import platform
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
JAR = ROOT / "jvm/target/recut.jar"
OLDEST = (2, 17)
GLIBC = {
    "libc.so.6",
    "libm.so.6",
    "libdl.so.2",
    "libpthread.so.0",
    "ld-linux-x86-64.so.2",
    "ld-linux-aarch64.so.1",
}
CONDA_PACKAGES = (
    "sysroot_linux-64=2.17 sysroot_linux-aarch64=2.17 openjdk=8.0.472 python=3.11.17 libzlib libgcc libstdcxx"
)
ENTRIES = "".join(f"entry {number} 北京\n  more\n" for number in range(3000)).encode("gbk")
ENTRY_FLAGS = ["--start", r"^e\w+ (\d+|none) ", "--encoding", "gbk"]

pytestmark = pytest.mark.skipif(
    platform.machine() != "x86_64", reason="LEFT OUT: these need an x86-64 machine"
)


def run(*command, cwd=None, **variables):
    done = subprocess.run(command, cwd=cwd, env=os.environ | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    """Holds the folders jar and wheel."""
    folder = tmp_path_factory.mktemp("unpacked")
    (wheel,) = (ROOT / "build/dist").glob("*.whl")
    zipfile.ZipFile(wheel).extractall(folder / "wheel")
    zipfile.ZipFile(JAR).extractall(folder / "jar")
    return folder


def binaries(folder):
    return sorted(
        path for path in folder.rglob("*") if path.is_file() and path.read_bytes()[:4] == b"\x7fELF"
    )


def needed(binary):
    return set(re.findall(r"\(NEEDED\).*\[(.*)\]", run("readelf", "--dynamic", binary)))


def imports(binary):
    """Each symbol that it must find elsewhere, with its version or an empty string."""
    rows = [line.split() for line in run("readelf", "--dyn-syms", "--wide", binary).splitlines()]
    return dict(row[7].partition("@")[::2] for row in rows if row[4:5] == ["GLOBAL"] and row[6] == "UND")


def newest_glibc(binary):
    versions = re.findall(r"Name: GLIBC_(\S+)", run("readelf", "--version-info", binary))
    return max(tuple(map(int, version.split("."))) for version in versions)


def test_the_jar_needs_only_glibc_2_17_on_both_cpus(unpacked):
    libraries = binaries(unpacked / "jar")
    assert [path.parent.name for path in libraries] == ["Linux-aarch64", "Linux-amd64"]
    for library in libraries:
        assert needed(library) <= GLIBC
        assert newest_glibc(library) <= OLDEST
        assert all(version.startswith("GLIBC_") for version in imports(library).values())


def test_the_wheel_needs_what_its_tag_says(unpacked):
    (description,) = unpacked.glob("wheel/*.dist-info/WHEEL")
    assert "Tag: cp311-abi3-manylinux_2_17_x86_64\n" in description.read_text()
    held = binaries(unpacked / "wheel")
    assert len(held) >= 3
    for binary in held:
        assert needed(binary) <= GLIBC | {"libz.so.1"} | {path.name for path in held}
        assert newest_glibc(binary) <= OLDEST


def test_memcpy_is_that_of_glibc_and_not_the_slower_one_of_zig(unpacked):
    package = unpacked / "wheel/recut"
    for binary in [*binaries(unpacked / "jar"), package / "recut", package / "_native.abi3.so"]:
        assert {"memcpy", "memmove", "memset", "memcmp"} <= set(imports(binary))


@pytest.fixture(scope="module")
def conda():
    """Both sysroots, and a Java and a Python that run on the first, without their desktop libraries."""
    folder = ROOT / "build/old-glibc"
    mark = folder / "complete"
    if not (mark.exists() and mark.read_text() == CONDA_PACKAGES):
        if shutil.which("micromamba") is None:
            pytest.skip("LEFT OUT: running on glibc 2.17, which is fetched with micromamba")
        shutil.rmtree(folder, ignore_errors=True)
        run(
            "micromamba",
            "create",
            "-qy",
            "--no-deps",
            "-c",
            "conda-forge",
            "-p",
            folder,
            *CONDA_PACKAGES.split(),
        )
        mark.write_text(CONDA_PACKAGES)
    return folder


def sysroot(conda, cpu):
    return conda / f"{cpu}-conda-linux-gnu/sysroot"


def converters(conda, cpu):
    return {"GCONV_PATH": str(sysroot(conda, cpu) / "usr/lib64/gconv")}


def on_old_glibc(conda, program):
    """A copy beside PROGRAM that the old loader starts. A variable would reach its children too."""
    copy = program.with_name(f"{program.name}-on-old-glibc")
    libraries = sysroot(conda, "x86_64") / "lib64"
    search = f"{libraries}:{run('patchelf', '--print-rpath', program).strip()}:{conda / 'lib'}"
    loader = libraries / "ld-2.17.so"
    run(
        "patchelf",
        "--set-interpreter",
        loader,
        "--force-rpath",
        "--set-rpath",
        search,
        "--output",
        copy,
        program,
    )
    copy.chmod(0o755)
    return copy


@pytest.fixture
def packed(tmp_path):
    """A folder with ENTRIES in each codec, which is 12,000 records."""
    folder = tmp_path / "packed"
    folder.mkdir()
    for suffix, codec in {"gz": gzip, "bz2": bz2, "xz": lzma}.items():
        (folder / f"log.{suffix}").write_bytes(codec.compress(ENTRIES))
    subprocess.run(["zstd", "-qo", folder / "log.zst"], input=ENTRIES, check=True)
    return folder


def check_job(*command, packed, **variables):
    """Each mapper counts its records, and names its parent's C library and its own descriptors."""
    mapper = r"grep -c 北京; grep -om1 'libc[-.][^/]*$' /proc/$PPID/maps; ls /proc/$$/fd; true"
    output = packed.with_name("out")
    run(*command, *ENTRY_FLAGS, "--map", mapper, "--reducers", "0", "-o", output, packed, **variables)
    parts = [path.read_text().split() for path in output.glob("part-*")]
    assert parts == [["3000", "libc-2.17.so", "0", "1", "2"]] * 4


def test_a_hadoop_job_runs_on_old_glibc(conda, packed, tmp_path):
    (tmp_path / "java").symlink_to(on_old_glibc(conda, conda / "bin/java"))
    check_job(
        *(ROOT / "build/package/recut", "run", "--engine", "hadoop"),
        packed=packed,
        PATH=f"{tmp_path}:{ROOT}/jvm/src/test/bin:{os.environ['PATH']}",
        HADOOP_JARS=f"{ROOT}/jvm/src/test/resources:{run(ROOT / 'tests/hadoop/classpath').strip()}",
        RECUT_JAR=JAR,
        **converters(conda, "x86_64"),
    )


def test_the_wheels_command_runs_a_job_on_old_glibc(conda, unpacked, packed):
    command = on_old_glibc(conda, unpacked / "wheel/recut/recut")
    check_job(command, "run", packed=packed, **converters(conda, "x86_64"))


def test_python_reads_through_the_wheel_on_old_glibc(conda, unpacked, packed):
    with zipfile.ZipFile(packed.with_name("t.zip"), "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("t.xml", '<!DOCTYPE r [<!ENTITY one "1">]><r><e><n>&one;</n></e><e><n>2</n></e></r>')
    script = """
import os, recut
print(os.confstr("CS_GNU_LIBC_VERSION"))
print(sum(1 for _ in recut.records("packed", start="^entry", encoding="gbk")))
print(recut.read("t.zip", xml="e").schema["n"])
"""
    python = on_old_glibc(conda, conda / "bin/python3.11")
    variables = {"PYTHONPATH": unpacked / "wheel", **converters(conda, "x86_64")}
    assert run(python, "-c", script, cwd=packed.parent, **variables) == "glibc 2.17\n12000\nint64\n"


def test_the_arm_library_loads_and_its_code_reads_on_old_glibc(conda, unpacked, packed):
    """No Java for Arm is at hand that runs on this glibc. So the library is loaded, with every symbol
    bound, into a command that was linked from the same objects."""
    (library,) = unpacked.glob("jar/**/Linux-aarch64/*.so")
    log = packed.with_name("loader")
    inside = {"LD_PRELOAD": library, "LD_BIND_NOW": 1, "LD_DEBUG": "libs", "LD_DEBUG_OUTPUT": log}
    inside |= converters(conda, "aarch64")
    emulator = ["qemu-aarch64", "-E", ",".join(f"{name}={value}" for name, value in inside.items())]
    libraries = sysroot(conda, "aarch64") / "lib64"
    command = [libraries / "ld-2.17.so", "--library-path", libraries, ROOT / "build/jar-aarch64/recut"]
    assert run(*emulator, *command, "count", *ENTRY_FLAGS, packed) == "12000\n"
    loaded = "".join(path.read_text() for path in log.parent.glob("loader.*"))
    assert f"calling init: {library}\n" in loaded
    assert f"calling init: {libraries}/libc.so.6\n" in loaded
