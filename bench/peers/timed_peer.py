"""What the peers that make tables share: a clock, and the comparison of their values with recut's."""

# mypy: disable-error-code="import-not-found, import-untyped, unused-ignore"

import importlib
import os
import sys
import time
from collections.abc import Callable
from typing import Any

import pyarrow
import pyarrow.compute

COMPARES = "BENCH_COMPARE" in os.environ


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    importlib.import_module("pandas")  # or pyarrow would import it while the clock runs
    start = time.perf_counter()
    result = work()
    return result, time.perf_counter() - start


def clickhouse_session() -> Any:
    session = importlib.import_module("chdb.session").Session()
    session.query(f"SET max_threads = {len(os.sched_getaffinity(0))}, session_timezone = 'UTC'")
    session.query("SET input_format_try_infer_datetimes_only_datetime64 = 1")  # Arrow gets others as numbers
    return session


def _are_equal(ours: Any, theirs: Any) -> bool:
    """Peers take JSON's strings for dates, and an empty field of text for null."""
    if not pyarrow.types.is_string(ours.type):
        return bool(theirs.cast(ours.type).equals(ours))
    if pyarrow.types.is_temporal(theirs.type):
        kind = theirs.type if pyarrow.types.is_date(theirs.type) else pyarrow.timestamp("us")
        return bool(ours.cast(kind).equals(theirs.cast(kind)))
    return bool(theirs.cast(ours.type).fill_null("").equals(ours.fill_null("")))


def check_values(name: str, ours: Any, theirs: Any) -> None:
    """Peers choose other types for the same values, and another order for members."""
    if pyarrow.types.is_struct(ours.type):
        if sorted(ours.type.names) != sorted(theirs.type.names):
            sys.exit(f"in {name} recut has {ours.type.names}, and its peer {theirs.type.names}")
        for member in ours.type.names:
            sides = (pyarrow.compute.struct_field(side, [member]) for side in (ours, theirs))
            check_values(f"{name}/{member}", *sides)
    elif pyarrow.types.is_list(ours.type):
        check_values(f"the lengths of {name}", *map(pyarrow.compute.list_value_length, (ours, theirs)))
        check_values(name, *map(pyarrow.compute.list_flatten, (ours, theirs)))
    elif not _are_equal(ours, theirs):
        sys.exit(f"recut and its peer differ in {name}")


def check_tables(ours: Any, theirs: Any) -> None:
    check_values("the table", ours.to_struct_array(), theirs.to_struct_array())
