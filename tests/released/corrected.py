"""A pytest plugin: the cases in corrected.toml must fail, and each must have its step in the changelog.

RECUT_RELEASE_VERSION names the release whose cases are being run.
"""

import os
import tomllib
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
VERSIONS = [line.split()[0] for line in (HERE / "releases.txt").read_text().splitlines() if line[0] != "#"]
VERSION = os.environ["RECUT_RELEASE_VERSION"]
CORRECTIONS = tomllib.loads((HERE / "corrected.toml").read_text("utf-8"))


def is_since(version):
    """Whether the release in hand is VERSION or a later one."""
    return VERSIONS.index(VERSION) >= VERSIONS.index(version)


def changes_after(version):
    changelog = (HERE.parents[1] / "CHANGELOG.md").read_text("utf-8")
    return " ".join(changelog.partition(f"\n## {version}\n")[0].split())


def name_of(item):
    return f"{item.path.parent.name}/{item.path.name}::{item.name}"


def pytest_collection_modifyitems(items):
    cases = {name_of(item): item for item in items}
    other_folders = {"cli", "python", "released"} - {item.path.parent.name for item in items}
    for last_version, corrections in CORRECTIONS.items():
        if VERSIONS.index(last_version) < VERSIONS.index(VERSION):
            continue
        for correction in corrections:
            step = correction["step"]
            if step not in changes_after(last_version):
                raise pytest.UsageError(f"the changelog has no step after {last_version} that says: {step}")
            for name in correction["cases"]:
                if name in cases:
                    cases[name].add_marker(pytest.mark.xfail(reason=f"corrected: {step}", strict=True))
                elif last_version == VERSION and name.partition("/")[0] not in other_folders:
                    raise pytest.UsageError(f"release {VERSION} has no case {name}")
