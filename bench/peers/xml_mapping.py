"""Gives xml2arrow the schema that recut infers, and lines up the values of the two."""

# mypy: disable-error-code="import-not-found, import-untyped, unused-ignore"

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pyarrow
import pyarrow.compute

DATA_TYPES = {"int64": "Int64", "double": "Float64"}


@dataclass(frozen=True)
class Leaf:
    table: str  # the path of the element whose children are its rows
    path: str
    values: Any
    is_mixed: bool = False  # xml2arrow drops the text inside markup, so its values differ


def _is_mixed(kind: Any) -> bool:
    names = [m.name for m in kind if not m.name.startswith("@")] if pyarrow.types.is_struct(kind) else []
    return "#text" in names and len(names) > 1


def _leaves(table: str, path: str, column: Any) -> Iterator[Leaf]:
    if pyarrow.types.is_list(column.type):
        yield from _leaves(path.rpartition("/")[0], path, pyarrow.compute.list_flatten(column))
    elif _is_mixed(column.type):
        yield Leaf(table, path, pyarrow.compute.struct_field(column, "#text"), is_mixed=True)
    elif pyarrow.types.is_struct(column.type):
        for member, values in zip(column.type, column.flatten(), strict=True):
            yield from _leaves(table, path if member.name == "#text" else f"{path}/{member.name}", values)
    else:
        yield Leaf(table, path, column)


def leaves(record_path: str, table: Any) -> list[Leaf]:
    """xml2arrow puts a value in the innermost table around it."""
    found = list(_leaves(record_path.rpartition("/")[0], record_path, table.to_struct_array()))
    tables = {leaf.table for leaf in found} | {record_path.rpartition("/")[0]}
    return [replace(leaf, table=max(t for t in tables if leaf.path.startswith(f"{t}/"))) for leaf in found]


def write_config(file: Path, root: str, mapped: list[Leaf]) -> None:
    """JSON is YAML too. Each table has an index column for itself and for each table around it."""
    paths = sorted({root, *(leaf.table for leaf in mapped)})
    tables = [
        {
            "name": path,
            "xml_path": path,
            "levels": [outer for outer in paths if f"{path}/".startswith(f"{outer}/")],
            "fields": [
                {
                    "name": leaf.path,
                    "xml_path": leaf.path,
                    "data_type": DATA_TYPES.get(str(leaf.values.type), "Utf8"),
                    "nullable": True,
                }
                for leaf in mapped
                if leaf.table == path
            ],
        }
        for path in paths
    ]
    file.write_text(json.dumps({"tables": tables}))
